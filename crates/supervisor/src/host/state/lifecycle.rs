//! Starts a host, and applies each change that a command sends to it.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::Path;

use pandora_check::Finding;
use pandora_sar::app::App;
use pandora_sar::archive::Tree;
use pandora_sar::plugin::JvmNeeds;
use pandora_sar::sar::Sar;
use pandora_sar::snapshot::Snapshots;
use pandora_sar::{Error, Result};

use super::{Host, leaks, reloaded, restore};
use crate::child::ChildJvm;
use crate::host::change::{Change, Deployment};
use crate::host::copies::Copies;
use crate::host::folder::HostFolder;
use crate::host::jvm::{self, HostJvm, JvmSetup};
use crate::host::plugins::in_starting_order;
use crate::host::state_folder::StateFolder;
use crate::identity::SarIdentity;
use crate::pin::Pin;
use crate::{Events, jdk};

/// What a host starts with.
pub struct HostSetup<'a> {
    /// The sar, a zip or a folder.
    pub location: &'a Path,
    pub apps: &'a [Deployment],
    pub jvm_options: &'a [OsString],
    /// For each plugin to start.
    pub timeout_seconds: u32,
    /// For the shutdown hooks of each app and plugin.
    pub stop_seconds: u32,
    /// Where the apps are kept for the next start.
    pub state: Option<&'a Path>,
    /// `HostLauncher` and the classes that it needs.
    pub launcher_classes: Tree,
    /// Words a finding of the link check for the user.
    pub describe: fn(&Finding) -> String,
}

impl Host {
    /// Starts the JVM, all of the sar's plugins, and then the apps.
    pub fn start(folder: HostFolder, setup: &HostSetup, events: &dyn Events) -> Result<Self> {
        let patience = jvm::time_to_drain(setup.stop_seconds);
        let state_folder =
            setup.state.map(|folder| StateFolder::open(folder, patience)).transpose()?;
        let mut record =
            state_folder.as_ref().map(StateFolder::read).transpose()?.unwrap_or_default();
        let real_path = setup.location.canonicalize().unwrap_or_else(|_| setup.location.to_owned());
        let files = Snapshots(folder.path()).sar(setup.location)?;
        let pin = Pin::of(setup.jvm_options)?;
        pin.iter().try_for_each(|pin| pin.check(&files))?;
        let sar = Sar::read(&files)?;
        let identity = SarIdentity::of(&files, &real_path)?;
        let plugins = match &state_folder {
            // A pinned host runs no other content.
            Some(state_folder) if pin.is_none() => {
                let from = (state_folder, &Snapshots(folder.path()));
                reloaded::plugins_to_start(&sar, &mut record.reloaded, from, events)?
            }
            _ => {
                record.reloaded.clear();
                sar.plugins.clone()
            }
        };
        let plugins = in_starting_order(&plugins, &sar.origin)?;
        let is_new = |app: &&Deployment| record.apps.iter().all(|had| had.name != app.name);
        let new_apps = Vec::from_iter(setup.apps.iter().filter(is_new));
        let mut needs = Vec::from_iter(plugins.iter().map(|plugin| plugin.jvm.clone()));
        needs.extend(
            state_folder.iter().flat_map(|state_folder| restore::needs_of(state_folder, &record)),
        );
        for deployment in &new_apps {
            needs.push(App::open(&deployment.jar)?.jvm);
        }
        let copies = Copies::default();
        let jdk = jdk::for_link_check(None)?;
        let jvm = HostJvm::spawn(&JvmSetup {
            folder: &folder,
            copies: &copies,
            sar: &sar,
            identity: &identity,
            launcher_classes: &setup.launcher_classes,
            java_release: jdk.release(),
            needs: &joined(needs),
            user_options: setup.jvm_options,
            stop_seconds: setup.stop_seconds,
            state_lock: state_folder.as_ref().map(|it| &it.jvm_lock),
        })?;
        let mut host = Self {
            jvm,
            first_sar: sar,
            identity,
            location: std::path::absolute(setup.location)?,
            pin,
            folder,
            copies,
            state_folder,
            dormant: Vec::new(),
            reloaded: record.reloaded.clone(),
            jdk,
            describe: setup.describe,
            plugins: Vec::new(),
            apps: Vec::new(),
            stopped: Vec::new(),
            serial: 0,
        };
        if !host.reloaded.is_empty() {
            host.publish_identity(&host.sar_of(&plugins))?;
        }
        let copies = plugins.iter().map(|plugin| host.copy_plugin(plugin));
        let mut copies = copies.collect::<Result<Vec<_>>>()?;
        host.start_plugins(&mut copies, setup.timeout_seconds)?;
        host.plugins = copies;
        host.restore(record, events)?;
        for deployment in new_apps {
            host.deploy(deployment.clone(), events)?;
        }
        host.write_state()?;
        Ok(host)
    }

    pub fn apply(&mut self, change: Change, events: &dyn Events) -> Result<()> {
        if ChildJvm::was_signalled() {
            return Err(Error::new("the host is shutting down", "try again when it has started"));
        }
        let outcome = match change {
            Change::Deploy(deployment) => self.deploy(deployment, events),
            Change::Undeploy { name } => self.undeploy(&name, events),
            Change::Reload { plugin, from, options } => {
                self.reload(&plugin, from.as_deref(), &options, events)
            }
        };
        // Apps that ended with the JVM stay in the state folder, for the next start.
        if self.jvm.has_ended {
            return Err(jvm::ended());
        }
        let recorded = self.write_state();
        let cleaned = self.collect_stopped().and_then(|(freed, held)| {
            // After a failed change, this note would suggest that the old version had stopped.
            if outcome.is_ok() {
                leaks::report_freed(&freed, events);
            }
            self.report_held(&held, events);
            self.remove_unused_copies()
        });
        match self.jvm.has_ended {
            true => Err(jvm::ended()),
            false => outcome.and(recorded).and(cleaned),
        }
    }
}

fn joined(all: Vec<JvmNeeds>) -> JvmNeeds {
    let native_access = all.iter().any(|needs| needs.native_access);
    let add_opens = BTreeSet::from_iter(all.into_iter().flat_map(|needs| needs.add_opens));
    JvmNeeds { native_access, add_opens: Vec::from_iter(add_opens) }
}
