//! The goals that build the app's jar, run it, and check it.

use std::path::{Path, PathBuf};

use pandora_check::Subject;
use pandora_check::baseline::{self, Baseline};
use pandora_sar::app::App;
use pandora_sar::sar::Sar;

use super::app_config::AppPlan;
use super::class_path;
use super::doctoring;
use super::events::{Diagnostic, Event, Outcome};
use super::facts::Preparation;
use super::graph::GraphRequest;
use super::job::Job;
use super::judging::Judge;
use super::settings::command_words;
use super::{shipping, spring_boot};
use crate::coordinates::Coordinates;
use crate::project::Packing;

pub fn package(job: &Job) -> Outcome<()> {
    let packing = if job.settings.is_set("thin")? { Packing::Thin } else { Packing::Fat };
    build(job, packing)
}

pub fn run(job: &Job) -> Outcome<()> {
    let words = |name| -> Outcome<Vec<String>> {
        Ok(job.settings.one(name, command_words)?.map(|words| words.value).unwrap_or_default())
    };
    let mut arguments = vec!["run".to_owned(), job.facts.archive()?.display().to_string()];
    arguments.extend(location(job)?.map(|sar| format!("--location={}", sar.display())));
    // DevTools restarts the app when the compiler's folder changes.
    if job.answers.flat()?.packed().any(|node| node.key() == shipping::DEVTOOLS) {
        arguments.push(format!("-J=-Dio.pandora.classes={}", job.facts.project.classes.display()));
    }
    arguments.extend(words("jvmArguments")?.iter().map(|option| format!("-J={option}")));
    arguments.push("--".to_owned());
    arguments.extend(words("arguments")?);
    // A developer's machine has no sar on it, unless one is named.
    build(job, Packing::Fat)?;
    job.outbox.send(Event::Launch { arguments });
    Ok(())
}

pub fn check(job: &Job) -> Outcome<()> {
    let jar = job.facts.archive()?;
    if !jar.is_file() {
        let (jar, package) = (jar.display(), &job.facts.spelling.package);
        let message = format!("there is no {jar} yet. Run `{package}` first.");
        return Err(Diagnostic::error("not-packaged", message));
    }
    let sar = location(job)?.as_deref().map(Sar::open).transpose()?;
    let jdk = match job.settings.path("jdk") {
        Some(home) => (job.kit.open_jdk)(&home)?,
        None => (job.find_jdk)()?,
    };
    let app = App::open(jar)?;
    let mut report = pandora_check::check_launch(&app, sar.as_ref(), None, &jdk)?;
    // As for `pandora check`, one in the working folder needs no setting.
    let usual = Some(Path::new(baseline::FILE_NAME)).filter(|path| path.exists());
    if let Some(path) = job.settings.path("baseline").as_deref().or(usual) {
        Baseline::read(path)?.apply(&mut report);
    }
    Judge { job, plugins: &app.bundled.plugins }.tell_all(&report)
}

fn build(job: &Job, packing: Packing) -> Outcome<()> {
    let plan = AppPlan::read(job)?;
    // If the goal `prepare` runs at all, it gives this warning.
    if matches!(job.facts.project.prepare, Preparation::Never)
        && let Some(path) = class_path::of(job, &plan)?
    {
        class_path::warn_if_compiled_flat(job, &path)?;
    }
    let mut built = plan.build(job, (job.kit.launcher)(), packing, job.facts.archive()?)?;
    spring_boot::finish(job, &mut built.app)?;
    if !job.settings.is_set("noCheck")? {
        let subject = Subject::as_built(&built.app, &built.plugins);
        let mut report = pandora_check::check(subject, &(job.find_jdk)()?)?;
        if let Some(path) = job.settings.path("baseline") {
            Baseline::read(&path)?.apply(&mut report);
        }
        Judge { job, plugins: &built.plugins }.before_writing(&report)?;
    }
    if job.settings.is_set("strict")? {
        doctoring::refuse_conflicts(job, &plan)?;
    }
    Ok(job.write_archive(&built.app.to_fat_jar()?)?)
}

/// The sar on the server, which is named by its path or its coordinates.
pub fn location(job: &Job) -> Outcome<Option<PathBuf>> {
    let Some(text) = job.settings.text("location") else { return Ok(None) };
    let path = job.facts.project.folder.join(&text);
    if path.exists() || !text.contains(':') {
        return Ok(Some(path));
    }
    let sar = job.settings.parsed("location", &text, |it| Ok(Coordinates::of_sar(it)?))?.value;
    let graph = job.answers.graph(GraphRequest::Files { artifacts: vec![sar] })?;
    Ok(graph.artifacts.first().and_then(|node| node.path.clone()))
}
