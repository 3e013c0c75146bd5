//! Which plugins an app runs with, as `Selection.java` decides it at launch.

use std::collections::BTreeMap;

use crate::app::{App, Record};
use crate::plugin::Plugin;
use crate::sar::Sar;
use crate::{Error, ErrorKind, Result, added_jars, versions};

/// Deeper `requires` chains are refused rather than left to overflow a stack.
const MAX_REQUIRES_DEPTH: usize = 200;

pub struct Selection {
    /// The active plugins, in starting order.
    pub plugins: Vec<Plugin>,
    /// The name of each that is older than the app recorded, and a line that says so.
    pub rollbacks: Vec<(String, String)>,
}

/// An error is a reason for which the launch would be refused.
pub fn select(app: &App, location: Option<&Sar>) -> Result<Selection> {
    if !app.is_war() {
        added_jars::refuse_hidden(&app.jars)?;
    }
    let mut available: BTreeMap<&str, Plugin> =
        app.bundled.plugins.iter().map(|plugin| (plugin.name.as_str(), plugin.clone())).collect();
    for plugin in location.iter().flat_map(|sar| &sar.plugins) {
        if !available.get(plugin.name.as_str()).is_some_and(|bundled| bundled.private) {
            available.insert(
                &plugin.name,
                Plugin { private: false, is_hosted: app.is_guest, ..plugin.clone() },
            );
        }
    }
    let searched = match location {
        Some(sar) => format!("in neither {} nor {}", sar.origin, app.origin),
        None => format!("not in {}", app.origin),
    };
    activate(&app.record, &Vec::from_iter(available.into_values()), &searched)
}

/// `searched` completes the sentence "the plugin is ...", for one that is not available.
pub fn activate(record: &Record, available: &[Plugin], searched: &str) -> Result<Selection> {
    let mut walk = Walk { available, searched, path: Vec::new(), active: Vec::new() };
    for name in record.plugins.iter().flatten() {
        walk.find(name, "the app")?;
    }
    let mut ranked: Vec<&Plugin> = available.iter().collect();
    ranked.sort_by_key(|plugin| (plugin.rank(), &plugin.name));
    for plugin in ranked {
        if plugin.always || record.plugins.as_ref().is_none_or(|names| names.contains(&plugin.name))
        {
            walk.visit(plugin)?;
        }
    }
    let mut rollbacks = Vec::new();
    for plugin in &walk.active {
        let (name, version) = (&plugin.name, &plugin.version);
        let is_newer = |other: &&String| versions::compare(version, other).is_lt();
        plugin.check_has_jars()?;
        added_jars::refuse_hidden(&plugin.jars)?;
        if let Some(minimum) = record.minimums.get(name).filter(is_newer) {
            return Err(Error::new(
                format!(
                    "{} has the plugin {name} {version}, but the app needs {minimum} or later",
                    plugin.source.origin
                ),
                "use a newer sar, or lower `uses` and build again",
            )
            .with_kind(ErrorKind::PluginVersion));
        }
        if let Some(built_with) = record.versions.get(name).filter(is_newer) {
            let line = format!(
                "the plugin {name} {version} is older than the {built_with} that the app was built with"
            );
            rollbacks.push((name.clone(), line));
        }
    }
    Ok(Selection { plugins: walk.active.into_iter().cloned().collect(), rollbacks })
}

struct Walk<'a> {
    available: &'a [Plugin],
    searched: &'a str,
    path: Vec<&'a str>,
    active: Vec<&'a Plugin>,
}

impl<'a> Walk<'a> {
    fn find(&self, name: &str, wanted_by: &str) -> Result<&'a Plugin> {
        self.available.iter().find(|plugin| plugin.name == name).ok_or_else(|| {
            Error::new(
                format!("{wanted_by} needs the plugin {name}, which is {}", self.searched),
                "use a sar that has it",
            )
            .with_kind(ErrorKind::MissingPlugin)
        })
    }

    fn visit(&mut self, plugin: &'a Plugin) -> Result<()> {
        if self.active.iter().any(|active| active.name == plugin.name) {
            return Ok(());
        }
        let origin = &plugin.source.origin;
        if let Some(start) = self.path.iter().position(|name| *name == plugin.name) {
            let cycle = format!("{} -> {}", self.path[start..].join(" -> "), plugin.name);
            return Err(Error::new(
                format!("{origin} has a `requires` cycle: {cycle}"),
                "remove one link, or move what they share into a plugin that both require",
            )
            .with_kind(ErrorKind::RequiresCycle));
        }
        if self.path.len() >= MAX_REQUIRES_DEPTH {
            return Err(Error::plain(format!(
                "{origin}: a `requires` chain is past the limit of {MAX_REQUIRES_DEPTH} plugins"
            )));
        }
        self.path.push(&plugin.name);
        for name in &plugin.requires {
            let required = self.find(name, &format!("the plugin {}", plugin.name))?;
            check_range(plugin, required)?;
            self.visit(required)?;
        }
        self.path.pop();
        self.active.push(plugin);
        Ok(())
    }
}

