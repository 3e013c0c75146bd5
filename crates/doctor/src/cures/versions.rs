//! Candidates that give a library a version which the graph already asks for, with its family.

use std::cmp::Ordering;

use pandora_project::Coordinates;
use pandora_project::edit::BuildChange;
use pandora_sar::{Result, versions};

use super::candidate::{Candidate, Catalogue};
use crate::diagnosis::Remedy;
use crate::examiner::{Examination, Examiner};
use crate::libraries::is_framework;
use crate::releases::{is_older, line, major};
use crate::suspicion::Suspicion;

/// Of the versions that a graph asks for, the further ones seldom help.
const MOST_VERSIONS: usize = 3;

/// What the candidates for one build of the app are made from.
#[derive(Clone, Copy)]
pub struct Maker<'a> {
    pub examiner: &'a Examiner<'a>,
    pub catalogue: &'a Catalogue<'a>,
    pub app: &'a Examination,
}

impl Maker<'_> {
    pub fn raises(&self, conflict: &Suspicion) -> Result<Vec<Candidate>> {
        let Some(won) = conflict.won_library() else { return Ok(Vec::new()) };
        let mut targets = Vec::new();
        // Of a family that is out of step, either jar may be the one behind.
        if let Some(user) = conflict.user_library().filter(|it| self.are_one_family(it, won)) {
            targets
                .extend(is_older(&user.version, &won.version).then(|| (user, won.version.clone())));
            targets
                .extend(is_older(&won.version, &user.version).then(|| (won, user.version.clone())));
        }
        let asked =
            self.asked_for(conflict, won, Ordering::Greater).into_iter().map(|it| (won, it));
        targets.splice(0..0, asked);
        let mut candidates = Vec::new();
        for (library, version) in targets {
            let is_for_user = is_framework(library)
                && match self.chooser(library)? {
                    Some(_) => line(&library.version) != line(&version),
                    None => major(&library.version) != major(&version),
                };
            if !is_for_user {
                let reason = "the version that the app's libraries ask for";
                candidates.extend(self.setting(Remedy::Version, library, &version, reason)?);
            }
        }
        Ok(candidates)
    }

    pub fn lowerings(&self, conflict: &Suspicion) -> Result<Vec<Candidate>> {
        let Some(won) = conflict.won_library() else { return Ok(Vec::new()) };
        let mut candidates = Vec::new();
        for version in self.asked_for(conflict, won, Ordering::Less) {
            // One jar of a framework may go back to the release that the rest of it has.
            let family = self.app.libraries.family(won);
            let mut members = family.iter().filter_map(|it| self.app.libraries.get(it));
            if !is_framework(won)
                || self.chooser(won)?.is_none() && members.any(|it| it.version == version)
            {
                let reason = "the version that the app's libraries ask for";
                candidates.extend(self.setting(Remedy::Lower, won, &version, reason)?);
            }
        }
        Ok(candidates)
    }

    pub fn chooser(&self, library: &Coordinates) -> Result<Option<&String>> {
        Ok(self.catalogue.sources()?.of(library).and_then(|it| it.chooser.as_ref()))
    }

    pub fn are_one_family(&self, one: &Coordinates, other: &Coordinates) -> bool {
        self.app.libraries.family(one).contains(&other.key())
    }

    /// Those on one side of the library's version. The user's own request is first, and then the nearest.
    fn asked_for(
        &self,
        conflict: &Suspicion,
        library: &Coordinates,
        side: Ordering,
    ) -> Vec<String> {
        let requests = self.app.libraries.requests_for(library).filter_map(|it| it.request());
        let mut all =
            Vec::from_iter(requests.map(|it| it.version.trim_matches(['[', ']']).to_owned()));
        all.retain(|it| !it.contains(',') && versions::compare(it, &library.version) == side);
        let nearest_first = |a: &String, b: &String| match side {
            Ordering::Less => versions::compare(b, a),
            _ => versions::compare(a, b),
        };
        all.sort_by(nearest_first);
        all.dedup();
        if let Some(own) = conflict.request().and_then(|it| it.request()).map(|it| it.version)
            && versions::compare(&own, &library.version) == side
        {
            // A version below the calling library's is unlikely to have what that needs.
            all.retain(|it| nearest_first(it, &own).is_gt());
            all.insert(0, own);
        }
        all.truncate(MOST_VERSIONS);
        all
    }

    /// `None` if nothing can be set, as for a module of the build.
    pub fn setting(
        &self,
        remedy: Remedy,
        library: &Coordinates,
        version: &str,
        reason: &str,
    ) -> Result<Option<Candidate>> {
        let changes = self.changes_for(library, version)?;
        let verb = match remedy {
            Remedy::Lower => "lower",
            Remedy::Upgrade => "upgrade",
            _ => "raise",
        };
        let has_family =
            changes.iter().flat_map(BuildChange::release).any(|it| !it.same_artifact(library));
        let family = if has_family { " and its family" } else { "" };
        let action = format!("{verb} {}{family} to {version}", library.artifact);
        Ok((!changes.is_empty()).then(|| Candidate::new(remedy, changes, action, reason)))
    }

    /// The fewest settings that take a BOM, or a library and its family, to this version.
    pub fn changes_for(&self, library: &Coordinates, version: &str) -> Result<Vec<BuildChange>> {
        let (libraries, sources) = (&self.app.libraries, self.catalogue.sources()?);
        let side = versions::compare(version, &library.version);
        let family = libraries.family(library);
        let others = family.iter().filter_map(|it| libraries.get(it)).filter(|it| *it != library);
        let mut moving = Vec::from_iter([library].into_iter().chain(others));
        moving.retain(|it| {
            versions::compare(version, &it.version) == side && !libraries.is_module(it)
        });
        let follows = |member: &Coordinates| {
            let asker = libraries.path_to(member).last().and_then(|edge| edge.from.as_ref());
            let is_set = self.app.model.versions.managed.contains(&member.key().to_string());
            asker.is_some_and(|it| moving.contains(&it)) && !is_set && !self.app.model.lists_jars
        };
        let mut set = Vec::new();
        for member in moving.iter().copied().filter(|it| !follows(it)) {
            let boms = sources
                .of(member)
                .into_iter()
                .flat_map(|it| it.bom.iter().filter(|_| it.setting.is_some()).chain(&it.inner_bom));
            let mut of_family = boms.filter(|bom| line(&bom.version) == line(&member.version));
            set.push(of_family.find(|bom| self.catalogue.may_have(bom, version)).unwrap_or(member));
        }
        let is_known = |it: &Coordinates| {
            it == library || libraries.requests_for(it).any(|edge| edge.asked == version)
        };
        self.catalogue.list(set.iter().copied().filter(|it| !is_known(it)).cloned())?;
        let mut changes = Vec::new();
        for artifact in
            set.into_iter().filter(|it| is_known(it) || self.catalogue.may_have(it, version))
        {
            let moved = sources
                .moving_with(&artifact.with_version(version), &self.examiner.model.inputs.graph);
            for change in moved.into_iter().map(BuildChange::SetVersion) {
                changes.extend(Some(change).filter(|it| !changes.contains(it)));
            }
        }
        Ok(changes)
    }
}
