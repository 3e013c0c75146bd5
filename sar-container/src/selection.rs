//! Which plugins an app runs with, as `Selection.java` decides it at launch.

use std::collections::BTreeMap;

use crate::app::{App, Record};
use crate::plugin::Plugin;
use crate::sar::Sar;
use crate::{Error, Result, versions};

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
        if let Some(minimum) = record.minimums.get(name).filter(is_newer) {
            return Err(Error::new(
                format!(
                    "{} has the plugin {name} {version}, but the app needs {minimum} or later",
                    plugin.source.origin
                ),
                "use a newer sar, or lower `uses` and build again",
            ));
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
            ));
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
    ))
}
