//! Findings as text.

use crate::groups::Group;
use crate::report::{Finding, Fix, Frame, Report, Severity};

/// A longer path loses its middle. The JSON has all of it.
const LONGEST_PATH: usize = 9;
const MOST_KEYS: usize = 2;

/// Words a fix as lines of a build file.
type FixLines<'a> = &'a dyn Fn(&Fix) -> Vec<String>;

pub fn finding(finding: &Finding) -> String {
    finding_with(finding, &|fix| fix.config.clone())
}

fn finding_with(finding: &Finding, lines: FixLines) -> String {
    let mut out = format!("{}: {}\n", finding.severity, finding.headline());
    let mut field = |label: &str, lines: Vec<String>| out += &rows(label, 6, lines);
    field("in", finding.caller.iter().map(ToString::to_string).collect());
    field("why", vec![finding.cause.clone()]);
    if let Some(entry) = &finding.entry {
        let frames = if finding.path.len() == 1 { Vec::new() } else { chain(&finding.path) };
        field("from", [vec![entry.clone()], frames].concat());
    }
    for (index, fix) in finding.fixes.iter().enumerate() {
        let config = lines(fix).into_iter().map(|line| format!("  {line}"));
        field(
            if index == 0 { "fix" } else { "or" },
            [fix.advice.clone()].into_iter().chain(config).collect(),
        );
    }
    field("key", vec![finding.key.clone()]);
    out + "\n"
}

pub fn chain(path: &[Frame]) -> Vec<String> {
    let mut frames = Vec::from_iter(path.iter().map(|frame| format!("> {frame}")));
    // A bridge method reads the same as the one that it calls.
    frames.dedup();
    if let over @ 1.. = frames.len().saturating_sub(LONGEST_PATH) {
        frames.splice(4..5 + over, [format!("> ({} more)", over + 1)]);
    }
    frames
}

/// The first finding in full, and then the keys of some others that have the same cure.
pub fn group(group: &Group) -> String {
    group_with(group, &|fix| fix.config.clone())
}

pub fn group_with(group: &Group, lines: FixLines) -> String {
    let mut keys = Vec::from_iter(group.others.iter().take(MOST_KEYS).map(|it| it.key.clone()));
    if let (Some([user, other]), more @ 1..) =
        (&group.first.libraries, group.others.len() - keys.len())
    {
        keys.push(format!(
            "and {more} more between {user} and {other}; `pandora check --format json` has all"
        ));
    }
    format!("{}\n{}\n", finding_with(group.first, lines).trim_end(), rows("also", 6, keys))
}

pub fn summary(report: &Report) -> String {
    let accepted = match report.accepted {
        0 => String::new(),
        number => format!(", {number} accepted by the baseline"),
    };
    format!(
        "{}: {}, {}{accepted} (Java {}, {} classes read)",
        report.app,
        count(report.count(Severity::Error), "error"),
        count(report.count(Severity::Warning), "warning"),
        report.java,
        report.classes_read
    )
}

/// One value a line, with the label on the first. No values, no line.
pub fn rows(
    label: &str,
    width: usize,
    values: impl IntoIterator<Item = impl AsRef<str>>,
) -> String {
    let labels = [label].into_iter().chain(std::iter::repeat(""));
    labels
        .zip(values)
        .map(|(label, value)| format!("  {label:<width$}{}\n", value.as_ref()))
        .collect()
}

pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
