//! Tries candidates in their order, until each conflict has a cure or has none left.

use std::collections::{BTreeSet, VecDeque};
use std::rc::Rc;

use pandora_check::Nature;
use pandora_project::edit::BuildChange;
use pandora_project::{ArtifactKey, Coordinates, Log};
use pandora_sar::{Error, ErrorKind, Result};

use super::candidate::{Candidate, Catalogue};
use super::harm::{self, Harm};
use super::kinds::{self, Kind};
use super::versions::Maker;
use crate::diagnosis::Remedy;
use crate::examiner::{Examination, Examiner};
use crate::suspicion::Suspicion;

/// How often a candidate may grow by what it needs in turn.
const MOST_ADDITIONS: usize = 4;
/// With more conflicts, those that have no library in common share a trial, so time stays linear.
const MOST_TRIED_ALONE: usize = 4;
/// With more, the set of cures is not made smaller by further trials.
const MOST_REARRANGED: usize = 8;

#[derive(Clone, Copy)]
pub struct Search<'a> {
    pub examiner: &'a Examiner<'a>,
    pub catalogue: &'a Catalogue<'a>,
    pub only_isolates: bool,
    /// Cures under which the user's command has failed.
    pub disproved: &'a [Vec<BuildChange>],
    pub log: &'a dyn Log,
}

#[derive(Clone)]
pub struct Treatment {
    pub cases: Vec<Case>,
    /// In the order in which they were added. Each has what a build with it will warn of.
    pub cures: Vec<(Candidate, Vec<String>)>,
    /// With all of them.
    pub app: Rc<Examination>,
}

/// One conflict, and how far the search for its cure has come.
#[derive(Clone)]
pub struct Case {
    pub conflict: Suspicion,
    /// Its position among the treatment's cures.
    pub cure: Option<usize>,
    /// Why each candidate has failed.
    pub obstacles: Vec<String>,
    /// The candidates whose downloads failed.
    pub untried: Vec<String>,
    /// The position of its present kind, and what is left of that kind once it is listed.
    kind: usize,
    queue: Option<VecDeque<Candidate>>,
    is_first: bool,
}

/// Runs the user's command on these changes. `None` if no run is left.
type Confirm<'c> = &'c mut dyn FnMut(&[BuildChange]) -> Result<Option<bool>>;

impl Case {
    pub fn new(conflict: Suspicion) -> Self {
        let (obstacles, untried) = Default::default();
        Self { conflict, cure: None, obstacles, untried, kind: 0, queue: None, is_first: false }
    }

    fn next(&self) -> Option<&Candidate> {
        self.queue.as_ref()?.front()
    }

    fn reject(&mut self, why: &str) {
        let failed = self.queue.as_mut().and_then(VecDeque::pop_front);
        self.obstacles.extend(failed.map(|it| format!("{}: {why}", it.actions[0])));
    }

    fn parties(&self) -> BTreeSet<ArtifactKey> {
        let all = self.conflict.path_to_user().into_iter().chain(self.conflict.won_library());
        all.map(Coordinates::key).collect()
    }
}

impl Treatment {
    /// With no cure tried.
    pub fn of(app: &Rc<Examination>, examiner: &Examiner) -> Self {
        let conflicts = app.suspicions.iter().filter(|it| examiner.counts(it)).cloned();
        Self { cases: conflicts.map(Case::new).collect(), cures: Vec::new(), app: app.clone() }
    }

    pub fn uncured(&self) -> usize {
        self.cases.iter().filter(|it| it.cure.is_none()).count()
    }
}

