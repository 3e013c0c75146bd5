//! Tries cures on the app in memory, and keeps those under which the check no longer finds the break.

use std::collections::BTreeSet;

use pandora_build::Packing;
use pandora_check::{Clash, Nature, Report, Severity};
use pandora_project::{ArtifactKey, Coordinates, Log, Warnings};
use pandora_sar::jar::Jar;
use pandora_sar::plugin::Plugin;
use pandora_sar::{ErrorKind, Result, versions};

use crate::examiner::{Evidence, Examination, Examiner, Suspicion, holds};

/// Each costs a run of the resolver, and the later ones seldom help.
const MOST_BOUNDARIES: usize = 5;

/// What the trials for one conflict have shown.
#[derive(Default)]
pub struct Cures {
    /// Releases of one family that satisfy every library.
    pub version: Option<Vec<Coordinates>>,
    pub isolation: Option<Isolation>,
    /// Why isolating each candidate failed, if all did.
    pub obstacles: Vec<String>,
    /// The cures whose downloads failed.
    pub untried: Vec<String>,
}

pub struct Isolation {
    pub libraries: Vec<Coordinates>,
    pub warnings: Vec<String>,
    /// The app's, with those libraries isolated.
    pub plugins: Vec<Plugin>,
}

pub struct Trials<'a> {
    examiner: &'a Examiner<'a>,
    start: &'a Examination,
    log: &'a dyn Log,
    /// What is isolated so far, and the app under that.
    isolated: Vec<Coordinates>,
    latest: Option<Examination>,
    /// For each of those, the breaks that it ended and what it warned of.
    ended: Vec<(BTreeSet<String>, Vec<String>)>,
    /// The breaks of all the conflicts that were handed out.
    known: BTreeSet<String>,
}

impl<'a> Trials<'a> {
    pub fn new(examiner: &'a Examiner<'a>, start: &'a Examination, log: &'a dyn Log) -> Self {
        let known = ids(start.conflicts.iter().flat_map(|it| &it.clashes));
        Self { examiner, start, log, isolated: Vec::new(), latest: None, ended: Vec::new(), known }
    }

    pub fn isolated(&self) -> Vec<ArtifactKey> {
        self.isolated.iter().map(Coordinates::key).collect()
    }

    /// The link check's, with all of those isolated.
    pub fn report(&self) -> &Report {
        &self.current().report
    }

    pub fn cures_for(&mut self, conflict: &Suspicion) -> Result<Cures> {
        let mut cures = Cures::default();
        self.try_versions(conflict, &mut cures)?;
        self.try_isolation(conflict, &mut cures)?;
        Ok(cures)
    }

    /// The conflicts that only the app with its cures shows.
    pub fn take_revealed(&mut self) -> Vec<Suspicion> {
        let mut revealed = self.latest.as_ref().map(|it| it.conflicts.clone()).unwrap_or_default();
        revealed.retain(|it| it.will_break && ids(&it.clashes).is_disjoint(&self.known));
        self.known.extend(ids(revealed.iter().flat_map(|it| &it.clashes)));
        revealed
    }

    /// A version that the graph already asks for, with those of its family that must go along.
    fn try_versions(&self, conflict: &Suspicion, cures: &mut Cures) -> Result<()> {
        let graph = &self.examiner.graph;
        let won = conflict.won.as_ref().and_then(|jar| self.examiner.in_graph(jar));
        let Some(library) = conflict.request().map(|edge| &edge.to).or(won) else { return Ok(()) };
        let mut candidates = Vec::from_iter(graph.other_versions(library));
        candidates.sort_by(|one, other| versions::compare(other, one));
        let family = graph
            .nodes
            .iter()
            .filter(|it| it.coordinates.is_on_class_path())
            .map(|it| &it.coordinates);
        let family = family.filter(|it| it.group == library.group && it.version == library.version);
        for version in candidates {
            let moving = family.clone().filter(|it| graph.other_versions(it).contains(version));
            let pins = moving
                .filter_map(|it| Coordinates::parse(&it.with_version(version).to_string()).ok());
            let mut pins = Vec::from_iter(pins);
            pins.sort_by_key(Coordinates::key);
            let downloads = self.examiner.download(&pins)?;
            if let Some((release, error)) = downloads.unavailable.first() {
                cures.untried.push(format!("{release} could not be tried: {error}"));
            } else if !pins.is_empty()
                && downloads.jars.len() == pins.len()
                && self.satisfy_everyone(conflict, &downloads.jars)?
            {
                cures.version = Some(pins);
                break;
            }
        }
        Ok(())
    }

    fn satisfy_everyone(&self, conflict: &Suspicion, fetched: &[Jar]) -> Result<bool> {
        let (mut built, mut replaced) = (self.start.built.clone(), Vec::new());
        for new in fetched {
            let release = Coordinates::of_jar(new);
            let is_old = |old: &&mut Jar| {
                self.examiner
                    .in_graph(old)
                    .zip(release.as_ref())
                    .is_some_and(|(old, new)| old.is_version_of(new))
            };
            let Some(old) = built.app.jars.iter_mut().find(is_old) else { return Ok(false) };
            replaced.push(std::mem::replace(old, new.clone()));
        }
        let (report, after) = self.examiner.clashes_of(&built)?;
        let (before, to_end) = (ids(&self.start.all_clashes), ids(&conflict.clashes));
        let is_fetched = |jar: &Jar| fetched.iter().any(|it| it.label == jar.label);
        let is_harm = |clash: &Clash| match &clash.nature {
            _ if before.contains(&clash.id) => to_end.contains(&clash.id),
            Nature::Absent(class) => {
                replaced.iter().any(|old| holds(old, class))
                    || clash.suppliers.iter().any(is_fetched)
                    || (clash.is_certain && clash.user.iter().any(is_fetched))
            }
            _ => clash.user.iter().chain(&clash.suppliers).any(is_fetched),
        };
        let errors = report.count(Severity::Error);
        Ok(!after.iter().any(is_harm) && errors <= self.start.report.count(Severity::Error))
    }

