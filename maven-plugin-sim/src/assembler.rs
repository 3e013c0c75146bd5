//! Assembles an app, a sar or one plugin from its model. Every command and goal builds through here,
//! and so does each trial of the doctor.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use pandora_check::Jdk;
use pandora_project::contents::Contents;
use pandora_project::graph::{Node, Scope};
use pandora_project::model::{Product, SarModel};
use pandora_project::plugin_model::{Patches, PluginModel};
use pandora_project::{AppModel, DependencyGraph, JarCache, Log, Resolver};
use pandora_sar::app::{App, Record};
use pandora_sar::archive::Tree;
use pandora_sar::jar::{Jar, NEWEST_JAVA};
use pandora_sar::lookup::{ClassPath, Lookup};
use pandora_sar::plugin::Plugin;
use pandora_sar::results::Results;
use pandora_sar::sar::Sar;
use pandora_sar::war::add_server;
use pandora_sar::{Error, Result, container, selection, versions};

use crate::isolation::{ClassFacts, FactCache, Isolated, Planner, Separated, Separation, Tests};
use crate::plugin_assembler::PluginAssembler;
use crate::{manifest, multi_release, named, overrides, sbom, war};

/// One serves a whole command, and keeps what it has read from one assembly to the next.
pub struct Assembler {
    pub jars: JarCache,
    pub runtime: Runtime,
    pub results: Results,
    open_jdk: fn(Option<&Path>) -> Result<Jdk>,
    jdks: RefCell<HashMap<Option<PathBuf>, Rc<Jdk>>>,
    facts: FactCache,
}

/// Each gives the launcher's classes for one way to start.
pub struct Runtime {
    pub fat_jar: fn() -> Tree,
    pub class_path: fn() -> Tree,
    pub war: fn() -> Tree,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Packing {
    Fat,
    /// Without the shared plugins, which a sar on the server will supply.
    Thin,
    /// For a launch from a plain class path: only the plugins that are not on it as they are.
    Plain,
    /// As `Fat`, but only to be checked, so it may be a library or a WAR.
    Trial,
}

#[derive(Clone)]
pub struct BuiltApp {
    pub app: App,
    /// What it runs with, in starting order, whether packed or not.
    pub plugins: Vec<Plugin>,
    /// The app's own, without the isolated libraries.
    pub graph: DependencyGraph,
}

/// An app whose isolated libraries each still have their whole graph. That is all a compiler needs.
pub struct Unplanned {
    pub built: BuiltApp,
    pub isolated: Vec<Isolated>,
    /// The app's jars with nothing isolated.
    flat_jars: Vec<Jar>,
    /// Those of them that a BOM or a pin sets to another version than an isolated library asks for.
    pub pinned: Vec<Jar>,
    /// The names of the plugins that a plain class path has too.
    on_class_path: Vec<String>,
}

impl Assembler {
    pub fn new(
        runtime: Runtime,
        results: Results,
        open_jdk: fn(Option<&Path>) -> Result<Jdk>,
    ) -> Self {
        let (jars, jdks, facts) = Default::default();
        Self { jars, runtime, results, open_jdk, jdks, facts }
    }

    /// With no `home`, the JDK that a launch would start.
    pub fn jdk(&self, home: Option<&Path>) -> Result<Rc<Jdk>> {
        let key = home.map(Path::to_owned);
        if let Some(jdk) = self.jdks.borrow().get(&key) {
            return Ok(jdk.clone());
        }
        let jdk = Rc::new((self.open_jdk)(home)?);
        self.jdks.borrow_mut().insert(key, jdk.clone());
        Ok(jdk)
    }

