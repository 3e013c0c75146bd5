//! What a host runs, and the steps that start and stop one app or plugin.

mod checks;
mod deploy;
mod leaks;
mod reload;
mod restore;

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use pandora_check::{Finding, Jdk};
use pandora_sar::app::App;
use pandora_sar::archive::Tree;
use pandora_sar::digest::Digest;
use pandora_sar::plugin::{JvmNeeds, Plugin};
use pandora_sar::sar::Sar;
use pandora_sar::snapshot::Snapshots;
use pandora_sar::{Error, Result, selection};

use super::change::{Change, Deployment};
use super::copies::Copies;
use super::folder::HostFolder;
use super::jvm::{self, HostJvm, JvmSetup};
use super::plugins::in_starting_order;
use super::roster::Roster;
use super::step::{StepError, StepResult};
use crate::child::ChildJvm;
use crate::identity::SarIdentity;
use crate::pin::Pin;
use crate::{Events, jdk, port};

const PORT_POLL: Duration = Duration::from_millis(50);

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

/// The JVM runs from copies in the host's folder, so the user's files may change at any time.
pub struct Host {
    jvm: HostJvm,
    folder: HostFolder,
    copies: Copies,
    roster: Option<Roster>,
    /// The apps of the roster that failed to start again. They stay in it until they are undeployed.
    dormant: Vec<Deployment>,
    jdk: Jdk,
    describe: fn(&Finding) -> String,
    location: PathBuf,
    pin: Option<Pin>,
    /// What the host started on.
    first_sar: Sar,
    identity: SarIdentity,
    /// In starting order.
    plugins: Vec<Running<Plugin>>,
    apps: Vec<Running<Guest>>,
    /// The ids stopped since the last look for leaks.
    stopped: Vec<String>,
    /// The last number given to a copy or an id.
    serial: u64,
}

/// A plugin or an app of the host.
#[derive(Clone)]
struct Running<T> {
    unit: T,
    /// Names its loader in the JVM, and is new at each start. Empty before the first.
    id: String,
    /// The folder that the JVM reads it from.
    copy: PathBuf,
}

impl<T: Clone> Running<T> {
    fn unstarted(&self) -> Self {
        Self { id: String::new(), ..self.clone() }
    }
}

/// An app in a host.
#[derive(Clone)]
struct Guest {
    app: App,
    deployment: Deployment,
    /// As the roster lists it, if the host has one.
    recorded: Option<Deployment>,
}

impl Running<Guest> {
    fn name(&self) -> &str {
        &self.unit.deployment.name
    }
}

impl Running<Plugin> {
    fn name(&self) -> &str {
        &self.unit.name
    }
}

