//! The goal `prepare`, which serves compilers, tests and IDEs.

use std::io::{self, Write};
use std::path::Path;

use pandora_build::Packing;
use pandora_project::edit;
use pandora_project::load::build_tool::{Packagers, Preparation};
use pandora_project::load::toml::isolate_file;
use pandora_project::{Log, Syntax};
use pandora_sar::{Result, output};
use serde_json::Value;

use crate::launch_notes::{self, Notes};
use crate::module::{Module, write_json};
use crate::pipe::{Event, Pipe};
use crate::{class_path, plan_goal};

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
            if model.packaging.has_flat_tests {
                let fix = edit::listener_advice(module.facts.syntax);
                pipe.warning(&format!("tests will run on a flat class path\n  fix   {fix}"));
            }
            pipe.send(&Event::ClassPath { artifacts });
        }
        None => {
            let built = module.assembler.app(&model, &module.resolver, Packing::Plain, pipe)?;
            Notes::fixed().write_with(&built.app.bundled.plugins, &project.work)?;
        }
    }
    // Gradle has the file from its plan.
    if module.facts.syntax == Syntax::Pom {
        write_resource(
            &project.classes.join(isolate_file::NAME),
            plan_goal::isolate_file_of(&model, &app),
        )?;
    }
    // No manifest opens anything on a plain class path. Java 8 refuses the option.
    let opens = &app.built.app.jvm.add_opens;
    if project.jdk.join("lib/modules").is_file() && !opens.is_empty() {
        let options = opens.iter().map(|package| format!("--add-opens={package}=ALL-UNNAMED"));
        pipe.send(&Event::JvmOptions { options: options.collect() });
    }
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
