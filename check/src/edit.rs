//! One more value in a plugin's config.

use std::collections::{BTreeMap, BTreeSet};

use pandora_sar::plugin::Plugin;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    ExportPackages,
    ExportClasses,
    ImportPackages,
    Requires,
}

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

    fn list_in(self, plugin: &mut Plugin) -> &mut Vec<String> {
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

    /// The config lines that the edits change, under their tables' headers.
    pub fn lines(edits: &[Self], plugins: &[Plugin]) -> Vec<String> {
        let mut keys: BTreeMap<&str, BTreeSet<Key>> = BTreeMap::new();
        for edit in edits {
            keys.entry(&edit.plugin).or_default().insert(edit.key);
        }
        let mut lines = Vec::new();
        for (before, keys) in plugins.iter().filter_map(|it| Some((it, keys.get(&*it.name)?))) {
            let mut after = [before.clone()];
            edits.iter().for_each(|edit| edit.apply(&mut after));
            lines.push(header(&before.name));
            let exports = &before.exports;
            let may_be_default = !exports.jars.is_empty()
                && [&exports.packages, &exports.classes, &exports.resources]
                    .iter()
                    .all(|it| it.is_empty());
            if may_be_default && keys.iter().any(|key| key.is_export()) {
                lines.push(line("export.jars", &Self::exported_jars(before)));
            }
            lines.extend(keys.iter().map(|key| line(key.name(), key.list_in(&mut after[0]))));
        }
        lines
    }
}

pub fn header(plugin: &str) -> String {
    match plugin.contains('.') {
        true => format!("[plugins.\"{plugin}\"]"),
        false => format!("[plugins.{plugin}]"),
    }
}

pub fn line(key: &str, values: &[String]) -> String {
    // A JSON string is a TOML string too.
    let quoted = values.iter().map(|value| serde_json::Value::from(value.as_str()).to_string());
    format!("{key} = [{}]", Vec::from_iter(quoted).join(", "))
}
