//! What a host runs, and the steps that start and stop one app or plugin.

mod checks;
mod deploy;
mod leaks;
mod lifecycle;
mod reload;
mod reloaded;
mod restore;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::thread;
use std::time::{Duration, Instant};

use pandora_check::{Finding, Jdk};
use pandora_sar::app::App;
use pandora_sar::archive::Tree;
use pandora_sar::digest::Digest;
use pandora_sar::plugin::Plugin;
use pandora_sar::sar::Sar;
use pandora_sar::{Error, Result, selection};

pub use self::lifecycle::HostSetup;
use super::change::Deployment;
use super::copies::Copies;
use super::folder::HostFolder;
use super::jvm::HostJvm;
use super::state_folder::{Reloaded, StateFolder};
use super::step::{StepError, StepResult};
use crate::identity::SarIdentity;
use crate::pin::Pin;
use crate::{Events, port};

const PORT_POLL: Duration = Duration::from_millis(50);

/// The JVM runs from copies in the host's folder, so the user's files may change at any time.
pub struct Host {
    jvm: HostJvm,
    folder: HostFolder,
    copies: Copies,
    state_folder: Option<StateFolder>,
    /// The apps of the state folder that failed to start again. They stay in it until they are undeployed.
    dormant: Vec<Deployment>,
    reloaded: Vec<Reloaded>,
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
    /// As the state folder lists it, if the host has one.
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
    pub fn jvm_pid(&self) -> u32 {
        self.jvm.child.pid()
    }

    /// The JVM's exit status, once it has ended.
    pub fn exit_status(&mut self) -> Result<Option<u8>> {
        self.jvm.child.status()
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

/// An id without its serial number.
fn label(id: &str) -> &str {
    id.rsplit_once(" #").map_or(id, |(label, _)| label)
}
