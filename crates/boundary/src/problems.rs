//! What a build must say of a plan, or fail for.

use crate::app_wide;
use crate::crossing::{Crossing, Strength, Way};
use crate::layout::{Layout, Seen, Side};
use crate::plan::{Problem, ProblemKind};
use crate::record::{Decision, Outcome, Record};
use crate::wording::{self, Words};
use crate::world::{JarPart, Origin, World};
use crate::xml;

pub fn of(layout: &Layout, record: &Record) -> Vec<Problem> {
    let words = Words { layout, record };
    let mut problems = Vec::new();
    for (at, decision) in record.decisions.iter().enumerate() {
        let is_last = record.decisions[at + 1..].iter().all(|it| it.library != decision.library);
        let is_open = is_last || decision.crossing.requires_one_copy(layout.world);
        problems.extend(match &decision.outcome {
            Outcome::OneCopy { .. } => of_one_copy(&words, decision),
            Outcome::Apart { .. }
                if !is_open || layout.agrees_on(decision.crossing.class.class.id) =>
            {
                None
            }
            // The user asked for two copies. The link check reports any error that follows.
            Outcome::Apart { .. } if is_kept(layout.world, decision.library) => None,
            Outcome::Apart { to_declare } => of_two_copies(&words, decision, to_declare),
        });
    }
    problems.extend(xml::withheld(layout));
    problems
}

fn of_one_copy(words: &Words, decision: &Decision) -> Option<Problem> {
    let (world, why) = (words.layout.world, words.crossing(&decision.crossing));
    match &decision.outcome {
        Outcome::OneCopy { winner: Side::Plugin, moved, .. } => {
            let changes = |&at: &usize| {
                let (part, mut copies) = (&world.parts[at], world.parts[at].copies.iter());
                !part.copies.is_empty()
                    && copies.all(|&it| !world.parts[it].jar.is_same_release(part.jar))
            };
            let (new, old): (Vec<usize>, Vec<usize>) =
                moved.iter().copied().filter(changes).partition(|&at| world.parts[at].is_plugins());
            let message = format!(
                "the app gets {} in place of its own {}\n  because {why}\n  and {}",
                words.names(&new),
                words.names(&old),
                words.faults(decision)
            );
            let hint = "test the app, and declare the newer version in it to end this warning";
            (!old.is_empty()).then(|| Problem::new(ProblemKind::VersionRaised, message, hint))
        }
        Outcome::OneCopy { unreached: Some(fault), .. }
            if !app_wide::is_logging(world.parts[decision.crossing.part()].jar) =>
        {
            let message = format!(
                "{}\n  It uses the app's copy, because {why}",
                wording::fault(world, fault)
            );
            let hint =
                "Pandora found no call to that code, but reflection may reach it; test the app";
            Some(Problem::new(ProblemKind::UnreachedBreak, message, hint))
        }
        _ => None,
    }
}

fn of_two_copies(words: &Words, decision: &Decision, to_declare: &[usize]) -> Option<Problem> {
    let (world, crossing) = (words.layout.world, &decision.crossing);
    let library = &world.libraries[decision.library];
    let contested = |parts: &[usize]| {
        let is_apart = |&at: &usize| {
            !world.parts[at].copies.is_empty() && words.layout.seen[at] == Seen::AtHome
        };
        words.names(&Vec::from_iter(parts.iter().copied().filter(is_apart)))
    };
    let (ours, theirs) = (contested(&library.in_plugin), contested(&library.in_app));
    let why = format!("{}\n  but {}", words.crossing(crossing), words.faults(decision));
    if !crossing.requires_one_copy(world) {
        let message =
            format!("the plugin keeps {ours} apart from the app's {theirs}\n  although {why}");
        let hint =
            "if such an object passes between them, a cast or a catch will fail; test the app";
        let kind = match crossing.way {
            Way::State | Way::Payload | Way::Supertype | Way::Optional | Way::SameVersion => {
                ProblemKind::KeptApart
            }
            _ => ProblemKind::MayBeIgnored,
        };
        return is_worth_a_warning(world, crossing).then(|| Problem::new(kind, message, hint));
    }
    let message =
        format!("{theirs} of the app and {ours} of the plugin must be one copy\n  because {why}");
    let hint = match crossing.way {
        Way::Descriptor => {
            "choose versions that agree,\nor move that call into a module of its own, and isolate the module"
        }
        _ => {
            "choose versions that agree.\nIf two copies do no harm here, add that dependency to the plugin's `keep`"
        }
    };
    let jar_of = |&at: &usize| match world.parts[at].origin {
        Origin::Plugin(jar) => Some(jar),
        _ => None,
    };
    let to_declare = to_declare.iter().filter_map(jar_of).collect();
    Some(Problem { to_declare, ..Problem::new(ProblemKind::NoCommonVersion, message, hint) })
}

fn is_kept(world: &World, library: usize) -> bool {
    let kept = &world.request.settings.kept_jars;
    let mut origins = world.libraries[library].in_plugin.iter().map(|&at| world.parts[at].origin);
    origins.any(|origin| matches!(origin, Origin::Plugin(jar) if kept.contains(&jar)))
}

/// A supertype matters only if some library of the app could test for it.
fn is_worth_a_warning(world: &World, crossing: &Crossing) -> bool {
    let part = &world.parts[crossing.part()];
    let is_stranger =
        |it: &JarPart| matches!(it.origin, Origin::App(_)) && it.library != part.library;
    match (crossing.strength, crossing.way) {
        (Strength::Possible, Way::Supertype) => world
            .parts_where(is_stranger)
            .any(|(_, it)| it.jar.names_class(crossing.class.class.id)),
        (Strength::Possible, _) => false,
        (_, Way::Always) => !app_wide::is_bridged(part.jar),
        _ => true,
    }
}
