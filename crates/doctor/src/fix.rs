//! `--fix`. The edit stays only if each app, loaded again by its own build tool, is cured.

use pandora_project::edit::{BuildChange, Edits};
use pandora_project::model::Product;
use pandora_project::{AppModel, Log};
use pandora_sar::{ErrorKind, Result};

use crate::diagnosis::{Conflict, Diagnosis, FixOutcome};
use crate::text;

const UNCHANGED: &str = "no file was changed";

/// `judge_again` loads the app at this index anew, and diagnoses it. `None` if no app is broken.
pub fn fix(
    apps: &[(&AppModel, &Diagnosis)],
    judge_again: &mut dyn FnMut(usize) -> Result<Diagnosis>,
    log: &dyn Log,
) -> Option<FixOutcome> {
    let broken = Vec::from_iter(apps.iter().enumerate().filter(|(_, (_, it))| it.will_break()));
    broken.first()?;
    if let Some(refusal) = broken.iter().find_map(|(_, (_, diagnosis))| refusal(diagnosis)) {
        return Some(refusal);
    }
    let mut applied = Edits::default();
    let mut attempt = || -> Result<Option<FixOutcome>> {
        let mut edits = Edits::default();
        for (_, (model, diagnosis)) in &broken {
            edits.add(model, &diagnosis.plan.sources, &diagnosis.plan.changes)?;
        }
        edits.apply()?;
        applied = edits;
        // An edit of a parent or of a version catalog reaches the other apps too.
        let is_wide =
            applied.0.iter().any(|edit| broken.iter().all(|(_, it)| it.0.file.path != edit.path))
                || broken.iter().any(|(_, it)| it.1.isolate.len() < it.1.plan.changes.len());
        for (index, (model, before)) in
            apps.iter().enumerate().filter(|(_, it)| is_wide || it.1.will_break())
        {
            log.note(&format!("loading {} again, to check the edit", model.file.label()));
            if let Some(failure) = confirm(before, &judge_again(index)?) {
                return Ok(Some(failure));
            }
        }
        Ok(None)
    };
    let failure = attempt().unwrap_or_else(|error| {
        let why = format!("{UNCHANGED}: {}", text::of_error(&error));
        Some(if error.kind == ErrorKind::Unavailable {
            FixOutcome::Unfinished(why)
        } else {
            FixOutcome::Refused(why)
        })
    });
    let Some(failure) = failure else {
        let lines = broken.iter().map(|(_, (model, diagnosis))| success(model, diagnosis));
        return Some(FixOutcome::Done(Vec::from_iter(lines).join("\n")));
    };
    let stuck = applied.0.iter().filter_map(|edit| Some((edit.path.display(), edit.undo().err()?)));
    let stuck = Vec::from_iter(stuck.map(|(file, error)| {
        format!("{file} still has the edit, which did not cure the app: {error}")
    }));
    Some(if stuck.is_empty() { failure } else { FixOutcome::Refused(stuck.join("\n")) })
}

/// Why the cures of a broken app are not even written.
pub fn refusal(diagnosis: &Diagnosis) -> Option<FixOutcome> {
    let (app, plan) = (&diagnosis.app, &diagnosis.plan);
    let open = diagnosis.conflicts.iter().find(|it| it.cures.is_empty());
    match (open, &diagnosis.fix_obstacle) {
        (Some(open), _) if !open.untried.is_empty() => Some(FixOutcome::Unfinished(format!(
            "{UNCHANGED}: a cure for {app} could not be tried, since a download failed"
        ))),
        (Some(open), _) => Some(FixOutcome::Refused(format!(
            "{UNCHANGED}: in {app}, no cure was found for this conflict: {}\n\
             hint: if the app never runs that code, accept the conflict into pandora.baseline",
            open.summary
        ))),
        (None, Some(why)) => Some(FixOutcome::Refused(format!("{UNCHANGED}: {why}"))),
        (None, None) => plan.open_question.as_ref().map(|_| {
            FixOutcome::Unfinished(format!(
                "{UNCHANGED}: the edit is not known to end the failure of {app}"
            ))
        }),
    }
}

/// `None` if this diagnosis of the edited app shows that its build will package it cured.
pub fn confirm(before: &Diagnosis, after: &Diagnosis) -> Option<FixOutcome> {
    let isolates = !before.isolate.is_empty();
    let flat = (after.is_flat && isolates)
        .then(|| "the build would still pack it with no isolation".to_owned());
    let obstacle = after.fix_obstacle.clone().filter(|_| isolates);
    // A run may have shown that the app does not meet it.
    let was_latent = |it: &Conflict| before.latent.iter().any(|known| known.summary == it.summary);
    let left = after.conflicts.iter().find(|it| !was_latent(it));
    let conflict = left.map(|it| format!("a conflict would be left: {}", it.summary));
    let ignored = before.plan.changes.iter().find_map(|it| ignored(it, after));
    let error = after.errors.first().map(|it| format!("the link check would find {it}"));
    let words = |why: &str| format!("{UNCHANGED}: with the edit in {}, {why}", after.app);
    match obstacle.or(flat).or(ignored).or(conflict).or(error) {
        Some(why) => Some(FixOutcome::Refused(words(&why))),
        None => after.unjudged.first().map(|why| FixOutcome::Unfinished(words(why))),
    }
}

/// How the edited app differs from the one that was tried.
fn ignored(change: &BuildChange, after: &Diagnosis) -> Option<String> {
    let kept = after.libraries.iter().find(|it| {
        change.excluded().is_some_and(|library| library.matches(it))
            || change
                .release()
                .is_some_and(|new| new.same_artifact(it) && new.version != it.version)
    })?;
    Some(format!("the build would still have {kept}, so something else sets it"))
}

fn success(model: &AppModel, diagnosis: &Diagnosis) -> String {
    let pom = &model.packaging.pom;
    if diagnosis.isolate.is_empty() {
        return diagnosis.success_in(&diagnosis.app);
    }
    let note = match &pom.classifier {
        _ if model.packaging.product == Product::Library => {
            "note: this module has no main class. Its isolation takes effect in each app that depends on it \
             and builds with Pandora.\n".to_owned()
        }
        Some(name) if pom.missing_goals.contains(&"repackage") => {
            format!("note: the isolated jar has the classifier {name}, and the module's own jar stays as it is\n")
        }
        _ => String::new(),
    };
    note + &diagnosis.success_in(&diagnosis.app)
}
