//! One diagnosis, step by step.

use std::rc::Rc;

use pandora_build::{Assembler, Gate};
use pandora_check::text::count;
use pandora_project::edit::FileEdit;
use pandora_project::{AppModel, Log, Resolver};
use pandora_sar::Result;

use crate::cures::{Catalogue, Search, Treatment};
use crate::diagnosis::{Diagnosis, Proof};
use crate::examiner::Examiner;
use crate::run::{self, Proved, Runner};
use crate::trace::{self, Learned, StackTrace};
use crate::{text, wording};

#[derive(Clone, Copy)]
pub struct Doctor<'a> {
    pub assembler: &'a Assembler,
    /// What a failed run of the app has printed.
    pub trace: Option<&'a StackTrace>,
    pub runner: Option<&'a Runner<'a>>,
    /// No other kind of cure is tried.
    pub only_isolates: bool,
    /// Hears how far the search is.
    pub log: &'a dyn Log,
}

impl<'a> Doctor<'a> {
    /// With the link check for its only evidence.
    pub fn new(assembler: &'a Assembler, log: &'a dyn Log) -> Self {
        Self { assembler, trace: None, runner: None, only_isolates: false, log }
    }

    pub fn diagnose(&self, model: &AppModel, resolver: &dyn Resolver) -> Result<Diagnosis> {
        let mut examiner = Examiner::new(model, self.assembler, resolver)?;
        let catalogue = Catalogue::new(model, resolver);
        let (mut proof, mut open_question, mut remark) = (Proof::LinkCheck, None, None);
        let mut known = None;
        if let Some(trace) = self.trace {
            let app = examiner.examine(&[])?;
            match trace::learn(&mut examiner, trace, &app)? {
                Learned::Shown(_) => proof = Proof::StackTrace,
                Learned::Unexplained(error) => open_question = Some(wording::unexplained(&error)),
                Learned::Nothing => (remark, known) = (Some(wording::NO_LINKAGE_ERROR), Some(app)),
            }
        }
        let proved = match self.runner {
            Some(runner) => run::prove(&mut examiner, &catalogue, runner, self.only_isolates)?,
            None => {
                let start = Rc::new(known.map_or_else(|| examiner.examine(&[]), Ok)?);
                let (only_isolates, log) = (self.only_isolates, self.log);
                let search = Search {
                    examiner: &examiner,
                    catalogue: &catalogue,
                    only_isolates,
                    disproved: &[],
                    log,
                };
                Proved {
                    treatment: search.treat(&start)?,
                    start,
                    symptom: String::new(),
                    doubt: None,
                }
            }
        };
        if self.runner.is_some() && proved.doubt.is_none() {
            (proof, remark) = (Proof::Run, None);
        }
        let mut diagnosis = wording::diagnosis(&examiner, &catalogue, &proved)?;
        diagnosis.proof = proof;
        diagnosis.warnings.extend(remark.map(str::to_owned));
        diagnosis.plan.open_question = proved.doubt.or(open_question);
        diagnosis.unjudged.extend(diagnosis.plan.open_question.clone());
        Ok(diagnosis)
    }

    /// What the link check finds, with no search for cures.
    pub fn judge(&self, model: &AppModel, resolver: &dyn Resolver) -> Result<Diagnosis> {
        let examiner = Examiner::new(model, self.assembler, resolver)?;
        let start = Rc::new(examiner.examine(&[])?);
        let treatment = Treatment::of(&start, &examiner);
        let proved = Proved { start, treatment, symptom: String::new(), doubt: None };
        wording::diagnosis(&examiner, &Catalogue::new(model, resolver), &proved)
    }

    /// Adds the app's conflicts to its baseline.
    pub fn accept(&self, model: &AppModel, resolver: &dyn Resolver) -> Result<()> {
        let conflicts = self.judge(model, resolver)?.conflicts;
        if conflicts.is_empty() {
            return Ok(());
        }
        let Gate { baseline, baseline_path: path, .. } = Gate::open(&model.checks, self.assembler)?;
        let keys = baseline.keys().chain(conflicts.iter().flat_map(|it| &it.findings));
        let after = baseline.accepting(&Vec::from_iter(keys.cloned())).text().into();
        let note =
            format!("{} now accepts {}", path.display(), count(conflicts.len(), "more conflict"));
        FileEdit { path, before: baseline.text().into(), after }.apply()?;
        self.log.note(&note);
        Ok(())
    }

    /// The search that `strict` adds to a build. It logs each conflict, and then returns a summary.
    pub fn refuse_conflicts(
        &self,
        model: &AppModel,
        resolver: &dyn Resolver,
    ) -> Result<Option<String>> {
        // The build's link check has already reported the errors.
        let diagnosis = Diagnosis { errors: Vec::new(), ..self.diagnose(model, resolver)? };
        let fails = diagnosis.will_break() || !diagnosis.unjudged.is_empty();
        if fails {
            self.log.error(text::problems(&diagnosis, text::Detail::Usual).trim_end());
        }
        Ok(fails.then(|| diagnosis.headline()))
    }
}
