//! The goal `doctor`, for all modules of a build at once. `pandora doctor` on a POM runs it too.

use std::collections::BTreeSet;
use std::io;

use pandora_build::Assembler;
use pandora_doctor::{Diagnosis, Doctor, FixOutcome, StackTrace, Status, Verdict, text};
use pandora_project::load::build_tool::{Facts, Packagers, Role};
use pandora_project::{AppModel, ArtifactKey, Log, Syntax};
use pandora_sar::{Error, ErrorKind, Result};
use serde::Deserialize;

use crate::module::{Module, write_json};
use crate::pipe::{Event, Pipe};

/// Where each app's diagnosis is left, in Pandora's folder of its module's output.
const REPORT_FILE: &str = "doctor.json";

/// One module that was judged. It has no model if it could not be loaded.
struct Judged {
    index: usize,
    model: Option<AppModel>,
    diagnosis: Diagnosis,
}

/// Marks each note as progress, which the command picks out of Maven's log.
struct Progress<'a>(&'a Pipe);

/// `modules` are in the order of the build, so each comes after those that it depends on.
pub fn doctor(modules: &[Facts], assembler: &Assembler, pipe: &Pipe) -> Result<()> {
    let (first, progress) = (&modules[0], Progress(pipe));
    let settings = first.settings();
    let trace = settings.path("error").as_deref().map(StackTrace::read).transpose()?;
    let doctor = Doctor { assembler, trace: trace.as_ref(), log: &progress };
    let judged = judge_all(modules, &doctor, pipe)?;

    let loaded = Vec::from_iter(judged.iter().filter_map(|it| Some((it, it.model.as_ref()?))));
    let apps = Vec::from_iter(loaded.iter().map(|(it, model)| (*model, &it.diagnosis)));
    let mut judge_again = |at: usize| {
        let index = loaded[at].0.index;
        judge_again(&modules[index], index, &doctor, pipe)
    };
    let fix =
        settings.is_set("fix")?.then(|| pandora_doctor::fix(&apps, &mut judge_again, &progress));
    for Judged { index, diagnosis, .. } in &judged {
        write_json(&modules[*index].project.work.join(REPORT_FILE), diagnosis)?;
    }
    let verdict =
        Verdict { fix: fix.flatten(), apps: judged.into_iter().map(|it| it.diagnosis).collect() };
    if let Some(report) = &first.archive {
        return write_json(report, &verdict);
    }
    if verdict.apps.is_empty() {
        let message =
            format!("could not judge {}: no module of it has compiled classes", first.build_file());
        return Err(Error::new(message, "run this in the app's own module, or on its jar"));
    }
    show(&verdict, settings.flag("failOnConflict")?.unwrap_or(true), pipe);
    Ok(())
}

/// A library runs on the versions of the app that uses it, so it is judged as part of that app.
fn judge_all(modules: &[Facts], doctor: &Doctor, pipe: &Pipe) -> Result<Vec<Judged>> {
    let (mut judged, mut used) = (Vec::new(), BTreeSet::<ArtifactKey>::new());
    for (index, facts) in modules.iter().enumerate().rev() {
        let (tool, app) = (pipe.about(index), facts.build_file());
        let is_used = facts.project.key.as_ref().is_some_and(|key| used.contains(key));
        let mut model = None;
        let mut judge = || -> Result<Option<Diagnosis>> {
            let module = Module::new(facts, &tool, doctor.assembler, pipe)?;
            match module.loader().role()? {
                Role::Empty => return Ok(None),
                Role::Code if is_used => return Ok(None),
                Role::Code | Role::App => doctor.log.note(&format!("judging {app}")),
            }
            let model = model.insert(module.loader().app()?);
            // The modules that depend on this one must still get its plain jar.
            if is_used && Packagers(facts).spring_boot().is_none() {
                model.packaging.pom.classifier = Some("exec".to_owned());
            }
            used.extend(
                model
                    .inputs
                    .graph
                    .shipped()
                    .filter(|it| it.module.is_some())
                    .map(|it| it.coordinates.key()),
            );
            doctor.diagnose(model, &module.resolver).map(Some)
        };
        let diagnosis = match judge() {
            Ok(None) => continue,
            Ok(Some(diagnosis)) => diagnosis,
            Err(error) => {
                Diagnosis { app, unjudged: vec![text::of_error(&error)], ..Diagnosis::default() }
            }
        };
        judged.insert(0, Judged { index, model, diagnosis });
    }
    Ok(judged)
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Reloaded {
    Facts(Box<Facts>),
    /// What the build tool has said.
    Log(String),
}

fn judge_again(facts: &Facts, index: usize, doctor: &Doctor, pipe: &Pipe) -> Result<Diagnosis> {
    let report = facts.project.work.join("doctor-again.json");
    let _ = fs_err::remove_file(&report);
    let question = match facts.syntax {
        Syntax::Gradle => Event::Rerun { report: &report },
        _ => Event::Reload { module: index },
    };
    match pipe.ask(&question)? {
        Reloaded::Facts(facts) => {
            let tool = pipe.about(index);
            let module = Module::new(&facts, &tool, doctor.assembler, pipe)?;
            doctor.diagnose(&module.loader().app()?, &module.resolver)
        }
        Reloaded::Log(log) => {
            let failed = || {
                Error::plain(format!("the build tool could not load the edited project:\n{log}"))
            };
            let json = fs_err::read(&report).map_err(|_| failed())?;
            fs_err::remove_file(&report)?;
            let mut verdict: Verdict = serde_json::from_slice(&json).map_err(io::Error::from)?;
            verdict.apps.pop().ok_or_else(|| failed().with_kind(ErrorKind::Unavailable))
        }
    }
}

fn show(verdict: &Verdict, fails_on_conflict: bool, pipe: &Pipe) {
    let fails = match verdict.status() {
        Status::Clean => false,
        Status::Broken => fails_on_conflict,
        Status::Unjudged => true,
    };
    let complain = |text: &str| if fails { pipe.error(text) } else { pipe.warning(text) };
    for diagnosis in &verdict.apps {
        text::notes(diagnosis).iter().for_each(|note| pipe.note(note));
        match text::problems(diagnosis) {
            problems if problems.is_empty() => pipe.note(&diagnosis.summary()),
            problems => complain(&(problems + &diagnosis.summary())),
        }
    }
    match &verdict.fix {
        Some(FixOutcome::Done(message)) => {
            pipe.note(message);
            pipe.send(&Event::Edited);
        }
        Some(failure) => complain(failure.message()),
        None => {}
    }
}

impl Log for Progress<'_> {
    fn note(&self, message: &str) {
        self.0.note(&format!("doctor: {message}"));
    }

    fn warning(&self, message: &str) {
        self.0.warning(message);
    }

    fn error(&self, message: &str) {
        self.0.error(message);
    }
}