impl Search<'_> {
    pub fn treat(&self, start: &Rc<Examination>) -> Result<Treatment> {
        let mut best = Treatment::of(start, self.examiner);
        self.go_on(&mut best, None)?;
        if best.cases.len() > MOST_REARRANGED {
            return Ok(best);
        }
        // An early cure may stand in the way of the only one that another conflict has.
        if best.uncured() > 0 && best.cures.iter().any(|(it, _)| it.remedy != Remedy::Isolate) {
            let mut other = Treatment::of(start, self.examiner);
            for (case, tried) in other.cases.iter_mut().zip(&best.cases) {
                case.is_first = tried.cure.is_none();
            }
            if other.cases.iter().any(|it| it.is_first) {
                self.go_on(&mut other, None)?;
                best = if other.uncured() < best.uncured() { other } else { best };
            }
        }
        self.without_needless_cures(best, start)
    }

    /// Adds the first cure for one of the suspects that the user's command confirms.
    pub fn treat_behaviour(
        &self,
        treated: &Treatment,
        suspects: Vec<Suspicion>,
        confirm: Confirm,
    ) -> Result<Option<Treatment>> {
        let mut trial =
            Treatment { cases: suspects.into_iter().map(Case::new).collect(), ..treated.clone() };
        self.go_on(&mut trial, Some(confirm))?;
        trial.cases.retain(|it| it.cure.is_some());
        trial.cases.splice(0..0, treated.cases.iter().cloned());
        Ok((trial.cures.len() > treated.cures.len()).then_some(trial))
    }

    fn go_on(&self, treatment: &mut Treatment, mut confirm: Option<Confirm>) -> Result<()> {
        let mut most = if confirm.is_some() { 1 } else { usize::MAX };
        loop {
            let batch = self.next_batch(treatment, most)?;
            let Some(first) = batch.first().and_then(|&at| treatment.cases[at].next()) else {
                return Ok(());
            };
            let more = if batch.len() > 1 {
                format!(", and {} more", batch.len() - 1)
            } else {
                String::new()
            };
            self.log.note(&format!("trying to {}{more}", first.actions.join(" and ")));
            let new =
                batch.iter().flat_map(|&at| treatment.cases[at].next()).flat_map(|it| &it.changes);
            let changes = Vec::from_iter(treatment.app.changes.iter().chain(new).cloned());
            let trial = match self.examiner.examine(&changes) {
                Ok(trial) => trial,
                Err(error) if error.kind == ErrorKind::Io => return Err(error),
                Err(error) => {
                    match batch[..] {
                        [only] => Self::give_up(treatment, only, &error),
                        _ => most = batch.len() / 2,
                    }
                    continue;
                }
            };
            let treated = Vec::from_iter(batch.iter().map(|&at| &treatment.cases[at].conflict));
            let mut harm = harm::between(&treatment.app, &trial, &treated);
            harm.other = harm
                .other
                .or(harm::to_framework(&treatment.app, &trial).filter(|_| !self.only_isolates));
            let mut cured = treatment.cases.iter().filter(|it| it.cure.is_some());
            if cured.any(|it| !trial.has_ended(&it.conflict)) {
                harm.other = Some("a conflict that was cured comes back".to_owned());
            }
            match self.find_faults(treatment, &batch, &trial, &harm)? {
                None => most = batch.len() / 2,
                Some(true) => {}
                Some(false) => match confirm.as_mut().map(|it| it(&changes)).transpose()? {
                    None => self.accept(treatment, &batch, trial),
                    Some(Some(false)) => {
                        Self::reject_everywhere(treatment, batch[0], "the command fails")
                    }
                    Some(passes) => {
                        passes.into_iter().for_each(|_| {
                            treatment.cases = vec![treatment.cases[batch[0]].clone()]
                        });
                        if passes.is_some() {
                            self.accept(treatment, &[0], trial);
                        }
                        return Ok(());
                    }
                },
            }
        }
    }

    /// The cases of the earliest kind that have a candidate, as far as they can share a trial.
    fn next_batch(&self, treatment: &mut Treatment, most: usize) -> Result<Vec<usize>> {
        let kinds = kinds::in_order(self.examiner.model, self.only_isolates);
        let Treatment { cases, app, .. } = treatment;
        let maker = Maker { examiner: self.examiner, catalogue: self.catalogue, app };
        let turn = |case: &Case| (!case.is_first, case.kind);
        let mut open = loop {
            let is_open = |it: &&Case| it.cure.is_none() && it.kind < kinds.len();
            let Some(earliest) = cases.iter().filter(is_open).map(turn).min() else {
                return Ok(Vec::new());
            };
            let mut open = Vec::from_iter(
                (0..cases.len()).filter(|&at| is_open(&&cases[at]) && turn(&cases[at]) == earliest),
            );
            let kind = kinds[earliest.1];
            if kind == Kind::Upgrade {
                let bringers = open.iter().map(|&at| maker.bringers(&cases[at].conflict));
                self.catalogue.list(bringers.collect::<Result<Vec<_>>>()?.concat())?;
            }
            for &at in &open {
                self.list_candidates(&mut cases[at], kind, maker)?;
            }
            open.retain(|&at| cases[at].next().is_some());
            if !open.is_empty() {
                break open;
            }
        };
        // Each suspect gets a run before any gets its second.
        open.sort_by_key(|&at| if most == 1 { cases[at].obstacles.len() } else { 0 });
        let most = if open.len() > MOST_TRIED_ALONE { most } else { 1 };
        let (mut touched, mut parties, mut batch) = (BTreeSet::new(), BTreeSet::new(), Vec::new());
        for at in open {
            let own =
                BTreeSet::from_iter(cases[at].next().into_iter().flat_map(Candidate::touched));
            let own_parties = cases[at].parties();
            let is_apart = own.iter().all(|it| !parties.contains(it) && !touched.contains(it))
                && own_parties.iter().all(|it| !touched.contains(it));
            if is_apart && batch.len() < most {
                touched.extend(own);
                parties.extend(own_parties);
                batch.push(at);
            }
        }
        Ok(batch)
    }

    /// Moves on to the next kind if this one has none left.
    fn list_candidates(&self, case: &mut Case, kind: Kind, maker: Maker) -> Result<()> {
        if case.queue.is_none() {
            // An earlier cure may have changed the versions.
            let is_it = |it: &&Suspicion| !it.to_end.is_disjoint(&case.conflict.to_end);
            let is_current = Rc::ptr_eq(&case.conflict.libraries, &maker.app.libraries);
            let now = (!is_current).then(|| maker.app.suspicions.iter().find(is_it)).flatten();
            case.queue = Some(match maker.candidates(kind, now.unwrap_or(&case.conflict)) {
                Ok(candidates) => candidates.into(),
                Err(error) if error.kind == ErrorKind::Io => return Err(error),
                Err(error) if error.kind == ErrorKind::Unavailable => {
                    let words = format!("other releases could not be looked at: {error}");
                    case.untried.extend(Some(words).filter(|it| !case.untried.contains(it)));
                    VecDeque::new()
                }
                Err(_) => VecDeque::new(),
            });
        }
        let is_spent = |it: &Candidate| {
            self.disproved.iter().any(|known| known.starts_with(&it.changes))
                || undoes(&it.changes, &maker.app.changes)
        };
        case.queue.iter_mut().for_each(|queue| queue.retain(|it| !is_spent(it)));
        if case.next().is_none() {
            (case.kind, case.queue) = (case.kind + 1, None);
        }
        Ok(())
    }

    fn give_up(treatment: &mut Treatment, at: usize, error: &Error) {
        let case = &mut treatment.cases[at];
        if error.kind == ErrorKind::Unavailable {
            let action = case.next().map(|it| it.actions[0].clone()).unwrap_or_default();
            case.untried.push(format!("the cure to {action} could not be tried: {error}"));
        }
        Self::reject_everywhere(treatment, at, &error.message);
    }

    /// For a fault of the candidate itself, whichever conflict it is meant for.
    fn reject_everywhere(treatment: &mut Treatment, at: usize, why: &str) {
        let failed = treatment.cases[at].next().map(|it| it.changes.clone());
        let has_it = |case: &&mut Case| case.next().map(|it| &it.changes) == failed.as_ref();
        treatment.cases.iter_mut().filter(has_it).for_each(|case| case.reject(why));
    }

    /// Rejects each candidate that has failed, or adds to it what it needs. Returns whether any has
    /// failed, and `None` if there is harm that no one of them can be blamed for.
    fn find_faults(
        &self,
        treatment: &mut Treatment,
        batch: &[usize],
        trial: &Examination,
        harm: &Harm,
    ) -> Result<Option<bool>> {
        let parties =
            Vec::from_iter(harm.conflicts.iter().map(|it| Case::new(it.clone()).parties()));
        let mut has_failed = false;
        for &at in batch {
            let Some(candidate) = treatment.cases[at].next().cloned() else { continue };
            let is_own = |parties: &BTreeSet<_>| {
                batch.len() == 1 || candidate.touched().any(|it| parties.contains(&it))
            };
            let own = Vec::from_iter(
                harm.conflicts.iter().zip(&parties).filter(|(_, it)| is_own(it)).map(|(it, _)| it),
            );
            if !trial.has_ended(&treatment.cases[at].conflict) {
                let is_alike = |case: &&mut Case| {
                    case.next().is_some_and(|it| it.changes == candidate.changes)
                        && !trial.has_ended(&case.conflict)
                };
                treatment
                    .cases
                    .iter_mut()
                    .filter(is_alike)
                    .for_each(|it| it.reject("the error stays"));
            } else if let Some(first) = own.first() {
                match self.grown(candidate, &own, trial)? {
                    Some(grown) => {
                        treatment.cases[at].queue.iter_mut().for_each(|it| it[0] = grown.clone())
                    }
                    None => {
                        let why = format!("the app meets {}", first.clashes[0].finding.headline());
                        Self::reject_everywhere(treatment, at, &why);
                    }
                }
            } else if let Some(why) = harm.other.as_ref().filter(|_| batch.len() == 1) {
                Self::reject_everywhere(treatment, at, why);
            } else {
                continue;
            }
            has_failed = true;
        }
        let is_harmless = harm.conflicts.is_empty() && harm.other.is_none();
        Ok((has_failed || is_harmless).then_some(has_failed))
    }

    /// With the plainest cure for each conflict that it causes. `None` if one of them has none.
    fn grown(
        &self,
        mut candidate: Candidate,
        caused: &[&Suspicion],
        trial: &Examination,
    ) -> Result<Option<Candidate>> {
        if candidate.remedy == Remedy::Isolate || candidate.actions.len() > MOST_ADDITIONS {
            return Ok(None);
        }
        let maker = Maker { examiner: self.examiner, catalogue: self.catalogue, app: trial };
        for conflict in caused {
            let mut options = maker.raises(conflict)?;
            if matches!(conflict.nature(), Some(Nature::Logging(_))) {
                options.extend(maker.exclusions(conflict));
            }
            let Some(addition) =
                options.into_iter().find(|it| !undoes(&it.changes, &trial.changes))
            else {
                return Ok(None);
            };
            if !undoes(&addition.changes, &candidate.changes) {
                candidate.changes.extend(addition.changes);
                candidate.actions.extend(addition.actions);
            }
        }
        Ok(Some(candidate))
    }

    fn accept(&self, treatment: &mut Treatment, batch: &[usize], trial: Examination) {
        let Treatment { cases, cures, app } = treatment;
        let mut warnings = trial.warnings.all.borrow().clone();
        warnings.retain(|it| !app.warnings.all.borrow().contains(it));
        let first = cures.len();
        for &at in batch {
            cases[at].cure = Some(cures.len());
            cures.extend(cases[at].next().map(|it| (it.clone(), std::mem::take(&mut warnings))));
        }
        for case in cases.iter_mut().filter(|it| it.cure.is_none() && trial.has_ended(&it.conflict))
        {
            let parties = case.parties();
            let helps = |&at: &usize| cures[at].0.touched().any(|it| parties.contains(&it));
            case.cure = (first..cures.len()).find(helps).or(Some(first));
        }
        // Code behind a break is reached only once that is mended.
        let open = cases.iter().filter(|it| it.cure.is_none()).flat_map(|it| &it.conflict.to_end);
        let open = BTreeSet::from_iter(open.cloned());
        let revealed = trial
            .suspicions
            .iter()
            .filter(|it| self.examiner.counts(it) && it.to_end.is_disjoint(&open));
        cases.extend(revealed.cloned().map(Case::new));
        *app = Rc::new(trial);
    }

    /// A later cure may also end the conflict that an earlier one was for.
    fn without_needless_cures(
        &self,
        mut best: Treatment,
        start: &Examination,
    ) -> Result<Treatment> {
        for at in (0..best.cures.len().saturating_sub(1)).rev() {
            let own = Vec::from_iter(
                best.cases.iter().filter(|it| it.cure == Some(at)).flat_map(Case::parties),
            );
            let is_related =
                |&later: &usize| best.cures[later].0.touched().any(|it| own.contains(&it));
            let Some(later) = (at + 1..best.cures.len()).find(is_related) else { continue };
            let rest = best.cures.iter().enumerate().filter(|(other, _)| *other != at);
            let Ok(trial) = self
                .examiner
                .examine(&Vec::from_iter(rest.flat_map(|(_, it)| it.0.changes.clone())))
            else {
                continue;
            };
            let harm = harm::between(start, &trial, &[]);
            let left = trial.suspicions.iter().filter(|it| self.examiner.counts(it)).count();
            if left <= best.uncured() && harm.conflicts.is_empty() && harm.other.is_none() {
                best.cures.remove(at);
                best.app = Rc::new(trial);
                for cure in
                    best.cases.iter_mut().flat_map(|it| &mut it.cure).filter(|it| **it >= at)
                {
                    *cure = if *cure == at { later - 1 } else { *cure - 1 };
                }
            }
        }
        Ok(best)
    }
}

/// Whether a new change is about a library whose version or presence an earlier one has settled.
fn undoes(new: &[BuildChange], earlier: &[BuildChange]) -> bool {
    let is_about_the_same = |one: &BuildChange, other: &BuildChange| {
        let releases = one.release().zip(other.release());
        one == other || releases.is_some_and(|(one, other)| one.same_artifact(other))
    };
    new.iter().any(|one| earlier.iter().any(|other| is_about_the_same(one, other)))
}
