//! The goal `doctor`, and the setting `strict`.

use std::io::{self, Write};

use pandora_boundary::dependencies::{self, Dependencies};
use pandora_sar::app::App;
use pandora_sar::archive::Tree;
use pandora_sar::jar::Jar;
use pandora_sar::{Result, names, output};

use super::app_config::{self, AppPlan};
use super::events::{BuildChange, Diagnostic, Event, Outcome, Severity};
use super::graph::{Edge, GraphRequest, Scope};
use super::job::Job;
use crate::coordinates::Coordinates;
use crate::doctor::{self, Conflict, Cure, Diagnosis, Doctor, Patient, Remedy, StackTrace, Syntax};
use crate::project::{BuiltApp, Packing, Project};
use crate::resolver::{LockMode, Report};

pub fn doctor(job: &Job) -> Outcome<()> {
    let own = app_config::merged(job.facts.project.class_folders())?;
    if !own.files.keys().any(|name| names::is_plain_class(name)) {
        let message =
            format!("{} has no classes of its own, so nothing was judged", job.facts.build_file());
        job.outbox.say(Diagnostic::new(Severity::Warning, "not-judged", message));
        return Ok(());
    }
    let plan = AppPlan::read(job)?;
    let jdk = match job.settings.path("jdk") {
        Some(home) => (job.kit.open_jdk)(&home)?,
        None => (job.find_jdk)()?,
    };
    let error = job.settings.path("error").as_deref().map(StackTrace::read).transpose()?;
    let patient = ToolProject { job, plan: &plan };
    let diagnosis = Doctor { jdk: &jdk, error: error.as_ref() }.diagnose(&patient)?;
    let report = job.facts.project.work.join(doctor::REPORT_FILE);
    let json = serde_json::to_vec_pretty(&diagnosis)
        .map_err(|it| pandora_sar::Error::from(io::Error::from(it)))?;
    output::write_atomically(&report, |file| Ok(file.write_all(&json)?))?;

    let mut breaks = diagnosis.will_break();
    let is_fixed = job.settings.is_set("fix")? && !diagnosis.isolate.is_empty();
    if is_fixed {
        let path = job.facts.project.file.clone();
        if patient.syntax() == Syntax::Pom {
            doctor::isolate_in_pom(&path, &diagnosis.isolate)?;
        } else {
            let line = |it: &String| BuildChange::Setting { name: "isolate", value: it.clone() };
            job.outbox.send(Event::Edit { changes: diagnosis.isolate.iter().map(line).collect() });
        }
        job.outbox.send(Event::Written { path });
        breaks = diagnosis.will_break_when_isolated();
    }
    let fails = breaks && job.settings.flag("failOnConflict")?.unwrap_or(true);
    tell(job, &diagnosis, if fails { Severity::Error } else { Severity::Warning })?;
    let notes = diagnosis.notes.iter().map(|note| format!("note: {note}"));
    let outcome = is_fixed.then(|| diagnosis.outcome_of_fix());
    for line in notes.chain([diagnosis.summary()]).chain(outcome) {
        job.outbox.say(Diagnostic::new(Severity::Note, "doctor", line));
    }
    Ok(())
}

pub fn refuse_conflicts(job: &Job, plan: &AppPlan) -> Outcome<()> {
    let doctor = Doctor { jdk: &(job.find_jdk)()?, error: None };
    // The build's own check has judged the errors, and has heeded its baseline.
    let diagnosis =
        Diagnosis { errors: Vec::new(), ..doctor.diagnose(&ToolProject { job, plan })? };
    tell(job, &diagnosis, Severity::Error)?;
    match diagnosis.will_break() {
        true => Err(Diagnostic::error(
            "strict",
            format!("{}, so nothing was written", diagnosis.summary()),
        )),
        false => Ok(()),
    }
}