    pub fn app(
        &self,
        model: &AppModel,
        resolver: &dyn Resolver,
        packing: Packing,
        log: &dyn Log,
    ) -> Result<BuiltApp> {
        let is_war = model.packaging.product == Product::War;
        let is_written = matches!(packing, Packing::Fat | Packing::Thin);
        if is_written && !is_war {
            model.main_class.clone()?;
        }
        let maker =
            self.plugin_assembler(&model.for_every_plugin, model.file.label(), resolver, log);
        let Unplanned { built, isolated, flat_jars, on_class_path, .. } =
            self.separate(model, &maker)?;
        let BuiltApp { mut app, mut plugins, graph } = built;
        if packing != Packing::Plain && model.packaging.product != Product::Executable {
            // Code that extends a server's API cannot be read without it.
            let is_servers = |it: &&Node| is_war || !it.scope.is_packed();
            let provided =
                graph.nodes.iter().filter(|it| !it.is_shipped && it.scope != Scope::Test);
            add_server(&mut app, &self.jars.jars_of(provided.filter(is_servers))?)?;
        }
        if !isolated.is_empty() {
            let tests = match packing {
                Packing::Plain => Some(Tests {
                    classes: &model.test_classes,
                    jars: self
                        .jars
                        .jars_of(graph.nodes.iter().filter(|it| !it.scope.is_packed()))?,
                }),
                _ => None,
            };
            let (facts, jars) = (&self.class_facts(model)?, &self.jars);
            Planner { facts, model, jars, flat: &flat_jars, tests, log }.draw(
                &mut app,
                &mut plugins,
                &isolated,
            )?;
        }
        named::check_app(&app, &plugins, model.main_class.as_ref().ok())?;
        if packing != Packing::Plain {
            manifest::complete(&mut app, &model.packaging, &flat_jars)?;
        }
        if is_war && packing != Packing::Plain && !plugins.is_empty() {
            war::refuse_unscanned(&app, &flat_jars)?;
            let chooses = packing == Packing::Thin || model.uses.is_some();
            war::complete(&mut app, &(self.runtime.war)(), chooses)?;
        }
        app.bundled.container = container::lib_for(Some(app.bundled.container), &plugins)?;
        app.bundled.plugins.clone_from(&plugins);
        app.bundled.plugins.retain(|plugin| match packing {
            Packing::Fat | Packing::Trial => true,
            Packing::Thin => plugin.private,
            Packing::Plain => {
                !on_class_path.contains(&plugin.name) || !model.for_every_plugin.is_empty()
            }
        });
        check_jars(&model.plugins, &plugins, &app.jars, &maker)?;
        if is_written {
            multi_release::pack(&mut app)?;
            sbom::complete(&mut app, &flat_jars, log)?;
        }
        Ok(BuiltApp { app, plugins, graph })
    }

    pub fn unplanned(
        &self,
        model: &AppModel,
        resolver: &dyn Resolver,
        log: &dyn Log,
    ) -> Result<Unplanned> {
        self.separate(
            model,
            &self.plugin_assembler(&model.for_every_plugin, model.file.label(), resolver, log),
        )
    }

    /// Private plugins are an app's own, and are left out.
    pub fn sar(&self, model: &SarModel, resolver: &dyn Resolver, log: &dyn Log) -> Result<Sar> {
        let origin = model.label.clone();
        let maker = self.plugin_assembler(&model.for_every_plugin, origin.clone(), resolver, log);
        let mut plugins = maker.assemble_all(model.plugins.iter())?;
        maker.add_ready(
            model.ready.plugins.iter().filter(|it| !it.private).cloned(),
            &mut plugins,
        )?;
        if plugins.is_empty() {
            let hint = "add a plugin that is not private";
            return Err(Error::new(format!("{origin} has no shared plugin"), hint));
        }
        named::check_requires(&model.plugins, &plugins)?;
        let plugins =
            selection::activate(&Record::default(), &plugins, &format!("not in {origin}"))?.plugins;
        Lookup::new(ClassPath::new(None, &[], NEWEST_JAVA)?, &plugins)?.refuse_ties()?;
        check_jars(&model.plugins, &plugins, &[], &maker)?;
        let container = container::lib_for(model.ready.container.clone(), &plugins)?;
        let mut sar = Sar { origin, container, plugins };
        if let Some(name) = &model.release {
            sar.set_release(name)?;
        }
        Ok(sar)
    }

    /// `general` are the project's patches for every plugin, and `label` names its build file.
    pub fn plugin(
        &self,
        (model, general): &(PluginModel, Patches),
        label: String,
        resolver: &dyn Resolver,
        log: &dyn Log,
    ) -> Result<Plugin> {
        let maker = self.plugin_assembler(general, label, resolver, log);
        let plugin = maker.assemble(model, &model.inputs.graph)?;
        check_jars(std::slice::from_ref(model), std::slice::from_ref(&plugin), &[], &maker)?;
        Ok(plugin)
    }