impl Host {
    /// Starts the JVM, all of the sar's plugins, and then the apps.
    pub fn start(folder: HostFolder, setup: &HostSetup, events: &dyn Events) -> Result<Self> {
        let patience = jvm::time_to_drain(setup.stop_seconds);
        let roster = setup.state.map(|folder| Roster::open(folder, patience)).transpose()?;
        let record = roster.as_ref().map(Roster::read).transpose()?.unwrap_or_default();
        let real_path = setup.location.canonicalize().unwrap_or_else(|_| setup.location.to_owned());
        let files = Snapshots(folder.path()).sar(setup.location)?;
        let pin = Pin::of(setup.jvm_options)?;
        pin.iter().try_for_each(|pin| pin.check(&files))?;
        let sar = Sar::read(&files)?;
        let identity = SarIdentity::of(&files, &real_path)?;
        let plugins = in_starting_order(&sar.plugins, &sar.origin)?;
        let is_new = |app: &&Deployment| record.apps.iter().all(|had| had.name != app.name);
        let new_apps = Vec::from_iter(setup.apps.iter().filter(is_new));
        let mut needs = Vec::from_iter(plugins.iter().map(|plugin| plugin.jvm.clone()));
        needs.extend(roster.iter().flat_map(|roster| restore::needs_of(roster, &record)));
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
            state_lock: roster.as_ref().map(|it| &it.jvm_lock),
        })?;
        let mut host = Self {
            jvm,
            first_sar: sar,
            identity,
            location: std::path::absolute(setup.location)?,
            pin,
            folder,
            copies,
            roster,
            dormant: Vec::new(),
            jdk,
            describe: setup.describe,
            plugins: Vec::new(),
            apps: Vec::new(),
            stopped: Vec::new(),
            serial: 0,
        };
        let copies = plugins.iter().map(|plugin| host.copy_plugin(plugin));
        let mut copies = copies.collect::<Result<Vec<_>>>()?;
        host.start_plugins(&mut copies, setup.timeout_seconds)?;
        host.plugins = copies;
        host.restore(record, events)?;
        for deployment in new_apps {
            host.deploy(deployment.clone(), events)?;
        }
        host.write_roster()?;
        Ok(host)
    }

    pub fn jvm_pid(&self) -> u32 {
        self.jvm.child.pid()
    }

    /// The JVM's exit status, once it has ended.
    pub fn exit_status(&mut self) -> Result<Option<u8>> {
        self.jvm.child.status()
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
        // What the JVM took with it stays in the roster.
        if self.jvm.has_ended {
            return Err(jvm::ended());
        }
        let recorded = self.write_roster();
        let cleaned = self.collect_stopped().and_then(|(freed, held)| {
            // After a failed change, this news would read as if the old version had gone.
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

    fn sar_of<'a>(&self, plugins: impl IntoIterator<Item = &'a Plugin>) -> Sar {
        let origin = "the host's sar".to_owned();
        Sar {
            origin,
            container: self.first_sar.container.clone(),
            plugins: plugins.into_iter().cloned().collect(),
        }
    }

    fn sar(&self) -> Sar {
        self.sar_of(self.plugins.iter().map(|running| &running.unit))
    }

    /// While a plugin differs from the first sar's, the digest is that of a sar of those that run.
    fn publish_identity(&self, sar: &Sar) -> Result<()> {
        let running = Digest::of_sar(&sar.to_tree()?)?;
        let mut identity = self.identity.clone();
        if running != Digest::of_sar(&self.first_sar.to_tree()?)? {
            (identity.release, identity.digest) = (None, Some(running.to_string()));
        }
        identity.write_for_host(&self.folder.container())
    }

    fn next_serial(&mut self) -> u64 {
        self.serial += 1;
        self.serial
    }

    fn write_copy(&mut self, tree: Tree) -> Result<PathBuf> {
        let name = format!("copies/{}", self.next_serial());
        let copy = self.folder.path().join(name);
        self.copies.add(&copy, tree)?;
        Ok(copy)
    }

    fn copy_plugin(&mut self, plugin: &Plugin) -> Result<Running<Plugin>> {
        let copy = self.write_copy(self.sar_of([plugin]).to_tree()?)?;
        Ok(Running { unit: plugin.clone(), id: String::new(), copy })
    }

    /// All are loaded before any starts, since an activator may import from a later one.
    fn start_plugins(&mut self, plugins: &mut [Running<Plugin>], seconds: u32) -> StepResult<()> {
        for Running { unit: plugin, id, copy } in plugins.iter_mut() {
            *id = format!("the plugin {} {} #{}", plugin.name, plugin.version, self.next_serial());
            self.jvm.load_plugin(id, &plugin.source.origin, copy)?;
        }
        plugins.iter().try_for_each(|plugin| self.jvm.start(&plugin.id, &[], seconds))
    }

    fn start_app(&mut self, guest: &mut Running<Guest>, sar: &Sar) -> StepResult<()> {
        guest.id = format!("the app {} #{}", guest.name(), self.next_serial());
        let plugins = selection::select(&guest.unit.app, Some(sar))?.plugins;
        self.load_and_start(guest, &plugins).map_err(|StepError { kind, error }| {
            let message = format!("{} failed to start: {error}", guest.name());
            StepError { kind, error: Error::plain(message) }
        })
    }

    fn load_and_start(&mut self, guest: &Running<Guest>, plugins: &[Plugin]) -> StepResult<()> {
        let Deployment { name, args, port, options, .. } = &guest.unit.deployment;
        let deadline = Instant::now() + Duration::from_secs(options.timeout_seconds.into());
        let plugin_names = Vec::from_iter(plugins.iter().map(|plugin| plugin.name.as_str()));
        self.jvm.load_app(&guest.id, name, &guest.copy, &plugin_names)?;
        self.jvm.start(&guest.id, args, options.timeout_seconds)?;
        if let Some(port) = port {
            self.await_port(&guest.id, *port, deadline)?;
        }
        Ok(())
    }

    fn await_port(&mut self, id: &str, port: u16, deadline: Instant) -> Result<()> {
        while !port::is_open(port) {
            if Instant::now() > deadline || self.jvm.has_exited(id)? {
                return Err(Error::plain(format!("it did not open port {port}")));
            }
            thread::sleep(PORT_POLL);
        }
        Ok(())
    }

    /// In reverse order. A stop that fails must not keep the others from theirs, so it is only a
    /// warning. Returns whether all have stopped.
    fn stop<T>(&mut self, all: &[Running<T>], events: &dyn Events) -> bool {
        let mut have_all_stopped = true;
        for Running { id, .. } in all.iter().rev().filter(|it| !it.id.is_empty()) {
            match self.jvm.stop(id) {
                Ok(cut_off) => {
                    cut_off.iter().for_each(|line| events.warning(line));
                    self.stopped.push(id.clone());
                }
                Err(_) if self.jvm.has_ended => return false,
                Err(error) => {
                    events.warning(&format!("stopping {}: {error}", label(id)));
                    have_all_stopped = false;
                }
            }
        }
        have_all_stopped
    }

    fn remove_unused_copies(&self) -> Result<()> {
        let used =
            self.plugins.iter().map(|it| &it.copy).chain(self.apps.iter().map(|it| &it.copy));
        self.copies.remove_all_but(&BTreeSet::from_iter(used))
    }
}

fn joined(all: Vec<JvmNeeds>) -> JvmNeeds {
    let native_access = all.iter().any(|needs| needs.native_access);
    let add_opens = BTreeSet::from_iter(all.into_iter().flat_map(|needs| needs.add_opens));
    JvmNeeds { native_access, add_opens: Vec::from_iter(add_opens) }
}

/// An id without its serial number.
fn label(id: &str) -> &str {
    id.rsplit_once(" #").map_or(id, |(label, _)| label)
}
