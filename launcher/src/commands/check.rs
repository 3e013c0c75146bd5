//! `pandora check`.

use std::path::Path;
use std::process::ExitCode;

use pandora_build::{Assembler, BuiltApp, Gate, Packing, build_change};
use pandora_check::autofix::{self, Fixed};
use pandora_check::text::{self, count};
use pandora_check::{Edit, Report, Severity, Subject, groups, toml_lines};
use pandora_doctor::text::{self as doctor_text, Detail};
use pandora_doctor::{Diagnosis, Doctor};
use pandora_project::edit::{BuildChange, Edits, FileEdit, PluginList};
use pandora_project::load::archive;
use pandora_project::model::Checks;
use pandora_project::version_source::VersionSources;
use pandora_project::{AppModel, Resolver};
use pandora_report::sarif;
use pandora_sar::app::App;
use pandora_sar::blob::Bytes;
use pandora_sar::results::Slot;
use pandora_sar::sar::Sar;
use pandora_sar::{Error, Result, selection};
use pandora_supervisor::environment;

use super::project::{self, TomlProject};
use super::wars::Apps;
use crate::cli::{CheckArgs, ProjectArgs, ReportFormat};
use crate::terminal::{self, Terminal};

pub fn run(args: &CheckArgs) -> Result<ExitCode> {
    let assembler = project::assembler();
    let mut checks =
        Checks { baseline_folders: vec![args.file.with_file_name("")], ..Checks::default() };
    args.judge.apply_to(&mut checks);
    // `--accept` may name a file that it is to write.
    let new_baseline = checks.baseline.take_if(|path| args.accept && !path.exists());
    new_baseline.iter().for_each(|_| checks.baseline_folders.clear());
    let mut gate = Gate::open(&checks, &assembler)?;
    gate.baseline_path = new_baseline.unwrap_or(gate.baseline_path);
    let location = args.location.as_deref().map(Sar::open).transpose()?;
    if location.is_none() && environment::path_in("PANDORA_LOCATION").is_some() {
        terminal::note(
            "note: PANDORA_LOCATION is set, but the check takes a sar only by --location",
        );
    }
    let search = |mut model: AppModel, resolver: &dyn Resolver| {
        model.checks = Checks { is_strict: true, ..checks.clone() };
        Doctor::new(&assembler, &Terminal).diagnose(&model, resolver)
    };
    let slot = slot_of_verdict(args, &gate, &assembler);
    if let Some((printed, has_errors)) = slot.as_ref().and_then(Slot::read::<(String, bool)>) {
        terminal::print(&printed)?;
        return Ok(if has_errors { ExitCode::FAILURE } else { ExitCode::SUCCESS });
    }
    let (app, mended, mut diagnosis) = match &args.jar {
        Some(jar) if !args.fix => {
            let app = Apps::new(args.tomcat.as_deref()).open(jar, location.as_ref())?;
            let strict = || {
                search(
                    archive::of_app(app.clone(), location.as_ref())?,
                    &project::maven(&app.origin)?,
                )
            };
            let diagnosis = args.strict.then(strict).transpose()?;
            (app, None, diagnosis)
        }
        _ => {
            let (project, model, built) = build(args, &checks, &assembler)?;
            let diagnosis =
                args.strict.then(|| search(model.clone(), &project.resolver)).transpose()?;
            let mended = args.fix.then(|| fix(&model, &built, &gate)).transpose()?;
            (built.app, mended, diagnosis)
        }
    };
    let report = match mended {
        Some(report) => report,
        None => {
            let mut report = pandora_check::check_launch(&app, location.as_ref(), None, &gate.jdk)?;
            apply_baseline(
                args,
                &mut gate,
                (&app, location.as_ref()),
                &mut report,
                &mut diagnosis,
            )?;
            report
        }
    };
    let mut diagnosis = diagnosis.unwrap_or_default();
    let unjudged = std::mem::take(&mut diagnosis.unjudged);
    diagnosis.errors.clear();
    let conflicts = &diagnosis.conflicts;
    if !conflicts.is_empty() {
        terminal::note(doctor_text::problems(&diagnosis, Detail::Usual).trim_end());
    }
    match args.format {
        ReportFormat::Json => terminal::print_json(&report)?,
        ReportFormat::Sarif => {
            let file = args.jar.as_ref().filter(|_| !args.fix).unwrap_or(&args.file);
            let findings = report.findings.iter().map(|it| sarif::of_finding(file, it));
            let conflicts = conflicts.iter().map(|it| sarif::of_conflict(file, it));
            terminal::print_json(&sarif::log(
                conflicts.chain(findings),
                &std::env::current_dir()?,
            ))?;
        }
        ReportFormat::Text => {
            // Errors come last, where a terminal leaves them in sight.
            let all = groups::of(report.of(Severity::Warning).chain(report.of(Severity::Error)));
            let findings = String::from_iter(all.iter().map(text::group));
            let printed = format!("{findings}{}\n", text::summary(&report));
            terminal::print(&printed)?;
            // A WAR's server and an unpacked app's files are outside the jar that was hashed.
            let is_whole = !app.main_class.is_empty() && !App::is_unpacked(&app.launcher)?;
            if let Some(slot) = slot.filter(|_| is_whole) {
                slot.write(&(printed, report.count(Severity::Error) > 0));
            }
        }
    }
    // The process is about to end, and freeing a large app's classes takes time.
    std::mem::forget(app);
    if !conflicts.is_empty() {
        terminal::note(&format!("--strict fails on {}", count(conflicts.len(), "conflict")));
    }
    match unjudged.first() {
        _ if !conflicts.is_empty() || report.count(Severity::Error) > 0 => Ok(ExitCode::FAILURE),
        Some(reason) => Err(Error::plain(format!("--strict could not judge the app: {reason}"))),
        None => Ok(ExitCode::SUCCESS),
    }
}

