//! One self-contained page about an app or a change of sar. It has no script and loads nothing.

mod conflicts;
mod picture;
mod text;

use std::collections::{BTreeMap, BTreeSet};

use pandora_check::diff::{Diff, PluginDiff, Status};
use pandora_check::{Finding, Report, Severity};
use pandora_doctor::Diagnosis;
use pandora_sar::Result;
use pandora_sar::app::App;
use pandora_sar::jar::Jar;
use pandora_sar::plugin::Plugin;
use pandora_sar::sar::Sar;
use pandora_sar::versions;

use picture::Card;
use text::{code, count, escape, term};

/// Which loaders hold which version of each library.
#[derive(Default)]
pub struct Libraries(BTreeMap<String, BTreeMap<String, BTreeSet<String>>>);

impl Libraries {
    pub fn add(&mut self, holder: &str, jars: &[Jar]) {
        for (library, version) in jars.iter().map(Jar::library) {
            let versions = self.0.entry(library.to_owned()).or_default();
            let holders = versions.entry(version.unwrap_or("unknown").to_owned()).or_default();
            holders.insert(holder.to_owned());
        }
    }

    fn add_plugins(&mut self, plugins: &[Plugin]) {
        plugins
            .iter()
            .for_each(|plugin| self.add(&format!("plugin {}", plugin.name), &plugin.jars));
    }

    fn section(&self) -> String {
        let mut rows = String::new();
        for (library, held) in self.0.iter().filter(|(_, versions)| versions.len() > 1) {
            let mut held = Vec::from_iter(held);
            held.sort_by(|a, b| versions::compare(a.0, b.0));
            let mut name = format!("<th rowspan={}>{}</th>", held.len(), escape(library));
            for (version, holders) in held {
                let holders = escape(&Vec::from_iter(holders.iter().cloned()).join(", "));
                let name = std::mem::take(&mut name);
                rows += &format!("<tr>{name}<td>{}</td><td>{holders}</td></tr>\n", escape(version));
            }
        }
        let body = match rows.is_empty() {
            true => "<p>None.</p>".to_owned(),
            false => format!("<table><tr><th>library<th>version<th>held by</tr>\n{rows}</table>"),
        };
        format!("<h2>Libraries in several versions</h2>\n{body}\n")
    }
}

/// What the check and the doctor say of an app.
pub struct Judgement {
    pub report: Report,
    /// It needs Maven, so it may fail where the check does not.
    pub diagnosis: Result<Diagnosis>,
}

pub fn diagnoses(origin: &str, diagnoses: &[Diagnosis]) -> String {
    let one = |diagnosis: &Diagnosis| {
        verdict(
            diagnosis.will_break() || !diagnosis.unjudged.is_empty(),
            &escape(&diagnosis.summary()).replace('\n', "<br>"),
        ) + &code([&diagnosis.errors[..], &diagnosis.unjudged, &diagnosis.warnings].concat())
            + &conflicts::section(diagnosis)
    };
    page(origin, &String::from_iter(diagnoses.iter().map(one)))
}

/// `app` is absent for a sar or a plugin alone, and `judged` for an app that could not be checked.
pub fn inspection(
    origin: &str,
    app: Option<&App>,
    plugins: &[Plugin],
    judged: Option<&Judgement>,
) -> Result<String> {
    let report = judged.map(|it| &it.report);
    let diagnosis = judged.map(|it| it.diagnosis.as_ref());
    let mut libraries = Libraries::default();
    libraries.add_plugins(plugins);
    let mut lines = vec!["any app".to_owned()];
    if let Some(app) = app {
        libraries.add("app", &app.jars);
        let main = app.main_class.rsplit('.').next().unwrap_or_default();
        lines = vec!["app".to_owned(), main.to_owned(), count(app.jars.len(), "jar")];
    }
    let cards = plugins.iter().map(|it| Card::of(it, it.version.clone(), ""));
    let mut body = match report {
        Some(report) => {
            let (errors, warnings) =
                (report.count(Severity::Error), report.count(Severity::Warning));
            let (errors_text, warnings) = (count(errors, "error"), count(warnings, "warning"));
            let text = format!("{errors_text} and {warnings} on Java {}", report.java);
            match diagnosis.and_then(|it| it.ok()).map_or(0, |it| it.conflicts.len()) {
                0 => verdict(errors > 0, &text),
                number => verdict(true, &format!("{}, {text}", count(number, "conflict"))),
            }
        }
        None if app.is_some() => {
            "<p>Not checked: a thin jar needs its sar, by <code>--location</code>.</p>".to_owned()
        }
        None => String::new(),
    };
    body += &picture::section(&lines, &cards.collect::<Result<Vec<_>>>()?);
    body.extend(diagnosis.map(|diagnosis| match diagnosis {
        Ok(diagnosis) => conflicts::section(diagnosis),
        Err(error) => {
            format!("<h2>Conflicts</h2>\n<p>Not judged: {}</p>\n", escape(&error.message))
        }
    }));
    body += &libraries.section();
    if let Some(report) = report {
        body += &format!("<h2>Findings</h2>\n{}", findings(&report.findings));
    }
    Ok(page(origin, &body))
}

