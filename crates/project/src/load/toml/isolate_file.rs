//! The file in a module's jar by which its `isolate` reaches the apps that depend on it.
//! It is a `pandora.toml` of plugin tables that name no files.

use pandora_sar::jar::{Jar, NEWEST_JAVA};
use pandora_sar::{Error, Result};
use toml_edit::{Array, DocumentMut, Item, Table, value};

use super::config::Config;
use super::files::Files;
use crate::build_file::{BuildFile, MAX_BYTES, Syntax};
use crate::origin::values;
use crate::plugin_model::{Patches, PluginModel};

pub const NAME: &str = "META-INF/pandora/isolate.toml";

/// `None` if the module isolates nothing. `general` are its patches for every plugin.
pub fn write(plugins: &[PluginModel], general: &Patches) -> Option<String> {
    let mut tables = Table::new();
    tables.set_implicit(true);
    for plugin in plugins {
        tables.extend(table_of(plugin, general).map(|it| (&plugin.name.value, Item::Table(it))));
    }
    if tables.is_empty() {
        return None;
    }
    let mut document = DocumentMut::new();
    document["format"] = value(1);
    document["plugins"] = Item::Table(tables);
    Some(document.to_string())
}

fn table_of(plugin: &PluginModel, general: &Patches) -> Option<Table> {
    let mut table = Table::new();
    table["isolate"] = value(plugin.isolated()?.to_string());
    let patches = general.with(&plugin.inputs.patches);
    let mut lists = vec![
        (None, "keep", plugin.keep.iter().map(ToString::to_string).collect()),
        (None, "exclude", patches.exclude),
        (None, "override", patches.overrides.iter().map(ToString::to_string).collect()),
        (None, "add-opens", plugin.jvm.add_opens.clone()),
        (Some("import"), "packages", plugin.imports.packages.clone()),
        (Some("import"), "resources", plugin.imports.resources.clone()),
    ];
    if let Some(exports) = &plugin.exports {
        lists.extend([
            (Some("export"), "packages", values(&exports.packages)),
            (Some("export"), "classes", values(&exports.classes)),
            (Some("export"), "jars", values(&exports.jars)),
            (Some("export"), "resources", values(&exports.resources)),
        ]);
    }
    for (outer, key, items) in lists.into_iter().filter(|(_, _, items)| !items.is_empty()) {
        let slot = match outer {
            Some(outer) => &mut table[outer][key],
            None => &mut table[key],
        };
        *slot = value(Array::from_iter(items));
    }
    if plugin.jvm.native_access {
        table["enable-native-access"] = value(true);
    }
    Some(table)
}

/// What a dependency asks to have isolated.
pub fn read(jar: &Jar) -> Result<Vec<PluginModel>> {
    let contents = jar.contents()?;
    let Some(entry) = contents.find(NAME, NEWEST_JAVA) else { return Ok(Vec::new()) };
    let label = format!("{}!/{NAME}", jar.label);
    let refuse =
        |problem: &str| Error::new(format!("{label} {problem}"), "build that module again");
    let bytes = contents.zip.read(entry)?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(refuse("is past the limit of 4 MiB"));
    }
    let file =
        BuildFile { path: label.clone().into(), syntax: Syntax::Toml, bytes: bytes.to_vec() };
    let tables = Config::parse(file)?.plugins;
    // A dependency has no say over the files of the app's machine, nor over what is started.
    let is_plain = |(it, files): &(PluginModel, Files)| {
        let has_inputs = !it.inputs.dependencies.is_empty() || !it.inputs.patches.files.is_empty();
        it.isolate.is_some() && it.activator.is_none() && files.is_empty() && !has_inputs
    };
    if !tables.iter().all(is_plain) {
        return Err(refuse("holds more than `isolate` and its settings"));
    }
    Ok(tables.into_iter().map(|(plugin, _)| plugin).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_file_reads_back_with_its_settings() {
        let text = "override = ['o:p:2']\n[app]\nmain-class = 'M'\nisolate = ['a:b.c']\n\
                    [plugins.x]\nisolate = 'c:d'\nimport.packages = ['e.**']\nexport.jars = ['f:g']";
        let parse = |text: &str| {
            let file = BuildFile { path: NAME.into(), syntax: Syntax::Toml, bytes: text.into() };
            let config = Config::parse(file).unwrap();
            (Vec::from_iter(config.plugins.into_iter().map(|it| it.0)), config.for_every_plugin)
        };
        let (plugins, general) = parse(text);
        let (read, _) = parse(&write(&plugins, &general).unwrap());
        let [x, b] = &read[..] else { panic!("two plugins") };
        assert_eq!(x.imports.packages, ["e.**"]);
        assert_eq!(values(&x.exports.as_ref().unwrap().jars), ["f:g"]);
        assert_eq!([b.name.value.clone(), b.isolated().unwrap().to_string()], ["b.c", "a:b.c"]);
        assert_eq!(b.inputs.patches.overrides[0].to_string(), "o:p:2");
    }
}
