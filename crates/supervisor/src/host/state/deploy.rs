//! Adds, replaces and removes a host's apps.

use std::slice;

use pandora_sar::app::{self, App};
use pandora_sar::plugin::Plugin;
use pandora_sar::sar::Sar;
use pandora_sar::snapshot::Snapshots;
use pandora_sar::{Error, Result, selection};

use super::{Guest, Host, Running};
use crate::host::change::Deployment;
use crate::host::step::StepError;
use crate::{Events, port};

impl Host {
    pub(super) fn deploy(&mut self, deployment: Deployment, events: &dyn Events) -> Result<()> {
        let name = deployment.name.clone();
        let stop_first = deployment.options.stop_first;
        let port = deployment.port;
        let sar = self.sar();
        let mut fresh = self.copy_app(deployment, &sar, events)?;
        let old = Vec::from_iter(self.apps.iter().filter(|app| app.name() == name).cloned());
        if stop_first {
            self.stop(&old, events);
        } else if let Some(port) = port.filter(|it| port::is_open(*it)) {
            let message = format!("something already listens on port {port}");
            return Err(Error::new(message, "if that is the old version, pass --stop-first"));
        }
        if let Err(failed) = self.start_app(&mut fresh, &sar) {
            self.stop(slice::from_ref(&fresh), events);
            if stop_first {
                self.start_again(old, &sar, events);
            } else if !old.is_empty() {
                return Err(failed.beside_old_version());
            }
            return Err(failed.error.with_hint("the host's output may say more"));
        }
        if !stop_first {
            self.stop(&old, events);
        }
        self.apps.retain(|app| app.name() != name);
        self.dormant.retain(|app| app.name != name);
        self.apps.push(fresh);
        events.note(&format!("{} {name}", if old.is_empty() { "deployed" } else { "replaced" }));
        Ok(())
    }

    pub(super) fn undeploy(&mut self, name: &str, events: &dyn Events) -> Result<()> {
        let gone = Vec::from_iter(self.apps.extract_if(.., |app| app.name() == name));
        let was_dormant = self.dormant.extract_if(.., |app| app.name == name).count() > 0;
        if gone.is_empty() && !was_dormant {
            let names = Vec::from_iter(self.apps.iter().map(|app| app.name()));
            return Err(Error::new(
                format!("the host has no app {name}"),
                format!("its apps are {names:?}"),
            ));
        }
        if !self.stop(&gone, events) {
            let message = format!("{name} did not stop, and parts of it may still run");
            return Err(Error::new(message, "restart the host to end them"));
        }
        events.note(&format!("undeployed {name}"));
        Ok(())
    }

    /// For apps that a failed change has stopped. One that fails now is undeployed.
    pub(super) fn start_again(
        &mut self,
        apps: Vec<Running<Guest>>,
        sar: &Sar,
        events: &dyn Events,
    ) {
        for mut app in apps {
            let name = app.name().to_owned();
            self.apps.retain(|other| other.name() != name);
            match self.start_app(&mut app, sar) {
                Ok(()) => {
                    events.note(&format!("the old version of {name} runs again"));
                    self.apps.push(app);
                }
                Err(_) if self.jvm.has_ended => return,
                Err(StepError { error, .. }) => {
                    events.warning(&format!("{name} is now undeployed, since the old {error}"));
                    self.stop(slice::from_ref(&app), events);
                }
            }
        }
    }

    /// Checks the app, and copies it without the plugins that the host's replace.
    fn copy_app(
        &mut self,
        deployment: Deployment,
        sar: &Sar,
        events: &dyn Events,
    ) -> Result<Running<Guest>> {
        let is_war = || {
            let message = format!("{} is a WAR", deployment.jar.display());
            Err(Error::new(message, "deploy it to Tomcat"))
        };
        if deployment.jar.join("WEB-INF").is_dir() {
            return is_war();
        }
        let files = Snapshots(self.folder.path()).app(&deployment.jar)?;
        if files.holds("WEB-INF") && !files.files.contains_key(app::DESCRIPTOR) {
            return is_war();
        }
        let mut app = App::read(&files)?;
        let selected = selection::select(&app, Some(sar))?;
        for (_, rollback) in &selected.rollbacks {
            events.warning(rollback);
        }
        let is_replaced = |own: &Plugin| sar.plugins.iter().any(|shared| shared.name == own.name);
        app.bundled.plugins.retain(|own| own.private || !is_replaced(own));
        let own_needs = app.bundled.plugins.iter().flat_map(|it| &it.jvm.add_opens);
        self.refuse_closed_packages(app.jvm.add_opens.iter().chain(own_needs), &app.origin)?;
        let copy = self.write_copy(app.to_unpacked()?)?;
        app.is_guest = true;
        app.jvm.add_opens.clone_from(&self.jvm.opens);
        if !deployment.options.no_check {
            let mut report = pandora_check::check_launch(&app, Some(sar), None, &self.jdk)?;
            deployment.options.read_baseline()?.apply(&mut report);
            self.refuse_errors(&report.findings, &deployment.name, events)?;
        }
        let recorded =
            self.state_folder.as_ref().map(|it| it.keep(&deployment, &files)).transpose()?;
        Ok(Running { unit: Guest { app, deployment, recorded }, id: String::new(), copy })
    }
}
