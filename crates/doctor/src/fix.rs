//! `--fix`. The edit stays only if each app, loaded again by its own build tool, is cured.

use pandora_project::edit::{self, BuildChange, FileEdit};
use pandora_project::model::Product;
use pandora_project::{AppModel, Log};
use pandora_sar::{ErrorKind, Result};

use crate::diagnosis::{Conflict, Diagnosis, FixOutcome, Remedy};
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
    let mut applied: Vec<FileEdit> = Vec::new();
    let mut attempt = || -> Result<Option<FixOutcome>> {
        for (_, (model, diagnosis)) in &broken {
            let new = diagnosis.isolate.iter().filter(|it| !model.isolates(it));
            let edit =
                edit::prepare(model, &Vec::from_iter(new.cloned().map(BuildChange::Isolate)))?;
            edit.apply()?;
            applied.push(edit);
        }
        for (index, (model, _)) in &broken {
            log.note(&format!("loading {} again, to check the edit", model.file.label()));
            if let Some(failure) = confirm(&judge_again(*index)?) {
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
    let stuck = applied.iter().filter_map(|edit| Some((edit.path.display(), edit.undo().err()?)));
    let stuck = Vec::from_iter(stuck.map(|(file, error)| {
        format!("{file} still has the edit, which did not cure the app: {error}")
    }));
    Some(if stuck.is_empty() { failure } else { FixOutcome::Refused(stuck.join("\n")) })
}

/// Why the cures of a broken app are not even written.
pub fn refusal(diagnosis: &Diagnosis) -> Option<FixOutcome> {
    let is_cured = |it: &&Conflict| it.cures.iter().any(|cure| cure.remedy == Remedy::Isolate);
    let app = &diagnosis.app;
    match diagnosis.conflicts.iter().find(|it| !is_cured(it)) {
        Some(open) if !open.untried.is_empty() => Some(FixOutcome::Unfinished(format!(
            "{UNCHANGED}: a cure for {app} could not be tried, since a download failed"
        ))),
        Some(open) => Some(FixOutcome::Refused(format!(
            "{UNCHANGED}: in {app}, no isolate line ends this conflict: {}\n\
             hint: change a version by hand. If the app never runs that code, put the conflict's keys in pandora.baseline",
            open.summary
        ))),
        None => diagnosis
            .fix_obstacle
            .as_ref()
            .map(|why| FixOutcome::Refused(format!("{UNCHANGED}: {why}"))),
    }
}

/// `None` if this diagnosis of the edited app shows that its build will package it cured.
pub fn confirm(after: &Diagnosis) -> Option<FixOutcome> {
    let flat = after.is_flat.then(|| "the build would still pack it with no isolation".to_owned());
    let conflict =
        after.conflicts.first().map(|it| format!("a conflict would be left: {}", it.summary));
    let error = after.errors.first().map(|it| format!("the link check would find {it}"));
    let words = |why: &str| format!("{UNCHANGED}: with the edit in {}, {why}", after.app);
    match after.fix_obstacle.clone().or(flat).or(conflict).or(error) {
        Some(why) => Some(FixOutcome::Refused(words(&why))),
        None => after.unjudged.first().map(|why| FixOutcome::Unfinished(words(why))),
    }
}

fn success(model: &AppModel, diagnosis: &Diagnosis) -> String {
    let pom = &model.packaging.pom;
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
    let tests = match model.packaging.has_flat_tests {
        true => format!(
            "note: tests still run on a flat class path, and may meet the conflict; {}\n",
            edit::listener_advice(model.file.syntax)
        ),
        false => String::new(),
    };
    note + &tests + &diagnosis.success_in(&diagnosis.app)
}
