//! `pandora doctor`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use pandora_build::Packing;
use pandora_doctor::text::{self, Detail};
use pandora_doctor::{
    Diagnosis, Doctor, FixOutcome, RunLimits, Runner, StackTrace, Status, Verdict,
};
use pandora_project::load::archive;
use pandora_project::maven::OwnGoal;
use pandora_project::{AppModel, Resolver};
use pandora_report::{pages, sarif};
use pandora_sar::app::App;
use pandora_sar::archive::Tree;
use pandora_sar::sar::Sar;
use pandora_sar::{Error, Result, output};
use pandora_system::files::real_path;
use serde::Serialize;

use super::build;
use super::project::{self, TomlProject};
use super::wars::Apps;
use crate::cli::{DoctorArgs, FixKind, ReportFormat};
use crate::terminal::{self, Terminal};

#[derive(Serialize)]
struct Json<'a> {
    format: u32,
    #[serde(flatten)]
    verdict: &'a Verdict,
}

pub fn run(args: &DoctorArgs) -> Result<ExitCode> {
    let assembler = project::assembler();
    let trace = args.error.as_deref().map(StackTrace::read).transpose()?;
    let only_isolates = args.fix == Some(FixKind::Isolate);
    let doctor =
        Doctor { trace: trace.as_ref(), only_isolates, ..Doctor::new(&assembler, &Terminal) };
    let path = subject_of(&args.path)?;
    let verdict = match path.extension().and_then(|it| it.to_str()) {
        Some("toml" | "xml") if args.output.is_some() => {
            let message = format!("{} is mended in place, so -o has no use", path.display());
            return Err(Error::new(message, "leave it out"));
        }
        Some("xml") => of_pom(&path, &doctor, args)?,
        _ if !args.maven.is_empty() => {
            let message =
                format!("{} is no POM, so arguments for Maven have no use", path.display());
            return Err(Error::new(message, "leave out what follows --"));
        }
        Some("toml") => of_config(&path, &doctor, args)?,
        _ if args.run.is_some() => {
            let message = format!(
                "{} is a finished archive, so no cure can be built and run",
                path.display()
            );
            return Err(Error::new(
                message,
                "use --run in the app's project, or give the failed run's log by --error",
            ));
        }
        _ => of_archive(&path, &doctor, args)?,
    };
    let apps = &verdict.apps;
    if let Some(page) = &args.html {
        terminal::write_page(page, &pages::diagnoses(&path.display().to_string(), apps))?;
    }
    match args.format {
        ReportFormat::Sarif => {
            let problems = apps.iter().flat_map(sarif::of_diagnosis);
            terminal::print_json(&sarif::log(problems, &std::env::current_dir()?))?
        }
        ReportFormat::Json => terminal::print_json(&Json { format: 1, verdict: &verdict })?,
        ReportFormat::Text => {
            let detail = if args.verbose { Detail::Verbose } else { Detail::Usual };
            terminal::print(&String::from_iter(
                apps.iter().map(|it| text::of_diagnosis(it, detail)),
            ))?
        }
    }
    verdict.fix.iter().for_each(|outcome| terminal::note(outcome.message()));
    Ok(ExitCode::from(match verdict.status() {
        Status::Clean => 0,
        Status::Broken => 1,
        Status::Unjudged => 2,
    }))
}

/// In a folder, a config comes before a POM, since it is what `pandora build` reads.
fn subject_of(path: &Path) -> Result<PathBuf> {
    let hint = "name a pandora.toml, a pom.xml, an executable jar or a WAR; under Gradle, run the task pandoraDoctor";
    if !path.exists() {
        let hint = if path == Path::new("isolate") { "write --fix=isolate" } else { hint };
        return Err(Error::new(format!("there is no file {}", path.display()), hint));
    }
    if !path.is_dir() || path.join("WEB-INF").is_dir() {
        return Ok(path.to_owned());
    }
    let found =
        ["pandora.toml", "pom.xml"].iter().map(|name| path.join(name)).find(|it| it.is_file());
    let lacking = || Error::new(format!("{} has no pandora.toml or pom.xml", path.display()), hint);
    found.map(|file| file.strip_prefix(".").unwrap_or(&file).to_owned()).ok_or_else(lacking)
}

fn apply_options(args: &DoctorArgs, model: &mut AppModel) {
    args.judge.apply_to(&mut model.checks);
    model.checks.is_strict = args.strict;
}

fn of_config(path: &Path, doctor: &Doctor, args: &DoctorArgs) -> Result<Verdict> {
    let mut project = TomlProject::for_doctor(path)?;
    let load = |project: &TomlProject| -> Result<AppModel> {
        let mut model = project.loader(Path::new("app.jar"), doctor.assembler).app()?;
        apply_options(args, &mut model);
        Ok(model)
    };
    let model = load(&project)?;
    let runner = args.run.clone().map(|command| Runner {
        command,
        limits: RunLimits { runs: args.max_runs, seconds: args.run_timeout },
        root: model.root.clone(),
        folder: model.root.clone(),
        left_out: Vec::new(),
        log: &Terminal,
        history: Default::default(),
    });
    if args.accept {
        doctor.accept(&model, &project.resolver)?;
    }
    let diagnosis =
        Doctor { runner: runner.as_ref(), ..*doctor }.diagnose(&model, &project.resolver)?;
    let mut judge_again = |_| {
        project.read_again()?;
        doctor.judge(&load(&project)?, &project.resolver)
    };
    let fix =
        args.fix.map(|_| pandora_doctor::fix(&[(&model, &diagnosis)], &mut judge_again, &Terminal));
    Ok(Verdict { apps: vec![diagnosis], fix: fix.flatten() })
}

