//! A build with several apps, and one log or one command, which is seldom about them all.

use pandora_project::edit::Edits;
use pandora_project::{AppModel, Resolver};
use pandora_sar::{Result, names};

use crate::diagnosis::Diagnosis;
use crate::doctor::Doctor;
use crate::trace::StackTrace;

type App<'a> = (&'a AppModel, &'a dyn Resolver);

/// The log and the runs are evidence only for the apps that they are about. The others get the link
/// check, and each run has their cures too.
pub fn diagnose_all(doctor: &Doctor, apps: &[App]) -> Result<Vec<Result<Diagnosis>>> {
    let subjects = subjects(doctor, apps)?;
    let plain = Doctor { trace: None, runner: None, ..*doctor };
    let mut others = Vec::new();
    for (&(model, resolver), is_subject) in apps.iter().zip(subjects) {
        let diagnosis = (!is_subject).then(|| plain.diagnose(model, resolver));
        if let (Some(Ok(known)), Some(runner)) = (&diagnosis, doctor.runner)
            && known.fix_obstacle.is_none()
        {
            runner.history.settled.borrow_mut().add(
                model,
                &known.plan.sources,
                &known.plan.changes,
            )?;
        }
        others.push(diagnosis);
    }
    let all = apps.iter().zip(others);
    Ok(all.map(|(app, known)| known.unwrap_or_else(|| doctor.diagnose(app.0, app.1))).collect())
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
