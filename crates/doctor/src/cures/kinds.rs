//! The kinds of cure in their order, and the candidates of each.

use pandora_check::Nature;
use pandora_project::edit::BuildChange;
use pandora_project::{AppModel, Coordinates};
use pandora_sar::Result;

use super::candidate::Candidate;
use super::versions::Maker;
use crate::diagnosis::Remedy;
use crate::libraries::is_framework;
use crate::suspicion::{Cause, Suspicion};

/// Each costs a run of the resolver, and the later ones seldom help.
const MOST_BOUNDARIES: usize = 5;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Raise,
    Exclude,
    Replace,
    Upgrade,
    Isolate,
    MajorUpgrade,
    Lower,
}

pub fn in_order(model: &AppModel, only_isolates: bool) -> Vec<Kind> {
    use Kind::*;
    match model.packaging.obstacle {
        _ if only_isolates => vec![Isolate],
        // Another release may need jars that a fixed list lacks.
        _ if model.lists_jars => vec![Raise, Exclude, Isolate, Lower],
        None => vec![Raise, Exclude, Replace, Upgrade, Isolate, MajorUpgrade, Lower],
        // This build packs a flat class path, so an isolate line would have no effect.
        Some(_) => vec![Raise, Exclude, Replace, Upgrade, MajorUpgrade, Lower, Isolate],
    }
}

impl Maker<'_> {
    pub fn candidates(&self, kind: Kind, conflict: &Suspicion) -> Result<Vec<Candidate>> {
        let is_in_plugin = conflict.clashes.iter().any(|it| it.is_in_plugin);
        Ok(match kind {
            Kind::Raise => self.raises(conflict)?,
            Kind::Exclude => self.exclusions(conflict),
            Kind::Replace => self.replacements(conflict)?,
            Kind::Upgrade => self.upgrades(conflict, false)?,
            Kind::Isolate => self.isolations(conflict),
            Kind::MajorUpgrade => self.upgrades(conflict, true)?,
            Kind::Lower if is_in_plugin => Vec::new(),
            Kind::Lower if self.app.model.lists_jars => self.lowerings(conflict)?,
            Kind::Lower => [self.lowerings(conflict)?, self.downgrades(conflict)?].concat(),
        })
    }

    /// What brings the user, from the declared dependency down; then what brings the wrong version.
    fn isolations(&self, conflict: &Suspicion) -> Vec<Candidate> {
        // Isolation cannot cure these kinds of conflict.
        if matches!(conflict.nature(), Some(Nature::TooNew(_) | Nature::Logging(_))) {
            return Vec::new();
        }
        let (libraries, model) = (&conflict.libraries, self.examiner.model);
        let mut all = conflict.path_to_user();
        let won = conflict.won.as_ref().and_then(|it| libraries.of_jar(it));
        let to_winner = won.map(|it| libraries.path_to(it)).unwrap_or_default();
        // The winner itself in a plugin would be exported, unless it is a jar that merges others.
        let is_merged = matches!(conflict.cause, Cause::Hidden(_));
        let other = to_winner.first().filter(|_| to_winner.len() > 1 || is_merged).map(|it| &it.to);
        all.extend(other.filter(|it| !all.contains(it)));
        // The framework stays in the app, so none of its starters takes it into a plugin.
        let breaks_framework = conflict.user_library().is_some_and(is_framework);
        all.retain(|it| {
            !is_framework(it) || it.artifact.contains("-starter-") && !breaks_framework
        });
        // The build file may have the line already, with no goal that carries it out. A module of
        // the build comes last, since its plugin would take the app's own code along.
        all.sort_by_key(|it| {
            (!model.isolates(&it.key()), libraries.is_module(it), is_framework(it))
        });
        let isolating = |it: &Coordinates| {
            let (changes, action) =
                (vec![BuildChange::Isolate(it.key())], format!("isolate {}", it.artifact));
            Candidate::new(Remedy::Isolate, changes, action, "so that each side keeps its versions")
        };
        all.into_iter().take(MOST_BOUNDARIES).map(isolating).collect()
    }
}
