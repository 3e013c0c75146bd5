//! Replaces one of a host's plugins, and restarts what has linked to it.

use std::collections::BTreeSet;
use std::path::Path;

use pandora_check::diff::AppDiff;
use pandora_sar::plugin::Plugin;
use pandora_sar::sar::Sar;
use pandora_sar::snapshot::Snapshots;
use pandora_sar::{Result, selection};

use super::{Guest, Host, Running, reloaded};
use crate::Events;
use crate::host::change::ChangeOptions;
use crate::host::plugins::{dependents, files_at, in_starting_order, plugin_in};
use crate::host::state_folder::Reloaded;
use crate::host::step::{StepError, StepResult};

/// A reload that has passed its checks. Nothing has been stopped or started for it yet.
struct CheckedReload {
    before: Sar,
    after: Sar,
    /// All plugins after the reload, in starting order.
    all_plugins: Vec<Running<Plugin>>,
    /// The plugin and its dependents, as they run now.
    old_plugins: Vec<Running<Plugin>>,
    /// What is to start in their place.
    new_plugins: Vec<Running<Plugin>>,
    /// The live apps that use one of those plugins.
    old_apps: Vec<Running<Guest>>,
    new_apps: Vec<Running<Guest>>,
    /// The names of the apps that used one, and have exited.
    exited_apps: Vec<String>,
}

impl Host {
    pub(super) fn reload(
        &mut self,
        name: &str,
        from: Option<&Path>,
        options: &ChangeOptions,
        events: &dyn Events,
    ) -> Result<()> {
        let files = files_at(from.unwrap_or(&self.location), &Snapshots(self.folder.path()))?;
        if let Some(pin) = &self.pin {
            let hint = "a pinned host runs no other content; start it again with the new pin";
            pin.check(&files).map_err(|error| error.with_hint(hint))?;
        }
        let plugin = plugin_in(files, name)?;
        let mut plan = self.plan_reload(&plugin, options, events)?;
        let kept = from.map(|_| self.keep_for_next_start(&plugin)).transpose()?.flatten();

        // The new plugins start beside the old if they may, so that their failure costs nothing.
        if !options.stop_first
            && let Err(failed) = self.start_plugins(&mut plan.new_plugins, options.timeout_seconds)
        {
            self.stop(&plan.new_plugins, events);
            return Err(failed.beside_old_version());
        }
        // Such an app must not run again, and would keep the old plugin in memory.
        for app in &plan.exited_apps {
            self.undeploy(app, events)?;
        }
        self.stop(&plan.old_apps, events);
        self.stop(&plan.old_plugins, events);
        // Before the apps start again, since that is when they ask.
        let published = self.publish_identity(&plan.after);
        if let Err(failed) = self.start_the_rest(&mut plan, options) {
            self.roll_back(plan, options, events);
            let hint = format!("the host is back on the old version of {name}");
            return Err(failed.error.with_hint(hint));
        }
        self.plugins = renewed(&plan.all_plugins, &plan.new_plugins, Running::<Plugin>::name);
        self.apps = renewed(&self.apps, &plan.new_apps, Running::<Guest>::name);
        self.reloaded.retain(|it| it.name != name);
        self.reloaded.extend(kept);
        events.note(&plan.summary(&plugin));
        published
    }

    /// `None` if the host has no state folder.
    fn keep_for_next_start(&self, plugin: &Plugin) -> Result<Option<Reloaded>> {
        let Some(state_folder) = &self.state_folder else { return Ok(None) };
        Ok(Some(Reloaded {
            name: plugin.name.clone(),
            file: state_folder.keep_zipped(&plugin.to_tree()?)?,
            replaces: reloaded::key_in(&self.first_sar, &plugin.name)?,
        }))
    }

