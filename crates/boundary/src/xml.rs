//! The JDK has XML providers of its own, and one that a library brings displaces them in silence.
//! So it is shown to the app only if the app's own code asks for one, and has no need of the JDK's.

use crate::app_wide::is_xml_service;
use crate::breaks;
use crate::id::Id;
use crate::layout::{Layout, Seen};
use crate::plan::{Problem, ProblemKind};
use crate::world::{PlacedClass, World};

/// It starts the names of the security settings, which providers other than the JDK's refuse.
const SETTINGS: &str = "javax/xml/XMLConstants";

pub fn serves_app(layout: &Layout, provider: usize, interface: &str) -> bool {
    let world = layout.world;
    let classes = world.parts[provider].classes.iter();
    let mut factories = classes.filter(|it| it.supertypes.iter().any(|name| **name == *interface));
    let is_outdated = factories.any(|&class| {
        let placed = PlacedClass { part: Some(provider), class };
        !class.access.is_abstract() && !breaks::unimplemented(layout, placed).is_empty()
    });
    is_asked_for(world, interface) && !is_outdated && !world.spelt.contains(&Id::of(SETTINGS))
}

fn is_asked_for(world: &World, interface: &str) -> bool {
    let mut own = world.parts_where(|part| part.is_own_code());
    own.any(|(_, part)| part.jar.names_class(Id::of(interface)))
}

/// Tells of each provider that the app's own code had on a flat class path, and now has not.
pub fn withheld(layout: &Layout) -> Vec<Problem> {
    let world = layout.world;
    let mut problems = Vec::new();
    for (at, part) in world.parts_where(|it| it.is_plugins() && it.copies.is_empty()) {
        let mut services = part.jar.services().iter();
        let lost = services.find(|it| is_xml_service(it) && is_asked_for(world, it));
        if let Some(interface) = lost.filter(|_| layout.seen[at] == Seen::AtHome) {
            let (interface, jar) = (interface.replace('/', "."), part.name());
            let message = format!("the app's own code no longer gets its {interface} from {jar}");
            let hint = "to keep that provider, declare it in the app";
            problems.push(Problem::new(ProblemKind::ProviderWithheld, message, hint));
        }
    }
    problems
}
