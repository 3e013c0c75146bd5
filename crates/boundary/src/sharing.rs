//! Gives each library that both sides have in the same version one copy, the app's.

use std::collections::BTreeSet;

use crate::breaks;
use crate::crossing::{self, Way};
use crate::layout::{Layout, Side};
use crate::one_copy;
use crate::world::{Library, PlacedClass, World};

/// Returns the libraries that are now shared. They are tried all at once, since one may work only
/// beside another, and those that something stands against are dropped until none is left.
pub fn share(layout: &mut Layout) -> BTreeSet<usize> {
    let world = layout.world;
    let mut shared = BTreeSet::from_iter((0..world.libraries.len()).filter(|&library| {
        is_alike(world, &world.libraries[library])
            && with_shared(layout, &[library].into()).is_some()
    }));
    while let Some(after) = with_shared(layout, &shared).filter(|_| !shared.is_empty()) {
        let library_of = |placed: PlacedClass| {
            placed.part.map(|at| world.parts[at].library).filter(|it| shared.contains(it))
        };
        let mut unfit = BTreeSet::new();
        for fault in breaks::between(layout, &after) {
            unfit.extend(breaks::blame(&fault, layout, &library_of));
        }
        unfit.extend(passing_private_types(&after).into_iter().filter_map(library_of));
        if unfit.is_empty() {
            *layout = after;
            return shared;
        }
        shared = &shared - &unfit;
    }
    BTreeSet::new()
}

/// Whether the two sides have the same release of each jar that both have, and may share it.
pub fn is_alike(world: &World, library: &Library) -> bool {
    let is_same = |&at: &usize| {
        let part = &world.parts[at];
        let has_twin = part.copies.iter().any(|&it| world.parts[it].jar.is_same_release(part.jar));
        part.copies.is_empty() || (has_twin && !part.is_merged_in)
    };
    !world.request.settings.keeps_all
        && library.is_contested()
        && library.in_plugin.iter().all(is_same)
}

/// The app's classes through which the plugin would get a type that it has its own copy of.
pub fn passing_private_types<'w>(layout: &Layout<'w>) -> Vec<PlacedClass<'w>> {
    let mut crossings = crossing::in_code(layout);
    crossings.retain(|it| it.way != Way::Optional);
    let passing = crossings.into_iter().filter_map(|it| it.through).map(|(to, _)| to);
    passing.filter(|&to| layout.is_across(Side::Plugin, to)).collect()
}

fn with_shared<'w>(layout: &Layout<'w>, libraries: &BTreeSet<usize>) -> Option<Layout<'w>> {
    let mut after = layout.clone();
    for library in libraries.iter().map(|&at| &layout.world.libraries[at]) {
        for &part in library.in_plugin.iter().chain(&library.in_app) {
            one_copy::give_way(&mut after, part, one_copy::Winner::App)?;
        }
    }
    Some(after)
}