fn check_range(plugin: &Plugin, required: &Plugin) -> Result<()> {
    let Plugin { name, version, source, .. } = required;
    let bounds = plugin.ranges.get(name).map_or(&[][..], Vec::as_slice);
    if bounds.iter().all(|bound| versions::meets(version, bound) == Some(true)) {
        return Ok(());
    }
    Err(Error::new(
        format!(
            "{} has the plugin {name} {version}, but the plugin {} {} requires {}",
            source.origin,
            plugin.name,
            plugin.version,
            bounds.join(",")
        ),
        "use a version in that range, or widen `requires`",
    )
    .with_kind(ErrorKind::PluginVersion))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::blob::Blob;
    use crate::jar::Jar;

    fn plugin(name: &str, requires: &[&str]) -> Plugin {
        Plugin {
            name: name.to_owned(),
            version: "2.0".to_owned(),
            jars: vec![Jar::new("a.jar", Blob::of([]), "a.jar")],
            requires: requires.iter().map(|&it| it.to_owned()).collect(),
            ..Plugin::default()
        }
    }

    fn using(name: &str) -> Record {
        Record { plugins: Some(vec![name.to_owned()]), ..Record::default() }
    }

    fn started(record: &Record, available: &[Plugin]) -> Vec<String> {
        let selection = activate(record, available, "absent").unwrap();
        selection.plugins.into_iter().map(|plugin| plugin.name).collect()
    }

    fn refusal(record: &Record, available: &[Plugin]) -> Option<ErrorKind> {
        activate(record, available, "absent").err().map(|error| error.kind)
    }

    #[test]
    fn starts_what_the_app_uses_after_what_that_requires() {
        let available = [plugin("a", &["c"]), plugin("b", &[]), plugin("c", &[])];
        assert_eq!(started(&using("a"), &available), ["c", "a"]);
    }

    #[test]
    fn an_app_with_no_record_gets_all_by_priority() {
        let available = [Plugin { priority: 5, ..plugin("a", &[]) }, plugin("b", &[])];
        assert_eq!(started(&Record::default(), &available), ["b", "a"]);
    }

    #[test]
    fn always_needs_no_record() {
        let available = [plugin("a", &[]), Plugin { always: true, ..plugin("b", &[]) }];
        assert_eq!(started(&using("a"), &available), ["a", "b"]);
    }

    #[test]
    fn refuses_a_missing_plugin_and_a_cycle() {
        assert_eq!(refusal(&using("x"), &[plugin("a", &[])]), Some(ErrorKind::MissingPlugin));
        assert_eq!(refusal(&using("a"), &[plugin("a", &["x"])]), Some(ErrorKind::MissingPlugin));
        let cycle = [plugin("a", &["b"]), plugin("b", &["a"])];
        assert_eq!(refusal(&using("a"), &cycle), Some(ErrorKind::RequiresCycle));
    }

    #[test]
    fn refuses_a_version_outside_a_required_range() {
        let mut available = [plugin("a", &["b"]), plugin("b", &[])];
        available[0].ranges.insert("b".to_owned(), vec!["<2".to_owned()]);
        assert_eq!(refusal(&using("a"), &available), Some(ErrorKind::PluginVersion));
    }

    #[test]
    fn an_older_plugin_is_a_rollback_unless_the_app_has_a_minimum() {
        let (mut record, available) = (using("a"), [plugin("a", &[])]);
        record.versions.insert("a".to_owned(), "2.1".to_owned());
        assert_eq!(activate(&record, &available, "absent").unwrap().rollbacks[0].0, "a");
        record.minimums = record.versions.clone();
        assert_eq!(refusal(&record, &available), Some(ErrorKind::PluginVersion));
    }
}
