//! Candidates among the releases that no one in the graph asks for. Their POMs say what each was
//! built for, so few jars are downloaded.

use std::cmp::Ordering;

use pandora_check::Nature;
use pandora_linkage::classfile::Version;
use pandora_project::graph::Edge;
use pandora_project::{Coordinates, Resolution, Syntax, edit};
use pandora_sar::jar::Jar;
use pandora_sar::{Result, versions};

use super::candidate::Candidate;
use super::versions::Maker;
use crate::diagnosis::Remedy;
use crate::libraries::{is_behind, is_framework};
use crate::releases::{self, is_older, line, major};
use crate::suspicion::{Cause, Suspicion};

/// How far back a search for an older release goes.
const MOST_OLDER: usize = 60;

impl Maker<'_> {
    /// What to give another release so that the user changes: the dependency that brings it, or its
    /// BOM, and then the user itself.
    pub fn bringers(&self, conflict: &Suspicion) -> Result<Vec<Coordinates>> {
        let mut path = conflict.path_to_user();
        path.retain(|it| !self.app.libraries.is_module(it));
        let first = path.iter().find(|it| !is_framework(it)).or(path.first());
        let mut bringers = Vec::new();
        for library in first.into_iter().chain(path.last()) {
            let is_covered =
                first.is_some_and(|it| it != library && self.are_one_family(it, library));
            bringers.extend(
                self.handle_of(library)?.filter(|it| !is_covered && !bringers.contains(it)),
            );
        }
        Ok(bringers)
    }

    /// The library, or the BOM that the user has for it. `None` if the parent chooses it.
    fn handle_of(&self, library: &Coordinates) -> Result<Option<Coordinates>> {
        let source = self.catalogue.sources()?.of(library);
        let bom = source.filter(|it| it.setting.is_some()).and_then(|it| it.bom.as_ref());
        let is_the_frameworks = is_framework(library) && self.chooser(library)?.is_some();
        Ok((!is_the_frameworks)
            .then(|| bom.filter(|it| !is_framework(it)).unwrap_or(library).clone()))
    }

    /// Within the major version, or else beyond it.
    pub fn upgrades(&self, conflict: &Suspicion, is_major: bool) -> Result<Vec<Candidate>> {
        let newer = |library: &Coordinates| -> Result<Vec<String>> {
            let mut all = releases::stable(
                &self.catalogue.releases(library)?,
                &library.version,
                Ordering::Greater,
            );
            all.retain(|it| {
                is_major == (major(it) != major(&library.version))
                    && !(is_major && is_framework(library))
            });
            Ok(all)
        };
        let mut candidates = Vec::new();
        let request = conflict.request();
        let is_ahead = request.is_some_and(is_behind);
        if is_ahead || matches!(conflict.nature(), Some(Nature::TooNew(_))) {
            return Ok(candidates);
        }
        for library in self.bringers(conflict)? {
            let all = newer(&library)?;
            let found = request.map(|it| self.first_built_for(&library, it, &all)).transpose()?;
            let picks = found.flatten().unwrap_or_else(|| blind(&all));
            candidates.extend(self.each(Remedy::Upgrade, &library, picks)?);
        }
        // If no POM asks for a version, either library may be the outdated one.
        if matches!(conflict.cause, Cause::Unknown)
            && !matches!(conflict.nature(), Some(Nature::Logging(_)))
        {
            for won in
                conflict.won_library().map(|it| self.handle_of(it)).transpose()?.flatten().iter()
            {
                let own = self.each(Remedy::Upgrade, won, blind(&newer(won)?))?;
                candidates = interleaved(candidates, own);
            }
        }
        Ok(candidates)
    }

    pub fn downgrades(&self, conflict: &Suspicion) -> Result<Vec<Candidate>> {
        let older = |library: &Coordinates| -> Result<Vec<String>> {
            let mut all = releases::stable(
                &self.catalogue.releases(library)?,
                &library.version,
                Ordering::Less,
            );
            all.drain(
                ..if is_framework(library) {
                    all.len()
                } else {
                    all.len().saturating_sub(MOST_OLDER)
                },
            );
            Ok(all)
        };
        let backwards = |all: &[String]| {
            let lines = Vec::from_iter(releases::last_of_each_line(all).into_iter().rev());
            Vec::from_iter(
                releases::spread(&lines).into_iter().take(3).map(|it| (it, String::new())),
            )
        };
        let (mut candidates, won) = (Vec::new(), conflict.won_library());
        match (conflict.request(), won) {
            (_, Some(won)) if matches!(conflict.nature(), Some(Nature::TooNew(_))) => {
                candidates.extend(self.each(
                    Remedy::Lower,
                    won,
                    self.last_for_this_java(won, &older(won)?)?,
                )?);
            }
            (Some(request), _) if is_behind(request) => {
                for library in self.bringers(conflict)? {
                    let picks = self.last_built_for(&library, request, &older(&library)?)?;
                    candidates.extend(self.each(Remedy::Lower, &library, picks)?);
                }
                return Ok(candidates);
            }
            (None, Some(won))
                if matches!(conflict.cause, Cause::Unknown) && !conflict.clashes.is_empty() =>
            {
                candidates.extend(self.each(Remedy::Lower, won, backwards(&older(won)?))?);
            }
            (None, _) => {}
            (Some(_), _) => return Ok(candidates),
        }
        for library in self.bringers(conflict)?.iter().take(1) {
            candidates.extend(self.each(Remedy::Lower, library, backwards(&older(library)?))?);
        }
        Ok(candidates)
    }

    /// For a `pandora.toml`, each round of a search starts Maven, which costs more than a probe.
    fn probes(&self) -> usize {
        if self.app.model.file.syntax == Syntax::Toml { 3 } else { 1 }
    }

    fn each(&self, remedy: Remedy, library: &Coordinates, picks: Picks) -> Result<Vec<Candidate>> {
        let settings =
            picks.iter().map(|(version, reason)| self.setting(remedy, library, version, reason));
        Ok(settings.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
    }

    /// For each release of `library`, what would be asked for in the place of this request. The inner
    /// `None` means nothing, and the outer that the release cannot be resolved.
    fn asked_under(
        &self,
        library: &Coordinates,
        request: &Edge,
        releases: &[&String],
    ) -> Result<Vec<Option<Option<String>>>> {
        let outline = |version: &&String| {
            let changes = [self.app.changes.clone(), self.changes_for(library, version)?].concat();
            Ok(edit::outline(self.examiner.model, &changes))
        };
        let requests = releases.iter().map(outline).collect::<Result<Vec<_>>>()?;
        let group = request.from.as_ref().map(|it| &it.group);
        let asked = |resolution: Resolution| {
            let Resolution::NotFound(_) = resolution else {
                let graph = resolution.required()?;
                let same = graph.edges.iter().filter(|it| {
                    it.to.same_artifact(&request.to)
                        && it.from.as_ref().map(|it| &it.group) == group
                });
                let asked = same.map(|it| it.asked.trim_start_matches(['[', '(']).to_owned());
                return Ok(Some(asked.max_by(|one, other| versions::compare(one, other))));
            };
            Ok(None)
        };
        self.examiner.resolver.resolve(&requests)?.into_iter().map(asked).collect()
    }

    /// With the last of its line and the last of all, in case it has a flaw. `None` if the POMs do
    /// not tell the releases apart.
    fn first_built_for(
        &self,
        library: &Coordinates,
        request: &Edge,
        all: &[String],
    ) -> Result<Option<Picks>> {
        let Some(newest) = all.last() else { return Ok(Some(Vec::new())) };
        let (name, had) = (&request.to.artifact, &request.to.version);
        let (goal, reason) = match self.asked_under(library, request, &[newest])?.remove(0) {
            None => return Ok(None),
            Some(Some(asked)) if !is_older(&request.asked, &asked) => return Ok(None),
            Some(None) => (None, format!("the first release that does not ask for {name}")),
            Some(Some(asked)) => {
                let goal = if is_older(&asked, had) { asked } else { had.clone() };
                let (major, minor) = line(&goal);
                (Some(goal), format!("the first release built for {name} {major}.{minor}"))
            }
        };
        let is_built_for = |asked: Option<Option<String>>| match (asked, &goal) {
            (Some(Some(asked)), Some(goal)) if line(goal) == line(&request.asked) => {
                !is_older(&asked, goal)
            }
            (Some(Some(asked)), Some(goal)) => line(&asked) >= line(goal),
            (asked, _) => asked == Some(None),
        };
        let first = releases::first_passing(&all[..all.len() - 1], self.probes(), &mut |probes| {
            Ok(self.asked_under(library, request, probes)?.into_iter().map(is_built_for).collect())
        })?;
        let later =
            releases::last_of_each_line(&all[first..]).into_iter().take(1).chain([newest.clone()]);
        let mut picks = Vec::from_iter(
            [(all[first].clone(), reason)].into_iter().chain(later.map(|it| (it, String::new()))),
        );
        picks.dedup_by(|later, earlier| later.0 == earlier.0);
        Ok(Some(picks))
    }

    fn last_built_for(
        &self,
        library: &Coordinates,
        request: &Edge,
        all: &[String],
    ) -> Result<Picks> {
        let (name, had) = (&request.to.artifact, &request.to.version);
        let is_ahead = |asked: &String| match line(&request.asked) == line(had) {
            true => is_older(had, asked),
            false => line(asked) > line(had),
        };
        let first_ahead = releases::first_passing(all, self.probes(), &mut |probes| {
            let asked = self.asked_under(library, request, probes)?.into_iter();
            Ok(asked.map(|it| it.flatten().as_ref().is_some_and(is_ahead)).collect())
        })?;
        let (major, minor) = line(had);
        let reason = format!("the last release built for {name} {major}.{minor}");
        Ok(all[..first_ahead].last().map(|it| (it.clone(), reason)).into_iter().collect())
    }

    /// No POM says which Java a release needs, so this reads jars.
    fn last_for_this_java(&self, library: &Coordinates, all: &[String]) -> Result<Picks> {
        let java = self.app.report.java;
        let first_too_new = releases::first_passing(all, self.probes(), &mut |probes| {
            let wanted = Vec::from_iter(probes.iter().map(|it| library.with_version(it)));
            let downloads = self.examiner.download(&wanted)?;
            let is_too_new = |it: &Coordinates| {
                downloads.jars.get(&it.to_string()).is_some_and(|jar| java_of(jar) > java)
            };
            match downloads.unavailable.values().next() {
                Some(error) => {
                    Resolution::Unavailable(error.clone()).required().map(|_| Vec::new())
                }
                None => Ok(wanted.iter().map(is_too_new).collect()),
            }
        })?;
        let reason = format!("the last release for Java {java}");
        Ok(all[..first_too_new].last().map(|it| (it.clone(), reason)).into_iter().collect())
    }
}

/// Versions, each with the reason for it if there is one.
type Picks = Vec<(String, String)>;

fn blind(rising: &[String]) -> Picks {
    let lines = releases::last_of_each_line(rising);
    releases::spread(&lines).into_iter().map(|it| (it, String::new())).collect()
}

fn interleaved(one: Vec<Candidate>, other: Vec<Candidate>) -> Vec<Candidate> {
    let mut all = Vec::from_iter(other.into_iter().enumerate().chain(one.into_iter().enumerate()));
    all.sort_by_key(|(turn, _)| *turn);
    all.into_iter().map(|(_, it)| it).collect()
}

/// What the first of its classes needs. One compiler has made them all.
fn java_of(jar: &Jar) -> u16 {
    let first =
        jar.contents().ok().and_then(|it| it.zip.read(it.find(it.classes(8).next()?, 8)?).ok());
    first.and_then(|bytes| Version::of(&bytes).ok()).map_or(0, Version::java_release)
}
