//! Lowers a module of a Maven or Gradle build into the model of a plugin, or of a sar.

use pandora_sar::{Error, Result, names, plugin, sar};

use super::app::Loader;
use crate::contents::Contents;
use crate::coordinates::ArtifactKey;
use crate::edit::{self, BuildChange, DependencyKind};
use crate::model::SarModel;
use crate::origin::Origin;
use crate::plugin_model::{ExportRules, PluginModel};
use crate::values;

impl Loader<'_> {
    pub fn plugin(&self) -> Result<PluginModel> {
        let (settings, file) = (self.facts.settings(), self.facts.build_file());
        let plugin_name = |text: &str| match plugin::is_valid_name(text) {
            true => Ok(text.to_owned()),
            false => Err(plugin::NAME_RULE.to_owned()),
        };
        let name =
            settings.parsed("name", &settings.text("name").unwrap_or_default(), plugin_name)?;
        let number = |text: &str| text.parse().map_err(|_| "write a whole number".to_owned());
        let mut plugin = PluginModel {
            version: settings.text("version"),
            exports: settings.exports()?,
            imports: settings.imports()?,
            activator: settings.one("activator", values::full_class_name)?,
            priority: settings
                .one("priority", number)?
                .map_or(plugin::DEFAULT_PRIORITY, |it| it.value),
            private: settings.is_set("private")?,
            always: settings.is_set("always")?,
            redirect: settings.flag("redirect")?.unwrap_or(true),
            jvm: settings.jvm_needs()?,
            ..PluginModel::named(name)
        };
        let mut contents = Contents::of_folders(self.facts.project.class_folders())?;
        if contents.classes.files.keys().all(|name| name.ends_with('/')) {
            contents.classes.files.clear();
        }
        let (graph, origin) = (self.resolver.flat()?, Origin::Named(file.clone()));
        let mut direct = Vec::new();
        for node in graph.packed() {
            let (declared, key) = (graph.declaration_of(&node.coordinates), node.coordinates.key());
            if let Some(ready) = self.ready_in(node)? {
                let required = ready.plugins.into_iter().filter(|_| declared.is_some());
                plugin.requires.extend(required.map(|it| origin.of(it.name)));
            } else if declared.is_some_and(|edge| !edge.is_optional) {
                return Err(self.leaking(key));
            } else if node.code().is_some() {
                contents.add_jars(self.jars.jars_of([node])?)?;
                direct.extend(declared.map(|_| origin.of(key.to_string())));
            }
        }
        if contents.classes.files.is_empty() && contents.jars.is_empty() {
            let problem = "has no classes and no optional dependency to make a plugin of.";
            return Err(Error::plain(format!("{file} {problem}")));
        }
        // With no export at all, a plugin exports its first jar, which holds the project's classes.
        if !direct.is_empty() && !contents.classes.files.keys().any(|it| names::is_class(it)) {
            plugin.exports.get_or_insert(ExportRules { jars: direct, ..ExportRules::default() });
        }
        plugin.inputs.listed = contents;
        Ok(plugin)
    }

    pub fn sar_of_plugins(&self) -> Result<SarModel> {
        let (settings, label) = (self.facts.settings(), self.facts.build_file());
        // The libraries among them are what starters bring for the app's side.
        let mut contents = Contents::default();
        contents.add_jars(self.jars.jars_of(self.resolver.flat()?.packed())?)?;
        if contents.ready.plugins.is_empty() {
            let hint = "add the artifacts of the sar's plugins to its dependencies";
            return Err(Error::new(format!("{label} depends on no plugin"), hint));
        }
        Ok(SarModel {
            label,
            plugins: Vec::new(),
            for_every_plugin: settings.patches()?,
            ready: contents.ready,
            release: settings.one("sarRelease", sar::release_name)?.map(|name| name.value),
        })
    }

    fn leaking(&self, library: ArtifactKey) -> Error {
        let (file, syntax) = (self.facts.build_file(), self.facts.syntax);
        let advice = |words: &str, kind| {
            edit::advice(words, &[BuildChange::Dependency(library.clone(), kind)], syntax)
        };
        let imports = syntax.setting("importPackages");
        let provided =
            format!("If it comes from the app, make it provided, with its packages in {imports}");
        Error::new(
            format!(
                "In {file}, {library} would reach the class path of every app that uses this plugin."
            ),
            [
                advice("to pack it, make it optional", DependencyKind::Optional),
                advice(&provided, DependencyKind::Provided),
            ]
            .join("\n"),
        )
    }
}
