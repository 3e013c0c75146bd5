//! A build with several apps, and one log or one command, which is seldom about them all.

use pandora_project::edit::Edits;
use pandora_project::{AppModel, Resolver};
use pandora_sar::{Result, names};

use crate::diagnosis::Diagnosis;
use crate::doctor::Doctor;
use crate::trace::StackTrace;

type App<'a> = (&'a AppModel, &'a dyn Resolver);

/// The log and the runs are evidence only for the apps that they are about. The others get the link
/// check. A command may pass only once every app is cured, so each run has the other apps' cures too.
pub fn diagnose_all(doctor: &Doctor, apps: &[App]) -> Result<Vec<Result<Diagnosis>>> {
    let subjects = subjects(doctor, apps)?;
    let first = subjects.iter().position(|is_subject| *is_subject);
    let plain = Doctor { trace: None, runner: None, ..*doctor };
    let mut known = Vec::from_iter(apps.iter().enumerate().map(|(at, &(model, resolver))| {
        let is_needed = !subjects[at] || (doctor.runner.is_some() && Some(at) != first);
        is_needed.then(|| plain.diagnose(model, resolver))
    }));
    for (at, &(model, resolver)) in apps.iter().enumerate().filter(|(at, _)| subjects[*at]) {
        known[at] = None;
        if let Some(runner) = doctor.runner {
            runner.history.other_apps.replace(edits_of(apps, &known)?);
        }
        known[at] = Some(doctor.diagnose(model, resolver));
    }
    Ok(known.into_iter().flatten().collect())
}

fn edits_of(apps: &[App], known: &[Option<Result<Diagnosis>>]) -> Result<Edits> {
    let mut edits = Edits::default();
    for ((model, _), diagnosis) in apps.iter().zip(known) {
        if let Some(Ok(Diagnosis { plan, fix_obstacle: None, .. })) = diagnosis {
            edits.add(model, &plan.sources, &plan.changes)?;
        }
    }
    Ok(edits)
}

/// Those whose own classes are in the failure; else those that are broken; else all.
fn subjects(doctor: &Doctor, apps: &[App]) -> Result<Vec<bool>> {
    let all = vec![true; apps.len()];
    if apps.len() == 1 || doctor.trace.is_none() && doctor.runner.is_none() {
        return Ok(all);
    }
    let first_run = doctor.runner.map(|it| it.run(&Edits::default())).transpose()?.flatten();
    let of_run = first_run.filter(|it| !it.passes).map(|it| StackTrace::parse(&it.output));
    let classes =
        Vec::from_iter(doctor.trace.into_iter().chain(&of_run).flat_map(|it| &it.classes));
    let is_named = |(model, _): &App| {
        classes
            .iter()
            .any(|it| model.inputs.listed.classes.files.contains_key(&names::class_file(it)))
    };
    let mut chosen = Vec::from_iter(apps.iter().map(is_named));
    if !chosen.contains(&true) {
        let is_broken = |app: &App| doctor.judge(app.0, app.1).is_ok_and(|it| it.will_break());
        chosen = apps.iter().map(is_broken).collect();
    }
    Ok(if chosen.contains(&true) { chosen } else { all })
}
