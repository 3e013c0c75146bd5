//! Words changes as lines of `pandora.toml`, each with its whole new value, under its table's header.

use std::collections::{BTreeMap, BTreeSet};

use pandora_sar::plugin::Plugin;

use crate::edit::{Change, Edit, Key};
use crate::subject::Subject;

pub fn of_changes(changes: &[Change], subject: Subject) -> Vec<String> {
    let (mut edits, mut lines) = (Vec::new(), Vec::new());
    let mut opened: BTreeMap<Option<&str>, Vec<String>> = BTreeMap::new();
    for change in changes {
        match change {
            Change::Edit(edit) => edits.push(edit.clone()),
            Change::AddOpens { plugin, opens } => {
                opened.entry(plugin.as_deref()).or_default().push(opens.clone());
            }
            Change::Isolate { coordinates: Some(coordinates), .. }
                if !subject.app.is_war() && is_apps(coordinates, subject) =>
            {
                let key = Vec::from_iter(coordinates.split(':').take(2)).join(":");
                lines.extend(["[app]".to_owned(), line("isolate", &[key])]);
            }
            Change::Isolate { plugin, coordinates: Some(coordinates), .. } => {
                lines.extend([
                    header(plugin),
                    line("dependencies", std::slice::from_ref(coordinates)),
                ]);
            }
            Change::Isolate { plugin, jar, conflict, .. } => {
                let jars = [jar.clone(), format!("<its own version of {conflict}>")];
                lines.extend([header(plugin), line("jars", &jars)]);
            }
        }
    }
    for (name, added) in opened {
        let plugin = subject.plugins.iter().find(|it| Some(it.name.as_str()) == name);
        let needs = plugin.map_or(&subject.app.jvm, |plugin| &plugin.jvm);
        lines.push(name.map_or_else(|| "[app]".to_owned(), header));
        lines.push(line("add-opens", &[needs.add_opens.clone(), added].concat()));
    }
    lines.extend(of_edits(&edits, subject.plugins));
    lines
}

fn is_apps(coordinates: &str, subject: Subject) -> bool {
    subject.app.jars.iter().any(|jar| jar.coordinates.as_deref() == Some(coordinates))
}

pub fn of_edits(edits: &[Edit], plugins: &[Plugin]) -> Vec<String> {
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
            lines.push(line("export.jars", &Edit::exported_jars(before)));
        }
        lines.extend(keys.iter().map(|key| line(key.name(), key.list_in(&mut after[0]))));
    }
    lines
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_has_the_old_values_and_the_new() {
        let mut plugin = Plugin { name: "rpc".to_owned(), ..Plugin::default() };
        plugin.imports.packages.push("a".to_owned());
        let edit =
            Edit { plugin: "rpc".to_owned(), key: Key::ImportPackages, value: "b".to_owned() };
        assert_eq!(
            of_edits(&[edit], &[plugin]),
            ["[plugins.rpc]", r#"import.packages = ["a", "b"]"#]
        );
    }

    #[test]
    fn names_and_values_stay_text() {
        assert_eq!(header("a.b"), r#"[plugins."a.b"]"#);
        assert_eq!(line("jars", &["a\"b".to_owned()]), r#"jars = ["a\"b"]"#);
    }
}