/// For a plain check, whose verdict depends on nothing but the archives and the JDK.
fn slot_of_verdict(args: &CheckArgs, gate: &Gate, assembler: &Assembler) -> Option<Slot> {
    let is_plain = !(args.fix || args.accept || args.strict) && gate.baseline.count() == 0;
    let jar =
        args.jar.as_ref().filter(|_| is_plain && matches!(args.format, ReportFormat::Text))?;
    let archives = [jar].into_iter().chain(&args.location).map(|path| Bytes::map(path).ok());
    let archives: Vec<Bytes> = archives.collect::<Option<_>>()?;
    let names = format!("check {jar:?} {:?} {}", args.location, gate.jdk.stamp);
    let inputs = [names.as_bytes()].into_iter().chain(archives.iter().map(|it| &**it));
    Some(assembler.results.slot(&Vec::from_iter(inputs)))
}

fn build(
    args: &CheckArgs,
    checks: &Checks,
    assembler: &Assembler,
) -> Result<(TomlProject, AppModel, BuiltApp)> {
    if let Some(jar) = &args.jar {
        App::open(jar)?;
        let (config, jar) = (args.file.display(), jar.display());
        terminal::note(&format!("note: --fix judges {config}, and leaves {jar} as it is"));
    }
    let mut project =
        TomlProject::for_build(&ProjectArgs { file: args.file.clone(), locked: false })?;
    project.resolver.needs_edges = args.strict;
    let mut model =
        project.loader(args.jar.as_deref().unwrap_or(Path::new("app.jar")), assembler).app()?;
    model.checks = checks.clone();
    let built = assembler.app(&model, &project.resolver, Packing::Fat, &Terminal)?;
    project.save_lock()?;
    Ok((project, model, built))
}

/// Takes the accepted findings out of the report, after `--accept` has written them all down.
fn apply_baseline(
    args: &CheckArgs,
    gate: &mut Gate,
    (app, location): (&App, Option<&Sar>),
    report: &mut Report,
    diagnosis: &mut Option<Diagnosis>,
) -> Result<()> {
    let mut keys = Vec::from_iter(report.findings.iter().map(|it| it.key.clone()));
    let accepted = |keys: &[String]| keys.iter().filter(|it| gate.baseline.accepts(it)).count();
    // The other keys may be for breaks that only the doctor reports.
    if accepted(&keys) < gate.baseline.count()
        && let Ok(selected) = selection::select(app, location)
    {
        let (_, clashes) =
            pandora_check::examine(Subject::as_built(app, &selected.plugins), &gate.jdk)?;
        keys.extend(
            clashes.into_iter().map(|it| it.finding.key).filter(|it| gate.baseline.accepts(it)),
        );
    }
    keys.sort();
    keys.dedup();
    let (path, stale) =
        (gate.baseline_path.clone(), gate.baseline.count().saturating_sub(accepted(&keys)));
    if args.accept {
        let conflicts = diagnosis.iter_mut().flat_map(|it| it.conflicts.drain(..));
        keys.extend(conflicts.flat_map(|conflict| conflict.findings));
        let new = gate.baseline.accepting(&keys);
        FileEdit {
            path: path.clone(),
            before: gate.baseline.text().into(),
            after: new.text().into(),
        }
        .apply()?;
        terminal::note(&format!("wrote {} ({})", path.display(), count(new.count(), "key")));
        gate.baseline = new;
    } else if stale > 0 {
        terminal::note(&format!(
            "note: {} of {} matched no finding",
            count(stale, "key"),
            path.display()
        ));
    }
    gate.baseline.apply(report);
    Ok(())
}

fn fix(model: &AppModel, built: &BuiltApp, gate: &Gate) -> Result<Report> {
    let subject = Subject::as_built(&built.app, &built.plugins);
    // A plugin that comes ready-made has no table to edit.
    let table = |name: &str| model.plugins.iter().find(|it| it.name.value == name);
    let is_editable = |edit: &Edit| table(&edit.plugin).is_some();
    let Fixed { mended, side_effects } =
        autofix::fix(subject, &gate.jdk, &gate.baseline, &is_editable)?;
    let mut changes = Vec::new();
    for (edit, table) in mended.edits.iter().filter_map(|it| Some((it, table(&it.plugin)?))) {
        // The first `export` key ends the default export, so that must be spelled out with it.
        if edit.key.is_export() && table.exports.is_none() && table.isolate.is_none() {
            for value in built
                .plugins
                .iter()
                .filter(|it| it.name == edit.plugin)
                .flat_map(Edit::exported_jars)
            {
                let (plugin, list) = (edit.plugin.clone(), PluginList::ExportJars);
                let change = BuildChange::PluginSetting { plugin, isolates: None, list, value };
                changes.extend(Some(change).filter(|it| !changes.contains(it)));
            }
        }
        changes.push(build_change(edit, table.isolated().cloned()));
    }
    let label = model.file.label();
    if !changes.is_empty() {
        let mut edits = Edits::default();
        edits.add(model, &VersionSources::default(), &changes)?;
        edits.apply()?;
        let lines = toml_lines::of_edits(&mended.edits, &built.plugins).join("\n  ");
        terminal::note(&format!(
            "{label} now has these lines; build again to use them:\n  {lines}"
        ));
    }
    for effect in side_effects {
        terminal::note(&format!("warning: with these lines, {effect}; test the app"));
    }
    if mended.report.count(Severity::Error) > 0 {
        terminal::note(&format!("no export or import in {label} mends the errors that are left"));
    }
    Ok(mended.report)
}
