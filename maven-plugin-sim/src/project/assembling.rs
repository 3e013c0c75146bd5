//! Makes a plugin from its table and its resolved graph, and patches ready ones.

use pandora_sar::archive::Tree;
use pandora_sar::jar::{Jar, NEWEST_JAVA};
use pandora_sar::lookup::ClassPath;
use pandora_sar::plugin::Plugin;
use pandora_sar::{Error, Result, names, output};

use super::{Project, RELOCATED, table_of};
use crate::config::{Patches, PluginConfig};
use crate::coordinates::Coordinates;
use crate::inputs::Loaded;
use crate::lock::Request;
use crate::resolved::Artifact;
use crate::toml_reader::values;
use crate::{bundles, exports, log_bridge, patches};

impl Project<'_> {
    pub(super) fn add_ready(
        &mut self,
        ready: Vec<Plugin>,
        plugins: &mut Vec<Plugin>,
    ) -> Result<()> {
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

    pub(super) fn requests(&self, plugins: &[&PluginConfig]) -> Vec<Request> {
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

    pub(super) fn assemble_all(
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

    pub(super) fn assemble(
        &mut self,
        config: &PluginConfig,
        artifacts: &[Artifact],
    ) -> Result<Plugin> {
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
                source: Tree::new(&self.config.file.label).into(),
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

    pub(super) fn patched(&mut self, mut plugin: Plugin, own: &Patches) -> Result<Plugin> {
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
}
