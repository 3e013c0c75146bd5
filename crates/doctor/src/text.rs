//! The doctor's diagnosis as text.

use pandora_check::text::{chain, count, rows};
use pandora_sar::Error;

use crate::diagnosis::{Conflict, Diagnosis, Library};

const WIDTH: usize = 14;
const LONGEST_ROW: usize = 80;
/// The usual output has this many of a conflict's keys, and of its failed candidates.
const MOST_KEYS: usize = 3;
const MOST_OBSTACLES: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    Usual,
    Verbose,
}

pub fn of_diagnosis(diagnosis: &Diagnosis, detail: Detail) -> String {
    format!("{}{}{}\n", problems(diagnosis, detail), asides(diagnosis, detail), diagnosis.summary())
}

/// The recommended edit, the conflicts, the link check's errors, and what could not be looked at.
pub fn problems(diagnosis: &Diagnosis, detail: Detail) -> String {
    let mut out = String::new();
    if !diagnosis.diff.is_empty() {
        out += &format!("{}:\n\n{}\n", edit_title(diagnosis), diagnosis.diff.replace('\r', ""));
    }
    let shows_lines = diagnosis.diff.is_empty();
    out.extend(diagnosis.conflicts.iter().map(|it| of_conflict(it, shows_lines, detail)));
    out.extend(diagnosis.errors.iter().map(|error| format!("error: {error}\n")));
    out.extend(diagnosis.unjudged.iter().map(|reason| format!("not judged: {reason}\n")));
    out
}

pub fn edit_title(diagnosis: &Diagnosis) -> &'static str {
    match diagnosis.conflicts.iter().all(|it| !it.cures.is_empty()) {
        true => "Recommended edit",
        false => "Recommended edit, for the conflicts that have a cure",
    }
}

/// What does not change the exit status.
pub fn asides(diagnosis: &Diagnosis, detail: Detail) -> String {
    let mut out = String::new();
    for latent in &diagnosis.latent {
        out += &format!("latent: {}\n", latent.summary);
        if detail == Detail::Verbose {
            out += &format!("\n{}\n", details(latent, detail));
        }
    }
    if !diagnosis.latent.is_empty() && detail == Detail::Usual {
        out += "  A latent conflict is in code that the app may never run.\n  To see where, add --verbose. To get its cure, add --strict.\n";
    }
    let notes = diagnosis.notes.iter().filter(|_| detail == Detail::Verbose);
    out.extend(diagnosis.warnings.iter().chain(notes).map(|note| format!("note: {note}\n")));
    out
}

pub fn of_error(error: &Error) -> String {
    let hint = error.hint.iter().map(|hint| format!("\nhint: {hint}"));
    format!("{error}{}", String::from_iter(hint))
}

fn of_conflict(conflict: &Conflict, shows_lines: bool, detail: Detail) -> String {
    let mut out = format!("conflict: {}\n\n{}\n", conflict.summary, details(conflict, detail));
    for cure in &conflict.cures {
        out += &format!("  Fix: {}.\n", cure.advice);
        out.extend(cure.lines.iter().filter(|_| shows_lines).map(|line| format!("    {line}\n")));
        out += &rows("But:", 5, cure.warnings.iter().flat_map(|it| it.lines()));
    }
    if conflict.cures.is_empty() && conflict.untried.is_empty() {
        out += &format!("  {}\n", no_cure(conflict));
    }
    let obstacles = at_most(MOST_OBSTACLES, &conflict.obstacles, detail);
    out += &rows("Tried:", WIDTH, obstacles.iter().flat_map(|it| it.lines()));
    out + &rows("Not tried:", WIDTH, conflict.untried.iter().flat_map(|it| it.lines())) + "\n"
}

pub fn no_cure(conflict: &Conflict) -> String {
    match conflict.user.through.first() {
        Some(root) => {
            let name = root.split(':').nth(1).unwrap_or(root);
            format!("No cure was found. Replace {name} by a library that was built for what the app has.")
        }
        None => "No cure was found. Change the code or the config that needs this, or add what it needs.".to_owned(),
    }
}

fn details(conflict: &Conflict, detail: Detail) -> String {
    let mut out = rows("At run time:", WIDTH, [&conflict.error]);
    let calls = match (&conflict.path[..], detail) {
        ([], _) => Vec::new(),
        ([only], _) => vec![format!("{only}"), format!("({})", conflict.entry)],
        (path, Detail::Verbose) => [vec![conflict.entry.clone()], chain(path)].concat(),
        ([more @ .., last], Detail::Usual) => {
            let name =
                last.method.iter().map(|it| format!(".{}", it.split('(').next().unwrap_or(it)));
            let more = count(more.len(), "more frame");
            vec![
                format!("{}{}", last.class, String::from_iter(name)),
                format!("and {more} (--verbose shows them)"),
            ]
        }
    };
    out += &rows("Called from:", WIDTH, calls);
    let user = conflict.asked.as_ref().or(Some(&conflict.user)).filter(|it| !it.through.is_empty());
    out += &rows(
        if conflict.asked.is_some() { "Asked for:" } else { "Brought by:" },
        WIDTH,
        user.map(path_to).iter().flat_map(|it| steps_of(it)),
    );
    let chooser = conflict.chosen_by.clone().or(conflict.won.as_ref().map(path_to));
    out += &rows("Chosen by:", WIDTH, chooser.iter().flat_map(|it| steps_of(it)));
    // Only a whole list of keys accepts a conflict, so of a long list one example is enough.
    let keys = if conflict.findings.len() > MOST_KEYS { 1 } else { MOST_KEYS };
    out + &rows("Key:", WIDTH, at_most(keys, &conflict.findings, detail))
}

fn at_most(most: usize, all: &[String], detail: Detail) -> Vec<String> {
    let shown = if detail == Detail::Verbose { all.len() } else { most.min(all.len()) };
    let rest = Some(all.len() - shown).filter(|it| *it > 0);
    all[..shown]
        .iter()
        .cloned()
        .chain(rest.map(|it| format!("and {it} more (--verbose shows them)")))
        .collect()
}

/// A path through the dependencies that is too long for one line gets a line for each step.
fn steps_of(path: &str) -> Vec<String> {
    let apart = if path.len() > LONGEST_ROW { path.replace(" > ", "\n> ") } else { path.into() };
    apart.lines().map(str::to_owned).collect()
}

fn path_to(library: &Library) -> String {
    match (&library.through[..], &library.version) {
        ([], Some(version)) => format!("{}:{version}", library.name),
        ([], None) => library.name.clone(),
        (path, _) => format!("the app > {}", path.join(" > ")),
    }
}
