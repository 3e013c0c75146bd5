//! Gives the plugin the build's version of each library that it can run on.

use std::collections::{BTreeMap, BTreeSet};

use pandora_sar::versions::VersionTest;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::breaks::{self, Break, BreakKind};
use crate::id::Id;
use crate::jar::{Jar, JdkClasses};
use crate::layout::{Layout, Seen, Side};
use crate::request::{Request, Settings};
use crate::world::{PlacedClass, World};
use crate::{one_copy, wording};

pub struct Question<'a> {
    /// The isolated library's graph, with the versions that it asked for.
    pub plugin: &'a [&'a Jar],
    /// Those of `plugin` whose version the user has chosen.
    pub fixed: &'a [usize],
    /// The jars that the build gives the app. Of two versions, the first counts.
    pub build: &'a [&'a Jar],
    pub version_tests: &'a [VersionTest],
    pub jdk: &'a dyn JdkClasses,
}

/// For a jar of the plugin of which the build has another version.
pub struct Choice {
    pub asked: usize,
    pub in_build: usize,
    /// Why the plugin keeps the version that it asked for. `None` if it takes the build's.
    pub obstacle: Option<String>,
}

pub fn choose(question: &Question) -> Vec<Choice> {
    let Question { plugin, build, .. } = *question;
    let other_version = |asked: usize| {
        let in_build = build.iter().position(|it| it.is_version_of(plugin[asked]))?;
        let differs = build[in_build].identity.version != plugin[asked].identity.version;
        differs.then_some(Choice { asked, in_build, obstacle: None })
    };
    let mut choices = Vec::from_iter((0..plugin.len()).filter_map(other_version));
    if choices.is_empty() {
        return choices;
    }
    // With no app, each jar is one part, and the build's jars follow the plugin's.
    let both = [plugin, &Vec::from_iter(choices.iter().map(|it| build[it.in_build]))].concat();
    let settings = Settings::default();
    let world = World::new(&Request {
        own: &[],
        app: &[],
        others: &[],
        for_tests: &[],
        plugin: &both,
        roots: &[],
        settings: &settings,
        version_tests: question.version_tests,
        jdk: question.jdk,
    });
    let obstacles = Trial { world: &world, question, choices: &choices }.obstacles();
    for choice in &mut choices {
        choice.obstacle = obstacles.get(&world.parts[choice.asked].library).cloned();
    }
    choices
}

/// The jars of `spare` that these need, directly or not. A newer release may have new dependencies.
pub fn needed_by(users: &[&Jar], spare: &[&Jar]) -> Vec<usize> {
    let (mut needed, mut pending) = (Vec::new(), users.to_vec());
    while let Some(user) = pending.pop() {
        for at in (0..spare.len()).filter(|&at| user.links_to(spare[at])) {
            if !needed.contains(&at) {
                needed.push(at);
                pending.push(spare[at]);
            }
        }
    }
    needed.sort_unstable();
    needed
}

struct Trial<'t, 'w> {
    world: &'w World<'w>,
    question: &'t Question<'t>,
    choices: &'t [Choice],
}

