//! Gives each contested library whose types cross one copy, the strongest crossing first.

use std::collections::BTreeSet;

use pandora_sar::Result;

use crate::breaks::{self, Break, BreakKind};
use crate::crossing::{self, Crossing, Strength, Way};
use crate::id::Id;
use crate::layout::{Layout, Seen, Side};
use crate::one_copy::{self, Extent, Winner};
use crate::plan::Plan;
use crate::record::{Decision, Outcome, Record};
use crate::request::Request;
use crate::world::{Origin, PlacedClass, World};
use crate::{app_wide, exports, problems, sharing, wording};

/// Names, with dots, the classes that reachable code fails to link against under a plan. It is also
/// given the classes that a framework may start.
pub type Prover<'a> = &'a dyn Fn(&Plan, &[String]) -> Result<BTreeSet<String>>;

/// `prove` is asked only where a type must cross and the copy for it lacks something.
pub fn plan(request: &Request, prove: Prover) -> Result<Plan> {
    let world = World::new(request);
    let mut layout = Layout::apart(&world);
    let record = Record { shared: sharing::share(&mut layout), ..Record::default() };
    let mut planner = Planner { layout, record, prove };
    loop {
        planner.record.exports.extend(exports::settle(&mut planner.layout));
        let open = planner.open_questions();
        if open.is_empty() {
            break;
        }
        for crossings in open {
            let decision = planner.decide(crossings)?;
            planner.record.decisions.extend(decision);
        }
    }
    let Planner { mut layout, mut record, .. } = planner;
    let problems = problems::of(&layout, &record);
    hide_add_ons(&mut layout);
    if !request.for_tests.is_empty() {
        layout.add_tests();
        record.exports.extend(exports::settle(&mut layout));
    }
    Ok(Plan { problems, ..wording::plan(&layout, &record) })
}

