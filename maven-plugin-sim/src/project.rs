//! Assembles the app, the sar or one plugin that a config describes.

mod apart;
mod assembling;
mod checks;

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::path::Path;

use pandora_check::Jdk;
use pandora_sar::app::{App, Record};
use pandora_sar::archive::Tree;
use pandora_sar::jar::{Jar, NEWEST_JAVA};
use pandora_sar::lookup::{ClassPath, Lookup};
use pandora_sar::plugin::{JvmNeeds, Plugin};
use pandora_sar::sar::Sar;
use pandora_sar::{Error, Result, container, selection};
use pandora_system::files::real_path;

use crate::config::{ANY_MAIN, AppConfig, Config, Patches, PluginConfig};
use crate::coordinates::Coordinates;
use crate::inputs::{Loaded, Reader};
use crate::isolation::{Boundaries, Facts, FindJdk, Isolated, Tests};
use crate::lock::Lock;
use crate::resolved::Artifact;
use crate::resolver::{Backend, LockMode, Report, Resolver};
use crate::toml_reader::{Text, closest, values};
use crate::{boot_jar, main_class, patches, sbom};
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
        let reader = Reader { config, output: real_path(output).ok() };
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
