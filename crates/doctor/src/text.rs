//! The doctor's diagnosis as text.

use pandora_check::text::{chain, rows};
use pandora_sar::Error;

use crate::diagnosis::{Conflict, Diagnosis, Library};

const WIDTH: usize = 7;
/// Most apps have some. The JSON has all.
const MOST_NOTES: usize = 5;
const MOST_KEYS: usize = 3;

pub fn of_diagnosis(diagnosis: &Diagnosis) -> String {
    let notes = String::from_iter(notes(diagnosis).iter().map(|note| format!("{note}\n")));
    let gap = if notes.is_empty() { "" } else { "\n" };
    format!("{notes}{gap}{}{}\n", problems(diagnosis), diagnosis.summary())
}

pub fn notes(diagnosis: &Diagnosis) -> Vec<String> {
    let mut notes =
        Vec::from_iter(diagnosis.notes.iter().take(MOST_NOTES).map(|note| format!("note: {note}")));
    if let more @ 1.. = diagnosis.notes.len().saturating_sub(MOST_NOTES) {
        notes.push(format!("note: and {more} more; the JSON report has all"));
    }
    notes
}

/// The conflicts, the link check's errors, and what could not be looked at.
pub fn problems(diagnosis: &Diagnosis) -> String {
    let mut out = String::from_iter(diagnosis.conflicts.iter().map(of_conflict));
    out.extend(diagnosis.errors.iter().map(|error| format!("error: {error}\n")));
    out.extend(diagnosis.unjudged.iter().map(|reason| format!("not judged: {reason}\n")));
    out
}

pub fn of_error(error: &Error) -> String {
    let hint = error.hint.iter().map(|hint| format!("\nhint: {hint}"));
    format!("{error}{}", String::from_iter(hint))
}

pub fn of_conflict(conflict: &Conflict) -> String {
    let mut out = format!("conflict: {}\n{}", conflict.summary, details(conflict));
    for (index, cure) in conflict.cures.iter().enumerate() {
        let lines = cure.lines.iter().map(|line| format!("  {line}"));
        let warnings = cure.warnings.iter().map(|warning| format!("but {warning}"));
        let all = [cure.advice.clone()].into_iter().chain(lines).chain(warnings);
        out += &rows(if index == 0 { "cure" } else { "or" }, WIDTH, all);
    }
    let mut keys = Vec::from_iter(conflict.findings.iter().take(MOST_KEYS).cloned());
    if let more @ 1.. = conflict.findings.len() - keys.len() {
        keys.push(format!("and {more} more; the JSON report has all"));
    }
    out + &rows("key", WIDTH, keys) + "\n"
}

/// The lines between the summary and the cures.
fn details(conflict: &Conflict) -> String {
    let mut out = rows("error", WIDTH, [&conflict.error]);
    out += &rows("from", WIDTH, [vec![conflict.entry.clone()], chain(&conflict.path)].concat());
    out += &rows("asked", WIDTH, conflict.asked.iter().map(path_to));
    out += &rows("won", WIDTH, conflict.won.iter().map(path_to));
    if conflict.cures.is_empty() && conflict.untried.is_empty() {
        out += &rows(
            "cure",
            WIDTH,
            ["none was proved; choose releases that were built for each other"],
        );
    }
    out += &rows("tried", WIDTH, conflict.obstacles.iter().flat_map(|it| it.lines()));
    out + &rows("open", WIDTH, conflict.untried.iter().flat_map(|it| it.lines()))
}

fn path_to(library: &Library) -> String {
    match (&library.through[..], &library.version) {
        ([], Some(version)) => format!("{}:{version}", library.name),
        ([], None) => library.name.clone(),
        (path, _) => format!("the app > {}", path.join(" > ")),
    }
}