/// The plugin's copy of a library must not load an add-on that is linked to the app's copy.
fn hide_add_ons(layout: &mut Layout) {
    let world = layout.world;
    for add_on in crossing::add_ons(layout).iter().filter_map(|it| it.user.part) {
        let mut users = world
            .parts_where(|it| it.is_plugins())
            .filter(|(at, _)| layout.seen[*at] != Seen::Never);
        if !users.any(|(_, it)| it.jar.links_to(world.parts[add_on].jar)) {
            layout.seen[add_on] = Seen::AtHome;
        }
    }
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
    winner: Winner,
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
        for crossing in self.assumed_crossings().into_iter().chain(crossing::all(&self.layout)) {
            questions[world.parts[crossing.part()].library].push(crossing);
        }
        for crossings in &mut questions {
            crossings.sort_by_key(|it| {
                let is_required = it.requires_one_copy(world);
                (!is_required, std::cmp::Reverse(it.strength), it.way == Way::Annotation)
            });
            let is_decided = |it: &Crossing| {
                self.record
                    .decisions
                    .iter()
                    .any(|old| old.covers(it, world.parts[it.part()].library))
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
    fn assumed_crossings(&self) -> Vec<Crossing<'w>> {
        let (layout, mut crossings) = (&self.layout, Vec::new());
        for (at, part) in layout.world.parts_where(|it| it.is_plugins() && !it.copies.is_empty()) {
            let is_always_shared = match part.is_merged_in {
                true => {
                    part.copies.iter().any(|&it| app_wide::is_app_wide(layout.world.parts[it].jar))
                }
                false => app_wide::is_app_wide(part.jar) || part.jar.identity.is_own,
            };
            let way = if is_always_shared { Way::Always } else { Way::SameVersion };
            let is_wanted =
                is_always_shared || sharing::is_alike(layout.world, layout.world.library_of(at));
            let class = part.classes.iter().find(|class| !layout.agrees_on(class.id));
            if let Some(&class) = class.filter(|_| is_wanted) {
                let (class, strength) = (PlacedClass { part: Some(at), class }, Strength::Wanted);
                crossings.push(Crossing { strength, way, class, user: class, through: None });
            }
        }
        crossings
    }

    /// `None` if an earlier decision has carried this library along.
    fn decide(&mut self, mut crossings: Vec<Crossing<'w>>) -> Result<Option<Decision<'w>>> {
        crossings.retain(|it| !self.layout.agrees_on(it.class.class.id));
        if crossings.is_empty() {
            return Ok(None);
        }
        let whole = self.try_each(&crossings)?;
        let is_apart = |decision: &Decision| matches!(decision.outcome, Outcome::Apart { .. });
        // The other jars of the family are decided in a later round.
        let count = crossings.len();
        crossings.retain(|it| it.way == Way::Annotation);
        if is_apart(&whole) && (1..count).contains(&crossings.len()) {
            return Ok(Some(self.try_each(&crossings)?).filter(|it| !is_apart(it)).or(Some(whole)));
        }
        Ok(Some(whole))
    }

    /// Takes the first attempt that works. The strongest crossing is the first.
    fn try_each(&mut self, crossings: &[Crossing<'w>]) -> Result<Decision<'w>> {
        let (world, crossing) = (self.layout.world, crossings[0]);
        let library = world.parts[crossing.part()].library;
        let parts = BTreeSet::from_iter(crossings.iter().map(Crossing::part));
        let mut faults: Vec<(Side, Break)> = Vec::new();
        let mut disproved: Vec<Vec<Seen>> = Vec::new();
        let mut outcome = Outcome::Apart { to_declare: Vec::new() };
        for Attempt { winner, extent, bar } in self.attempts(crossings) {
            let after = one_copy::layout(&self.layout, &parts, winner, extent);
            let Some(after) = after.filter(|it| !disproved.contains(&it.seen)) else { continue };
            let breaks = breaks::between(&self.layout, &after);
            let fault = match bar {
                Bar::NoBreak => breaks.first().copied(),
                Bar::NoReachableBreak => self.first_reached(&breaks, &after)?,
            };
            if let Some(fault) = fault {
                disproved.extend((bar == Bar::NoReachableBreak).then_some(after.seen));
                faults.retain(|(side, _)| *side != winner.side() || extent == Extent::Jars);
                faults.push((winner.side(), fault));
                continue;
            }
            let mut moved = Vec::from_iter(
                (0..after.seen.len()).filter(|&at| after.seen[at] != self.layout.seen[at]),
            );
            let is_moved = |to: &PlacedClass| to.part.is_some_and(|at| moved.contains(&at));
            if winner == Winner::PluginIfDeclared {
                moved.retain(|&at| {
                    world.parts[at].is_plugins() && !world.parts[at].copies.is_empty()
                });
                outcome = Outcome::Apart { to_declare: moved };
            } else if crossings.iter().any(|it| it.way != Way::SameVersion)
                || !sharing::passing_private_types(&after).iter().any(is_moved)
            {
                let unreached = breaks.first().copied();
                outcome = Outcome::OneCopy { winner: winner.side(), moved, unreached };
                self.layout = after;
            }
            break;
        }
        Ok(Decision { library, crossing, parts, faults, outcome })
    }

    /// Every way that is free of doubt comes first, and of those the app's copy.
    fn attempts(&self, crossings: &[Crossing<'w>]) -> Vec<Attempt> {
        let (world, first) = (self.layout.world, crossings[0]);
        let members = world.library_of(first.part()).in_plugin.iter().map(|&at| &world.parts[at]);
        let is_always_shared = crossings.iter().any(|it| it.way == Way::Always);
        let only_annotations = crossings
            .iter()
            .all(|it| it.way == Way::Annotation || it.strength == Strength::Possible);
        let extents: &[Extent] =
            if only_annotations { &[Extent::Jars, Extent::Family] } else { &[Extent::Family] };
        let is_required = first.requires_one_copy(world);
        let is_likely = first.strength >= Strength::Likely || is_required;
        // A newer API would leave the app's backend behind, and its log would fall silent.
        let may_raise = is_likely && !members.into_iter().any(|it| app_wide::is_logging(it.jar));
        let mut attempts = Vec::new();
        let mut add = |winner, bar, extents: &[Extent]| {
            attempts.extend(extents.iter().map(|&extent| Attempt { winner, extent, bar }));
        };
        add(Winner::App, Bar::NoBreak, extents);
        if may_raise {
            add(Winner::Plugin, Bar::NoBreak, extents);
        }
        // A library that links to a newer version's additions most likely uses them.
        let asked = &world.parts[first.part()];
        let is_newer = asked.copies.iter().any(|&at| asked.jar.is_newer_than(world.parts[at].jar));
        if is_required && is_newer {
            add(Winner::PluginIfDeclared, Bar::NoBreak, extents);
        }
        // Annotations are read by reflection, so unreachable code proves nothing here.
        let lacks_annotations = first.way == Way::Annotation && is_newer;
        if (is_likely && !lacks_annotations) || (is_always_shared && !self.is_bridged(first.part()))
        {
            add(Winner::App, Bar::NoReachableBreak, &[Extent::Family, Extent::Jars]);
        }
        if may_raise {
            add(Winner::Plugin, Bar::NoReachableBreak, &[Extent::Family, Extent::Jars]);
        }
        if is_required {
            add(Winner::PluginIfDeclared, Bar::NoReachableBreak, &[Extent::Family]);
        }
        attempts
    }

    /// A plugin's own SLF4J 2 writes to the app's log through a bridge, so no doubt is worth having.
    fn is_bridged(&self, part: usize) -> bool {
        let library = self.layout.world.library_of(part);
        library.in_plugin.iter().any(|&at| app_wide::is_bridged(self.layout.world.parts[at].jar))
    }

    fn first_reached(&self, breaks: &[Break<'w>], after: &Layout<'w>) -> Result<Option<Break<'w>>> {
        let parts = &after.world.parts;
        let in_own_code =
            breaks.iter().find(|it| it.user.part.is_some_and(|at| parts[at].is_own_code()));
        if breaks.is_empty() || in_own_code.is_some() {
            return Ok(in_own_code.copied());
        }
        let mut settled = after.clone();
        exports::settle(&mut settled);
        let failing =
            (self.prove)(&wording::plan(&settled, &Record::default()), &entry_points(&settled))?;
        let is_reached = |it: &&Break| {
            let fails = |placed: PlacedClass| failing.contains(&placed.class.dotted());
            fails(it.user)
                && (fails(it.target) || it.member.is_some() || it.kind == BreakKind::Unimplemented)
        };
        Ok(breaks.iter().find(is_reached).copied())
    }
}

/// The plugin's beans, and the app's library classes that use the isolated one.
fn entry_points(layout: &Layout) -> Vec<String> {
    let parts = &layout.world.parts;
    let is_isolated_library =
        |id: &Id| layout.world.holders(*id).iter().any(|(at, _)| parts[*at].is_isolated_library);
    let users = crossing::classes_of(layout, |part| matches!(part.origin, Origin::App(_)));
    let users = users.filter(|user| user.class.links.iter().any(is_isolated_library));
    let beans =
        exports::in_use(layout).into_iter().filter(|&it| exports::is_spring_managed(layout, it));
    users.chain(beans).map(|it| it.class.dotted()).collect()
}
