//! Finds the types of contested libraries that pass between the two sides.
//!
//! It looks at all code and not at what can be reached, since frameworks call what no code does.
//! In return each crossing has a strength, which says how far the plan may go to honour it.

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::id::Id;
use crate::layout::{Layout, Seen, Side};
use crate::world::{JarPart, Origin, PlacedClass, World};
use crate::{app_wide, exports};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Strength {
    /// Shared only if that cannot be the conflict which the user wants ended.
    Possible,
    /// Shared if the plugin links against the app's copy.
    Wanted,
    /// Worth another version for the app.
    Likely,
    /// With two copies, the JVM refuses the app's own code, or the library ignores a part of it.
    Certain,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    /// In the descriptor of a member that is used, overridden or implemented by a lambda.
    Descriptor,
    /// In a member's generic signature or `throws`.
    Implied,
    Supertype,
    Annotation,
    /// The app keeps it in a field or casts to it, and the isolated library knows it.
    Payload,
    /// Both sides use its static state.
    State,
    Service,
    /// The plugin uses a member of the family that only the app has.
    Optional,
    /// One of the app's jars registers itself with it, as an extension does.
    AddOn,
    /// It is the team's own module, or a logging API, or Spring.
    Always,
    /// Both sides have the same version, but not of all that it needs.
    SameVersion,
}

#[derive(Clone, Copy)]
pub struct Crossing<'w> {
    pub strength: Strength,
    pub way: Way,
    /// One side's copy of the type that crosses.
    pub class: PlacedClass<'w>,
    /// The class whose code or declaration shows it.
    pub user: PlacedClass<'w>,
    /// The class on the other side that it goes to, with the member.
    pub through: Option<(PlacedClass<'w>, Option<Id>)>,
}

impl Crossing<'_> {
    pub fn part(&self) -> usize {
        self.class.part.expect("the JDK's classes are never contested")
    }

    pub fn requires_one_copy(&self, world: &World) -> bool {
        self.strength == Strength::Certain
            || (self.way == Way::Always && app_wide::is_spring(world.parts[self.part()].jar))
    }
}

/// Everything that crosses although the two sides disagree on it.
pub fn all<'w>(layout: &Layout<'w>) -> Vec<Crossing<'w>> {
    let search = Search::new(layout);
    let mut found = search.in_code();
    let own = Vec::from_iter(classes_of(layout, |part| part.is_own_code()));
    found.par_extend(own.par_iter().flat_map_iter(|&class| search.around_own(class)));
    for shown in exports::in_use(layout) {
        search.on_shown(shown, &mut found);
    }
    search.static_state(&own, &mut found);
    search.services(&own, &mut found);
    search.handed_annotations(&own, &mut found);
    found.extend(search.add_ons());
    found
}

/// The app's jars that extend a library of which the plugin has its own copy.
pub fn add_ons<'w>(layout: &Layout<'w>) -> Vec<Crossing<'w>> {
    Search::new(layout).add_ons()
}

/// Those that the code of one side shows by itself.
pub fn in_code<'w>(layout: &Layout<'w>) -> Vec<Crossing<'w>> {
    Search::new(layout).in_code()
}

pub fn classes_of<'w>(
    layout: &Layout<'w>,
    test: impl Fn(&JarPart) -> bool,
) -> impl Iterator<Item = PlacedClass<'w>> {
    let parts = &layout.world.parts;
    let live = layout.live_parts().into_iter().filter(move |&at| test(&parts[at]));
    live.flat_map(move |at| {
        parts[at].classes.iter().map(move |&class| PlacedClass { part: Some(at), class })
    })
}

struct Search<'s, 'w> {
    layout: &'s Layout<'w>,
    /// The classes of contested libraries on which the two sides disagree.
    split: FxHashSet<Id>,
}

impl<'s, 'w> Search<'s, 'w> {
    fn new(layout: &'s Layout<'w>) -> Self {
        let world = layout.world;
        let contested = world.libraries.iter().filter(|library| library.is_contested());
        let parts = contested.flat_map(|it| it.in_plugin.iter().chain(&it.in_app));
        // A member that only the plugin has needs an export at most, and no choice of a copy.
        let parts = parts.map(|&at| &world.parts[at]);
        let parts = parts.filter(|part| !part.is_plugins() || !part.copies.is_empty());
        let ids = parts.flat_map(|part| &part.classes).map(|class| class.id);
        Self { layout, split: ids.filter(|&id| !layout.agrees_on(id)).collect() }
    }

