//! Findings and conflicts as SARIF 2.1.0, which code scanning services read.

use std::collections::BTreeSet;
use std::path::{MAIN_SEPARATOR, Path};

use pandora_check::diff::{Downgrade, Unreadable};
use pandora_check::{Finding, Frame};
use pandora_doctor::{Conflict, Diagnosis};
use pandora_sar::blob::Blob;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use serde_json::{Value, json};

const SCHEMA: &str =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

const ESCAPED_IN_PATHS: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

/// One problem of one app.
pub struct Problem<'a> {
    rule: &'static str,
    level: String,
    /// The first line can stand alone.
    lines: Vec<String>,
    /// What the user named: a config, a POM or an archive.
    file: &'a Path,
    /// From 1.
    line: usize,
    /// The same in a later run, so that a service can follow the problem.
    key: String,
    /// From an entry point down.
    calls: &'a [Frame],
}

pub fn of_finding<'a>(file: &'a Path, finding: &'a Finding) -> Problem<'a> {
    let mut lines = vec![finding.headline(), finding.cause.clone()];
    for fix in &finding.fixes {
        lines.push(format!("fix: {}", fix.advice));
        lines.extend_from_slice(&fix.config);
    }
    Problem {
        rule: finding.kind.code(),
        level: finding.severity.to_string(),
        lines,
        file,
        line: 1,
        key: finding.key.clone(),
        calls: &finding.path,
    }
}

/// Without it, a service would show an app that has no verdict as clean.
pub fn of_unreadable(unreadable: &Unreadable) -> Problem<'_> {
    Problem {
        rule: "not-judged",
        level: "error".to_owned(),
        lines: vec![unreadable.error.clone()],
        file: Path::new(&unreadable.app),
        line: 1,
        key: format!("not-judged {}", unreadable.app),
        calls: &[],
    }
}

pub fn of_downgrade<'a>(sar: &'a Path, downgrade: &Downgrade) -> Problem<'a> {
    Problem {
        rule: "downgrade",
        level: "error".to_owned(),
        lines: vec![downgrade.to_string()],
        file: sar,
        line: 1,
        key: format!("downgrade {} in plugin {}", downgrade.library, downgrade.plugin),
        calls: &[],
    }
}

pub fn of_diagnosis(diagnosis: &Diagnosis) -> Vec<Problem<'_>> {
    let file = Path::new(&diagnosis.app);
    let plain = |rule, level: &str, text: &String| Problem {
        rule,
        level: level.to_owned(),
        lines: vec![text.clone()],
        file,
        line: 1,
        key: text.clone(),
        calls: &[],
    };
    let conflicts = diagnosis.conflicts.iter().map(|it| of_conflict(file, it));
    let errors = diagnosis.errors.iter().map(|it| plain("link-check", "error", it));
    let as_latent = |it| Problem {
        rule: "latent-conflict",
        level: "warning".to_owned(),
        ..of_conflict(file, it)
    };
    let unjudged = diagnosis.unjudged.iter().map(|it| plain("not-judged", "error", it));
    conflicts.chain(errors).chain(unjudged).chain(diagnosis.latent.iter().map(as_latent)).collect()
}

pub fn of_conflict<'a>(file: &'a Path, conflict: &'a Conflict) -> Problem<'a> {
    let mut lines = vec![conflict.summary.clone(), conflict.error.clone()];
    for cure in &conflict.cures {
        lines.push(format!("cure: {}", cure.advice));
        lines.extend_from_slice(&cure.lines);
    }
    let other = conflict.won.as_ref().map_or(&conflict.error, |it| &it.name);
    let is_logging = conflict.findings.first().is_some_and(|it| it.starts_with("logging "));
    let (file, line) =
        conflict.declared_at.as_ref().map_or((file, 1), |(file, line)| (file, *line));
    Problem {
        line,
        rule: "conflict",
        level: "error".to_owned(),
        lines,
        file,
        key: format!("{} {other}{}", conflict.user.name, if is_logging { " logging" } else { "" }),
        calls: &conflict.path,
    }
}