    fn plugin_assembler<'a>(
        &'a self,
        general: &'a Patches,
        label: String,
        resolver: &'a dyn Resolver,
        log: &'a dyn Log,
    ) -> PluginAssembler<'a> {
        PluginAssembler {
            general,
            label,
            resolver,
            jars: &self.jars,
            log,
            relocations: RefCell::default(),
        }
    }

    fn jdk_of(&self, model: &AppModel) -> Result<Rc<Jdk>> {
        self.jdk(model.checks.jdk.as_deref())
    }

    fn class_facts<'a>(&'a self, model: &'a AppModel) -> Result<ClassFacts<'a>> {
        Ok(ClassFacts {
            jdk: self.jdk_of(model)?,
            modules: &model.modules,
            cache: &self.facts,
            results: self.results,
        })
    }

    /// The JDK is opened only if something is isolated.
    fn separate(&self, model: &AppModel, maker: &PluginAssembler) -> Result<Unplanned> {
        let mut plugins =
            maker.assemble_all(model.plugins.iter().filter(|it| it.isolate.is_none()))?;
        let flat = maker.contents_of_app(&model.inputs, &model.inputs.graph)?;
        let flat_jars = flat.jars.clone();
        let requests = Separation::requests(model, &flat_jars)?;
        let separated = match requests.is_empty() {
            true => Separated::not_at_all(flat, model.inputs.graph.clone()),
            false => {
                Separation { model, maker, facts: &self.class_facts(model)? }.of(flat, requests)?
            }
        };
        let Separated { app: Contents { classes, jars, ready }, graph, plugins: made, isolated } =
            separated;
        plugins.extend(made);
        maker.add_ready(ready.plugins, &mut plugins)?;
        let (record, plugins) = active_plugins(model, plugins, maker)?;

        let origin = model.file.label();
        let container = model.sar.as_ref().map(|sar| sar.container.clone()).or(ready.container);
        let container = container.map_or_else(container::lib, Ok)?;
        let is_war = model.packaging.product == Product::War;
        let usual_root = || if is_war { Tree::default() } else { (self.runtime.fat_jar)() };
        let mut app = App {
            main_class: model.main_class.as_ref().map(|it| it.value.clone()).unwrap_or_default(),
            classes,
            jars,
            record,
            jvm: model.jvm.clone(),
            bundled: Sar { origin: origin.clone(), container, plugins: Vec::new() },
            launcher: model.packaging.root.clone().unwrap_or_else(usual_root),
            is_guest: is_war,
            origin,
        };
        app.provide_for(&plugins);
        let is_pinned = |jar: &&Jar| {
            let mut asked =
                plugins.iter().flat_map(|it| &it.jars).filter(|it| it.is_same_library(jar));
            asked.any(|it| {
                let order = jar
                    .library()
                    .1
                    .zip(it.library().1)
                    .map(|(own, asked)| versions::compare(own, asked));
                order.is_some_and(|it| {
                    it.is_ne() && model.versions.is_pinned(&jar.config_name(), it.is_gt())
                })
            })
        };
        let pinned = flat_jars.iter().filter(is_pinned).cloned().collect();
        let built = BuiltApp { app, plugins, graph };
        Ok(Unplanned { built, isolated, flat_jars, pinned, on_class_path: ready.on_class_path })
    }
}

fn check_jars(
    models: &[PluginModel],
    plugins: &[Plugin],
    app_jars: &[Jar],
    maker: &PluginAssembler,
) -> Result<()> {
    overrides::check(models, plugins, app_jars, maker)?;
    for jar in plugins.iter().flat_map(|plugin| &plugin.jars).chain(app_jars) {
        if jar.contents()?.zip.has_foreign_names {
            maker.log.warning(&format!(
                "{} has a file whose name is not UTF-8, so a Java later than 8 may not open it",
                jar.label
            ));
        }
    }
    Ok(())
}

/// The app's `own` plugins and those that it uses of its sar, in starting order.
fn active_plugins(
    model: &AppModel,
    own: Vec<Plugin>,
    maker: &PluginAssembler,
) -> Result<(Record, Vec<Plugin>)> {
    let mut used = Vec::from_iter(own.iter().map(|plugin| plugin.name.clone()));
    let mut plugins = own;
    for plugin in
        model.sar.iter().flat_map(|sar| &sar.plugins).filter(|it| !used.contains(&it.name))
    {
        plugins
            .push(maker.patched(Plugin { private: false, ..plugin.clone() }, &Patches::default())?);
    }
    named::check_requires(&model.plugins, &plugins)?;
    let mut record = Record::default();
    match &model.uses {
        None => used = plugins.iter().map(|plugin| plugin.name.clone()).collect(),
        Some(uses) => {
            for (name, minimum) in uses {
                named::check_plugin(
                    name,
                    &plugins,
                    "check it against `pandora inspect` of the sar",
                )?;
                used.push(name.value.clone());
                record.minimums.extend(minimum.clone().map(|it| (name.value.clone(), it)));
            }
        }
    }
    used.sort();
    used.dedup();
    record.plugins = (model.uses.is_some() || !used.is_empty()).then_some(used);
    let plugins =
        selection::activate(&record, &plugins, &format!("not in {}", maker.label))?.plugins;
    record.versions = plugins.iter().map(|it| (it.name.clone(), it.version.clone())).collect();
    Ok((record, plugins))
}