impl<'w> Trial<'_, 'w> {
    /// By library, why it keeps its version. A family changes as a whole or not at all.
    fn obstacles(&self) -> BTreeMap<usize, String> {
        let mut obstacles = BTreeMap::new();
        for choice in self.choices {
            if let Some(rule) = self.rule_against(choice) {
                obstacles.entry(self.library(choice)).or_insert(rule);
            }
        }
        let before = self.layout(&BTreeSet::new());
        let all = BTreeSet::from_iter(self.choices.iter().map(|it| self.library(it)));
        let mut changing =
            BTreeSet::from_iter(all.iter().copied().filter(|it| !obstacles.contains_key(it)));
        // A missing class or method is a more useful reason than the name of a rule.
        if changing != all {
            let found = self.faults(&before, &all).into_iter();
            obstacles.extend(found.filter(|(library, _)| !changing.contains(library)));
        }
        loop {
            let found = self.faults(&before, &changing);
            if found.is_empty() {
                return obstacles;
            }
            changing.retain(|library| !found.contains_key(library));
            obstacles.extend(found);
        }
    }

    fn library(&self, choice: &Choice) -> usize {
        self.world.parts[choice.asked].library
    }

    fn rule_against(&self, choice: &Choice) -> Option<String> {
        let Question { plugin, build, fixed, version_tests, .. } = *self.question;
        let (asked, offered) = (plugin[choice.asked], build[choice.in_build]);
        let is_member = |at: &usize| self.world.parts[*at].library == self.library(choice);
        let family = Vec::from_iter((0..plugin.len()).filter(is_member));
        let is_whole = family.iter().all(|at| self.choices.iter().any(|it| it.asked == *at));
        let family = Vec::from_iter(family.into_iter().map(|at| plugin[at]));
        let name = &asked.identity.file_name;
        if fixed.contains(&choice.asked) {
            Some(format!("the build file chooses {name} for the plugin"))
        } else if !offered.is_same_major(asked) {
            Some(format!("{} is another major version than {name}", offered.identity.file_name))
        } else if !offered.is_upgrade_of(asked) {
            Some(format!("{} is older than {name}", offered.identity.file_name))
        } else if one_copy::fails_test(version_tests, (&family, is_whole), asked, offered) {
            Some(format!("{name} checks its version at run time"))
        } else {
            None
        }
    }

    /// With the build's version of these libraries.
    fn layout(&self, changing: &BTreeSet<usize>) -> Layout<'w> {
        let mut seen = vec![Seen::AtHome; self.world.parts.len()];
        for (offered, choice) in (self.question.plugin.len()..).zip(self.choices) {
            let gone =
                if changing.contains(&self.library(choice)) { choice.asked } else { offered };
            seen[gone] = Seen::Never;
        }
        Layout { world: self.world, seen }
    }

    /// For each of these libraries that something cannot link against, the first such break.
    fn faults(&self, before: &Layout<'w>, changing: &BTreeSet<usize>) -> BTreeMap<usize, String> {
        let (after, first_offered) = (self.layout(changing), self.question.plugin.len());
        let library_of = |placed: PlacedClass| {
            let at = placed.part?;
            let asked = at.checked_sub(first_offered).map_or(at, |it| self.choices[it].asked);
            Some(self.world.parts[asked].library).filter(|it| changing.contains(it))
        };
        let mut breaks = breaks::between(before, &after);
        // The build's jars were not made for the plugin's old ones, so nothing is lost there.
        breaks.retain(|it| it.user.part.is_some_and(|at| at < first_offered));
        breaks.extend(self.on_kept_versions(&after, changing));
        let mut faults = BTreeMap::new();
        for fault in &breaks {
            for library in breaks::blame(fault, before, &library_of) {
                faults.entry(library).or_insert_with(|| wording::fault(self.world, fault));
            }
        }
        faults
    }

    /// What the build's jars lack among the plugin's other libraries.
    fn on_kept_versions(&self, after: &Layout<'w>, changing: &BTreeSet<usize>) -> Vec<Break<'w>> {
        let parts = &self.world.parts;
        let offered = (self.question.plugin.len()..).zip(self.choices);
        let (taken, left): (Vec<_>, Vec<_>) =
            offered.partition(|(_, choice)| changing.contains(&self.library(choice)));
        let mut in_build = after.clone();
        for &(at, choice) in &left {
            (in_build.seen[choice.asked], in_build.seen[at]) = (Seen::Never, Seen::AtHome);
        }
        let doubtful = FxHashSet::from_iter(
            left.iter().flat_map(|(at, _)| &parts[*at].classes).map(|it| it.id),
        );
        let classes = taken.par_iter().flat_map(|&(at, _)| {
            parts[at].classes.par_iter().map(move |&class| PlacedClass { part: Some(at), class })
        });
        let lacking = |user: PlacedClass<'w>| {
            let lost = breaks::first_lost(
                user,
                &doubtful,
                (&in_build, Side::Plugin),
                (after, Side::Plugin),
            );
            let (target, member) = lost.or_else(|| Some((lacking_a_member(after, user)?, None)))?;
            Some(Break { user, target, member, kind: BreakKind::Lacking })
        };
        classes.filter_map(lacking).collect()
    }
}

/// A class of another library in which the user finds no such member as it calls. No version at hand
/// may have it, since a pin can be newer than all that it depends on.
fn lacking_a_member<'w>(layout: &Layout<'w>, user: PlacedClass<'w>) -> Option<PlacedClass<'w>> {
    let library_of = |placed: PlacedClass| placed.part.map(|at| layout.world.parts[at].library);
    let is_known = |name: &str| layout.find(Side::Plugin, Id::of(name)).is_some();
    user.class.uses.iter().find_map(|used| {
        let owner = layout.find(Side::Plugin, used.owner)?;
        let is_lacking = library_of(owner).is_some_and(|it| Some(it) != library_of(user))
            && layout.resolve(owner, used.key).is_none()
            && layout
                .lineage(owner)
                .iter()
                .flat_map(|it| &it.class.supertypes)
                .all(|it| is_known(it));
        is_lacking.then_some(owner)
    })
}