    fn part(&self, placed: PlacedClass) -> Option<&'w JarPart<'w>> {
        placed.part.map(|at| &self.layout.world.parts[at])
    }

    fn crossing(
        &self,
        strength: Strength,
        way: Way,
        id: Id,
        user: PlacedClass<'w>,
    ) -> Option<Crossing<'w>> {
        let &(part, class) =
            self.layout.world.holders(id).first().filter(|_| self.split.contains(&id))?;
        let class = PlacedClass { part: Some(part), class };
        Some(Crossing { strength, way, class, user, through: None })
    }

    fn in_code(&self) -> Vec<Crossing<'w>> {
        let classes = Vec::from_iter(classes_of(self.layout, |_| true));
        classes.par_iter().flat_map_iter(|&class| self.in_class(class)).collect()
    }

    /// Most classes end at the first test: they name no split type from outside their own jar.
    fn in_class(&self, user: PlacedClass<'w>) -> Vec<Crossing<'w>> {
        let (layout, mut found) = (self.layout, Vec::new());
        let (Some(at), Some(part)) = (user.part, self.part(user)) else { return found };
        let side = layout.side_of(at);
        let is_foreign =
            |id: &&Id| layout.world.holders(**id).iter().all(|(holder, _)| *holder != at);
        let named = Vec::from_iter(
            user.class.links.iter().filter(|it| self.split.contains(it)).filter(is_foreign),
        );
        if named.is_empty() && !part.is_own_code() {
            return found;
        }
        let mut note = |way: Way, id: Id, target: PlacedClass<'w>, member: Option<Id>| {
            let strength = self.strength(way, user, id, target);
            let crossing = strength.and_then(|it| self.crossing(it, way, id, user));
            found.extend(crossing.map(|it| Crossing { through: Some((target, member)), ..it }));
        };
        for (target, key) in self.members_across(user, side) {
            let Some(member) = target.class.member(key) else { continue };
            for &id in target.class.descriptor_types(member) {
                note(Way::Descriptor, id, target, Some(key));
            }
            for &id in target.class.implied_types(member) {
                note(Way::Implied, id, target, Some(key));
            }
        }
        let linked = user.class.links.iter().filter_map(|&link| layout.find(side, link));
        for target in linked.filter(|&it| layout.is_across(side, it)) {
            for above in layout.lineage(target) {
                note(Way::Supertype, above.class.id, target, None);
                above.class.generics.iter().for_each(|&id| note(Way::Implied, id, above, None));
            }
        }
        for &id in named.into_iter().filter(|_| side == Side::Plugin) {
            let crossing = self.crossing(Strength::Wanted, Way::Optional, id, user);
            found.extend(crossing.filter(|it| {
                self.part(it.class)
                    .is_some_and(|it| it.copies.is_empty() && it.library != part.library)
            }));
        }
        found
    }

    /// The members of the other side that a class uses, overrides, or implements by a lambda.
    fn members_across(&self, user: PlacedClass<'w>, side: Side) -> Vec<(PlacedClass<'w>, Id)> {
        let layout = self.layout;
        let mut members = Vec::new();
        for used in &user.class.uses {
            let owner = layout.find(side, used.owner);
            members.extend(
                owner.and_then(|it| layout.resolve(it, used.key)).map(|it| (it.0, used.key)),
            );
        }
        for above in layout.lineage(user).into_iter().filter(|&it| layout.is_across(side, it)) {
            let own = user.class.members.iter().filter(|member| member.is_virtual);
            members.extend(own.map(|member| (above, member.key)));
        }
        let interfaces = user.class.lambdas.iter().filter_map(|&id| layout.find(side, id));
        for above in interfaces.flat_map(|it| layout.lineage(it)) {
            let methods = above.class.members.iter().filter(|it| it.access.is_abstract());
            members.extend(methods.map(|member| (above, member.key)));
        }
        members.retain(|&(declarer, _)| layout.is_across(side, declarer));
        members
    }

    /// A library's code is full of paths for optional libraries, so it weighs less than the app's.
    fn strength(
        &self,
        way: Way,
        user: PlacedClass,
        id: Id,
        target: PlacedClass,
    ) -> Option<Strength> {
        let (from, to) = (self.part(user)?, self.part(target)?);
        let is_named = way == Way::Descriptor || user.class.links_to(id);
        // The plugin now uses the app's copy of a library, so that copy's classes count too.
        let is_in_use = to.is_isolated_library || !to.copies.is_empty();
        match (from.is_own_code(), way) {
            (true, Way::Descriptor) => Some(Strength::Certain),
            (true, _) if is_named => Some(Strength::Likely),
            (true, _) => Some(Strength::Possible),
            (false, Way::Descriptor) if is_in_use => Some(Strength::Likely),
            (false, _) => is_named.then_some(Strength::Wanted),
        }
    }

    /// What the plugin meets by reflection on the app's objects.
    fn around_own(&self, own: PlacedClass<'w>) -> Vec<Crossing<'w>> {
        let (layout, mut found) = (self.layout, Vec::new());
        for &id in &own.class.annotations {
            let is_read = || self.is_named_by(id, |part| part.is_plugins());
            let strength = if self.split.contains(&id) && is_read() {
                Strength::Likely
            } else {
                Strength::Wanted
            };
            found.extend(self.crossing(strength, Way::Annotation, id, own));
        }
        // The app's objects may also be of a library's classes, such as a client's model.
        let used = own.class.links.iter().filter_map(|&link| layout.find(Side::App, link));
        for used in used
            .filter(|&it| !layout.is_across(Side::App, it) && !self.split.contains(&it.class.id))
        {
            let annotations = used.class.annotations.iter();
            found.extend(
                annotations
                    .filter_map(|&id| self.crossing(Strength::Wanted, Way::Annotation, id, used)),
            );
        }
        let fields =
            own.class.members.iter().filter(|member| member.is_field && !member.access.is_static());
        let mut carried = Vec::from_iter(fields.flat_map(|field| own.class.all_types(field)));
        if own.class.links.iter().any(|link| self.split.contains(link)) {
            carried
                .extend(self.part(own).into_iter().flat_map(|part| part.jar.casts_in(own.class)));
        }
        carried.retain(|id| {
            self.split.contains(id) && self.is_named_by(*id, |part| part.is_isolated_library)
        });
        found.extend(
            carried
                .iter()
                .filter_map(|&id| self.crossing(Strength::Possible, Way::Payload, id, own)),
        );
        found
    }

    /// The annotations of the classes that the app's own code names where it hands the plugin an
    /// object of any type.
    fn handed_annotations(&self, own: &[PlacedClass<'w>], found: &mut Vec<Crossing<'w>>) {
        let layout = self.layout;
        let is_read = |it: &Crossing| it.way == Way::Annotation && it.strength == Strength::Likely;
        if !found.iter().any(is_read) {
            return;
        }
        let hands_over = |user: &&PlacedClass<'w>| {
            let members =
                user.class.uses.iter().filter_map(|used| {
                    layout.resolve(layout.find(Side::App, used.owner)?, used.key)
                });
            members
                .into_iter()
                .any(|(to, member)| member.takes_anything && layout.is_across(Side::App, to))
        };
        let handing = Vec::from_iter(own.iter().filter(hands_over));
        for crossing in found.iter_mut().filter(|it| is_read(it)) {
            if handing.iter().any(|it| it.class.links_to(crossing.user.class.id)) {
                crossing.strength = Strength::Certain;
            }
        }
    }

    fn add_ons(&self) -> Vec<Crossing<'w>> {
        let world = self.layout.world;
        let private = Vec::from_iter(
            world
                .parts_where(|it| it.is_plugins() && !app_wide::is_app_wide(it.jar))
                .filter(|(at, it)| !it.copies.is_empty() && self.layout.seen[*at] == Seen::AtHome),
        );
        let apps = world.parts_where(|it| {
            matches!(it.origin, Origin::App(_)) && !it.is_own_code() && it.copies.is_empty()
        });
        let mut found = Vec::new();
        for (at, add_on) in apps.filter(|_| !private.is_empty()) {
            for package in add_on.jar.registers_with() {
                let extended = private.iter().filter(|(_, it)| it.packages.contains(&*package));
                let mut classes = extended.flat_map(|(_, it)| &it.classes);
                let id = classes
                    .find(|it| self.split.contains(&it.id) && add_on.jar.names_class(it.id))
                    .map(|it| it.id);
                let user = add_on.classes.iter().find(|it| id.is_some_and(|id| it.links_to(id)));
                let user = user.map(|&class| PlacedClass { part: Some(at), class });
                found.extend(
                    id.zip(user).and_then(|(id, user)| {
                        self.crossing(Strength::Wanted, Way::AddOn, id, user)
                    }),
                );
            }
        }
        found
    }

    fn is_named_by(&self, id: Id, test: impl Fn(&JarPart) -> bool) -> bool {
        let parts = self.layout.live_parts().into_iter().map(|at| &self.layout.world.parts[at]);
        parts.filter(|part| test(part)).any(|part| part.jar.names_class(id))
    }

    /// What the app's frameworks meet by reflection on the plugin's objects.
    fn on_shown(&self, shown: PlacedClass<'w>, found: &mut Vec<Crossing<'w>>) {
        let is_spring_bean = exports::is_spring_managed(self.layout, shown);
        for above in self.layout.lineage(shown) {
            let class = above.class;
            if self.split.contains(&class.id) {
                continue;
            }
            let annotations = class.annotations.iter();
            found.extend(
                annotations
                    .filter_map(|&id| self.crossing(Strength::Wanted, Way::Annotation, id, above)),
            );
            for member in class.members.iter().filter(|it| is_spring_bean && it.is_annotated) {
                for id in class.all_types(member).filter(|id| self.split.contains(id)) {
                    let is_injected = self.is_named_by(id, |part| part.is_own_code());
                    let strength = if is_injected { Strength::Likely } else { Strength::Wanted };
                    let through = Some((above, Some(member.key)));
                    found.extend(
                        self.crossing(strength, Way::Implied, id, shown)
                            .map(|it| Crossing { through, ..it }),
                    );
                }
            }
        }
    }

    /// A global registry, say, to which the plugin adds what the app then reads.
    fn static_state(&self, own: &[PlacedClass<'w>], found: &mut Vec<Crossing<'w>>) {
        let layout = self.layout;
        let used_by = |user: PlacedClass<'w>, side: Side| {
            let uses = user.class.uses.iter().filter(|used| self.split.contains(&used.owner));
            uses.filter_map(move |used| {
                let (declarer, member) =
                    layout.resolve(layout.find(side, used.owner)?, used.key)?;
                let is_foreign = self.part(declarer)?.library != self.part(user)?.library;
                let is_state = member.access.is_static() && declarer.class.has_static_state;
                (is_foreign && is_state).then_some(declarer.class.id)
            })
        };
        let of_app = FxHashSet::from_iter(own.iter().flat_map(|&class| used_by(class, Side::App)));
        for user in classes_of(layout, |part| part.is_plugins() && !of_app.is_empty()) {
            let shared = used_by(user, Side::Plugin).filter(|id| of_app.contains(id));
            found.extend(
                shared.filter_map(|id| self.crossing(Strength::Wanted, Way::State, id, user)),
            );
        }
    }

    /// An API that one side implements for the other to find.
    fn services(&self, own: &[PlacedClass<'w>], found: &mut Vec<Crossing<'w>>) {
        let (layout, world) = (self.layout, self.layout.world);
        let is_provider =
            |part: &JarPart| part.is_own_code() || (part.is_plugins() && part.copies.is_empty());
        for (at, part) in
            world.parts_where(is_provider).filter(|it| layout.seen[it.0] != Seen::Never)
        {
            let Some(&class) = part.classes.first() else { continue };
            for interface in part.jar.services() {
                let user = PlacedClass { part: Some(at), class };
                let crossing =
                    self.crossing(Strength::Wanted, Way::Service, Id::of(interface), user);
                let Some(crossing) = crossing else { continue };
                let api = &world.parts[crossing.part()];
                if api.library == part.library {
                    continue;
                }
                let is_used =
                    own.iter().any(|it| api.classes.iter().any(|api| it.class.links_to(api.id)));
                let mut apps =
                    world.parts_where(|it| matches!(it.origin, Origin::App(_) | Origin::Own));
                let is_relied_on =
                    is_used && apps.all(|(_, it)| !it.jar.services().contains(interface));
                let is_looked_up = part.is_own_code()
                    && self.is_named_by(Id::of(interface), |it| it.is_isolated_library);
                match (part.is_isolated_library, is_relied_on) {
                    _ if is_looked_up => {
                        found.push(Crossing { strength: Strength::Certain, ..crossing })
                    }
                    (true, true) => found.push(Crossing { strength: Strength::Likely, ..crossing }),
                    (false, false) if part.is_plugins() => {}
                    _ => found.push(crossing),
                }
            }
        }
    }
}
