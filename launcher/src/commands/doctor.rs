//! `pandora doctor`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use pandora_build::Packing;
use pandora_doctor::{Diagnosis, Doctor, FixOutcome, StackTrace, Status, Verdict, text};
use pandora_project::load::archive;
use pandora_project::maven::OwnGoal;
use pandora_project::{AppModel, Resolver};
use pandora_sar::app::App;
use pandora_sar::archive::Tree;
use pandora_sar::sar::Sar;
use pandora_sar::{Error, Result, output};
use pandora_system::files::real_path;
use serde::Serialize;

use super::project::{self, TomlProject};
use super::wars::Apps;
use super::{build, sarif};
use crate::cli::{DoctorArgs, ReportFormat};
use crate::pages;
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
    let doctor = Doctor { assembler: &assembler, trace: trace.as_ref(), log: &Terminal };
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
        _ => of_archive(&path, &doctor, args)?,
    };
    let apps = &verdict.apps;
    if let Some(page) = &args.html {
        terminal::write_page(page, &pages::diagnoses(&path.display().to_string(), apps))?;
    }
    match args.format {
        ReportFormat::Sarif => {
            terminal::print_json(&sarif::log(apps.iter().flat_map(sarif::of_diagnosis)))?
        }
        ReportFormat::Json => terminal::print_json(&Json { format: 1, verdict: &verdict })?,
        ReportFormat::Text => {
            terminal::print(&String::from_iter(apps.iter().map(text::of_diagnosis)))?
        }
    }
    let status = verdict.status();
    match (&verdict.fix, &args.error) {
        (Some(outcome), _) => terminal::note(outcome.message()),
        (None, Some(file)) if status == Status::Clean => {
            terminal::note(&format!(
                "note: no conflict of this app causes the error in {}",
                file.display()
            ));
        }
        _ => {}
    }
    Ok(ExitCode::from(match status {
        Status::Clean => 0,
        Status::Broken => 1,
        Status::Unjudged => 2,
    }))
}

/// In a folder, a config comes before a POM, since it is what `pandora build` reads.
fn subject_of(path: &Path) -> Result<PathBuf> {
    let hint = "name a pandora.toml, a pom.xml, an executable jar or a WAR; under Gradle, run the task pandoraDoctor";
    if !path.exists() {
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

fn of_config(path: &Path, doctor: &Doctor, args: &DoctorArgs) -> Result<Verdict> {
    let mut project = TomlProject::for_doctor(path)?;
    let judge = |project: &TomlProject| -> Result<(AppModel, Diagnosis)> {
        let mut model = project.loader(Path::new("app.jar"), doctor.assembler).app()?;
        args.judge.apply_to(&mut model.checks);
        let diagnosis = doctor.diagnose(&model, &project.resolver)?;
        Ok((model, diagnosis))
    };
    let (model, diagnosis) = judge(&project)?;
    let mut judge_again = |_| {
        project.read_again()?;
        Ok(judge(&project)?.1)
    };
    let fix =
        args.fix.then(|| pandora_doctor::fix(&[(&model, &diagnosis)], &mut judge_again, &Terminal));
    Ok(Verdict { apps: vec![diagnosis], fix: fix.flatten() })
}

/// Maven reads the project, and the goal `doctor` does the rest.
fn of_pom(path: &Path, doctor: &Doctor, args: &DoctorArgs) -> Result<Verdict> {
    let trace = tempfile::NamedTempFile::new()?;
    fs_err::write(trace.path(), doctor.trace.map_or("", |it| &it.text))?;
    let mut arguments = vec![format!("-Dpandora.fix={}", args.fix)];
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
    args.judge.apply_to(&mut model.checks);
    let resolver = project::cached(project::maven(&model.file.label())?);
    let diagnosis = doctor.diagnose(&model, &resolver)?;
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let output =
        args.output.clone().unwrap_or_else(|| path.with_file_name(format!("{stem}-isolated.jar")));
    let is_to_fix = args.fix && diagnosis.will_break();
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
    let after = Diagnosis { is_flat: false, ..doctor.diagnose(&converted, resolver)? };
    if let Some(failure) = pandora_doctor::confirm(&after) {
        return Ok(failure);
    }
    build::write(&jar, output)?;
    Ok(FixOutcome::Done(diagnosis.success_in(&label)))
}

/// For the page of `pandora inspect`.
pub fn of_built(app: &App, location: Option<&Sar>, jdk: Option<&Path>) -> Result<Diagnosis> {
    let mut model = archive::of_app(app.clone(), location)?;
    model.checks.jdk = jdk.map(Path::to_owned);
    let doctor = Doctor { assembler: &project::assembler(), trace: None, log: &Terminal };
    doctor.diagnose(&model, &project::cached(project::maven(&app.origin)?))
}
