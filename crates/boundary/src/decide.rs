//! Gives each contested library whose types cross one copy, the strongest crossing first.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use pandora_sar::{Result, versions};

use crate::breaks::{self, Break, BreakKind};
use crate::crossing::{self, Crossing, Strength, Way};
use crate::id::Id;
use crate::layout::{Layout, Seen, Side};
use crate::plan::Plan;
use crate::request::Request;
use crate::wording::{self, Decision, Record, Verdict};
use crate::world::{Held, Origin, World};
use crate::{exports, shared};

/// Names, with dots, the classes that reachable code fails to link against under a plan. It is also
/// given the classes that a framework may start.
pub type Prover<'a> = &'a dyn Fn(&Plan, &[String]) -> Result<BTreeSet<String>>;

/// `prove` is asked only where a type must cross and the copy for it lacks something.
pub fn plan(request: &Request, prove: Prover) -> Result<Plan> {
    let world = World::new(request);
    let mut planner = Planner { layout: Layout::apart(&world), record: Record::default(), prove };
    loop {
        planner.record.exports.extend(exports::settle(&mut planner.layout));
        let open = planner.open_questions();
        if open.is_empty() {
            return Ok(wording::plan(&planner.layout, &planner.record));
        }
        for crossings in open {
            let decision = planner.decide(crossings)?;
            planner.record.decisions.extend(decision);
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Extent {
    Family,
    /// Only the jars whose types cross, as a jar of annotations may.
    Jars,
}

#[derive(Clone, Copy, PartialEq)]
enum Bar {
    /// No code may lose anything that it links to.
    NoBreak,
    NoReachableBreak,
}

/// One way to give a library one copy.
#[derive(Clone, Copy)]
struct Attempt {
    winner: Side,
    extent: Extent,
    bar: Bar,
}

struct Planner<'w, 'p> {
    layout: Layout<'w>,
    record: Record<'w>,
    prove: Prover<'p>,
}

impl<'w> Planner<'w, '_> {
    /// For each library that is not decided for so strong a crossing, its crossings, strongest first.
    fn open_questions(&self) -> Vec<Vec<Crossing<'w>>> {
        let world = self.layout.world;
        let mut questions = vec![Vec::new(); world.libraries.len()];
        for crossing in self.standing_crossings().into_iter().chain(crossing::all(&self.layout)) {
            questions[world.pieces[crossing.piece()].library].push(crossing);
        }
        for crossings in &mut questions {
            crossings.sort_by_key(|it| (std::cmp::Reverse(it.strength), it.way == Way::Annotation));
            let is_decided = |it: &Crossing| {
                self.record
                    .decisions
                    .iter()
                    .any(|old| old.covers(it, world.pieces[it.piece()].library))
            };
            if crossings.iter().all(is_decided) {
                crossings.clear();
            }
        }
        questions.retain(|crossings| !crossings.is_empty());
        questions.sort_by_key(|it| (it[0].way != Way::Always, std::cmp::Reverse(it[0].strength)));
        questions
    }

    /// The libraries that are shared although no type is seen to cross.
    fn standing_crossings(&self) -> Vec<Crossing<'w>> {
        let (layout, mut crossings) = (&self.layout, Vec::new());
        for (at, piece) in layout.world.pieces_where(|it| it.is_plugins() && !it.copies.is_empty())
        {
            let is_standing = match piece.is_merged_in {
                true => {
                    piece.copies.iter().any(|&it| shared::is_app_wide(layout.world.pieces[it].jar))
                }
                false => shared::is_app_wide(piece.jar) || piece.jar.identity.is_own,
            };
            let class = piece.classes.iter().find(|class| !layout.agrees_on(class.id));
            if let Some(&class) = class.filter(|_| is_standing) {
                let class = Held { piece: Some(at), class };
                let (strength, way) = (Strength::Wanted, Way::Always);
                crossings.push(Crossing { strength, way, class, user: class, through: None });
            }
        }
        crossings
    }

    /// `None` if an earlier decision has carried this library along.
    fn decide(&mut self, mut crossings: Vec<Crossing<'w>>) -> Result<Option<Decision<'w>>> {
        crossings.retain(|it| !self.layout.agrees_on(it.class.class.id));
        let Some(&first) = crossings.first() else { return Ok(None) };
        let library = self.layout.world.pieces[first.piece()].library;
        let pieces = BTreeSet::from_iter(crossings.iter().map(Crossing::piece));
        let decision =
            |verdict| Decision { library, crossing: first, pieces: pieces.clone(), verdict };
        let mut faults: Vec<(Side, Break)> = Vec::new();
        let mut disproved: Vec<Vec<Seen>> = Vec::new();
        for attempt in self.attempts(&crossings) {
            let Some(mut after) = self.with_one_copy(&pieces, attempt) else { continue };
            if disproved.contains(&after.seen) {
                continue;
            }
            let breaks = breaks::between(&self.layout, &after);
            let fault = match attempt.bar {
                Bar::NoBreak => breaks.first().copied(),
                Bar::NoReachableBreak => self.first_reached(&breaks, &after)?,
            };
            if let Some(fault) = fault {
                disproved.extend((attempt.bar == Bar::NoReachableBreak).then_some(after.seen));
                faults
                    .retain(|(side, _)| *side != attempt.winner || attempt.extent == Extent::Jars);
                faults.push((attempt.winner, fault));
                continue;
            }
            std::mem::swap(&mut self.layout, &mut after);
            let moved = (0..after.seen.len()).filter(|&at| after.seen[at] != self.layout.seen[at]);
            return Ok(Some(decision(Verdict::OneCopy {
                winner: attempt.winner,
                moved: moved.collect(),
                unreached: breaks.first().copied(),
                faults,
            })));
        }
        Ok(Some(decision(Verdict::Apart { faults })))
    }

    /// The app's version is its own, so every way to keep it that is free of doubt comes first.
    fn attempts(&self, crossings: &[Crossing<'w>]) -> Vec<Attempt> {
        let world = self.layout.world;
        let library = world.library_of(crossings[0].piece());
        let order = compare_versions(world, crossings[0].piece());
        let strength = crossings[0].strength;
        let is_standing = crossings.iter().any(|it| it.way == Way::Always);
        let is_logging =
            library.in_plugin.iter().any(|&at| shared::is_logging(world.pieces[at].jar));
        let only_annotations = crossings
            .iter()
            .all(|it| it.way == Way::Annotation || it.strength == Strength::Possible);
        let has_more_members =
            library.in_plugin.iter().any(|&at| world.pieces[at].copies.is_empty());
        // Members that the app lacks would run on another release of their family.
        let extents = match (only_annotations, has_more_members && order.is_ne()) {
            (true, true) => &[Extent::Jars, Extent::Family][..],
            (true, false) => &[Extent::Family, Extent::Jars],
            (false, _) => &[Extent::Family],
        };
        let mut attempts = Vec::new();
        let mut add = |winner, bar, extents: &[Extent]| {
            attempts.extend(extents.iter().map(|&extent| Attempt { winner, extent, bar }));
        };
        if strength == Strength::Possible
            && order.is_ne()
            && self.is_built_upon(crossings[0].piece())
        {
            return attempts;
        }
        add(Side::App, Bar::NoBreak, extents);
        // A newer API would leave the app's backend behind, and its log would fall silent.
        let may_replace = strength >= Strength::Likely && !is_logging;
        let narrowest_first =
            if only_annotations { &[Extent::Jars, Extent::Family] } else { extents };
        // What a newer version has added, a library seldom links to without using it.
        if may_replace && order.is_gt() {
            add(Side::Plugin, Bar::NoBreak, narrowest_first);
        }
        if strength >= Strength::Likely || (is_standing && !self.is_bridged(crossings[0].piece())) {
            add(Side::App, Bar::NoReachableBreak, &[Extent::Family]);
        }
        if may_replace {
            add(Side::Plugin, Bar::NoReachableBreak, narrowest_first);
            add(Side::App, Bar::NoReachableBreak, &[Extent::Jars]);
            add(Side::Plugin, Bar::NoReachableBreak, &[Extent::Jars]);
        }
        attempts
    }

    /// Whether the plugin's classes inherit code from the library, as generated code does. That
    /// ties them to its version in ways that linking does not show.
    fn is_built_upon(&self, piece: usize) -> bool {
        let layout = &self.layout;
        let library = layout.world.pieces[piece].library;
        let mut users = crossing::classes_of(layout, |it| it.is_plugins() && it.library != library);
        users.any(|user| {
            let above =
                user.class.supertypes.first().and_then(|it| layout.find(Side::Plugin, Id::of(it)));
            above
                .filter(|it| !it.class.access.is_interface())
                .and_then(|it| it.piece)
                .is_some_and(|at| layout.world.pieces[at].library == library)
        })
    }

    /// A plugin's own SLF4J 2 writes to the app's log through a bridge, so no doubt is worth having.
    fn is_bridged(&self, piece: usize) -> bool {
        let library = self.layout.world.library_of(piece);
        library.in_plugin.iter().any(|&at| shared::is_bridged(self.layout.world.pieces[at].jar))
    }

    /// The layout in which one side's copy serves both, with that of all that its types bring along.
    /// `None` if the user, or another plugin, has a claim on a copy that would go.
    fn with_one_copy(&self, crossing: &BTreeSet<usize>, attempt: Attempt) -> Option<Layout<'w>> {
        let world = self.layout.world;
        let mut after = self.layout.clone();
        let mut pending = crossing.clone();
        while !pending.is_empty() {
            let before = after.seen.clone();
            for piece in pending {
                let library = world.library_of(piece);
                let members = match attempt.extent {
                    Extent::Family => [&library.in_plugin[..], &library.in_app].concat(),
                    Extent::Jars => [&[piece][..], &world.pieces[piece].copies].concat(),
                };
                members
                    .into_iter()
                    .try_for_each(|at| self.give_way(&mut after, at, attempt.winner))?;
            }
            let is_new =
                |it: Held| it.piece.is_some_and(|at| after.seen[at] != self.layout.seen[at]);
            let mut brought =
                if before == after.seen { Vec::new() } else { crossing::in_code(&after) };
            brought.retain(|it| {
                it.way == Way::Descriptor && it.through.is_some_and(|(to, _)| is_new(to))
            });
            brought.retain(|it| {
                it.user.piece.is_some_and(|at| world.pieces[at].origin != Origin::ForTests)
            });
            pending = brought.iter().map(Crossing::piece).collect();
        }
        Some(after)
    }

    fn give_way(&self, layout: &mut Layout, at: usize, winner: Side) -> Option<()> {
        let (world, piece) = (layout.world, &layout.world.pieces[at]);
        let settings = world.request.settings;
        let is_winner = layout.side_of(at) == winner;
        let is_kept =
            matches!(piece.origin, Origin::Plugin(jar) if settings.kept_jars.contains(&jar));
        let is_fixed = match piece.origin {
            Origin::Plugin(_) => layout.seen[at] == Seen::ByBoth,
            Origin::App(jar) => jar >= world.request.app.len() || piece.jar.identity.is_own,
            Origin::Own | Origin::ForTests => true,
        };
        let loses = !is_winner && !piece.copies.is_empty();
        if is_kept || (loses && is_fixed) || (is_winner && layout.seen[at] == Seen::Never) {
            return None;
        }
        // A member that only the plugin has is left to `exports`, which knows what must stay hidden.
        if loses && (piece.is_plugins() || world.is_plain_copy(at)) {
            layout.seen[at] = Seen::Never;
        } else if !piece.is_plugins() || !piece.copies.is_empty() {
            layout.seen[at] = Seen::ByBoth;
        }
        Some(())
    }

    fn first_reached(&self, breaks: &[Break<'w>], after: &Layout<'w>) -> Result<Option<Break<'w>>> {
        let pieces = &after.world.pieces;
        let in_own_code =
            breaks.iter().find(|it| it.user.piece.is_some_and(|at| pieces[at].is_own_code()));
        if breaks.is_empty() || in_own_code.is_some() {
            return Ok(in_own_code.copied());
        }
        let mut settled = after.clone();
        exports::settle(&mut settled);
        let failing =
            (self.prove)(&wording::plan(&settled, &Record::default()), &entry_points(&settled))?;
        let is_reached = |it: &&Break| {
            let fails = |held: Held| failing.contains(&held.class.dotted());
            fails(it.user)
                && (fails(it.target) || it.member.is_some() || it.kind == BreakKind::Unimplemented)
        };
        Ok(breaks.iter().find(is_reached).copied())
    }
}

/// The plugin's beans, and the app's library classes that use the isolated one.
fn entry_points(layout: &Layout) -> Vec<String> {
    let pieces = &layout.world.pieces;
    let is_face = |id: &Id| layout.world.holders(*id).iter().any(|(at, _)| pieces[*at].is_face);
    let users = crossing::classes_of(layout, |piece| matches!(piece.origin, Origin::App(_)));
    let users = users.filter(|user| user.class.links.iter().any(is_face));
    let beans =
        exports::in_use(layout).into_iter().filter(|&it| exports::is_spring_managed(layout, it));
    users.chain(beans).map(|it| it.class.dotted()).collect()
}

/// The plugin's version of a library against the app's. An unknown one counts as older.
fn compare_versions(world: &World, piece: usize) -> Ordering {
    let pieces = world.library_of(piece).in_plugin.iter().map(|&at| &world.pieces[at]);
    let pairs =
        pieces.flat_map(|ours| ours.copies.iter().map(move |&at| (ours.jar, world.pieces[at].jar)));
    let mut orders =
        pairs.map(|(ours, theirs)| match (&ours.identity.version, &theirs.identity.version) {
            _ if ours.is_same_release(theirs) => Ordering::Equal,
            (Some(one), Some(other)) if ours.is_same_artifact(theirs) => {
                versions::compare(one, other)
            }
            _ => Ordering::Less,
        });
    orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
}
