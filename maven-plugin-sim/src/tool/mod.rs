//! The goals of a build tool's plugin: facts go in as JSON, and events come out.
//!
//! The tool resolves, and words a fix in its own syntax. All else is decided here. A run keeps no
//! state: if it lacks a graph, it asks for that alone, and is run again with the answer.

mod answers;
mod app_config;
mod class_path;
mod deriving;
mod doctoring;
mod events;
mod facts;
mod graph;
mod isolates;
mod job;
mod judging;
mod launch_notes;
mod packaging;
mod planning;
mod plugins;
mod preparing;
mod settings;
mod shipping;
mod spring_boot;

use std::path::Path;

use pandora_sar::Result;

pub use self::deriving::derive;
pub use self::events::Event;
use self::events::Outcome;
use self::facts::{Facts, Goal};
use self::job::Job;
pub use self::job::Kit;

/// Carries out the goal that a file of facts names. If it fails, the events say so.
pub fn run_goal(path: &Path, kit: &Kit) -> Result<Vec<Event>> {
    let bytes = fs_err::read(path)?;
    let mut facts = Facts::parse(&bytes, path)?;
    if facts.goal == Goal::Plan {
        planning::point_modules_at_stand_ins(&mut facts);
    }
    let job = Job::new(&facts, kit);
    let outcome = perform(&job, &bytes);
    let wanted = job.answers.take_wanted();
    if !wanted.is_empty() {
        return Ok(wanted.into_iter().map(|request| Event::Resolve { request }).collect());
    }
    if let Err(failure) = outcome {
        job.outbox.say(*failure);
    }
    Ok(job.outbox.take())
}

fn perform(job: &Job, facts_as_read: &[u8]) -> Outcome<()> {
    let names = &job.facts.settings;
    let known = Vec::from_iter(names.known.iter().map(String::as_str));
    job.settings.refuse_unknown(names.written.iter().map(String::as_str), &known)?;
    match job.facts.goal {
        Goal::Plan => planning::plan(job),
        Goal::Prepare => preparing::prepare(job, facts_as_read),
        Goal::Package => packaging::package(job),
        Goal::Run => packaging::run(job),
        Goal::Check => packaging::check(job),
        Goal::Doctor => doctoring::doctor(job),
        Goal::Plugin => plugins::plugin(job),
        Goal::Sar => plugins::sar(job),
    }
}
