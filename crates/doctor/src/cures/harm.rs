//! What a change breaks that worked before it.

use std::collections::BTreeSet;

use pandora_check::{Clash, Nature, Severity};
use pandora_linkage::classfile::ClassFile;
use pandora_project::Coordinates;
use pandora_project::graph::Edge;
use pandora_sar::jar::Jar;
use pandora_sar::names;

use crate::blame::holds;
use crate::examiner::Examination;
use crate::libraries::{self, is_framework};
use crate::releases::line;
use crate::suspicion::{Cause, Level, Suspicion};

#[derive(Default)]
pub struct Harm {
    /// Those that another version or an exclusion may mend.
    pub conflicts: Vec<Suspicion>,
    /// In words, a fault that no one library stands for.
    pub other: Option<String>,
}

/// `treated` are the conflicts that the change is meant to end.
pub fn between(before: &Examination, after: &Examination, treated: &[&Suspicion]) -> Harm {
    let labels = |app: &Examination| BTreeSet::from_iter(app.jars().map(|it| it.label.clone()));
    let (old, new) = (labels(before), labels(after));
    let gone = Vec::from_iter(before.jars().filter(|it| !new.contains(&it.label)));
    let is_added = |jar: &Jar| !old.contains(&jar.label);
    let is_lost = |it: &Clash| matches!(&it.nature, Nature::Absent(class) if gone.iter().any(|jar| holds(jar, class)));
    let targets = BTreeSet::from_iter(treated.iter().flat_map(|it| {
        it.clashes.iter().filter(|clash| it.to_end.contains(&clash.id)).map(|clash| &clash.target)
    }));
    let only_isolates =
        after.changes[before.changes.len()..].iter().all(|it| it.isolated().is_some());
    let is_harm = |suspicion: &Suspicion, clash: &Clash| {
        let is_met = suspicion.level <= Level::Conflict && suspicion.to_end.contains(&clash.id);
        let is_behind = suspicion.request().is_some_and(libraries::is_behind);
        let is_real = suspicion.level <= Level::Latent;
        match &clash.nature {
            _ if before.ids.contains(&clash.id) => false,
            Nature::Logging(_) => is_met,
            // Isolation may reveal another conflict in the app, which gets a cure of its own.
            _ if only_isolates => clash.is_in_plugin && clash.is_certain,
            // Another release may bring new breaks in code that never runs.
            _ if clash.user.iter().any(is_added) => {
                is_met
                    || is_real
                        && (is_behind
                            || targets.contains(&clash.target)
                            || matches!(suspicion.cause, Cause::OutOfStep))
            }
            Nature::Absent(_) => is_lost(clash),
            _ => clash.suppliers.iter().any(is_added),
        }
    };
    let harmful = |suspicion: &Suspicion| {
        let mut harm = suspicion.clone();
        harm.clashes.retain(|clash| is_harm(suspicion, clash));
        (!harm.clashes.is_empty()).then_some(harm)
    };
    let conflicts = Vec::from_iter(after.suspicions.iter().filter_map(harmful));
    let keys =
        BTreeSet::from_iter(conflicts.iter().flat_map(|it| &it.clashes).map(|it| &it.finding.key));
    let known = BTreeSet::from_iter(before.report.findings.iter().map(|it| (it.severity, &it.key)));
    let findings =
        after.report.findings.iter().filter(|it| !known.contains(&(it.severity, &it.key)));
    let mut findings = findings.filter(|it| !keys.contains(&it.key));
    let finding =
        findings.find(|it| it.severity == Severity::Error || it.kind.is_about_something_ignored());
    let is_wanted = |it: &&Clash| it.is_certain || it.doubt <= 1 && is_lost(it);
    let mut new_clashes = after
        .clashes
        .iter()
        .filter(|it| !before.ids.contains(&it.id) && !keys.contains(&it.finding.key));
    let absent = new_clashes.find(|it| {
        !only_isolates && is_wanted(it) && (is_lost(it) || it.user.iter().any(is_added))
    });
    let losses = after.warnings.losses.borrow();
    let loss = losses.iter().find(|it| !before.warnings.losses.borrow().contains(it));
    let other = (finding
        .or(absent.map(|it| &it.finding))
        .map(|it| format!("the app meets {}", it.headline())))
    .or(loss.map(|it| format!("the build warns that {it}")))
    .or_else(|| treated.iter().filter(|_| only_isolates).find_map(|it| left_behind(it, after)))
    .or_else(|| uncompilable(after, &gone).map(|it| format!("the app's own code lacks {it}")));
    Harm { conflicts, other }
}

