//! Assembles the app, the sar or one plugin that a config describes.

mod apart;

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::path::Path;

use pandora_check::Jdk;
use pandora_sar::app::{App, Record};
use pandora_sar::archive::Tree;
use pandora_sar::jar::{Jar, NEWEST_JAVA};
use pandora_sar::lookup::{ClassPath, Loader, Lookup};
use pandora_sar::plugin::{JvmNeeds, Plugin};
use pandora_sar::sar::Sar;
use pandora_sar::{Error, Result, container, names, output, selection};

use crate::config::{ANY_MAIN, AppConfig, Config, Patches, PluginConfig};
use crate::coordinates::Coordinates;
use crate::inputs::{Loaded, Reader};
use crate::isolation::{Boundaries, Facts, FindJdk, Isolated, Tests};
use crate::lock::{Lock, Request};
use crate::overrides::Patched;
use crate::resolved::Artifact;
use crate::resolver::{Backend, LockMode, Report, Resolver};
use crate::toml_reader::{Text, closest, values};
use crate::{boot_jar, bundles, exports, log_bridge, main_class, patches, sbom};
use apart::{APART, Apart};

/// Ends the name of the graph that says what a table's relocated dependencies have become.
const RELOCATED: &str = ":relocated";

#[derive(Clone, Copy, PartialEq)]
pub enum Packing {
    Fat,
    /// Without the shared plugins, which a sar on the server will supply.
    Thin,
    /// For a launch from a plain class path: only the plugins that are not on it as they are.
    /// No main class is needed, since it may be tests that are launched.
    Plain,
}

#[derive(Clone)]
pub struct BuiltApp {
    pub app: App,
    /// What it runs with, in starting order, whether packed or not.
    pub plugins: Vec<Plugin>,
}

/// The jars of an app before any boundary is drawn, which is all that a compiler needs.
pub struct Graphs {
    pub app: Vec<Jar>,
    /// The plugins that `isolate` makes, each with its whole graph.
    pub isolated: Vec<Plugin>,
    /// What the app and all its plugins need of the JVM.
    pub jvm: JvmNeeds,
}

/// An app and its active plugins, while each isolated library still has its whole graph.
struct Undrawn<'j> {
    app: App,
    plugins: Vec<Plugin>,
    isolated: Vec<Isolated>,
    /// The names of the plugins that came as Maven artifacts.
    carried: Vec<String>,
    /// The app's jars with nothing isolated.
    flat_jars: Vec<Jar>,
    /// `None` if nothing is isolated.
    facts: Option<Facts<'j>>,
}

/// What the graphs of the app, of its other plugins and of its sar resolve to with no `isolate`.
struct Flat {
    app: Loaded,
    plugins: Vec<Plugin>,
    sar: Option<Artifact>,
    /// `group:artifact` of the team's own modules.
    own_modules: BTreeSet<String>,
}

pub struct Project<'a> {
    config: &'a Config,
    reader: Reader<'a>,
    resolver: Resolver<'a>,
    report: &'a dyn Report,
    find_jdk: FindJdk<'a>,
    /// The names of the graphs that `isolate` has asked for.
    isolating: Vec<String>,
    pub tests: Tests,
}

impl<'a> Project<'a> {
    pub fn new(
        config: &'a Config,
        output: &Path,
        mode: LockMode,
        report: &'a dyn Report,
        find_jdk: FindJdk<'a>,
    ) -> Result<Self> {
        let reader = Reader { config, output: output.canonicalize().ok() };
        let resolver = Resolver::new(config, mode, report)?;
        Ok(Self {
            config,
            reader,
            resolver,
            report,
            find_jdk,
            isolating: Vec::new(),
            tests: Tests::default(),
        })
    }

    pub fn graphs(&mut self) -> Result<Graphs> {
        let jdk = OnceCell::new();
        let Undrawn { app, mut plugins, isolated, .. } =
            self.undrawn(Tree::default(), Packing::Plain, &jdk)?;
        plugins.retain(|plugin| isolated.iter().any(|it| it.plugin == plugin.name));
        Ok(Graphs { app: app.jars, isolated: plugins, jvm: app.jvm })
    }

