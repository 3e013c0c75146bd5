//! The goal `plan`, for a tool that must resolve everything before it builds anything. It asks for
//! the graphs that later goals will need, and writes only in the work folder.

use std::io::Write;

use pandora_build::Unplanned;
use pandora_project::AppModel;
use pandora_project::load::build_tool::{Facts, Isolation, isolates};
use pandora_project::load::toml::isolate_file;
use pandora_sar::{Result, output};

use crate::module::Module;
use crate::pipe::{Event, Pipe};
use crate::{class_path, isolation};

/// A module has no jar yet. A folder with nothing but its `isolate` requests stands in for it. Its
/// classes decide no graph, since it is of no library's family.
pub fn stand_in_for_modules(facts: &mut Facts) -> Result<()> {
    let mut graphs = std::mem::take(&mut facts.graphs);
    for artifact in graphs.iter_mut().flat_map(|graph| &mut graph.artifacts) {
        let Some(module) = &artifact.module else { continue };
        let folder =
            artifact.path.insert(facts.project.work.join(artifact.coordinates.repository_path()));
        fs_err::create_dir_all(&*folder)?;
        // The module's own plan reports its mistakes, with its own build file.
        let settings = facts.settings_among(&module.settings);
        if let (Ok(plugins), Ok(patches)) = (isolates::read(&settings), settings.patches())
            && let Some(text) = isolate_file::write(&plugins, &patches)
        {
            output::write_atomically(&folder.join(isolate_file::NAME), |it| {
                Ok(it.write_all(text.as_bytes())?)
            })?;
        }
    }
    facts.graphs = graphs;
    Ok(())
}

pub fn plan(module: &Module, pipe: &Pipe) -> Result<()> {
    let model = module.loader().app()?;
    let app = module.assembler.unplanned(&model, &module.resolver, pipe)?;
    module.location()?;
    let jvm_options = isolation::opening(module, &app.built.app.jvm);
    pipe.send(&isolation::event(Isolation { jvm_options, ..isolation::of(&app) }));
    if let Some(artifacts) = class_path::of(module, &app)? {
        pipe.send(&Event::ClassPath { artifacts });
    }
    if let Some(text) = isolate_file_of(&model, &app) {
        pipe.send(&Event::Resource { name: isolate_file::NAME, text });
    }
    Ok(())
}

/// The text by which the module's `isolate` requests reach the apps that depend on it.
pub fn isolate_file_of(model: &AppModel, app: &Unplanned) -> Option<String> {
    let mut plugins = model.plugins.clone();
    for plugin in &mut plugins {
        let isolated = app.isolated.iter().filter(|it| it.plugin == plugin.name.value);
        plugin
            .exports
            .get_or_insert_default()
            .packages
            .extend(isolated.flat_map(|it| it.shared_exports.clone()));
    }
    isolate_file::write(&plugins, &model.for_every_plugin)
}