/// Files below `root` are named from there, which is how a service finds them in a repository.
pub fn log<'a>(problems: impl IntoIterator<Item = Problem<'a>>, root: &Path) -> Value {
    let problems = Vec::from_iter(problems);
    let rules = BTreeSet::from_iter(problems.iter().map(|it| it.rule));
    let driver = json!({
        "name": "pandora",
        "version": env!("CARGO_PKG_VERSION"),
        "rules": Vec::from_iter(rules.into_iter().map(rule)),
    });
    let results = Vec::from_iter(problems.iter().map(|it| result(it, root)));
    json!({
        "$schema": SCHEMA,
        "version": "2.1.0",
        "runs": [{ "tool": { "driver": driver }, "results": results }],
    })
}

fn rule(id: &str) -> Value {
    let by_check = "Take the fix in the message, or accept the finding's key in pandora.baseline.";
    let by_doctor = "Run `pandora doctor --fix`. If the app never runs that code, run `pandora doctor --accept`.";
    let (title, meaning, help) = match id {
        "conflict" => (
            "Version conflict",
            "A library gets a version of another library that it does not work with.",
            by_doctor,
        ),
        "latent-conflict" => (
            "Latent version conflict",
            "A library gets a version that it does not work with, in code that the app may never run.",
            "Run `pandora doctor --strict` for the cure.",
        ),
        "not-judged" => (
            "App not judged",
            "Pandora could not look at all that the verdict depends on.",
            "Mend what the message names, and run it again.",
        ),
        _ => (
            "",
            "The link check predicts that this code fails or misbehaves at run time.",
            by_check,
        ),
    };
    let title = if title.is_empty() {
        format!("Link check: {}", id.replace('-', " "))
    } else {
        title.to_owned()
    };
    json!({
        "id": id,
        "shortDescription": { "text": title },
        "fullDescription": { "text": meaning },
        "help": { "text": help },
    })
}

fn result(problem: &Problem, root: &Path) -> Value {
    // SARIF lists the innermost call first.
    let frames = problem.calls.iter().rev().map(|frame| {
        let place = json!({ "fullyQualifiedName": frame.to_string() });
        json!({ "location": { "logicalLocations": [place] } })
    });
    let stack = (!problem.calls.is_empty()).then(|| json!({ "frames": Vec::from_iter(frames) }));
    let uri = uri(problem.file.strip_prefix(root).unwrap_or(problem.file));
    let file =
        json!({ "artifactLocation": { "uri": uri }, "region": { "startLine": problem.line } });
    // GitHub tells alerts apart by this one alone. Several may lie on one line, so it is the key's.
    let hash = Blob::of(problem.key.clone()).sha256().unwrap_or_default();
    json!({
        "ruleId": problem.rule,
        "level": problem.level,
        "message": { "text": as_plain_text(&problem.lines.join("\n")) },
        "locations": [{ "physicalLocation": file }],
        "partialFingerprints": { "key/v1": problem.key, "primaryLocationLineHash": hash },
        "stacks": Vec::from_iter(stack),
    })
}

/// Braces would be taken for a placeholder.
fn as_plain_text(text: &str) -> String {
    text.replace('{', "{{").replace('}', "}}")
}

fn uri(file: &Path) -> String {
    uri_of(&file.to_string_lossy().replace(MAIN_SEPARATOR, "/"), file.is_absolute())
}

/// An absolute path of Windows starts with a drive, or with two slashes and a server.
fn uri_of(path: &str, is_absolute: bool) -> String {
    let escaped = |text: &str| percent_encode(text.as_bytes(), ESCAPED_IN_PATHS).to_string();
    match path.split_once(':') {
        _ if !is_absolute => escaped(path),
        Some((drive, rest)) if drive.len() == 1 => format!("file:///{drive}:{}", escaped(rest)),
        _ if path.starts_with("//") => format!("file:{}", escaped(path)),
        _ => format!("file://{}", escaped(path)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_becomes_a_uri() {
        assert_eq!(uri(Path::new("a b/c:#.jar")), "a%20b/c%3A%23.jar");
        assert_eq!(uri(Path::new("/srv/app-1.jar")), "file:///srv/app-1.jar");
        assert_eq!(uri_of("C:/my app/a.jar", true), "file:///C:/my%20app/a.jar");
        assert_eq!(uri_of("//host/share/a.jar", true), "file://host/share/a.jar");
    }
}
