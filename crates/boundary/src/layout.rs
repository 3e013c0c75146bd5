//! One way to place the parts, and which class each side then gets for a name.

use crate::class::Member;
use crate::id::Id;
use crate::world::{JarPart, OBJECT, Origin, PlacedClass, World};

/// Far above any real hierarchy. It ends the walk through a circle of supertypes.
const MOST_SUPERTYPES: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    App,
    Plugin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seen {
    /// Its own side sees it.
    AtHome,
    /// Both sides do.
    ByBoth,
    /// Nobody does: the other side's copy serves both.
    Never,
}

#[derive(Clone)]
pub struct Layout<'w> {
    pub world: &'w World<'w>,
    /// For each part.
    pub seen: Vec<Seen>,
}

impl<'w> Layout<'w> {
    /// Each side keeps its own copies, and only the isolated library is exported. Tests are left out.
    pub fn apart(world: &'w World<'w>) -> Self {
        let exported = &world.request.settings.exported_jars;
        let seen = (0..world.parts.len()).map(|at| {
            let part = &world.parts[at];
            let is_shown = match part.origin {
                Origin::ForTests => return Seen::Never,
                Origin::Plugin(jar) => part.is_isolated_library || exported.contains(&jar),
                _ => !world.library_of(at).is_contested(),
            };
            if is_shown { Seen::ByBoth } else { Seen::AtHome }
        });
        Self { world, seen: seen.collect() }
    }

    pub fn add_tests(&mut self) {
        for (at, _) in self.world.parts_where(|part| part.origin == Origin::ForTests) {
            self.seen[at] = Seen::ByBoth;
        }
    }

    /// The app's own code, and that of its tests once they are added.
    pub fn own_code(&self) -> impl Iterator<Item = (usize, &'w JarPart<'w>)> {
        let own = self.world.parts_where(|part| part.is_own_code() || part.is_test_code());
        own.filter(|(at, _)| self.seen[*at] != Seen::Never)
    }

    pub fn side_of(&self, part: usize) -> Side {
        if self.world.parts[part].is_plugins() { Side::Plugin } else { Side::App }
    }

    /// The parts whose code may run.
    pub fn live_parts(&self) -> Vec<usize> {
        (0..self.seen.len()).filter(|&at| self.seen[at] != Seen::Never).collect()
    }

    pub fn find(&self, from: Side, class: Id) -> Option<PlacedClass<'w>> {
        let world = self.world;
        let holders = world.holders(class);
        let Some((_, any)) = holders.first() else { return world.in_jdk(class) };
        let first = |side: Side, test: &dyn Fn(usize) -> bool| {
            let mut live = holders.iter().filter(|(at, _)| self.seen[*at] != Seen::Never);
            let found = live.find(|(at, _)| self.side_of(*at) == side && test(*at));
            found.map(|&(at, class)| PlacedClass { part: Some(at), class })
        };
        let is_shown = |at: usize| self.seen[at] == Seen::ByBoth;
        if world.imported.contains(&any.package) {
            return first(Side::App, &|_| true);
        }
        match from {
            Side::App => {
                let is_exported = |at| is_shown(at) || world.exported.contains(&any.package);
                first(Side::Plugin, &is_exported).or_else(|| first(Side::App, &|_| true))
            }
            Side::Plugin => {
                let is_open = |at| is_shown(at) || !self.is_hidden_from_plugin(at, any.folder());
                first(Side::Plugin, &|_| true).or_else(|| first(Side::App, &is_open))
            }
        }
    }

    /// Of a jar that merges several libraries, only the packages that the plugin has too.
    fn is_hidden_from_plugin(&self, part: usize, folder: &str) -> bool {
        let world = self.world;
        let mut copies = world.parts[part].copies.iter();
        copies.any(|&at| world.parts[at].packages.contains(folder)) || world.is_plain_copy(part)
    }

    /// Whether the two sides get one class for this name, or both get none.
    pub fn agrees_on(&self, class: Id) -> bool {
        let part = |side| self.find(side, class).map(|placed| placed.part);
        part(Side::App) == part(Side::Plugin)
    }

    /// Whether code of this side reaches the class through the boundary.
    pub fn is_across(&self, from: Side, placed: PlacedClass) -> bool {
        placed.part.is_some_and(|part| self.side_of(part) != from)
    }

    /// The class and all its supertypes, each found from the loader of the class that names it.
    pub fn lineage(&self, class: PlacedClass<'w>) -> Vec<PlacedClass<'w>> {
        let mut lineage = vec![class];
        let mut next = 0;
        while let Some(&PlacedClass { part, class }) =
            lineage.get(next).filter(|_| next < MOST_SUPERTYPES)
        {
            for id in class.supertypes.iter().map(|name| Id::of(name)) {
                let found = match part {
                    Some(part) => self.find(self.side_of(part), id),
                    None => self.world.in_jdk(id),
                };
                lineage.extend(found.filter(|_| lineage.iter().all(|it| it.class.id != id)));
            }
            next += 1;
        }
        lineage.extend(self.world.in_jdk(Id::of(OBJECT)));
        lineage
    }

    /// The declaration that a reference to a member of this class leads to.
    pub fn resolve(
        &self,
        owner: PlacedClass<'w>,
        key: Id,
    ) -> Option<(PlacedClass<'w>, &'w Member)> {
        let declared = |placed: PlacedClass<'w>| Some((placed, placed.class.member(key)?));
        declared(owner).or_else(|| self.lineage(owner).into_iter().find_map(declared))
    }
}
