//! Lets one side's copy of a library serve both, unless a constraint forbids that.

use std::collections::BTreeSet;

use pandora_sar::versions::VersionTest;

use crate::crossing::{self, Crossing, Way};
use crate::jar::Jar;
use crate::layout::{Layout, Seen, Side};
use crate::world::{Origin, PlacedClass, World};

#[derive(Clone, Copy, PartialEq)]
pub enum Winner {
    App,
    /// Only as an upgrade, of a version that the user has not declared.
    Plugin,
    /// To learn whether the user could declare the plugin's version.
    PluginIfDeclared,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    Family,
    /// Only the jars whose types cross, as a jar of annotations may.
    Jars,
}

impl Winner {
    pub fn side(self) -> Side {
        if self == Self::App { Side::App } else { Side::Plugin }
    }
}

/// The layout in which the winner's copy of these parts serves both sides, and its copy of all that
/// their types bring along.
pub fn layout<'w>(
    before: &Layout<'w>,
    parts: &BTreeSet<usize>,
    winner: Winner,
    extent: Extent,
) -> Option<Layout<'w>> {
    let world = before.world;
    let mut after = before.clone();
    let mut pending = parts.clone();
    while !pending.is_empty() {
        let last = after.seen.clone();
        for part in pending {
            let library = world.library_of(part);
            let members = match extent {
                Extent::Family => [&library.in_plugin[..], &library.in_app].concat(),
                Extent::Jars => [&[part][..], &world.parts[part].copies].concat(),
            };
            members.into_iter().try_for_each(|at| give_way(&mut after, at, winner))?;
        }
        let is_new = |it: PlacedClass| it.part.is_some_and(|at| after.seen[at] != before.seen[at]);
        let mut brought = if last == after.seen { Vec::new() } else { crossing::in_code(&after) };
        brought
            .retain(|it| it.way == Way::Descriptor && it.through.is_some_and(|(to, _)| is_new(to)));
        pending = brought.iter().map(Crossing::part).collect();
    }
    Some(after)
}

/// `None` if the part may not go, or may not be shown.
pub fn give_way(layout: &mut Layout, at: usize, winner: Winner) -> Option<()> {
    let (world, part) = (layout.world, &layout.world.parts[at]);
    let is_winner = layout.side_of(at) == winner.side();
    let is_kept = matches!(part.origin, Origin::Plugin(jar) if world.request.settings.kept_jars.contains(&jar));
    let is_fixed = || match part.origin {
        Origin::Plugin(_) => layout.seen[at] == Seen::ByBoth || objects_to_apps_version(world, at),
        Origin::App(jar) if jar >= world.request.app.len() || part.jar.identity.is_own => true,
        Origin::App(_) => winner == Winner::Plugin && barrier(world, at).is_some(),
        Origin::Own | Origin::ForTests => true,
    };
    let loses = !is_winner && !part.copies.is_empty() && layout.seen[at] != Seen::Never;
    if is_kept || (loses && is_fixed()) || (is_winner && layout.seen[at] == Seen::Never) {
        return None;
    }
    // A member that only the plugin has is left to `exports`, which knows what must stay hidden.
    if loses && (part.is_plugins() || world.is_plain_copy(at)) {
        layout.seen[at] = Seen::Never;
    } else if layout.seen[at] != Seen::Never && (!part.is_plugins() || !part.copies.is_empty()) {
        layout.seen[at] = Seen::ByBoth;
    }
    Some(())
}

/// Why one of the app's jars may not give way to the plugin's copy.
pub fn barrier(world: &World, at: usize) -> Option<String> {
    let part = &world.parts[at];
    let (own, name) = (part.jar, part.name());
    let copies = Vec::from_iter(part.copies.iter().map(|&it| world.parts[it].jar));
    let is_declared = matches!(part.origin, Origin::App(jar) if world.request.settings.declared_jars.contains(&jar));
    if copies.iter().any(|it| it.is_same_release(own)) {
        return None;
    }
    match copies.iter().find(|it| it.is_same_artifact(own)) {
        _ if is_declared => {
            Some(format!("the build file declares {name}, which Pandora never changes"))
        }
        Some(copy) if copy.is_upgrade_of(own) => None,
        Some(copy) if copy.is_newer_than(own) => {
            Some(format!("Pandora never changes the major version of the app's {name}"))
        }
        Some(_) => Some(format!("Pandora never lowers the app's {name}")),
        None => Some(format!("Pandora never replaces the app's {name} by another artifact")),
    }
}

/// Whether a version test at run time would fail if this part of the plugin gave way.
pub fn objects_to_apps_version(world: &World, at: usize) -> bool {
    let (asked, members) = (world.parts[at].jar, &world.library_of(at).in_plugin);
    let family = Vec::from_iter(members.iter().map(|&it| world.parts[it].jar));
    let is_whole = members.iter().all(|&it| !world.parts[it].copies.is_empty());
    let mut copies = world.parts[at].copies.iter().map(|&it| world.parts[it].jar);
    copies.any(|given| {
        given.is_same_artifact(asked)
            && fails_test(world.request.version_tests, (&family, is_whole), asked, given)
    })
}

/// `is_whole` says that all of the family changes its version together.
pub fn fails_test(
    tests: &[VersionTest],
    (family, is_whole): (&[&Jar], bool),
    asked: &Jar,
    given: &Jar,
) -> bool {
    let versions = asked.identity.version.as_deref().zip(given.identity.version.as_deref());
    tests.iter().any(|test| {
        !(test.is_within_family && is_whole)
            && family.iter().any(|jar| jar.holds(test.class))
            && versions.is_some_and(|(asked, given)| !(test.accepts)(asked, given))
    })
}
