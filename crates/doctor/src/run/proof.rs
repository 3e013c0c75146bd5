//! The order of the runs: the project as it is, then the cures of its link errors, then the suspects.

use std::rc::Rc;

use pandora_project::edit::{BuildChange, Edits};
use pandora_sar::{Error, Result};

use super::runner::{Run, Runner};
use super::suspects;
use crate::cures::{Catalogue, Search, Treatment};
use crate::examiner::{Examination, Examiner};
use crate::trace::{self, Learned, StackTrace};

/// How many cures of link errors a run may disprove before the suspects get their turn.
const MOST_DISPROVED: usize = 3;
const LINES_SHOWN: usize = 15;

pub struct Proved {
    /// The app as it is, with all that the runs have shown of it.
    pub start: Rc<Examination>,
    pub treatment: Treatment,
    /// How the command has failed where no link broke.
    pub symptom: String,
    /// Why it is not known to pass with the treatment.
    pub doubt: Option<String>,
}

pub fn prove(
    examiner: &mut Examiner,
    catalogue: &Catalogue,
    runner: &Runner,
    only_isolates: bool,
) -> Result<Proved> {
    let model = examiner.model;
    let edits = |changes: &[BuildChange]| -> Result<Edits> {
        let mut edits = runner.history.other_apps.borrow().clone();
        if !changes.is_empty() {
            edits.add(model, catalogue.sources()?, changes)?;
        }
        Ok(edits)
    };
    let no_runs = || {
        Error::new(
            "the other apps have used up the allowed runs",
            "raise --max-runs, which is pandora.maxRuns in Maven",
        )
    };
    let first = runner.run(&edits(&[])?)?.ok_or_else(no_runs)?;
    if first.is_timed_out && StackTrace::parse(&first.output).cause.is_none() {
        let message = format!("the command did not end within {} s", runner.limits.seconds);
        return Err(Error::new(
            message,
            "give a command that ends by itself, such as the tests, or allow it more time",
        ));
    }
    examiner.is_seen_working = first.passes;
    let mut start = Rc::new(examiner.examine(&[])?);
    let mut fallback: Option<(Treatment, Rc<Run>)> = None;
    let (mut disproved, mut latest) = (Vec::new(), (start.clone(), first.clone()));
    let passing = loop {
        if !latest.1.passes
            && matches!(
                trace::learn(examiner, &StackTrace::parse(&latest.1.output), &latest.0)?,
                Learned::Shown(true)
            )
        {
            // The run has come further, so the last cure was not to blame.
            (fallback, start) = (None, Rc::new(examiner.examine(&[])?));
            disproved.pop();
        }
        let search =
            Search { examiner, catalogue, only_isolates, disproved: &disproved, log: runner.log };
        let treatment = search.treat(&start)?;
        let is_worse =
            fallback.as_ref().is_some_and(|(known, _)| treatment.uncured() > known.uncured());
        let run =
            (!is_worse).then(|| runner.run(&edits(&treatment.app.changes)?)).transpose()?.flatten();
        if run.as_ref().is_some_and(|it| it.passes) {
            break Some(treatment);
        }
        let failure = run.clone().unwrap_or_else(|| latest.1.clone());
        let turn = treatment
            .cures
            .iter()
            .rev()
            .cycle()
            .nth(disproved.len())
            .map(|it| it.0.changes.clone());
        latest = (treatment.app.clone(), failure.clone());
        fallback.get_or_insert((treatment, failure));
        match turn.filter(|_| run.is_some() && disproved.len() < MOST_DISPROVED) {
            Some(cure) => disproved.push(cure),
            None => break None,
        }
    };
    let proved = match (passing, fallback) {
        (Some(treatment), _) => Proved { start, treatment, symptom: String::new(), doubt: None },
        (None, fallback) => {
            let (treatment, failure) = fallback.ok_or_else(no_runs)?;
            let (symptom, doubt) = (symptom_of(&failure), Some(String::new()));
            let mut proved = Proved { start, treatment, symptom, doubt };
            let search =
                Search { examiner, catalogue, only_isolates, disproved: &[], log: runner.log };
            let mut confirm =
                |changes: &[BuildChange]| Ok(runner.run(&edits(changes)?)?.map(|it| it.passes));
            for suspects in suspects::of(&proved.treatment.app, &StackTrace::parse(&failure.output))
            {
                if let Some(cured) =
                    search.treat_behaviour(&proved.treatment, suspects, &mut confirm)?
                {
                    (proved.treatment, proved.doubt) = (cured, None);
                    break;
                }
            }
            proved.doubt.iter_mut().for_each(|it| *it = still_failing(runner, &failure));
            proved
        }
    };
    Ok(proved)
}

fn symptom_of(failure: &Run) -> String {
    StackTrace::parse(&failure.output).cause.unwrap_or_else(|| "the command fails".to_owned())
}

fn still_failing(runner: &Runner, failure: &Run) -> String {
    let lines = Vec::from_iter(failure.output.lines().filter(|it| !it.trim().is_empty()));
    let last =
        lines[lines.len().saturating_sub(LINES_SHOWN)..].iter().map(|it| format!("\n  {it}"));
    format!(
        "no change of a dependency made the command pass, in {} of at most {} runs.{}{}",
        runner.count(),
        runner.limits.runs,
        if lines.is_empty() { "" } else { " Its last lines were:" },
        String::from_iter(last)
    )
}
