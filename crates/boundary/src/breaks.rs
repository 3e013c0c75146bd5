//! What links under one layout and no longer does under another. All code counts, reached or not.

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::class::Member;
use crate::id::Id;
use crate::layout::{Layout, Seen, Side};
use crate::world::PlacedClass;

#[derive(Clone, Copy)]
pub struct Break<'w> {
    pub user: PlacedClass<'w>,
    /// The class that is gone or changed, or that declares the member.
    pub target: PlacedClass<'w>,
    pub member: Option<Id>,
    pub kind: BreakKind,
}

#[derive(Clone, Copy, PartialEq)]
pub enum BreakKind {
    /// It is missing, or cannot be used as before.
    Lacking,
    /// The user inherits a new abstract method.
    Unimplemented,
}

/// In class path order.
pub fn between<'w>(before: &Layout<'w>, after: &Layout<'w>) -> Vec<Break<'w>> {
    let world = after.world;
    let mut breaks = Vec::new();
    for side in [Side::Plugin, Side::App] {
        let mut parts = after.live_parts();
        parts.retain(|&at| after.side_of(at) == side);
        let changed = changed_for(side, before, after, &parts);
        if changed.is_empty() {
            continue;
        }
        let comparison = Comparison { before, after, side, changed: &changed };
        let classes = parts.par_iter().flat_map(|&at| {
            world.parts[at]
                .classes
                .par_iter()
                .map(move |&class| PlacedClass { part: Some(at), class })
        });
        breaks.par_extend(classes.flat_map_iter(|user| comparison.breaks_of(user)));
    }
    breaks.extend(in_apps_copies(before, after));
    breaks
}

/// What the app's copies that now serve the plugin lack among the app's other versions.
fn in_apps_copies<'w>(before: &Layout<'w>, after: &Layout<'w>) -> Vec<Break<'w>> {
    let (world, parts) = (after.world, &after.world.parts);
    let contested =
        Vec::from_iter(world.parts_where(|it| it.is_plugins() && !it.copies.is_empty()));
    let differing = contested
        .iter()
        .filter(|(_, it)| it.copies.iter().all(|&at| !parts[at].jar.is_same_release(it.jar)));
    let doubtful = FxHashSet::from_iter(differing.flat_map(|(_, it)| &it.classes).map(|it| it.id));
    let gone = contested
        .iter()
        .filter(|(at, _)| after.seen[*at] == Seen::Never && before.seen[*at] != Seen::Never);
    let serving =
        Vec::from_iter(gone.flat_map(|(_, it)| &it.copies).filter(|&&at| world.is_plain_copy(at)));
    let classes = serving.par_iter().flat_map(|&&at| {
        parts[at].classes.par_iter().map(move |&class| PlacedClass { part: Some(at), class })
    });
    let lacking = |user: PlacedClass<'w>| {
        let (target, member) =
            first_lost(user, &doubtful, (before, Side::Plugin), (after, Side::App))?;
        Some(Break { user, target, member, kind: BreakKind::Lacking })
    };
    classes.filter_map(lacking).collect()
}

/// A class among the `doubtful`, or a member of one, that the user finds in one place and not the other.
pub fn first_lost<'w>(
    user: PlacedClass<'w>,
    doubtful: &FxHashSet<Id>,
    (had, then): (&Layout<'w>, Side),
    (has, now): (&Layout<'w>, Side),
) -> Option<(PlacedClass<'w>, Option<Id>)> {
    let links = user.class.links.iter().filter(|link| doubtful.contains(link));
    let class =
        links.filter(|&&link| has.find(now, link).is_none()).find_map(|&link| had.find(then, link));
    class.map(|it| (it, None)).or_else(|| {
        let mut uses = user.class.uses.iter().filter(|used| doubtful.contains(&used.owner));
        uses.find_map(|used| {
            let resolve = |layout: &Layout<'w>, side| {
                layout.resolve(layout.find(side, used.owner)?, used.key)
            };
            let (declarer, _) = resolve(had, then).filter(|_| resolve(has, now).is_none())?;
            Some((declarer, Some(used.key)))
        })
    })
}

/// The changed libraries that may have caused a break. `changed` gives a class's library, if it is one.
pub fn blame<'w>(
    fault: &Break<'w>,
    before: &Layout<'w>,
    changed: &dyn Fn(PlacedClass<'w>) -> Option<usize>,
) -> Vec<usize> {
    if let Some(library) = changed(fault.target).or(changed(fault.user)) {
        return vec![library];
    }
    // The member is inherited through a class that has changed.
    let linked = fault.user.class.links.iter().filter_map(|&it| before.find(Side::Plugin, it));
    linked.flat_map(|it| before.lineage(it)).filter_map(changed).collect()
}

