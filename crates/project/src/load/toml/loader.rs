//! Lowers a `pandora.toml` into the model. Only the tables that a build needs must have their files.

use std::collections::BTreeSet;
use std::path::Path;

use pandora_sar::sar::Sar;
use pandora_sar::{Error, Result};
use pandora_system::files::real_path;

use super::config::Config;
use super::files::{FileReader, Files};
use crate::coordinates::Coordinates;
use crate::graph::DependencyGraph;
use crate::jar_cache::JarCache;
use crate::main_class::{ANY_MAIN, MainClasses};
use crate::model::{AppModel, ChosenVersions, SarModel};
use crate::origin::{Text, closest};
use crate::plugin_model::{Inputs, Patches, PluginModel};
use crate::resolver::{GraphName, Request, Resolver};

pub struct Loader<'a> {
    config: &'a Config,
    resolver: &'a dyn Resolver,
    reader: FileReader<'a>,
}

impl<'a> Loader<'a> {
    /// An earlier build's `output` never becomes an input.
    pub fn new(
        config: &'a Config,
        output: &Path,
        resolver: &'a dyn Resolver,
        jars: &'a JarCache,
    ) -> Self {
        let reader = FileReader { folder: config.folder(), output: real_path(output).ok(), jars };
        Self { config, resolver, reader }
    }

    pub fn app(&self) -> Result<AppModel> {
        let config = self.config;
        let Some(table) = &config.app else {
            let hint = "add [app] with a main-class, or use `pandora sar` for plugins alone";
            return Err(Error::new(format!("{} has no [app]", config.file.label()), hint));
        };
        let listed = self.reader.read(&table.files)?;
        let mut plugins = self.plugins(config.plugins.iter())?;
        let sar_file = table.sar.as_ref().map(|sar| config.folder().join(&sar.value));
        let sar_artifact = table.sar.as_ref().filter(|_| !sar_file.iter().any(|it| it.exists()));
        let sar_artifact = sar_artifact.map(sar_coordinates).transpose()?;
        let requests = [
            table.inputs.patches.request(GraphName::App, table.inputs.dependencies.clone()),
            Request::files(GraphName::Sar, Vec::from_iter(sar_artifact)),
        ];
        let not_isolated = plugins.iter_mut().filter(|it| it.isolate.is_none());
        let mut graphs = self.resolve(not_isolated.collect(), &requests)?;
        let sar_file = graphs.remove(1).nodes.into_iter().find_map(|it| it.path).or(sar_file);

        let main_class = match &table.main_class {
            any if any.value == ANY_MAIN => MainClasses::among(&listed.classes)?.only(&any.origin),
            named => Ok(named.clone()),
        };
        let names = |artifacts: &[Coordinates]| {
            BTreeSet::from_iter(artifacts.iter().map(|it| it.key().to_string()))
        };
        let managed = names(&table.inputs.patches.overrides);
        let mut declared = &names(&table.inputs.dependencies) | &managed;
        declared.extend(listed.jars.iter().map(|jar| jar.config_name()));
        let versions = ChosenVersions { declared, managed };
        let mut model = AppModel {
            inputs: Inputs { listed, graph: graphs.remove(0), ..table.inputs.clone() },
            lists_jars: !table.files.jars.is_empty() || table.inputs.patches.excludes_everything(),
            plugins,
            for_every_plugin: config.for_every_plugin.clone(),
            keep: table.keep.clone(),
            versions,
            sar: sar_file.as_deref().map(Sar::open).transpose()?,
            uses: table.uses.clone(),
            jvm: table.jvm.clone(),
            ..AppModel::new(config.file.clone(), main_class)
        };
        model.checks.baseline_folders.push(config.file.path.with_file_name(""));
        Ok(model)
    }

    /// Private plugins are the app's own, and are left out.
    pub fn sar(&self) -> Result<SarModel> {
        let (config, label) = (self.config, self.config.file.label());
        let listed = self.reader.read(&config.sar_files)?;
        if let Some(library) = listed.jars.first() {
            return Err(Error::new(
                format!("{}, in [sar] of {label}, is not a plugin", library.label),
                "put a library in the `jars` of a [plugins.NAME]",
            ));
        }
        let mut plugins = self.plugins(config.plugins.iter().filter(|(it, _)| !it.private))?;
        self.resolve(plugins.iter_mut().collect(), &[])?;
        let (for_every_plugin, release) = (config.for_every_plugin.clone(), config.release.clone());
        Ok(SarModel { label, plugins, for_every_plugin, ready: listed.ready, release })
    }

    /// With the patches for every plugin.
    pub fn plugin(&self, name: &str) -> Result<(PluginModel, Patches)> {
        let tables = &self.config.plugins;
        let Some(table) = tables.iter().find(|(plugin, _)| plugin.name.value == name) else {
            let known = Vec::from_iter(tables.iter().map(|(it, _)| it.name.value.as_str()));
            let hint = match closest(name, known.iter().copied()) {
                Some(meant) => format!("did you mean {meant}?"),
                None => format!("its plugins are: {}", known.join(", ")),
            };
            let message = format!("{} has no [plugins.{name}]", self.config.file.label());
            return Err(Error::new(message, hint));
        };
        if table.1.is_empty() && table.0.inputs.dependencies.is_empty() {
            let message = format!("the plugin {name} is made from the app, and only with it");
            let hint = "build the app, or give the plugin's table `dependencies`";
            return Err(table.0.name.origin.error(&message, hint));
        }
        let mut plugin = self.plugins([table].into_iter())?.remove(0);
        self.resolve(vec![&mut plugin], &[])?;
        Ok((plugin, self.config.for_every_plugin.clone()))
    }

    fn plugins<'t>(
        &self,
        tables: impl Iterator<Item = &'t (PluginModel, Files)>,
    ) -> Result<Vec<PluginModel>> {
        let with_files = |(plugin, files): &(PluginModel, Files)| {
            let mut plugin = plugin.clone();
            plugin.inputs.listed = self.reader.read(files)?;
            Ok(plugin)
        };
        tables.map(with_files).collect()
    }

    /// Gives each plugin its graph, and answers `more` in the same run of the resolver.
    fn resolve(
        &self,
        plugins: Vec<&mut PluginModel>,
        more: &[Request],
    ) -> Result<Vec<DependencyGraph>> {
        let own = plugins.iter().map(|it| it.request(&self.config.for_every_plugin));
        let requests = Vec::from_iter(own.chain(more.iter().cloned()));
        let mut graphs = self.resolver.require(&requests)?.into_iter();
        for (plugin, graph) in plugins.into_iter().zip(&mut graphs) {
            plugin.inputs.graph = graph;
        }
        Ok(graphs.collect())
    }
}

fn sar_coordinates(sar: &Text) -> Result<Coordinates> {
    Coordinates::of_sar(&sar.value).map_err(|_| {
        let hint = "give a path relative to this file, or group:artifact:version";
        sar.origin.error(&format!("the sar {} does not exist", sar.value), hint)
    })
}