    fn app_config(&self) -> Result<&'a AppConfig> {
        let hint = "add [app] with a main-class, or use `pandora sar` for plugins alone";
        let missing = || Error::new(format!("{} has no [app]", self.config.file.label), hint);
        self.config.app.as_ref().ok_or_else(missing)
    }

    fn flat(&mut self, config: &AppConfig) -> Result<Flat> {
        let own = Vec::from_iter(self.config.plugins.iter().filter(|it| it.isolate.is_none()));
        let mut requests = self.requests(&own);
        let (dependencies, patches) = (values(&config.inputs.dependencies), &config.inputs.patches);
        requests.push(self.resolver.request("app", dependencies, patches.clone()));
        requests
            .push(self.resolver.exactly("app:sar", Vec::from_iter(self.sar_coordinates(config)?)));
        let resolved = self.resolver.resolve(&requests)?;
        let (app, sar) = (&resolved[own.len()], &resolved[own.len() + 1]);
        Ok(Flat {
            plugins: self.assemble_all(&own, &resolved)?,
            app: self.load_app(config, app)?,
            sar: sar.first().cloned(),
            own_modules: app.iter().filter(|it| it.is_own).map(|it| it.coordinates.key()).collect(),
        })
    }

    fn load_app(&mut self, config: &AppConfig, artifacts: &[Artifact]) -> Result<Loaded> {
        let mut loaded = self.reader.load(&config.inputs, artifacts)?;
        let (patches, jars) = (&config.inputs.patches, &mut loaded.jars);
        patches::apply(patches, jars, &mut Vec::new(), "app", &self.reader, &mut self.resolver)?;
        Ok(loaded)
    }

    /// What has been resolved, for a later project of the same run to start from.
    pub(crate) fn lock(&mut self) -> &mut Lock {
        &mut self.resolver.lock
    }

    pub(crate) fn resolved_by(mut self, tool: &'a dyn Backend) -> Self {
        self.resolver.backend = Some(tool);
        self
    }

    /// The lock applies, and the tool is asked where Maven would be.
    pub(crate) fn locked_and_resolved_by(mut self, tool: &'a dyn Backend) -> Self {
        self.resolver.in_place_of_maven = Some(tool);
        self
    }

    /// `launcher` holds the classes for the jar's root.
    pub fn app(&mut self, launcher: Tree, packing: Packing) -> Result<BuiltApp> {
        let jdk = OnceCell::new();
        let Undrawn { mut app, mut plugins, isolated, carried, flat_jars, facts } =
            self.undrawn(launcher, packing, &jdk)?;
        if let Some(facts) = &facts {
            let boundaries = Boundaries { facts, tests: &self.tests, report: self.report };
            boundaries.draw(&mut app, &mut plugins, &isolated)?;
        }
        self.check_app(&app, &plugins, &self.app_config()?.main_class)?;
        boot_jar::name_start_class(&mut app)?;
        app.bundled.container = container::lib_for(Some(app.bundled.container), &plugins)?;
        app.bundled.plugins.clone_from(&plugins);

        app.bundled.plugins.retain(|plugin| match packing {
            Packing::Fat => true,
            Packing::Thin => plugin.private,
            Packing::Plain => !carried.contains(&plugin.name) || !self.config.patches.is_empty(),
        });
        self.check_patched(&plugins, &app.jars)?;
        if packing != Packing::Plain {
            sbom::complete(&mut app, &flat_jars, self.report)?;
        }
        self.save_lock()?;
        Ok(BuiltApp { app, plugins })
    }

    /// `jdk` is opened only if something is isolated.
    fn undrawn<'j>(
        &mut self,
        launcher: Tree,
        packing: Packing,
        jdk: &'j OnceCell<Jdk>,
    ) -> Result<Undrawn<'j>> {
        let (config, origin) = (self.app_config()?, self.config.file.label.clone());
        let own: Vec<&PluginConfig> = self.config.plugins.iter().collect();
        let Flat { app: flat, mut plugins, sar, own_modules } = self.flat(config)?;
        let flat_jars = flat.jars.clone();
        let wishes = self.wishes(&flat.jars)?;
        let opened = if wishes.is_empty() { None } else { Some((self.find_jdk)()?) };
        let jdk = opened.map(|opened| jdk.get_or_init(|| opened));
        let facts = jdk.map(|jdk| Facts::new(jdk, &config.main_class.value, own_modules));
        let apart = match &facts {
            Some(facts) => self.apart(config, flat, wishes, facts)?,
            None => Apart { app: flat, plugins: Vec::new(), isolated: Vec::new() },
        };
        plugins.extend(apart.plugins);
        let Loaded { classes, jars, plugins: ready, carried, container, .. } = apart.app;
        self.add_ready(ready, &mut plugins)?;
        let mut used: Vec<String> = plugins.iter().map(|plugin| plugin.name.clone()).collect();

        let sar = self.open_sar(config, sar.as_ref())?;
        for plugin in
            sar.iter().flat_map(|sar| &sar.plugins).filter(|plugin| !used.contains(&plugin.name))
        {
            plugins.push(
                self.patched(Plugin { private: false, ..plugin.clone() }, &Patches::default())?,
            );
        }
        self.check_requires(&own, &plugins)?;
        let mut record = Record::default();
        match &config.uses {
            None => used = plugins.iter().map(|plugin| plugin.name.clone()).collect(),
            Some(uses) => {
                for (name, minimum) in uses {
                    self.check_known(
                        name,
                        &plugins,
                        "check it against `pandora inspect` of the sar",
                    )?;
                    used.push(name.value.clone());
                    record
                        .minimums
                        .extend(minimum.clone().map(|minimum| (name.value.clone(), minimum)));
                }
            }
        }
        used.sort();
        used.dedup();
        record.plugins = (config.uses.is_some() || !used.is_empty()).then_some(used);
        let plugins = selection::activate(&record, &plugins, &format!("not in {origin}"))?.plugins;
        record.versions =
            plugins.iter().map(|plugin| (plugin.name.clone(), plugin.version.clone())).collect();

        let container = sar.map(|sar| sar.container).or(container);
        let container = container.map_or_else(container::lib, Ok)?;
        let bundled = Sar { origin: origin.clone(), container, plugins: Vec::new() };
        let main_class = match config.main_class.value.as_str() {
            ANY_MAIN if packing == Packing::Plain => String::new(),
            ANY_MAIN => main_class::find(&classes, &config.main_class, self.config)?,
            named => named.to_owned(),
        };
        let mut app = App {
            origin,
            main_class,
            classes,
            jars,
            record,
            jvm: config.jvm.clone(),
            bundled,
            launcher,
            is_guest: false,
        };
        app.provide_for(&plugins);
        Ok(Undrawn { app, plugins, isolated: apart.isolated, carried, flat_jars, facts })
    }

    /// Private plugins are the app's own, and are left out.
    pub fn sar(&mut self) -> Result<Sar> {
        let origin = self.config.file.label.clone();
        let shared: Vec<&PluginConfig> =
            self.config.plugins.iter().filter(|plugin| !plugin.private).collect();
        let Loaded { jars, plugins: mut ready, container, .. } =
            self.reader.load_jars(&self.config.sar_jars)?;
        if let Some(library) = jars.first() {
            return Err(Error::new(
                format!("{}, in [sar] of {origin}, is not a plugin", library.label),
                "put a library in the `jars` of a [plugins.NAME]",
            ));
        }
        ready.retain(|plugin| !plugin.private);
        if shared.is_empty() && ready.is_empty() {
            return Err(Error::new(
                format!("{origin} has no shared plugin"),
                "add a [plugins.NAME] that is not private",
            ));
        }
        let resolved = self.resolver.resolve(&self.requests(&shared))?;
        let mut plugins = self.assemble_all(&shared, &resolved)?;
        self.add_ready(ready, &mut plugins)?;
        self.check_requires(&shared, &plugins)?;
        let plugins =
            selection::activate(&Record::default(), &plugins, &format!("not in {origin}"))?.plugins;
        Lookup::new(ClassPath::new(None, &[], NEWEST_JAVA)?, &plugins)?.refuse_ties()?;
        self.check_patched(&plugins, &[])?;
        self.save_lock()?;
        let mut sar = Sar { origin, container: container::lib_for(container, &plugins)?, plugins };
        if let Some(name) = &self.config.release {
            sar.set_release(name)?;
        }
        Ok(sar)
    }

    pub fn plugin(&mut self, name: &str) -> Result<Plugin> {
        let Some(config) = self.config.plugins.iter().find(|plugin| plugin.name.value == name)
        else {
            let known: Vec<&str> =
                self.config.plugins.iter().map(|plugin| plugin.name.value.as_str()).collect();
            let hint = match closest(name, known.iter().copied()) {
                Some(meant) => format!("did you mean {meant}?"),
                None => format!("its plugins are: {}", known.join(", ")),
            };
            return Err(Error::new(
                format!("{} has no [plugins.{name}]", self.config.file.label),
                hint,
            ));
        };
        if config.inputs.is_empty() {
            let message = format!("the plugin {name} is made from the app, and only with it");
            let hint = "build the app, or give the plugin's table `dependencies`";
            return Err(self.config.error(&config.name.span, &message, hint));
        }
        let resolved = self.resolver.resolve(&self.requests(&[config]))?;
        let plugin = self.assemble(config, &resolved[0])?;
        self.check_patched(std::slice::from_ref(&plugin), &[])?;
        self.save_lock()?;
        Ok(plugin)
    }

    fn add_ready(&mut self, ready: Vec<Plugin>, plugins: &mut Vec<Plugin>) -> Result<()> {
        for plugin in ready {
            if let Some(twin) = plugins.iter().find(|other| other.name == plugin.name) {
                let message = format!(
                    "{} and {} both give the plugin {}",
                    twin.source.origin, plugin.source.origin, plugin.name
                );
                return Err(Error::new(message, "remove one"));
            }
            plugins.push(self.patched(plugin, &Patches::default())?);
        }
        Ok(())
    }

    fn requests(&self, plugins: &[&PluginConfig]) -> Vec<Request> {
        let request = |plugin: &&PluginConfig| {
            let patches = self.config.patches.with(&plugin.inputs.patches);
            self.resolver.request(
                &table_of(&plugin.name.value),
                values(&plugin.inputs.dependencies),
                patches,
            )
        };
        plugins.iter().map(request).collect()
    }

    fn assemble_all(
        &mut self,
        configs: &[&PluginConfig],
        resolved: &[Vec<Artifact>],
    ) -> Result<Vec<Plugin>> {
        configs
            .iter()
            .zip(resolved)
            .map(|(config, artifacts)| self.assemble(config, artifacts))
            .collect()
    }

    /// The table, with each relocated dependency under the name that its graph has it by.
    fn relocated(&mut self, config: &PluginConfig, graph: &[Artifact]) -> Result<PluginConfig> {
        let mut config = config.clone();
        let name = format!("{}{RELOCATED}", table_of(&config.name.value));
        let overrides = self.config.patches.with(&config.inputs.patches).overrides;
        let is_isolated = config.isolate.is_some();
        let is_missing = |it: &Coordinates| {
            // An isolated library has its name from the app's graph, so only an override moves it.
            let may_move = !is_isolated || overrides.iter().any(|patch| patch.same_artifact(it));
            let is_held = graph.iter().any(|held| held.coordinates.same_artifact(it));
            may_move && it.is_on_class_path() && !is_held
        };
        let named = config.inputs.dependencies.iter_mut().map(|it| &mut it.value);
        let missing = Vec::from_iter(named.filter(|it| is_missing(it)));
        // With --locked, an older lock allows no further question.
        if missing.is_empty() || self.resolver.is_frozen_without(&name) {
            return Ok(config);
        }
        let as_asked = |it: &&mut Coordinates| {
            let patch = overrides.iter().find(|patch| patch.same_artifact(it));
            Coordinates { version: patch.unwrap_or(it).version.clone(), ..(**it).clone() }
        };
        let asked = Vec::from_iter(missing.iter().map(as_asked));
        for (old, new) in
            missing.into_iter().zip(self.resolver.following_relocations(&name, &asked)?)
        {
            *old = new.coordinates;
        }
        Ok(config)
    }

    fn assemble(&mut self, config: &PluginConfig, artifacts: &[Artifact]) -> Result<Plugin> {
        let config = &self.relocated(config, artifacts)?;
        let name = &config.name.value;
        let Loaded { classes, mut jars, plugins, .. } =
            self.reader.load(&config.inputs, artifacts)?;
        if let Some(nested) = plugins.first() {
            let message = format!(
                "{} is a plugin, so it cannot go inside the plugin {name}",
                nested.source.origin
            );
            return Err(self.config.error(
                &config.name.span,
                &message,
                "list it under [app], or copy it into a sar's plugins/",
            ));
        }
        if !classes.files.is_empty() {
            let file = format!("{name}-classes.jar");
            jars.insert(
                0,
                Jar::new(&file, output::zip_in_memory(&classes)?, &file).placed_among(&jars),
            );
        }
        let all_from_maven = jars.iter().all(|jar| jar.coordinates.is_some());
        let jars = bundles::with_embedded(jars)?;
        let first = config.inputs.dependencies.first().map(|dependency| &dependency.value);
        if let (None, Some(first), false) = (&config.exports, first, all_from_maven) {
            self.report.warning(&format!(
                "the plugin {name} has no `export`, so it exports its dependencies, such as {}, and hides its own jars; \
                 for the reverse, add export.jars = [{:?}]",
                first.artifact, jars[0].name
            ));
        }
        let mut plugin = self.patched(
            Plugin {
                name: name.clone(),
                version: String::new(),
                exports: exports::of(config, &jars, self.config)?,
                jars,
                imports: config.imports.clone(),
                requires: values(&config.requires),
                ranges: config.ranges.clone(),
                reasons: Default::default(),
                is_hosted: false,
                activator: config.activator.as_ref().map(|activator| activator.value.clone()),
                priority: config.priority,
                private: config.private,
                always: config.always,
                redirect: config.redirect,
                jvm: config.jvm.clone(),
                source: Tree::new(&self.config.file.label),
            },
            &config.inputs.patches,
        )?;
        let resolved = artifacts
            .iter()
            .find(|artifact| first.is_some_and(|first| first.same_artifact(&artifact.coordinates)));
        let implied = resolved
            .map(|artifact| &artifact.coordinates)
            .or(first)
            .map(|first| first.version.clone());
        plugin.version = config.version.clone().or(implied).unwrap_or_else(|| "0".to_owned());
        plugin.check_has_jars()?;
        if config.isolate.is_none() {
            log_bridge::add_to(&mut plugin)?;
        }
        if let Some(activator) = config.activator.as_ref().filter(|_| config.requires.is_empty()) {
            let own = ClassPath::new(None, &plugin.jars, NEWEST_JAVA)?;
            if own.first(&names::class_file(&activator.value)).is_none() {
                return Err(self.missing_class(activator, &format!("the plugin {name}"), &own));
            }
        }
        Ok(plugin)
    }

    fn patched(&mut self, mut plugin: Plugin, own: &Patches) -> Result<Plugin> {
        let patches = self.config.patches.with(own);
        let table = table_of(&plugin.name);
        patches::apply(
            &patches,
            &mut plugin.jars,
            &mut plugin.exports.jars,
            &table,
            &self.reader,
            &mut self.resolver,
        )?;
        Ok(plugin)
    }

    /// `None` if the sar is named by its path, or not at all.
    fn sar_coordinates(&self, config: &AppConfig) -> Result<Option<Coordinates>> {
        let Some(sar) =
            config.sar.as_ref().filter(|sar| !self.config.folder().join(&sar.value).exists())
        else {
            return Ok(None);
        };
        let coordinates = Coordinates::of_sar(&sar.value).map_err(|_| {
            let hint = "give a path relative to this file, or group:artifact:version";
            self.config.error(&sar.span, &format!("the sar {} does not exist", sar.value), hint)
        })?;
        Ok(Some(coordinates))
    }

    fn open_sar(&self, config: &AppConfig, resolved: Option<&Artifact>) -> Result<Option<Sar>> {
        let path = |sar: &Text| {
            resolved.map_or_else(
                || self.config.folder().join(&sar.value),
                |artifact| artifact.path.clone(),
            )
        };
        config.sar.as_ref().map(|sar| Sar::open(&path(sar))).transpose()
    }

    fn check_requires(&self, configs: &[&PluginConfig], plugins: &[Plugin]) -> Result<()> {
        let mut required = configs.iter().flat_map(|config| &config.requires);
        required.try_for_each(|name| {
            self.check_known(name, plugins, "define it; for a sar, it must not be private")
        })
    }

    fn check_known(&self, name: &Text, plugins: &[Plugin], otherwise: &str) -> Result<()> {
        let known = || plugins.iter().map(|plugin| plugin.name.as_str());
        if known().any(|known| known == name.value) {
            return Ok(());
        }
        let hint = closest(&name.value, known())
            .map_or(otherwise.to_owned(), |meant| format!("did you mean {meant}?"));
        Err(self.config.error(&name.span, &format!("there is no plugin {}", name.value), &hint))
    }

    fn check_app(&self, app: &App, plugins: &[Plugin], main_class: &Text) -> Result<()> {
        let lookup =
            Lookup::new(ClassPath::new(Some(&app.classes), &app.jars, NEWEST_JAVA)?, plugins)?;
        lookup.refuse_ties()?;
        if main_class.value == ANY_MAIN {
            return Ok(());
        }
        match lookup.locate(Loader::App, &names::class_file(&main_class.value)) {
            Some(_) => Ok(()),
            None => Err(self.missing_class(
                main_class,
                "the app or any plugin's exports",
                lookup.class_path(Loader::App),
            )),
        }
    }

    fn missing_class(&self, class: &Text, place: &str, path: &ClassPath) -> Error {
        let loose = path.classes.iter().flat_map(|tree| tree.files.keys().map(String::as_str));
        let all = loose.chain(path.jars.iter().flat_map(|(_, contents)| contents.names()));
        let held: Vec<String> =
            all.filter(|name| names::is_plain_class(name)).map(names::class_name).collect();
        let simple = |name: &str| name.rsplit('.').next().map(str::to_owned);
        let moved =
            held.iter().map(String::as_str).find(|name| simple(name) == simple(&class.value));
        let hint = match moved.or_else(|| closest(&class.value, held.iter().map(String::as_str))) {
            Some(meant) => format!("did you mean {meant}?"),
            None => {
                "compile it first, and list its folder in `classes` or its jar in `jars`".to_owned()
            }
        };
        self.config.error(
            &class.span,
            &format!("the class {} is not in {place}", class.value),
            &hint,
        )
    }

    fn check_patched(&self, plugins: &[Plugin], app_jars: &[Jar]) -> Result<()> {
        let relocations = &self.resolver.relocations;
        let reached = Vec::from_iter(plugins.iter().flat_map(|plugin| &plugin.jars));
        let all = Patched { reached, beyond: app_jars, relocations, report: self.report };
        let mut own_overrides = Vec::new();
        for plugin in plugins {
            let table = self.config.plugins.iter().find(|it| it.name.value == plugin.name);
            for patch in table.iter().flat_map(|it| &it.inputs.patches.overrides) {
                let own = Patched { reached: plugin.jars.iter().collect(), beyond: &[], ..all };
                if !own.check(patch)? {
                    let name = &plugin.name;
                    self.report.warning(&format!(
                        "the override {patch} matches no jar of the plugin {name}"
                    ));
                }
                own_overrides.push((plugin, patch));
            }
        }
        for patch in &self.config.patches.overrides {
            // A plugin's own override of an artifact wins there.
            let has_own = |plugin: &&Plugin| {
                own_overrides
                    .iter()
                    .any(|(it, own)| it.name == plugin.name && own.same_artifact(patch))
            };
            let reached =
                plugins.iter().filter(|it| !has_own(it)).flat_map(|it| &it.jars).collect();
            let is_applied = Patched { reached, ..all }.check(patch)?;
            if !is_applied && !plugins.iter().any(|it| has_own(&it)) {
                self.report.warning(&format!("the override {patch} matches no jar of any plugin"));
            }
        }
        for jar in all.reached.iter().copied().chain(app_jars) {
            if jar.contents()?.zip.has_foreign_names {
                self.report.warning(&format!(
                    "{} has a file whose name is not UTF-8, so a Java later than 8 may not open it",
                    jar.label
                ));
            }
        }
        Ok(())
    }

    fn save_lock(&mut self) -> Result<()> {
        let (config, isolating) = (self.config, &self.isolating);
        // A sar or a single plugin is built without the app, whose graphs it must not drop.
        let isolates =
            !isolating.is_empty() || config.plugins.iter().any(|it| it.isolate.is_some());
        self.resolver.save(|name| {
            let is_isolating =
                |it: &PluginConfig| it.isolate.is_some() && table_of(&it.name.value) == name;
            if isolating.iter().any(|it| it == name) || config.plugins.iter().any(is_isolating) {
                return true;
            }
            let inputs = match name.strip_prefix("plugins.") {
                _ if name == APART => return isolates,
                _ if [":override", ":sar", RELOCATED].iter().any(|it| name.ends_with(it)) => {
                    return true;
                }
                Some(plugin) => config
                    .plugins
                    .iter()
                    .find(|own| own.name.value == plugin)
                    .map(|own| &own.inputs),
                None => config.app.as_ref().map(|app| &app.inputs),
            };
            inputs.is_some_and(|inputs| !inputs.dependencies.is_empty())
        })
    }
}

fn table_of(plugin: &str) -> String {
    format!("plugins.{plugin}")
}
