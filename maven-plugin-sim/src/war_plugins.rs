//! A WAR holds no plugin. To isolate one of its libraries is to put it into the server's sar, whose
//! exports win over the WAR's copy.

use pandora_check::baseline::Baseline;
use pandora_check::{Edit, Jdk, Subject, autofix};
use pandora_project::AppModel;
use pandora_project::plugin_model::PluginModel;
use pandora_sar::Result;
use pandora_sar::app::App;
use pandora_sar::plugin::Plugin;

use crate::isolation::releases_in;
use crate::plugin_assembler::PluginAssembler;

pub fn add(
    model: &AppModel,
    (app, plugins): (&App, &mut Vec<Plugin>),
    maker: &PluginAssembler,
    jdk: &Jdk,
) -> Result<()> {
    if model.plugins.is_empty() {
        return Ok(());
    }
    for request in &model.plugins {
        let mut shared = PluginModel::named(request.name.clone());
        shared
            .inputs
            .dependencies
            .extend(request.isolated().iter().flat_map(|it| releases_in(&app.jars, it)));
        let graph = maker.resolver.require(&[shared.request(maker.general)])?.remove(0);
        plugins.push(Plugin { is_hosted: true, ..maker.assemble(&shared, &graph)? });
    }
    // Such a plugin cannot import from a WAR, so it exports each type that crosses.
    let is_allowed = |edit: &Edit| {
        edit.key.is_export() && model.plugins.iter().any(|it| it.name.value == edit.plugin)
    };
    let fixed =
        autofix::fix(Subject::as_built(app, plugins), jdk, &Baseline::default(), &is_allowed)?;
    fixed.mended.edits.iter().for_each(|edit| edit.apply(plugins));
    fixed.side_effects.iter().for_each(|effect| maker.log.warning(effect));
    Ok(())
}
