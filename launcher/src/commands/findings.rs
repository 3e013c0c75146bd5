//! Findings as text.

use pandora_check::{Finding, Report, Severity};

use crate::terminal::{count, rows};

/// A longer path loses its middle. The JSON has all of it.
const LONGEST_PATH: usize = 9;

pub fn text(finding: &Finding) -> String {
    let mut out = format!("{}: {}\n", finding.severity, finding.headline());
    let mut field = |label: &str, lines: Vec<String>| out += &rows(label, 6, lines);
    field("in", finding.caller.iter().map(ToString::to_string).collect());
    field("why", vec![finding.cause.clone()]);
    if let Some(entry) = &finding.entry {
        let mut frames: Vec<String> =
            finding.path.iter().map(|frame| format!("> {frame}")).collect();
        match frames.len().saturating_sub(LONGEST_PATH) {
            _ if frames.len() == 1 => frames.clear(),
            0 => {}
            over => drop(frames.splice(4..5 + over, [format!("> ({} more)", over + 1)])),
        }
        field("from", [vec![entry.clone()], frames].concat());
    }
    for (index, fix) in finding.fixes.iter().enumerate() {
        let config = fix.config.iter().map(|line| format!("  {line}"));
        field(
            if index == 0 { "fix" } else { "or" },
            [fix.advice.clone()].into_iter().chain(config).collect(),
        );
    }
    field("key", vec![finding.key.clone()]);
    out + "\n"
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
