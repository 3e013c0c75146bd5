//! Finds the fewest exports and imports that mend a check's findings.
//!
//! One edit often reveals the next: a class that becomes visible brings types of its own to the
//! boundary. So edits are tried on plugins in memory, and the app is checked again until none helps.
//! Where either side could give way, both are tried. At the end, each edit must prove to be needed.

use std::collections::{BTreeMap, BTreeSet};

use pandora_sar::Result;
use pandora_sar::lookup::Site;
use pandora_sar::selection;

use crate::baseline::Baseline;
use crate::edit::Edit;
use crate::jdk::Jdk;
use crate::report::{Finding, Report, Severity};
use crate::steps::check;
use crate::subject::Subject;

pub struct Mender<'a> {
    pub subject: Subject<'a>,
    pub jdk: &'a Jdk,
    pub baseline: &'a Baseline,
    /// Whether to mend a finding.
    pub wanted: &'a dyn Fn(&Finding) -> bool,
    /// Whether an edit may be made.
    pub allowed: &'a dyn Fn(&Edit) -> bool,
}

pub struct Mended {
    pub edits: Vec<Edit>,
    /// What a check finds after the edits.
    pub report: Report,
}

/// For the copies that findings choose between, the one that should win.
type Choices = BTreeMap<Vec<Site>, Site>;

impl Mender<'_> {
    pub fn mend(&self) -> Result<Mended> {
        self.mend_from(check(self.subject, self.jdk)?)
    }

    /// For a caller that has checked the subject already.
    pub fn mend_from(&self, mut report: Report) -> Result<Mended> {
        self.baseline.apply(&mut report);
        let start = Mended { edits: Vec::new(), report };
        let mut choices = Choices::new();
        let mut best = self.follow(&start, &mut choices)?;
        let mut tried = BTreeSet::new();
        while let Some(copies) = choices.keys().find(|it| !tried.contains(*it)).cloned() {
            let first = choices[&copies];
            for &other in copies.iter().filter(|&&copy| copy != first) {
                let mut changed = choices.clone();
                changed.insert(copies.clone(), other);
                let outcome = self.follow(&start, &mut changed)?;
                if self.cost(&outcome) < self.cost(&best) {
                    (best, choices) = (outcome, changed);
                }
            }
            tried.insert(copies);
        }
        for edit in best.edits.clone() {
            let edits: Vec<Edit> = best.edits.iter().filter(|it| **it != edit).cloned().collect();
            let without = Mended { report: self.check(&edits)?, edits };
            if self.cost(&without) < self.cost(&best) {
                best = without;
            }
        }
        // Edits that make more errors than they mend are for a person to judge.
        Ok(if self.cost(&best) < self.cost(&start) { best } else { start })
    }

    /// Makes the edits that findings ask for, until they ask for no more.
    fn follow(&self, start: &Mended, choices: &mut Choices) -> Result<Mended> {
        let mut state = Mended { edits: Vec::new(), report: start.report.clone() };
        loop {
            let before = state.edits.len();
            for finding in state.report.findings.iter().filter(|it| (self.wanted)(it)) {
                let remedies = &finding.remedies;
                let mut options =
                    remedies.options.iter().filter(|it| it.edits.iter().all(self.allowed));
                let Some(first) = options.clone().next() else { continue };
                let chosen = *choices.entry(remedies.copies.clone()).or_insert(first.copy);
                let mut edits = state.edits.clone();
                for edit in &options.find(|it| it.copy == chosen).unwrap_or(first).edits {
                    if !edits.contains(edit) {
                        edits.push(edit.clone());
                    }
                }
                if edits.len() > state.edits.len() && self.can_start(&edits) {
                    state.edits = edits;
                }
            }
            if state.edits.len() == before {
                state.edits.sort();
                return Ok(state);
            }
            state.report = self.check(&state.edits)?;
        }
    }

    /// Two edits of one round can make a `requires` cycle together.
    fn can_start(&self, edits: &[Edit]) -> bool {
        selection::activate(&Default::default(), &self.edited(edits), "").is_ok()
    }

    fn edited(&self, edits: &[Edit]) -> Vec<pandora_sar::plugin::Plugin> {
        let mut plugins = self.subject.plugins.to_vec();
        edits.iter().for_each(|edit| edit.apply(&mut plugins));
        plugins
    }

    fn check(&self, edits: &[Edit]) -> Result<Report> {
        let plugins = self.edited(edits);
        let mut report = check(Subject { plugins: &plugins, ..self.subject }, self.jdk)?;
        self.baseline.apply(&mut report);
        Ok(report)
    }

    /// Lower is better. Warnings that no edit could mend only say that more code is reached.
    fn cost(&self, outcome: &Mended) -> [usize; 4] {
        let report = &outcome.report;
        let mendable = |it: &&Finding| (self.wanted)(it) && !it.remedies.options.is_empty();
        [
            report.count(Severity::Error),
            report.findings.iter().filter(mendable).count(),
            outcome.edits.len(),
            report.count(Severity::Warning),
        ]
    }
}