    fn plan_reload(
        &mut self,
        plugin: &Plugin,
        options: &ChangeOptions,
        events: &dyn Events,
    ) -> Result<CheckedReload> {
        let name = &plugin.name;
        self.refuse_closed_packages(plugin.jvm.add_opens.iter(), &format!("the plugin {name}"))?;
        let copy = self.copy_plugin(plugin)?;
        let before = self.sar();
        let mut plugins = before.plugins.clone();
        plugins.retain(|other| other.name != *name);
        plugins.push(copy.unit.clone());
        let after = self.sar_of(&in_starting_order(&plugins, &before.origin)?);

        let mut affected = dependents(name, &before.plugins)?;
        affected.extend(dependents(name, &after.plugins)?);
        let (old_apps, exited_apps) =
            self.checked_users(&affected, &before, &after, options, events)?;

        // The copy comes first, so that it is found instead of the old version.
        let known = Vec::from_iter([&copy].into_iter().chain(&self.plugins));
        let running = |plugin: &Plugin| known.iter().copied().find(|it| it.name() == plugin.name);
        let all_plugins = Vec::from_iter(after.plugins.iter().filter_map(running).cloned());
        let is_affected = |plugin: &&Running<Plugin>| affected.contains(plugin.name());
        Ok(CheckedReload {
            old_plugins: self.plugins.iter().filter(is_affected).cloned().collect(),
            new_plugins: all_plugins.iter().filter(is_affected).map(Running::unstarted).collect(),
            new_apps: old_apps.iter().map(Running::unstarted).collect(),
            before,
            after,
            all_plugins,
            old_apps,
            exited_apps,
        })
    }

    /// The live apps that have one of the plugins, and the names of those that have exited. Fails
    /// if the change would break a live one.
    fn checked_users(
        &mut self,
        plugins: &BTreeSet<String>,
        before: &Sar,
        after: &Sar,
        options: &ChangeOptions,
        events: &dyn Events,
    ) -> Result<(Vec<Running<Guest>>, Vec<String>)> {
        let (mut users, mut exited) = (Vec::new(), Vec::new());
        for guest in self.apps.clone() {
            let app = &guest.unit.app;
            let mut active = selection::select(app, Some(before))?.plugins;
            active.extend(selection::select(app, Some(after))?.plugins);
            if !active.iter().any(|it| it.is_hosted && plugins.contains(&it.name)) {
                continue;
            }
            if self.jvm.has_exited(&guest.id)? {
                exited.push(guest.name().to_owned());
                continue;
            }
            if !options.no_check {
                let verdict =
                    AppDiff::of(app, before, after, &self.jdk, &options.read_baseline()?)?;
                self.refuse_errors(&verdict.findings, guest.name(), events)?;
            }
            users.push(guest);
        }
        Ok((users, exited))
    }

    /// Starts all that had to wait for the old versions to stop.
    fn start_the_rest(
        &mut self,
        plan: &mut CheckedReload,
        options: &ChangeOptions,
    ) -> StepResult<()> {
        if options.stop_first {
            self.start_plugins(&mut plan.new_plugins, options.timeout_seconds)?;
        }
        plan.new_apps.iter_mut().try_for_each(|app| self.start_app(app, &plan.after))
    }

    fn roll_back(&mut self, mut plan: CheckedReload, options: &ChangeOptions, events: &dyn Events) {
        self.stop(&plan.new_apps, events);
        self.stop(&plan.new_plugins, events);
        if let Err(error) = self.publish_identity(&plan.before) {
            events.warning(&format!("the host still shows the digest of the new version: {error}"));
        }
        let restarted = self.start_plugins(&mut plan.old_plugins, options.timeout_seconds);
        if let Err(StepError { error, .. }) = restarted {
            events.warning(&format!("the old version failed too: {error}"));
        }
        self.plugins = renewed(&self.plugins, &plan.old_plugins, Running::<Plugin>::name);
        self.start_again(plan.old_apps, &plan.before, events);
    }
}

impl CheckedReload {
    fn summary(&self, Plugin { name, version, .. }: &Plugin) -> String {
        let was_there = self.before.plugins.iter().any(|old| old.name == *name);
        let verb = if was_there { "reloaded" } else { "added" };
        let plugins = self.new_plugins.iter().map(|it| it.name()).filter(|it| it != name);
        let apps = self.new_apps.iter().map(|it| it.name());
        let restarted = Vec::from_iter(plugins.chain(apps));
        if restarted.is_empty() {
            return format!("{verb} {name} {version}");
        }
        format!("{verb} {name} {version}, and restarted {}", restarted.join(", "))
    }
}

/// `all`, with each of `newer` in place of its namesake.
fn renewed<T: Clone>(all: &[T], newer: &[T], name: fn(&T) -> &str) -> Vec<T> {
    let namesake = |old: &T| newer.iter().find(|new| name(new) == name(old));
    all.iter().map(|old| namesake(old).unwrap_or(old).clone()).collect()
}
