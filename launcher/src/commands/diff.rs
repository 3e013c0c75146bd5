//! `pandora diff`.

use std::process::ExitCode;

use pandora_check::Severity;
use pandora_check::baseline::Baseline;
use pandora_check::diff::{AppDiff, Diff, PluginDiff, Status, Unreadable};
use pandora_report::pages::{self, Libraries};
use pandora_report::sarif;
use pandora_sar::sar::Sar;
use pandora_sar::{Error, Result};
use pandora_supervisor::jdk;

use super::batch::Batch;
use super::wars::Apps;
use crate::cli::{DiffArgs, ReportFormat};
use crate::progress;
use crate::terminal::{self, count, rows};

/// A new release of a library changes thousands of members. The JSON and the page have them all.
const API_LINES: usize = 20;

pub fn run(args: &DiffArgs) -> Result<ExitCode> {
    let jdk = jdk::for_link_check(args.judge.jdk.as_deref())?;
    let baseline = match &args.judge.baseline {
        Some(path) => Baseline::read(path)?,
        None => Baseline::default(),
    };
    let (old, new) = (Sar::open(&args.old)?, Sar::open(&args.new)?);
    let mut diff = Diff::of_sars(&old, &new, jdk.release())?;
    diff.is_rollback = args.rollback;
    let mut libraries = Libraries::default();
    let apps = Apps::new(args.tomcat.as_deref());
    let mut waiting = args.apps.iter();
    while waiting.len() > 0 {
        let done = args.apps.len() - waiting.len();
        let label = format!("checking {}, {done} done", count(args.apps.len(), "app"));
        let verdicts = progress::during(label, || {
            let batch = Batch::open(&mut waiting, |path| apps.open(path, Some(&new)));
            batch.apps.iter().for_each(|app| libraries.add(&app.origin, &app.jars));
            let verdicts = AppDiff::of_each(&batch.apps, [&old, &new], &jdk, &baseline);
            let alone =
                |path| AppDiff::of(&apps.open(path, Some(&new))?, &old, &new, &jdk, &baseline);
            // In a batch, the error for a damaged jar names the first app that has it.
            let by_path = batch.by_path(verdicts).into_iter();
            Vec::from_iter(by_path.map(|(path, verdict)| (path, verdict.or_else(|_| alone(path)))))
        });
        for (path, verdict) in verdicts {
            match verdict {
                Ok(verdict) => diff.apps.push(verdict),
                Err(error) => {
                    terminal::error(&error);
                    let app = path.display().to_string();
                    diff.unreadable.push(Unreadable { app, error: error.message });
                }
            }
        }
    }
    if let Some(path) = &args.html {
        terminal::write_page(path, &pages::difference(&diff, &old, &new, libraries)?)?;
    }
    match args.format {
        ReportFormat::Json => terminal::print_json(&diff)?,
        ReportFormat::Sarif => {
            let problems = diff.apps.iter().flat_map(|verdict| {
                let file = std::path::Path::new(&verdict.app);
                verdict.findings.iter().map(|finding| sarif::of_finding(file, finding))
            });
            let unjudged = diff.unreadable.iter().map(sarif::of_unreadable);
            let older =
                diff.unwanted_downgrades().iter().map(|it| sarif::of_downgrade(&args.new, it));
            let all = problems.chain(unjudged).chain(older);
            terminal::print_json(&sarif::log(all, &std::env::current_dir()?))?;
        }
        ReportFormat::Text => terminal::print(&text(&diff))?,
    }
    if !diff.unreadable.is_empty() {
        let apps = count(diff.unreadable.len(), "app");
        return Err(Error::plain(format!("{apps} could not be judged")));
    }
    Ok(if diff.fails() { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

fn text(diff: &Diff) -> String {
    let mut out = format!("{} -> {}\n", diff.old, diff.new);
    if diff.container_changed {
        out += "the container changed\n";
    }
    let (same, changed): (Vec<_>, Vec<_>) =
        diff.plugins.iter().partition(|it| it.status == Status::Unchanged);
    out.extend(changed.into_iter().map(plugin_text));
    if !same.is_empty() {
        out += &format!(
            "\nunchanged: {}\n",
            Vec::from_iter(same.iter().map(|it| it.name.as_str())).join(", ")
        );
    }
    if !diff.downgrades.is_empty() {
        let level = if diff.is_rollback { "note" } else { "error" };
        out += "\n";
        out.extend(diff.downgrades.iter().map(|it| format!("{level}: {it}\n")));
    }
    if !diff.unwanted_downgrades().is_empty() {
        out +=
            "  fix   put the newer version into the new sar, or pass --rollback if this is meant\n";
    }
    if diff.apps.is_empty() && diff.unreadable.is_empty() {
        return out;
    }
    out += "\n";
    for app in diff.apps.iter().filter(|app| !app.findings.is_empty()) {
        out += &format!("== {}\n", app.app);
        out.extend(app.findings.iter().map(pandora_check::text::finding));
    }
    out.extend(diff.apps.iter().map(verdict_line));
    out.extend(diff.unreadable.iter().map(|it| format!("{}: not judged\n", it.app)));
    out + &pages::outcome(diff) + "\n"
}

fn plugin_text(plugin: &PluginDiff) -> String {
    let mut out =
        format!("\nplugin {} {}: {}\n", plugin.name, plugin.versions(), plugin.status.name());
    for (title, changes) in plugin.sections() {
        out += &rows(title, 10, changes.iter().map(ToString::to_string));
    }
    if !plugin.api.is_empty() {
        let risky = plugin.api.iter().filter(|change| change.may_break).count();
        let mut lines = vec![format!(
            "{}, of which {risky} may break an app",
            count(plugin.api.len(), "change")
        )];
        lines.extend(plugin.api.iter().take(API_LINES).map(|change| change.change.clone()));
        if plugin.api.len() > API_LINES {
            lines.push(format!(
                "({} more; --html and --format json have all)",
                plugin.api.len() - API_LINES
            ));
        }
        out += &rows("API", 10, lines);
    }
    out
}

fn verdict_line(app: &AppDiff) -> String {
    let of = |severity| app.findings.iter().filter(|it| it.severity == severity).count();
    let notes = [
        (of(Severity::Error), "new error", ""),
        (of(Severity::Warning), "new warning", ""),
        (app.known_errors, "error", " on both sars"),
    ];
    let notes = notes.iter().filter(|(number, ..)| *number > 0);
    let notes = notes.map(|(number, noun, rest)| format!(", {}{rest}", count(*number, noun)));
    format!("{}: {}{}\n", app.app, app.outcome(), String::from_iter(notes))
}