    /// It is tried on top of what earlier conflicts isolated, so that all cures hold together.
    fn try_isolation(&mut self, conflict: &Suspicion, cures: &mut Cures) -> Result<()> {
        let to_end = ids(&conflict.clashes);
        let is_ended = |trials: &Self| to_end.is_disjoint(&ids(&trials.current().all_clashes));
        let Examiner { model, assembler, resolver, .. } = self.examiner;
        for candidate in self.candidates(conflict).into_iter().take(MOST_BOUNDARIES) {
            if is_ended(self) {
                break;
            }
            let library = candidate.key();
            self.log.note(&format!("trying to isolate {library}"));
            let (model, warnings) = (
                model.isolating(&[self.isolated(), vec![library.clone()]].concat()),
                Warnings::default(),
            );
            let trial = match assembler.app(&model, *resolver, Packing::Trial, &warnings) {
                Ok(built) => self.examiner.examine(built)?,
                Err(error) if error.kind == ErrorKind::Io => return Err(error),
                Err(error) if error.kind == ErrorKind::Unavailable => {
                    cures.untried.push(format!("isolating {library} could not be tried: {error}"));
                    continue;
                }
                Err(error) => {
                    cures.obstacles.push(error.message);
                    continue;
                }
            };
            if let Some(obstacle) = self.obstacle(&trial, &to_end) {
                cures.obstacles.push(format!("with {library} isolated, {obstacle}"));
                continue;
            }
            let ended = &ids(&self.current().all_clashes) - &ids(&trial.all_clashes);
            let mut warnings = warnings.0.take();
            warnings.retain(|it| self.ended.iter().all(|(_, earlier)| !earlier.contains(it)));
            self.ended.push((ended, warnings));
            self.isolated.push(candidate);
            self.latest = Some(trial);
        }
        if is_ended(self) {
            cures.isolation = Some(self.credit_for(&to_end));
            cures.obstacles.clear();
        }
        Ok(())
    }

    fn current(&self) -> &Examination {
        self.latest.as_ref().unwrap_or(self.start)
    }

    fn credit_for(&self, breaks: &BTreeSet<String>) -> Isolation {
        let steps = self.isolated.iter().zip(&self.ended);
        let helping = Vec::from_iter(steps.filter(|(_, (ended, _))| !ended.is_disjoint(breaks)));
        Isolation {
            libraries: helping.iter().map(|(artifact, _)| (*artifact).clone()).collect(),
            warnings: helping.iter().flat_map(|(_, (_, warnings))| warnings.clone()).collect(),
            plugins: self.current().built.plugins.clone(),
        }
    }

    fn obstacle(&self, trial: &Examination, to_end: &BTreeSet<String>) -> Option<String> {
        if let Some(left) = trial.all_clashes.iter().find(|it| to_end.contains(&it.id)) {
            return Some(format!("the error stays: {}", left.finding.headline()));
        }
        let known = BTreeSet::from_iter(self.start.report.of(Severity::Error).map(|it| &it.key));
        let mut errors = trial.report.of(Severity::Error).filter(|it| !known.contains(&it.key));
        let before = ids(&self.current().all_clashes);
        let in_plugin = trial
            .all_clashes
            .iter()
            .find(|it| it.is_in_plugin && it.is_certain && !before.contains(&it.id));
        let error = errors.next().or(in_plugin.map(|it| &it.finding))?;
        Some(format!("the app meets {}", error.headline()))
    }

    /// What brings the user, from the declared dependency down; then what brings the wrong version.
    fn candidates(&self, conflict: &Suspicion) -> Vec<Coordinates> {
        let Examiner { graph, model, .. } = self.examiner;
        let path_to = |jar: &Jar| self.examiner.in_graph(jar).map(|it| graph.path_to(it));
        let mut edges = conflict.user.as_ref().and_then(path_to).unwrap_or_default();
        let to_winner = conflict.won.as_ref().and_then(path_to).unwrap_or_default();
        // The winner itself in a plugin would be exported, unless it is a jar that merges others.
        let is_merged = matches!(conflict.evidence, Evidence::Hidden(_));
        edges.extend(to_winner.first().filter(|_| to_winner.len() > 1 || is_merged));
        let mut candidates: Vec<Coordinates> = Vec::new();
        for edge in edges {
            let is_known =
                candidates.iter().chain(&self.isolated).any(|it| it.same_artifact(&edge.to));
            candidates.extend((!is_known).then(|| edge.to.clone()));
        }
        // The build file may have the line already, with no goal that carries it out. A module of
        // the build comes last, since its plugin would take the app's own code along.
        let is_module =
            |it: &Coordinates| graph.version_of(it).is_some_and(|it| it.module.is_some());
        candidates.sort_by_key(|it| (!model.isolates(&it.key()), is_module(it)));
        candidates
    }
}

fn ids<'c>(clashes: impl IntoIterator<Item = &'c Clash>) -> BTreeSet<String> {
    clashes.into_iter().map(|clash| clash.id.clone()).collect()
}
