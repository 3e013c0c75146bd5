//! The goal `prepare`, which serves compilers, tests and IDEs.

use std::io::Write;

use pandora_sar::archive::Tree;
use pandora_sar::{Result, output};

use super::app_config::AppPlan;
use super::class_path;
use super::events::{BuildChange, Diagnostic, Event, Outcome, Severity};
use super::facts::Preparation;
use super::job::Job;
use super::launch_notes::{self, Notes};
use crate::project::Packing;
use crate::travel;

const JUNIT: &str = "io.pandora:pandora-junit";

pub fn prepare(job: &Job, facts_as_read: &[u8]) -> Outcome<()> {
    let work = &job.facts.project.work;
    let plan = AppPlan::read(job)?;
    let opens = match class_path::of(job, &plan)? {
        // The boundary depends on the app's classes, which are not compiled yet.
        Some(artifacts) => {
            let facts = work.join(launch_notes::FACTS);
            output::write_atomically(&facts, |file| Ok(file.write_all(facts_as_read)?))?;
            Notes::derived_at_launch()?.write(work)?;
            if matches!(job.facts.project.prepare, Preparation::AfterCompile { .. }) {
                class_path::warn_if_compiled_flat(job, &artifacts)?;
            }
            warn_of_flat_tests(job)?;
            job.outbox.send(Event::ClassPath { artifacts });
            plan.graphs.jvm.add_opens.clone()
        }
        None => {
            let jar = work.join(launch_notes::PLUGINS_JAR);
            let built = plan.build(job, Tree::default(), Packing::Plain, &jar)?;
            Notes::fixed().write_with(&built.app.bundled.plugins, work)?;
            built.app.jvm.add_opens
        }
    };
    if !matches!(job.facts.project.prepare, Preparation::Planned) {
        write_travelling(job, &plan)?;
    }
    open_for_tests(job, &opens);
    Ok(())
}

/// Among the project's classes, so that it reaches the apps that depend on the project.
fn write_travelling(job: &Job, plan: &AppPlan) -> Result<()> {
    let classes = &job.facts.project.classes;
    let Some((name, text)) = travel::write(&plan.config) else {
        let stale = classes.join(travel::NAME);
        return if stale.exists() { Ok(fs_err::remove_file(stale)?) } else { Ok(()) };
    };
    let path = classes.join(name);
    // A new time on the file would have the tool pack the project again.
    if fs_err::read(&path).is_ok_and(|old| old == text.as_bytes()) {
        return Ok(());
    }
    output::write_atomically(&path, |file| Ok(file.write_all(text.as_bytes())?))
}

/// No manifest opens anything on a plain class path. Java 8 refuses the option.
fn open_for_tests(job: &Job, opens: &[String]) {
    if job.facts.project.jdk.join("lib/modules").is_file() && !opens.is_empty() {
        let options = opens.iter().map(|package| format!("--add-opens={package}=ALL-UNNAMED"));
        job.outbox.send(Event::JvmOptions { options: options.collect() });
    }
}

fn warn_of_flat_tests(job: &Job) -> Result<()> {
    let has_listener = job.answers.flat()?.artifacts.iter().any(|node| node.key() == JUNIT);
    if job.facts.project.test_sources.is_dir() && !has_listener {
        let version = env!("CARGO_PKG_VERSION").to_owned();
        let change = BuildChange::TestDependency { artifact: JUNIT.to_owned(), version };
        let message = "tests will run on a flat class path";
        let warning = Diagnostic::new(Severity::Warning, "flat-tests", message);
        job.outbox.say(warning.with_fix("to isolate them, add this", vec![change]));
    }
    Ok(())
}
