//! Changes of config as values, which each build tool words in its own syntax.

use pandora_sar::plugin::Plugin;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    /// An export, an import or a `requires`.
    Edit(Edit),
    AddOpens {
        /// `None` for the app.
        plugin: Option<String>,
        /// `module/package`.
        opens: String,
    },
    /// Moves a jar into a new plugin.
    Isolate {
        plugin: String,
        /// `group:artifact:version`, if that is known.
        coordinates: Option<String>,
        jar: String,
        /// The jar of which it needs a version of its own.
        conflict: String,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    ExportPackages,
    ExportClasses,
    ImportPackages,
    Requires,
}

/// One more value in one of a plugin's lists.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edit {
    pub plugin: String,
    pub key: Key,
    pub value: String,
}

impl Key {
    pub fn name(self) -> &'static str {
        match self {
            Self::ExportPackages => "export.packages",
            Self::ExportClasses => "export.classes",
            Self::ImportPackages => "import.packages",
            Self::Requires => "requires",
        }
    }

    pub fn is_export(self) -> bool {
        matches!(self, Self::ExportPackages | Self::ExportClasses)
    }

    pub(crate) fn list_in(self, plugin: &mut Plugin) -> &mut Vec<String> {
        match self {
            Self::ExportPackages => &mut plugin.exports.packages,
            Self::ExportClasses => &mut plugin.exports.classes,
            Self::ImportPackages => &mut plugin.imports.packages,
            Self::Requires => &mut plugin.requires,
        }
    }
}

impl Edit {
    pub fn apply(&self, plugins: &mut [Plugin]) {
        for plugin in plugins.iter_mut().filter(|plugin| plugin.name == self.plugin) {
            let list = self.key.list_in(plugin);
            if !list.contains(&self.value) {
                list.push(self.value.clone());
            }
        }
    }

    /// The first `export` key ends a plugin's default export, so that must be spelled out with it.
    pub fn exported_jars(plugin: &Plugin) -> Vec<String> {
        let exported = plugin.jars.iter().filter(|jar| plugin.exports.jars.contains(&jar.name));
        exported.map(|jar| jar.config_name()).collect()
    }
}
