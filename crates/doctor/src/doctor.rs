//! One diagnosis, step by step.

use pandora_build::{Assembler, Gate};
use pandora_check::{Report, Severity};
use pandora_project::model::Product;
use pandora_project::{AppModel, Log, Resolver};
use pandora_sar::{Error, Result};

use crate::diagnosis::Diagnosis;
use crate::examiner::Examiner;
use crate::stack_trace::StackTrace;
use crate::trials::Trials;
use crate::{text, wording};

pub struct Doctor<'a> {
    pub assembler: &'a Assembler,
    /// If given, only this error is answered for.
    pub trace: Option<&'a StackTrace>,
    /// Hears how far the search is.
    pub log: &'a dyn Log,
}

impl Doctor<'_> {
    pub fn diagnose(&self, model: &AppModel, resolver: &dyn Resolver) -> Result<Diagnosis> {
        let (examiner, start) = Examiner::start(model, self.assembler, resolver, self.trace)?;
        let mut trials = Trials::new(&examiner, &start, self.log);
        let mut pending =
            Vec::from_iter(start.conflicts.iter().filter(|it| it.will_break).cloned());
        let mut conflicts = Vec::new();
        while !pending.is_empty() {
            let conflict = pending.remove(0);
            let cures = trials.cures_for(&conflict)?;
            // Code behind a break is reached only once that is mended.
            pending.extend(trials.take_revealed());
            conflicts.push(wording::conflict(&examiner, &conflict, cures));
        }
        let is_asked_for_all = self.trace.is_none();
        let errors = start.report.of(Severity::Error).filter(|_| is_asked_for_all);
        let mut notes =
            if is_asked_for_all { wording::notes(&examiner, &start) } else { Vec::new() };
        if model.packaging.product == Product::Library {
            let alone = "this is a library, judged on its own versions. An app that uses it may have others, \
                         so run the doctor on the app, or in the build's top folder";
            notes.insert(0, alone.to_owned());
        }
        Ok(Diagnosis {
            app: model.file.label(),
            java: start.report.java,
            classes_read: start.report.classes_read,
            conflicts,
            errors: errors.map(|it| it.headline()).collect(),
            notes,
            isolate: trials.isolated(),
            unjudged: start.unjudged.clone(),
            fix_obstacle: fix_obstacle(model, trials.report()).map(|it| text::of_error(&it)),
            is_flat: model.packaging.is_flat,
        })
    }

    /// The search that `strict` adds to a build. It logs each conflict, and then returns a summary.
    pub fn refuse_conflicts(
        &self,
        model: &AppModel,
        resolver: &dyn Resolver,
    ) -> Result<Option<String>> {
        // The gate has judged the errors.
        let diagnosis = Diagnosis { errors: Vec::new(), ..self.diagnose(model, resolver)? };
        diagnosis.conflicts.iter().for_each(|it| self.log.error(text::of_conflict(it).trim_end()));
        diagnosis.unjudged.iter().for_each(|reason| self.log.error(reason));
        Ok((diagnosis.will_break() || !diagnosis.unjudged.is_empty()).then(|| diagnosis.summary()))
    }
}

/// Why a build with the cures would not package the app. `report` is the link check's, with them.
fn fix_obstacle(model: &AppModel, report: &Report) -> Option<Error> {
    let no_main =
        model.main_class.clone().err().filter(|_| model.packaging.product == Product::Executable);
    let errors =
        Gate::refusal(report, model.file.syntax).filter(|_| !model.checks.skips_link_check);
    model.packaging.obstacle.clone().or(no_main).or(errors)
}
