//! The goal `doctor`, for all modules of a build at once. `pandora doctor` on a POM runs it too.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use pandora_build::Assembler;
use pandora_doctor::text::{self, Detail};
use pandora_doctor::{
    Diagnosis, Doctor, FixOutcome, RunLimits, Runner, StackTrace, Status, Verdict,
};
use pandora_project::load::build_tool::{Facts, Packagers, Role};
use pandora_project::{AppModel, ArtifactKey, Log, Resolver, Syntax};
use pandora_report::{pages, sarif};
use pandora_sar::{Error, ErrorKind, Result, output};
use serde::Deserialize;

use crate::module::{Module, write_json};
use crate::pipe::{Event, Pipe};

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
    let fix = settings.one("fix", |text| match text.to_lowercase().as_str() {
        word @ ("true" | "false" | "isolate") => Ok(word.to_owned()),
        _ => Err("write true or isolate".to_owned()),
    })?;
    let fix = fix.map(|it| it.value).filter(|it| it != "false");
    let runner = runner_for(modules, &progress)?;
    let doctor = Doctor {
        trace: trace.as_ref(),
        runner: runner.as_ref(),
        only_isolates: fix.as_deref() == Some("isolate"),
        ..Doctor::new(assembler, &progress)
    };
    let judged = judge_all(modules, &doctor, pipe)?;

    let loaded = Vec::from_iter(judged.iter().filter_map(|it| Some((it, it.model.as_ref()?))));
    let apps = Vec::from_iter(loaded.iter().map(|(it, model)| (*model, &it.diagnosis)));
    let mut judge_again = |at: usize| {
        let index = loaded[at].0.index;
        judge_again(&modules[index], index, &doctor, pipe)
    };
    let fix = fix.map(|_| pandora_doctor::fix(&apps, &mut judge_again, &progress));
    for Judged { index, diagnosis, .. } in &judged {
        write_reports(&modules[*index], diagnosis)?;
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
    let detail = if settings.is_set("verbose")? { Detail::Verbose } else { Detail::Usual };
    show(&verdict, settings.flag("failOnConflict")?.unwrap_or(true), detail, pipe);
    Ok(())
}

/// The command starts where the user has started the build tool.
fn runner_for<'a>(modules: &[Facts], log: &'a dyn Log) -> Result<Option<Runner<'a>>> {
    let (first, settings) = (&modules[0].project, modules[0].settings());
    let in_file = settings.path("runFile").map(fs_err::read_to_string).transpose()?;
    let Some(command) = in_file.or(settings.text("run")) else { return Ok(None) };
    let number = |name| {
        let parse = |text: &str| {
            text.parse().ok().filter(|it| *it > 0).ok_or("write a number above 0".to_owned())
        };
        settings.one(name, parse).map(|it| it.map(|it| it.value))
    };
    let limits = RunLimits {
        runs: number("maxRuns")?.unwrap_or(RunLimits::USUAL.runs),
        seconds: number("runTimeout")?.unwrap_or(RunLimits::USUAL.seconds),
    };
    let has_all = |folder: &&Path| modules.iter().all(|it| it.project.folder.starts_with(folder));
    let folder =
        first.folder.ancestors().find(has_all).filter(|_| modules[0].syntax == Syntax::Pom);
    let outputs = modules.iter().filter_map(|it| it.project.work.parent()).map(Path::to_owned);
    let left_out: Vec<PathBuf> = outputs.chain([first.root.join(".gradle")]).collect();
    let (root, folder) = (first.root.clone(), folder.unwrap_or(&first.root).to_owned());
    Ok(Some(Runner { command, limits, root, folder, left_out, log, history: Default::default() }))
}

