//! Works out what a plugin exports, and refuses a rule that matches nothing.

use std::collections::BTreeSet;

use pandora_project::Coordinates;
use pandora_project::origin::{Text, closest, values};
use pandora_project::plugin_model::PluginModel;
use pandora_sar::jar::{Jar, NEWEST_JAVA};
use pandora_sar::plugin::Exports;
use pandora_sar::{Error, Result, names};

use crate::bundles;

pub fn of(plugin: &PluginModel, jars: &[Jar]) -> Result<Exports> {
    let Some(rules) = &plugin.exports else { return by_default(plugin, jars) };
    let contents = jars.iter().map(Jar::contents).collect::<Result<Vec<_>>>()?;
    let nothing = |rule: &Text, key: &str, present: BTreeSet<String>| -> Error {
        let message = format!(
            "{} {:?} matches nothing in the plugin {}",
            rule.origin.key(&format!("export.{key}")),
            rule.value,
            plugin.name.value
        );
        let hint =
            match closest(rule.value.trim_end_matches(".**"), present.iter().map(String::as_str)) {
                Some(meant) => format!("did you mean \"{meant}\"?"),
                None => "remove it, or add the jar that holds it".to_owned(),
            };
        rule.origin.error(&message, &hint)
    };
    let entries =
        || contents.iter().flat_map(|jar| jar.names()).filter(|name| !name.ends_with('/'));
    let packages = || contents.iter().flat_map(|jar| &jar.packages).map(String::as_str);

    for rule in &rules.packages {
        if !packages()
            .chain(entries().map(names::folder_of))
            .any(|folder| names::matches_package(&rule.value, folder))
        {
            let wider = format!("{}.**", rule.value);
            let present = match packages().any(|folder| names::matches_package(&wider, folder)) {
                true => [wider].into(),
                false => packages().map(|folder| folder.replace('/', ".")).collect(),
            };
            return Err(nothing(rule, "packages", present));
        }
    }
    for rule in &rules.classes {
        if !contents
            .iter()
            .any(|jar| jar.find(&names::class_file(&rule.value), NEWEST_JAVA).is_some())
        {
            let present =
                entries().filter(|name| names::is_plain_class(name)).map(names::class_name);
            return Err(nothing(rule, "classes", present.collect()));
        }
    }
    for rule in &rules.resources {
        let resources = || entries().filter(|name| !names::is_class(name));
        if !resources().any(|name| names::matches_glob(&rule.value, name)) {
            return Err(nothing(rule, "resources", resources().map(str::to_owned).collect()));
        }
    }
    let matches_no_jar = |rule: &&Text| !jars.iter().any(|jar| names_jar(&rule.value, jar));
    if let Some(rule) = rules.from.iter().find(matches_no_jar) {
        return Err(nothing(rule, "from", jars.iter().map(|jar| jar.name.clone()).collect()));
    }
    let mut exported = values(&rules.packages);
    for rule in &rules.from {
        let mut declared = Vec::new();
        for jar in jars.iter().filter(|jar| names_jar(&rule.value, jar)) {
            declared.extend(bundles::declared_exports(jar)?.unwrap_or_default());
        }
        if declared.is_empty() {
            let message =
                format!("{} exports no package by Export-Package or module-info", rule.value);
            return Err(rule
                .origin
                .error(&message, "name it in export.jars, or list export.packages"));
        }
        declared.retain(|package| !exported.contains(package));
        exported.extend(BTreeSet::from_iter(declared));
    }
    if let Some(rule) = rules.jars.iter().find(matches_no_jar) {
        return Err(nothing(rule, "jars", jars.iter().map(|jar| jar.name.clone()).collect()));
    }
    let named = jars.iter().filter(|jar| rules.jars.iter().any(|rule| names_jar(&rule.value, jar)));
    Ok(Exports {
        packages: exported,
        classes: values(&rules.classes),
        jars: named.map(|jar| jar.name.clone()).collect(),
        resources: values(&rules.resources),
        except: Vec::new(),
    })
}

/// A rule is a file name, the end of a path, a glob of either, or `group:artifact`.
fn names_jar(rule: &str, jar: &Jar) -> bool {
    let by_coordinates = |own: &String| own == rule || own.starts_with(&format!("{rule}:"));
    (rule.contains(':') && jar.coordinates.as_ref().is_some_and(by_coordinates))
        || names::matches_glob(&format!("**/{}", rule.trim_start_matches("./")), &jar.label)
        || rule == jar.name
}

/// The artifacts named in `dependencies`, or else the first jar.
fn by_default(plugin: &PluginModel, jars: &[Jar]) -> Result<Exports> {
    let named = &plugin.inputs.dependencies;
    let is_named = |jar: &&Jar| {
        let own = Coordinates::of_jar(jar);
        own.is_some_and(|own| named.iter().any(|dependency| dependency.same_artifact(&own)))
    };
    let exported: Vec<&Jar> = match named.is_empty() {
        true => jars.iter().take(1).collect(),
        false => jars.iter().filter(is_named).collect(),
    };
    if exported.is_empty() {
        let message = format!("the plugin {} names no jar to export", plugin.name.value);
        let origin = &plugin.name.origin;
        let [packages, jars] = ["export.packages", "export.jars"].map(|key| origin.key(key));
        return Err(
            origin.error(&message, &format!("say what it exports, with {packages} or {jars}"))
        );
    }
    Ok(Exports {
        jars: exported.iter().map(|jar| jar.name.clone()).collect(),
        ..Exports::default()
    })
}
