//! Keeps the state folder up to date, and starts its apps again.

use pandora_sar::Result;
use pandora_sar::app::App;
use pandora_sar::plugin::JvmNeeds;

use super::Host;
use crate::Events;
use crate::host::jvm;
use crate::host::state_folder::{Record, StateFolder};

/// An app that cannot be read is reported when its turn comes.
pub(super) fn needs_of(state_folder: &StateFolder, record: &Record) -> Vec<JvmNeeds> {
    let apps = record.apps.iter().filter_map(|app| App::open(&state_folder.resolved(app).jar).ok());
    apps.map(|app| app.jvm).collect()
}

impl Host {
    /// One app that fails must not keep the others down.
    pub(super) fn restore(&mut self, record: Record, events: &dyn Events) -> Result<()> {
        let plugins = self.plugin_versions();
        for had in record.plugins.iter().filter(|had| !plugins.contains(had)) {
            let location = self.location.display();
            events.warning(&format!("the host last ran the plugin {had}, which {location} lacks"));
        }
        for recorded in record.apps {
            let Some(state_folder) = &self.state_folder else { break };
            let Err(error) = self.deploy(state_folder.resolved(&recorded), events) else {
                continue;
            };
            if self.jvm.has_ended {
                return Err(jvm::ended());
            }
            let name = &recorded.name;
            events.warning(&format!("{name} does not run; deploy or undeploy it: {error}"));
            self.dormant.push(recorded);
        }
        Ok(())
    }

    pub(super) fn write_state(&self) -> Result<()> {
        let Some(state_folder) = &self.state_folder else { return Ok(()) };
        let running = self.apps.iter().filter_map(|app| app.unit.recorded.as_ref());
        let apps = running.chain(&self.dormant).cloned().collect();
        let (plugins, reloaded) = (self.plugin_versions(), self.reloaded.clone());
        let written = state_folder.write(&Record { apps, plugins, reloaded });
        written.map_err(|error| error.with_hint("the next start of the host will lack this change"))
    }

    fn plugin_versions(&self) -> Vec<String> {
        self.plugins.iter().map(|it| format!("{} {}", it.unit.name, it.unit.version)).collect()
    }
}