/// Into Pandora's folder of the module's output.
fn write_reports(module: &Facts, diagnosis: &Diagnosis) -> Result<()> {
    let (work, root) = (&module.project.work, &module.project.root);
    write_json(&work.join("doctor.json"), diagnosis)?;
    write_json(&work.join("doctor.sarif"), &sarif::log(sarif::of_diagnosis(diagnosis), root))?;
    let page = pages::diagnoses(&diagnosis.app, std::slice::from_ref(diagnosis));
    output::write_atomically(&work.join("doctor.html"), |file| Ok(file.write_all(page.as_bytes())?))
}

/// A library runs on the versions of the app that uses it, so it is judged as part of that app.
fn judge_all(modules: &[Facts], doctor: &Doctor, pipe: &Pipe) -> Result<Vec<Judged>> {
    let tools = Vec::from_iter((0..modules.len()).map(|index| pipe.about(index)));
    let (mut loaded, mut judged, mut used) = (Vec::new(), Vec::new(), BTreeSet::new());
    let unjudged = |index: usize, error: Error| Diagnosis {
        app: modules[index].build_file(),
        unjudged: vec![text::of_error(&error)],
        ..Diagnosis::default()
    };
    for (index, facts) in modules.iter().enumerate().rev() {
        let module = Module::new(facts, &tools[index], doctor.assembler, pipe);
        match module.and_then(|it| Ok(load(&it, &mut used, doctor)?.map(|model| (it, model)))) {
            Ok(found) => loaded.extend(found.map(|(module, model)| (index, module, model))),
            Err(error) => {
                judged.push(Judged { index, model: None, diagnosis: unjudged(index, error) })
            }
        }
    }
    let apps = loaded.iter().map(|(_, module, model)| (model, &module.resolver as &dyn Resolver));
    let diagnoses = pandora_doctor::diagnose_all(doctor, &Vec::from_iter(apps))?;
    for ((index, _, model), diagnosis) in loaded.into_iter().zip(diagnoses) {
        let diagnosis = diagnosis.unwrap_or_else(|error| unjudged(index, error));
        judged.push(Judged { index, model: Some(model), diagnosis });
    }
    judged.sort_by_key(|it| it.index);
    Ok(judged)
}

/// `None` unless the module is to be judged. `used` are the modules that the apps so far depend on.
fn load(
    module: &Module,
    used: &mut BTreeSet<ArtifactKey>,
    doctor: &Doctor,
) -> Result<Option<AppModel>> {
    let facts = module.facts;
    let is_used = facts.project.key.as_ref().is_some_and(|key| used.contains(key));
    match module.loader().role()? {
        Role::Empty => return Ok(None),
        Role::Code if is_used => return Ok(None),
        Role::Code | Role::App => doctor.log.note(&format!("judging {}", facts.build_file())),
    }
    let mut model = module.loader().app()?;
    // The modules that depend on this one must still get its plain jar.
    if is_used && Packagers(facts).spring_boot().is_none() {
        model.packaging.pom.classifier = Some("exec".to_owned());
    }
    let of_build = model.inputs.graph.shipped().filter(|it| it.module.is_some());
    used.extend(of_build.map(|it| it.coordinates.key()));
    if facts.settings().is_set("accept")? {
        doctor.accept(&model, &module.resolver)?;
    }
    Ok(Some(model))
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
            doctor.judge(&module.loader().app()?, &module.resolver)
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

fn show(verdict: &Verdict, fails_on_conflict: bool, detail: Detail, pipe: &Pipe) {
    let fails = match verdict.status() {
        Status::Clean => false,
        Status::Broken => fails_on_conflict,
        Status::Unjudged => true,
    };
    let complain = |text: &str| if fails { pipe.error(text) } else { pipe.warning(text) };
    for diagnosis in &verdict.apps {
        let words = text::of_diagnosis(diagnosis, detail);
        match diagnosis.will_break()
            || !diagnosis.unjudged.is_empty()
            || verdict.status() == Status::Unjudged
        {
            true => complain(words.trim_end()),
            false => pipe.note(words.trim_end()),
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
