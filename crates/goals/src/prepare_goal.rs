//! The goal `prepare`, which serves compilers, tests and IDEs.

use std::io::{self, Write};
use std::path::Path;

use pandora_build::Packing;
use pandora_project::load::build_tool::{Isolation, Packagers, Preparation};
use pandora_project::load::toml::isolate_file;
use pandora_project::{Log, Syntax};
use pandora_sar::{Result, output};
use serde_json::Value;

use crate::launch_notes::{self, Notes};
use crate::module::{Module, write_json};
use crate::pipe::{Event, Pipe};
use crate::{class_path, isolation, plan_goal};

pub fn prepare(module: &Module, facts_as_read: &[u8], pipe: &Pipe) -> Result<()> {
    let (project, model) = (&module.facts.project, module.loader().app()?);
    let app = module.assembler.unplanned(&model, &module.resolver, pipe)?;
    match class_path::of(module, &app)? {
        // The boundary depends on the app's classes, which are not compiled yet.
        Some(artifacts) => {
            record_facts(facts_as_read, pipe, &project.work.join(launch_notes::FACTS))?;
            Notes::derived_at_launch()?.write(&project.work)?;
            if matches!(Packagers(module.facts).preparation(), Preparation::AfterCompile(_)) {
                class_path::warn_if_compiled_flat(module, &artifacts)?;
            }
            pipe.send(&Event::ClassPath { artifacts });
        }
        None => {
            let built = module.assembler.app(&model, &module.resolver, Packing::Plain, pipe)?;
            Notes::fixed().write_with(&built.app.bundled.plugins, &project.work)?;
        }
    }
    if module.facts.syntax == Syntax::Pom {
        launch_notes::record_pom(&project.folder, &project.work)?;
        // Gradle has this file from its plan.
        write_resource(
            &project.classes.join(isolate_file::NAME),
            plan_goal::isolate_file_of(&model, &app),
        )?;
    }
    let may_be_flat = module.facts.settings().list("allowFlat").iter().any(|it| it.value == "jib");
    if !app.built.plugins.is_empty() && Packagers(module.facts).may_run_jib_alone() && !may_be_flat
    {
        pipe.warning(
            "`mvn jib:build` with no phase before it would make an image with no isolation\n  \
             fix   add <extensions>true</extensions> to pandora-maven-plugin",
        );
    }
    let jvm_options = isolation::jvm_options(module, &app)?;
    pipe.send(&isolation::event(Isolation { jvm_options, ..isolation::of(&app) }));
    Ok(())
}

/// With all that the build tool has answered, since none runs when a launch reads them.
fn record_facts(as_read: &[u8], pipe: &Pipe, path: &Path) -> Result<()> {
    let mut facts: Value = serde_json::from_slice(as_read).map_err(io::Error::from)?;
    let known = facts[0]["graphs"].as_array().cloned().unwrap_or_default();
    facts[0]["graphs"] = [known, pipe.answers.borrow().clone()].concat().into();
    write_json(path, &facts)
}

/// `None` removes the file.
fn write_resource(path: &Path, text: Option<String>) -> Result<()> {
    match text {
        // A new time on the file would have the tool pack the project again.
        text if fs_err::read_to_string(path).ok() == text => Ok(()),
        Some(text) => output::write_atomically(path, |file| Ok(file.write_all(text.as_bytes())?)),
        None => Ok(fs_err::remove_file(path)?),
    }
}