/// Maven reads the project, and the goal `doctor` does the rest.
fn of_pom(path: &Path, doctor: &Doctor, args: &DoctorArgs) -> Result<Verdict> {
    let (trace, script) = (tempfile::NamedTempFile::new()?, tempfile::NamedTempFile::new()?);
    fs_err::write(trace.path(), doctor.trace.map_or("", |it| &it.text))?;
    let fix =
        args.fix.map_or("false", |it| if it == FixKind::Isolate { "isolate" } else { "true" });
    let mut arguments =
        vec![format!("-Dpandora.fix={fix}"), format!("-Dpandora.accept={}", args.accept)];
    arguments.extend(args.strict.then(|| "-Dpandora.strict".to_owned()));
    if let Some(command) = &args.run {
        let (runs, seconds) = (args.max_runs, args.run_timeout);
        arguments.extend([
            format!("-Dpandora.maxRuns={runs}"),
            format!("-Dpandora.runTimeout={seconds}"),
        ]);
        // Maven would evaluate each ${...} of a property.
        fs_err::write(script.path(), command)?;
        arguments.push(format!("-Dpandora.runFile={}", script.path().display()));
    }
    let error = doctor.trace.map(|_| trace.path());
    for (name, file) in [
        ("error", error),
        ("jdk", args.judge.jdk.as_deref()),
        ("baseline", args.judge.baseline.as_deref()),
    ] {
        if let Some(file) = file {
            arguments.push(format!("-Dpandora.{name}={}", std::path::absolute(file)?.display()));
        }
    }
    arguments.extend_from_slice(&args.maven);
    terminal::note(&format!("compiling {} with Maven", path.display()));
    let mut verdict: Verdict =
        OwnGoal { name: "doctor", pom: path, arguments, log: &Terminal }.run()?;
    if verdict.apps.is_empty() {
        let message =
            format!("could not judge {}: no module of it has compiled classes", path.display());
        return Err(Error::new(message, "name the app's own module, or its jar or WAR"));
    }
    // Maven has named each file by its whole path.
    let whole = real_path(output::parent_of(path))?.join("").display().to_string();
    let as_typed = |text: &mut String| {
        *text = text.replace(&whole, &path.with_file_name("").display().to_string())
    };
    verdict.apps.iter_mut().for_each(|it| as_typed(&mut it.app));
    verdict.fix.iter_mut().for_each(
        |(FixOutcome::Done(it) | FixOutcome::Refused(it) | FixOutcome::Unfinished(it))| {
            as_typed(it)
        },
    );
    Ok(verdict)
}

fn of_archive(path: &Path, doctor: &Doctor, args: &DoctorArgs) -> Result<Verdict> {
    let mut model = match Tree::open(path)?.holds("WEB-INF") {
        true => {
            let mut war = App::open(path)?;
            Apps::new(args.tomcat.as_deref()).add_server(&mut war)?;
            archive::of_app(war, None)?
        }
        false => archive::open(path)?,
    };
    apply_options(args, &mut model);
    let resolver = project::cached(project::maven(&model.file.label())?);
    if args.accept {
        doctor.accept(&model, &resolver)?;
    }
    // Isolation is the one cure that can be made to a finished jar.
    let doctor = &Doctor { only_isolates: args.fix.is_some(), ..*doctor };
    let diagnosis = doctor.diagnose(&model, &resolver)?;
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let output =
        args.output.clone().unwrap_or_else(|| path.with_file_name(format!("{stem}-isolated.jar")));
    let is_to_fix = args.fix.is_some() && diagnosis.will_break();
    let fix =
        is_to_fix.then(|| convert((&model, &diagnosis), &output, doctor, &resolver)).transpose()?;
    Ok(Verdict { apps: vec![diagnosis], fix })
}

/// Writes the converted jar, if that is cured when it is read back.
fn convert(
    (model, diagnosis): (&AppModel, &Diagnosis),
    output: &Path,
    doctor: &Doctor,
    resolver: &dyn Resolver,
) -> Result<FixOutcome> {
    if let Some(refusal) = pandora_doctor::refusal(diagnosis) {
        return Ok(refusal);
    }
    let built = doctor.assembler.app(
        &model.isolating(&diagnosis.isolate),
        resolver,
        Packing::Fat,
        &Terminal,
    )?;
    let (mut jar, label) = (built.app.to_fat_jar()?, output.display().to_string());
    jar.origin.clone_from(&label);
    let converted =
        AppModel { checks: model.checks.clone(), ..archive::of_app(App::read(&jar)?, None)? };
    // A finished jar has no build that could leave its isolation out.
    let after = Diagnosis { is_flat: false, ..doctor.judge(&converted, resolver)? };
    if let Some(failure) = pandora_doctor::confirm(diagnosis, &after) {
        return Ok(failure);
    }
    build::write(&jar, output)?;
    Ok(FixOutcome::Done(diagnosis.success_in(&label)))
}

/// For the page of `pandora inspect`.
pub fn of_built(app: &App, location: Option<&Sar>, jdk: Option<&Path>) -> Result<Diagnosis> {
    let mut model = archive::of_app(app.clone(), location)?;
    model.checks.jdk = jdk.map(Path::to_owned);
    Doctor::new(&project::assembler(), &Terminal)
        .diagnose(&model, &project::cached(project::maven(&app.origin)?))
}
