//! The key `isolate`: a private plugin takes one of the app's dependencies over.

use pandora_sar::app::App;
use pandora_sar::jar::Jar;
use pandora_sar::plugin::Plugin;

use crate::config::{AppConfig, PluginConfig};
use crate::coordinates::Coordinates;

/// Returns the jars that left the app.
pub fn apply(
    configs: &[PluginConfig],
    app_config: &AppConfig,
    app: &mut App,
    plugins: &[Plugin],
) -> Vec<Jar> {
    let isolates = |plugin: &&Plugin| {
        configs.iter().any(|config| config.name.value == plugin.name && config.isolate.is_some())
    };
    let taken: Vec<String> = plugins
        .iter()
        .filter(isolates)
        .flat_map(|plugin| &plugin.jars)
        .filter_map(key_of)
        .collect();
    let leaves = |jar: &mut Jar| {
        key_of(jar).is_some_and(|key| taken.contains(&key) && !app_config.keep.contains(&key))
    };
    app.jars.extract_if(.., leaves).collect()
}

/// `group:artifact`.
fn key_of(jar: &Jar) -> Option<String> {
    let Coordinates { group, artifact, .. } = Coordinates::parse(jar.coordinates.as_ref()?).ok()?;
    Some(format!("{group}:{artifact}"))
}