/// A library that stays in the app is not cured by losing the jar that it broke on. It may only
/// test for that jar first, and fail in another way.
fn left_behind(conflict: &Suspicion, after: &Examination) -> Option<String> {
    let (user, won) = (conflict.user.as_ref()?, conflict.won.as_ref()?);
    let in_app = |jar: &Jar| after.built.app.jars.iter().any(|it| it.is_same_library(jar));
    let is_exported = after.built.plugins.iter().any(|plugin| {
        plugin
            .jars
            .iter()
            .any(|it| it.is_same_library(won) && plugin.exports.jars.contains(&it.name))
    });
    let was_hiding = matches!(conflict.cause, Cause::Hidden(_));
    let has_moved =
        after.built.plugins.iter().flat_map(|it| &it.jars).any(|it| it.is_same_library(user));
    (!has_moved && !was_hiding && !in_app(won) && !is_exported)
        .then(|| format!("{} stays in the app, and loses {}", user.library().0, won.library().0))
}

/// The cure must suit the release of the framework that the app has.
pub fn to_framework(before: &Examination, after: &Examination) -> Option<String> {
    raised_framework(before, after).or_else(|| built_for_newer_framework(before, after))
}

/// A framework calls much of a library by reflection, so the link check may not see the break.
fn built_for_newer_framework(before: &Examination, after: &Examination) -> Option<String> {
    after.libraries.graph.edges.iter().find_map(|edge| {
        let user = edge.from.as_ref().filter(|it| !is_framework(it))?;
        let is_new = before.libraries.get(&user.key()).is_some_and(|old| old != user);
        let is_newer = line(&edge.to.version) < line(&edge.asked);
        let was_newer = |old: &Edge| {
            old.from.as_ref().is_some_and(|it| it.same_artifact(user))
                && old.to.same_artifact(&edge.to)
                && line(&old.asked) >= line(&edge.asked)
        };
        let is_harm = is_new && is_newer && is_framework(&edge.to);
        (is_harm && !before.libraries.graph.edges.iter().any(was_newer)).then(|| {
            let (framework, asked) = (&edge.to.artifact, &edge.asked);
            format!("{} {} was built for {framework} {asked}", user.artifact, user.version)
        })
    })
}

/// Isolation may give the app a newer version of a library that must be one copy.
fn raised_framework(before: &Examination, after: &Examination) -> Option<String> {
    let mut releases = after.jars().filter_map(Coordinates::of_jar).filter(is_framework);
    let isolates = after.changes.last().is_some_and(|it| it.isolated().is_some());
    let moved = releases.find(|new| {
        isolates
            && before
                .libraries
                .get(&new.key())
                .is_some_and(|old| line(&old.version) < line(&new.version))
    })?;
    Some(format!(
        "the app would get {} {}, another release of its framework",
        moved.artifact, moved.version
    ))
}

/// A class that own code names where the JVM would not miss it, as an annotation.
fn uncompilable(app: &Examination, gone: &[&Jar]) -> Option<String> {
    let own = app
        .built
        .app
        .classes
        .files
        .iter()
        .filter(|(name, _)| names::is_class(name) && !gone.is_empty());
    own.filter_map(|(_, blob)| blob.bytes().ok()).find_map(|bytes| {
        let file = ClassFile::parse(&bytes).ok()?;
        let types = file.pool.texts().filter(|it| it.0.ends_with(b";"));
        let mut named = types.flat_map(|it| it.mentioned_classes()).map(|it| it.dotted());
        named.find(|class| {
            gone.iter().any(|jar| holds(jar, class)) && !app.jars().any(|jar| holds(jar, class))
        })
    })
}
