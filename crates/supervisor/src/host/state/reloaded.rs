//! The plugins that `reload --from` has brought, which a host with a state folder starts with again.

use pandora_sar::plugin::Plugin;
use pandora_sar::sar::Sar;
use pandora_sar::snapshot::Snapshots;
use pandora_sar::{Result, versions};

use crate::Events;
use crate::host::plugins::{files_at, plugin_in};
use crate::host::state_folder::{Reloaded, StateFolder};

/// Stands for the sar's plugin of this name. `None` if the sar has none.
pub(super) fn key_in(sar: &Sar, name: &str) -> Result<Option<String>> {
    let plugin = sar.plugins.iter().find(|it| it.name == name);
    plugin.map(|it| Ok(format!("{:x}", it.to_tree()?.key()?))).transpose()
}

/// The sar's plugins, with the reloaded ones in their places. It drops from `reloaded` each plugin
/// that the sar has since got a release of that is no older.
pub(super) fn plugins_to_start(
    sar: &Sar,
    reloaded: &mut Vec<Reloaded>,
    (state_folder, snapshots): (&StateFolder, &Snapshots),
    events: &dyn Events,
) -> Result<Vec<Plugin>> {
    let mut plugins = sar.plugins.clone();
    for entry in std::mem::take(reloaded) {
        let name = &entry.name;
        let hint = format!("restore that file, or take {name} out of `reloaded` in host.json");
        let files = files_at(&state_folder.path_of(&entry.file), snapshots);
        let kept = files.and_then(|it| plugin_in(it, name)).map_err(|it| it.with_hint(hint))?;
        let version = &kept.version;
        if let Some(own) = plugins.iter().find(|it| it.name == *name)
            && key_in(sar, name)? != entry.replaces
            && versions::compare(&own.version, version).is_ge()
        {
            let newer = &own.version;
            events.note(&format!("the sar's new {name} {newer} replaces the reloaded {version}"));
            continue;
        }
        events.note(&format!(
            "starting the reloaded {name} {version}; `pandora reload {name}` goes back to the sar's"
        ));
        plugins.retain(|it| it.name != *name);
        plugins.push(kept);
        reloaded.push(entry);
    }
    Ok(plugins)
}