fn tell(job: &Job, diagnosis: &Diagnosis, severity: Severity) -> Result<()> {
    let flat = job.answers.flat()?;
    let change = |cure: &Cure, artifact: &String| match cure.remedy {
        Remedy::Isolate => Some(BuildChange::Setting { name: "isolate", value: artifact.clone() }),
        Remedy::Version => Coordinates::parse(artifact).ok().map(|pin| BuildChange::Version {
            declared: flat.dependencies.iter().any(|edge| edge.to.same_artifact(&pin)),
            artifact: pin.key(),
            version: pin.version,
        }),
    };
    let diagnostic = |conflict: &Conflict| {
        let mut diagnostic =
            Diagnostic::new(severity, "conflict", format!("conflict: {}", conflict.summary));
        diagnostic.details = (job.kit.details_of_conflict)(conflict);
        conflict.cures.iter().fold(diagnostic, |diagnostic, cure| {
            let changes = cure.artifacts.iter().filter_map(|artifact| change(cure, artifact));
            let warnings = cure.warnings.iter().map(|warning| format!("; but {warning}"));
            diagnostic
                .with_fix(cure.advice.clone() + &String::from_iter(warnings), changes.collect())
        })
    };
    diagnosis.conflicts.iter().for_each(|conflict| job.outbox.say(diagnostic(conflict)));
    for error in &diagnosis.errors {
        job.outbox.say(Diagnostic::new(severity, "link-check", error));
    }
    Ok(())
}

struct ToolProject<'a, 'f> {
    job: &'a Job<'f>,
    plan: &'a AppPlan,
}

impl Patient for ToolProject<'_, '_> {
    fn name(&self) -> String {
        self.job.facts.build_file()
    }

    fn syntax(&self) -> Syntax {
        if self.job.facts.project.file.extension().is_some_and(|it| it == "xml") {
            Syntax::Pom
        } else {
            Syntax::Tool
        }
    }

    fn build(&self, isolate: &[Coordinates], report: &dyn Report) -> Result<BuiltApp> {
        let (job, config) = (self.job, self.plan.config.also_isolating(isolate));
        let project =
            Project::new(&config, &job.facts.project.work, LockMode::Trial, report, &job.find_jdk)?;
        let mut project = project.resolved_by(&job.answers);
        project.tests = app_config::tests(job)?;
        let mut built = project.app(Tree::default(), Packing::Plain)?;
        // Code that extends a server's API cannot be read without it.
        let nodes = job.answers.flat()?.artifacts.iter();
        let provided = nodes.filter(|node| matches!(node.scope, Scope::Provided | Scope::System));
        let artifacts = Vec::from_iter(provided.map(|node| node.coordinates.clone()));
        for jar in self.fetch(&artifacts)? {
            let mut jar = jar.placed_among(&built.app.jars);
            jar.is_hosts = true;
            built.app.jars.push(jar);
        }
        Ok(built)
    }

    fn dependencies(&self, _: &App) -> Result<Dependencies> {
        let graph = self.job.answers.apart().map_or_else(|| self.job.answers.flat(), Ok)?;
        let won = graph.packed().map(|node| (node.key(), node.coordinates.version.clone()));
        let mut all = Dependencies { edges: Vec::new(), won: won.collect() };
        let below = graph.packed().map(|node| (Some(node.key()), &node.dependencies));
        for (from, edges) in [(None, &graph.dependencies)].into_iter().chain(below) {
            let edge = |edge: &Edge| dependencies::Edge {
                from: from.clone(),
                to: edge.to.key(),
                asked: edge.asked.clone(),
                is_chosen: edge.chosen,
            };
            all.edges.extend(edges.iter().map(edge).filter(|it| all.won.contains_key(&it.to)));
        }
        Ok(all)
    }

    fn fetch(&self, artifacts: &[Coordinates]) -> Result<Vec<Jar>> {
        if artifacts.is_empty() {
            return Ok(Vec::new());
        }
        let answers = &self.job.answers;
        let graph = answers.graph(GraphRequest::Available { artifacts: artifacts.to_vec() })?;
        graph
            .artifacts
            .iter()
            .filter_map(|node| answers.artifact(node))
            .map(|it| it.jar())
            .collect()
    }
}
