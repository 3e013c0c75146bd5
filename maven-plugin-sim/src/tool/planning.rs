//! The goal `plan`, for a tool that must resolve everything before it builds anything. It asks for
//! the graphs that later goals will need, and writes only in the work folder.

use std::io::Write;

use pandora_sar::output;

use super::app_config::AppPlan;
use super::events::{Event, Outcome};
use super::facts::{Facts, Setting};
use super::job::{self, Job};
use super::{class_path, isolates, packaging};
use crate::config::Config;
use crate::travel;

/// A module has no jar yet. Its classes decide no graph, since it is of no library's family.
pub fn point_modules_at_stand_ins(facts: &mut Facts) {
    let nodes = facts.graphs.iter_mut().flat_map(|graph| &mut graph.artifacts);
    for node in nodes.filter(|node| node.module.is_some()) {
        node.path = Some(facts.project.work.join(node.coordinates.repository_path()));
    }
}

pub fn plan(job: &Job) -> Outcome<()> {
    write_stand_ins(job)?;
    let plan = AppPlan::read(job)?;
    packaging::location(job)?;
    if let Some(artifacts) = class_path::of(job, &plan)? {
        job.outbox.send(Event::ClassPath { artifacts });
    }
    if let Some((name, text)) = travel::write(&plan.config) {
        job.outbox.send(Event::Resource { name, text });
    }
    Ok(())
}

/// Each is a folder with nothing but what the module asks to have isolated.
fn write_stand_ins(job: &Job) -> Outcome<()> {
    for node in job.facts.graphs.iter().flat_map(|graph| &graph.artifacts) {
        let (Some(module), Some(folder)) = (&node.module, &node.path) else { continue };
        fs_err::create_dir_all(folder).map_err(pandora_sar::Error::from)?;
        // The module's own plan reports its mistakes, with its own build file.
        let Ok(config) = config_of(job, &module.settings) else { continue };
        if let Some((name, text)) = travel::write(&config) {
            output::write_atomically(&folder.join(name), |it| Ok(it.write_all(text.as_bytes())?))?;
        }
    }
    Ok(())
}

fn config_of<'a>(job: &Job<'a>, given: &'a [Setting]) -> Outcome<Config> {
    let settings = job.settings.inside("isolate", given.iter().collect());
    let (plugins, patches) = (isolates::as_written(&settings)?, job::patches(&settings)?);
    Ok(Config { plugins, patches, ..job.empty_config()? })
}