/// The classes for which this side now gets another copy or none, and its heirs of those.
fn changed_for(side: Side, before: &Layout, after: &Layout, live: &[usize]) -> FxHashSet<Id> {
    let parts = &after.world.parts;
    let is_gone = |&at: &usize| after.seen[at] == Seen::Never && before.seen[at] != Seen::Never;
    let gone = (0..parts.len()).filter(|at| after.side_of(*at) == side && is_gone(at));
    let mut changed = FxHashSet::from_iter(gone.flat_map(|at| &parts[at].classes).map(|it| it.id));
    let mut known = 0;
    while known < changed.len() {
        known = changed.len();
        for class in live.iter().flat_map(|&at| &parts[at].classes) {
            if class.supertypes.iter().any(|name| changed.contains(&Id::of(name))) {
                changed.insert(class.id);
            }
        }
    }
    changed
}

struct Comparison<'c, 'w> {
    before: &'c Layout<'w>,
    after: &'c Layout<'w>,
    side: Side,
    changed: &'c FxHashSet<Id>,
}

impl<'w> Comparison<'_, 'w> {
    fn breaks_of(&self, user: PlacedClass<'w>) -> Vec<Break<'w>> {
        let lacking = |target, member| Break { user, target, member, kind: BreakKind::Lacking };
        let mut breaks = Vec::new();
        for &link in user.class.links.iter().filter(|link| self.changed.contains(link)) {
            let Some(old) = self.before.find(self.side, link) else { continue };
            let new = self.after.find(self.side, link);
            if !new.is_some_and(|new| self.serves_as(user, old, new)) {
                breaks.push(lacking(old, None));
            }
        }
        for used in user.class.uses.iter().filter(|used| self.changed.contains(&used.owner)) {
            let resolve =
                |layout: &Layout<'w>| layout.resolve(layout.find(self.side, used.owner)?, used.key);
            let Some((declarer, old)) = resolve(self.before) else { continue };
            if !resolve(self.after).is_some_and(|new| self.is_usable(old, new)) {
                breaks.push(lacking(declarer, Some(used.key)));
            }
        }
        let access = user.class.access;
        if self.changed.contains(&user.class.id) && !access.is_abstract() && !access.is_interface()
        {
            let old = unimplemented(self.before, user);
            let mut new = unimplemented(self.after, user).into_iter();
            let added = new.find(|(_, key)| old.iter().all(|(_, known)| known != key));
            breaks.extend(added.map(|(target, key)| Break {
                user,
                target,
                member: Some(key),
                kind: BreakKind::Unimplemented,
            }));
        }
        breaks
    }

    fn serves_as(&self, user: PlacedClass, old: PlacedClass, new: PlacedClass) -> bool {
        let access = new.class.access;
        let is_extended = user.class.supertypes.contains(&new.class.name);
        let is_same_kind = access.is_interface() == old.class.access.is_interface();
        // A package in two loaders is two packages.
        let is_neighbour = user.class.package == new.class.package;
        let is_closed = !access.is_public()
            && self.after.is_across(self.side, new)
            && (is_neighbour || old.class.access.is_public());
        is_same_kind && !is_closed && !(is_extended && access.is_final())
    }

    fn is_usable(&self, old: &Member, (declarer, new): (PlacedClass, &Member)) -> bool {
        let is_open =
            new.access.is_public() || (new.access.is_protected() && !old.access.is_public());
        let is_near = !self.after.is_across(self.side, declarer);
        (is_open || is_near) && new.access.is_static() == old.access.is_static()
    }
}

pub fn unimplemented<'w>(
    layout: &Layout<'w>,
    class: PlacedClass<'w>,
) -> Vec<(PlacedClass<'w>, Id)> {
    let lineage = layout.lineage(class);
    let has_body = |key| {
        lineage.iter().any(|it| it.class.member(key).is_some_and(|it| !it.access.is_abstract()))
    };
    let mut open = Vec::new();
    for &placed in &lineage {
        let methods =
            placed.class.members.iter().filter(|it| it.access.is_abstract() && !it.is_field);
        open.extend(methods.filter(|it| !has_body(it.key)).map(|it| (placed, it.key)));
    }
    open
}