/// `libraries` holds the apps' jars.
pub fn difference(diff: &Diff, old: &Sar, new: &Sar, mut libraries: Libraries) -> Result<String> {
    libraries.add_plugins(&new.plugins);
    let is_bad = diff.apps.iter().any(|app| app.breaks || app.known_errors > 0)
        || !diff.unreadable.is_empty();
    let mut body = match diff.apps.is_empty() && diff.unreadable.is_empty() {
        true => "<p>No app was checked.</p>".to_owned(),
        false => verdict(is_bad, &outcome(diff)),
    };
    for downgrade in &diff.downgrades {
        body += &verdict(!diff.is_rollback, &downgrade.to_string());
    }
    for app in &diff.unreadable {
        body += &format!("<p>{} was not judged: {}</p>\n", escape(&app.app), escape(&app.error));
    }
    let lines = match diff.apps.len() {
        0 => ["any app".to_owned()],
        apps => [count(apps, "app")],
    };
    let mut cards = Vec::new();
    for change in &diff.plugins {
        for plugin in
            new.plugins.iter().chain(&old.plugins).filter(|it| it.name == change.name).take(1)
        {
            cards.push(Card::of(plugin, change.versions(), change.status.name())?);
        }
    }
    body += &picture::section(&lines, &cards);
    if !diff.apps.is_empty() {
        body += "<h2>Findings</h2>\n";
    }
    let (broken, whole): (Vec<_>, Vec<_>) = diff.apps.iter().partition(|app| app.breaks);
    for app in broken.into_iter().chain(whole) {
        let class = if app.breaks || app.known_errors > 0 { "error" } else { "good" };
        let words = app.outcome();
        body +=
            &format!("<h3>{} <span class='tag {class}'>{words}</span></h3>\n", escape(&app.app));
        if app.known_errors > 0 {
            body += &format!("<p>It has {} on both sars.</p>", count(app.known_errors, "error"));
        }
        if !app.findings.is_empty() {
            body += &findings(&app.findings);
        }
    }
    body += "<h2>Changes</h2>\n";
    if diff.container_changed {
        body += "<p>The container changed.</p>\n";
    }
    let changed: String =
        diff.plugins.iter().filter(|it| it.status != Status::Unchanged).map(changes).collect();
    body += if changed.is_empty() { "<p>No plugin changed.</p>" } else { &changed };
    body += &libraries.section();
    Ok(page(&format!("{} \u{2192} {}", diff.old, diff.new), &body))
}

/// One line for all the apps of a diff.
pub fn outcome(diff: &Diff) -> String {
    let broken = diff.apps.iter().filter(|app| app.breaks).count();
    let mut judged = format!("{broken} of {} will break", count(diff.apps.len(), "app"));
    let already = diff.apps.iter().filter(|app| !app.breaks && app.known_errors > 0).count();
    if already > 0 {
        judged += &format!(", besides {already} with errors on both sars");
    }
    match diff.unreadable.len() {
        0 => judged,
        left if diff.apps.is_empty() => format!("{} could not be judged", count(left, "app")),
        left => format!("{judged}, and {left} more could not be judged"),
    }
}

fn changes(plugin: &PluginDiff) -> String {
    let (name, status) = (escape(&plugin.name), plugin.status.name());
    let versions = escape(&plugin.versions());
    let mut html =
        format!("<h3>{name} {versions} <span class='tag {status}'>{status}</span></h3>\n<dl>");
    for (title, changes) in plugin.sections().iter().filter(|(_, it)| !it.is_empty()) {
        html += &term(title, &code(changes.iter()));
    }
    for (may_break, what) in [(true, "may break apps"), (false, "cannot break apps")] {
        let lines: Vec<_> =
            plugin.api.iter().filter(|it| it.may_break == may_break).map(|it| &it.change).collect();
        if !lines.is_empty() {
            let summary = format!("{} that {what}", count(lines.len(), "change"));
            let open = if may_break && lines.len() <= 20 { " open" } else { "" };
            html += &term(
                "API",
                &format!(
                    "<details{open}><summary>{summary}</summary>{}</details>",
                    code(lines.iter())
                ),
            );
        }
    }
    html + "</dl>\n"
}

fn findings(findings: &[Finding]) -> String {
    if findings.is_empty() {
        return "<p>None.</p>".to_owned();
    }
    let one = |(index, finding): (usize, &Finding)| {
        let severity = finding.severity;
        let mut terms = String::new();
        terms.extend(finding.caller.iter().map(|caller| term("in", &code([caller]))));
        terms += &term("why", &escape(&finding.cause));
        if let Some(entry) = finding.entry.as_ref().filter(|_| finding.path.len() > 1) {
            terms += &term("path", &format!("from {}{}", escape(entry), code(finding.path.iter())));
        }
        for (index, fix) in finding.fixes.iter().enumerate() {
            terms += &term(
                if index == 0 { "fix" } else { "or" },
                &(escape(&fix.advice) + &code(fix.config.iter())),
            );
        }
        terms += &term("key", &code([&finding.key]));
        let open = if severity == Severity::Error && index < 5 { " open" } else { "" };
        format!(
            "<details class=finding{open}><summary><span class='tag {severity}'>{severity}</span> {}</summary><dl>{terms}</dl></details>\n",
            escape(&finding.headline())
        )
    };
    findings.iter().enumerate().map(one).collect()
}

fn verdict(is_bad: bool, text: &str) -> String {
    format!("<p class='verdict {}'>{text}</p>\n", if is_bad { "error" } else { "good" })
}

fn page(title: &str, body: &str) -> String {
    let (title, style) = (escape(title), include_str!("page.css"));
    format!(
        "<!doctype html>\n<html lang=en>\n<meta charset=utf-8>\n\
         <meta name=viewport content='width=device-width, initial-scale=1'>\n\
         <title>{title}</title>\n<style>\n{style}</style>\n<h1>{title}</h1>\n{body}</html>\n"
    )
}
