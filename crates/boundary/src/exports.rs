//! Shows the app what it needs of the jars that only the plugin has.

use pandora_sar::names;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::id::Id;
use crate::layout::{Layout, Seen, Side};
use crate::world::{JarPart, Origin, PlacedClass};
use crate::{app_wide, xml};

#[derive(Clone)]
pub enum Need<'w> {
    /// A class of the app, or one that the app uses, names a class of the part.
    NamedBy(PlacedClass<'w>, PlacedClass<'w>),
    /// A string or a config file of the app spells this class.
    Spelt(PlacedClass<'w>),
    Provides(String),
    /// It uses Spring or a shared library, which loads classes by name through the app's loader.
    LoadedBy(usize),
    ImportedByOthers,
    /// It defines classes beside the app's, which name its own through the app's loader.
    Generates,
    /// Nothing shows that a jar of plain files is unused.
    Files,
    /// The rest of its family is seen by both sides.
    Family(usize),
}

/// Exports parts until none is needed any more, and returns each with its reason.
pub fn settle<'w>(layout: &mut Layout<'w>) -> Vec<(usize, Need<'w>)> {
    let mut exported = Vec::new();
    loop {
        let needs = Needs::new(layout).all();
        if needs.is_empty() {
            return exported;
        }
        for (part, need) in needs {
            if std::mem::replace(&mut layout.seen[part], Seen::ByBoth) == Seen::AtHome {
                exported.push((part, need));
            }
        }
    }
}

/// The plugin's classes that the app's own code names, or that Spring makes beans of.
pub fn in_use<'w>(layout: &Layout<'w>) -> Vec<PlacedClass<'w>> {
    let world = layout.world;
    let own = layout.own_code().flat_map(|(_, it)| &it.classes);
    let mut ids = Vec::from_iter(own.flat_map(|class| class.links.iter().copied()));
    for (at, part) in
        world.parts_where(|it| it.is_plugins()).filter(|it| layout.seen[it.0] == Seen::ByBoth)
    {
        ids.extend(part.jar.in_spring_lists());
        let classes = part.classes.iter().map(|&class| PlacedClass { part: Some(at), class });
        ids.extend(classes.filter(|&it| is_spring_managed(layout, it)).map(|it| it.class.id));
    }
    let ids = crate::id::set_of(ids);
    let found = ids.iter().filter_map(|&id| layout.find(Side::App, id));
    let mut shown = Vec::from_iter(found.filter(|&it| layout.is_across(Side::App, it)));
    shown.sort_by_key(|it| (it.part, &it.class.name));
    shown
}

/// Whether a class of the plugin bears an annotation of the app's Spring, other than for nulls.
pub fn is_spring_managed(layout: &Layout, placed: PlacedClass) -> bool {
    placed.class.annotations.iter().filter_map(|&id| layout.find(Side::Plugin, id)).any(|it| {
        layout.is_across(Side::Plugin, it)
            && app_wide::is_spring_class(&it.class.name)
            && it.class.folder() != "org/springframework/lang"
    })
}

struct Needs<'n, 'w> {
    layout: &'n Layout<'w>,
    /// The parts that only the plugin has, and that are not exported yet.
    hidden: Vec<usize>,
    classes: FxHashMap<Id, PlacedClass<'w>>,
}

impl<'n, 'w> Needs<'n, 'w> {
    fn new(layout: &'n Layout<'w>) -> Self {
        let parts = layout.world.parts_where(|part| part.is_plugins() && part.copies.is_empty());
        let hidden =
            Vec::from_iter(parts.map(|it| it.0).filter(|&at| layout.seen[at] == Seen::AtHome));
        let mut classes = FxHashMap::default();
        for &at in hidden.iter().rev() {
            let placed = layout.world.parts[at].classes.iter();
            classes.extend(placed.map(|&class| (class.id, PlacedClass { part: Some(at), class })));
        }
        classes.retain(|&id, _| layout.find(Side::App, id).is_none());
        Self { layout, hidden, classes }
    }

    fn all(&self) -> Vec<(usize, Need<'w>)> {
        let mut needs = self.of_own_code();
        let mut optional = self.of_libraries();
        optional.extend(self.hidden.iter().filter_map(|&at| Some((at, self.of_part(at)?))));
        // Exported, such a jar would mix the plugin's version of its family with the app's.
        optional.retain(|&(at, _)| !self.has_private_family(at) && !self.is_second_backend(at));
        needs.extend(optional);
        let generators = self.hidden.iter().filter(|&&at| self.is_free_generator(at));
        needs.extend(generators.map(|&at| (at, Need::Generates)));
        needs
    }

    /// One that leans on a library of which the app has another version would show the wrong one.
    fn is_free_generator(&self, at: usize) -> bool {
        let (layout, part) = (self.layout, self.part(at));
        let family = layout.world.library_of(at).in_plugin.iter();
        let mut kept = family
            .filter(|&&it| !self.part(it).copies.is_empty() && layout.seen[it] == Seen::AtHome);
        part.classes.iter().any(|class| class.defines_classes)
            && !kept.any(|&it| part.jar.links_to(self.part(it).jar))
    }

    fn part(&self, at: usize) -> &'w JarPart<'w> {
        &self.layout.world.parts[at]
    }

    fn named(&self, user: PlacedClass<'w>, id: Id) -> Option<(usize, Need<'w>)> {
        let placed = *self.classes.get(&id)?;
        Some((placed.part?, Need::NamedBy(user, placed)))
    }

    /// Proxies and mocks of a class name all that its members and supertypes do.
    fn of_own_code(&self) -> Vec<(usize, Need<'w>)> {
        let (layout, mut needs) = (self.layout, Vec::new());
        for (at, part) in layout.own_code() {
            for &class in &part.classes {
                let generics = class.members.iter().flat_map(|member| class.implied_types(member));
                let ids = class
                    .links
                    .iter()
                    .chain(&class.annotations)
                    .chain(&class.generics)
                    .chain(generics);
                needs.extend(
                    ids.filter_map(|&id| self.named(PlacedClass { part: Some(at), class }, id)),
                );
            }
        }
        let has_tests = layout.own_code().any(|(_, part)| part.is_test_code());
        let is_spelt = |id| {
            layout.world.spelt.contains(id)
                || (has_tests && layout.world.spelt_by_tests.contains(id))
        };
        for &at in &self.hidden {
            let spelt = self.part(at).classes.iter().find(|class| is_spelt(&class.id));
            needs.extend(
                spelt.map(|&class| (at, Need::Spelt(PlacedClass { part: Some(at), class }))),
            );
        }
        let mut implied = Vec::new();
        for shown in in_use(layout) {
            let class = shown.class;
            if is_spring_managed(layout, shown) {
                implied.extend(class.links.iter().filter_map(|&id| self.named(shown, id)));
            }
            for above in layout.lineage(shown) {
                let open = above
                    .class
                    .members
                    .iter()
                    .filter(|it| it.access.is_public() || it.access.is_protected());
                let ids =
                    open.flat_map(|member| above.class.all_types(member)).chain([above.class.id]);
                implied.extend(ids.filter_map(|id| self.named(shown, id)));
            }
        }
        implied.retain(|&(at, _)| !self.has_private_family(at) && !self.is_second_backend(at));
        needs.extend(implied);
        needs
    }

    /// A library of the app that found the part on a flat class path still does, unless it would
    /// break on this version. An add-on of the isolated library cannot do without.
    fn of_libraries(&self) -> Vec<(usize, Need<'w>)> {
        let layout = self.layout;
        let mut readers = layout.live_parts();
        readers.retain(|&at| layout.side_of(at) == Side::App && !self.part(at).jar.identity.is_own);
        let read = readers.par_iter().map(|&at| self.read_by(at)).collect::<Vec<_>>();
        let unfit = FxHashSet::from_iter(read.iter().flat_map(|it| &it.unfit));
        let mut needs = Vec::new();
        for (&at, reading) in readers.iter().zip(&read).filter(|(_, it)| !it.needs.is_empty()) {
            let reader = self.part(at);
            let mut isolated_jars = layout.world.parts_where(|part| part.is_isolated_library);
            let is_add_on = !app_wide::is_spring(reader.jar) || reader.origin == Origin::ForTests;
            let is_add_on = is_add_on && isolated_jars.any(|(_, it)| reader.jar.links_to(it.jar));
            let is_fit = |part: usize| {
                reader.origin != Origin::ForTests && !unfit.contains(&self.part(part).library)
            };
            needs.extend(
                reading.needs.iter().filter(|(part, _)| is_add_on || is_fit(*part)).cloned(),
            );
        }
        needs
    }

    fn read_by(&self, reader: usize) -> Reading<'w> {
        let mut reading = Reading { needs: Vec::new(), unfit: Vec::new() };
        for &class in &self.part(reader).classes {
            let user = PlacedClass { part: Some(reader), class };
            let named = Vec::from_iter(class.links.iter().filter_map(|&id| self.named(user, id)));
            if named.is_empty() {
                continue;
            }
            for (part, need) in named {
                if reading.needs.iter().all(|(known, _)| *known != part) {
                    reading.needs.push((part, need));
                }
            }
            for used in class.uses.iter().filter(|_| self.part(reader).origin != Origin::ForTests) {
                let owner = self.classes.get(&used.owner);
                let lacking =
                    owner.filter(|owner| self.layout.resolve(**owner, used.key).is_none());
                reading
                    .unfit
                    .extend(lacking.and_then(|it| it.part).map(|at| self.part(at).library));
            }
        }
        reading
    }

    fn of_part(&self, at: usize) -> Option<Need<'w>> {
        let (layout, part) = (self.layout, self.part(at));
        let library = layout.world.library_of(at);
        let mut family = library.in_plugin.iter().chain(&library.in_app);
        if let Some(&shown) = family.find(|&&it| layout.seen[it] == Seen::ByBoth) {
            return Some(Need::Family(shown));
        }
        if !part.jar.has_classes() {
            let is_alone = library.in_plugin.iter().all(|&it| !self.part(it).jar.has_classes());
            return is_alone.then_some(Need::Files);
        }
        if let Some(interface) = part.jar.services().iter().find(|it| self.is_apps_service(at, it))
        {
            return Some(Need::Provides(interface.replace('/', ".")));
        }
        let mut loaders = layout.world.parts_where(|it| {
            let is_shared = !it.copies.is_empty() && !app_wide::is_logging(it.jar);
            matches!(it.origin, Origin::App(_)) && (is_shared || app_wide::is_spring(it.jar))
        });
        let loader =
            loaders.find(|(at, it)| layout.seen[*at] == Seen::ByBoth && part.jar.links_to(it.jar));
        if let Some((loader, _)) = loader {
            return Some(Need::LoadedBy(loader));
        }
        let imports = &layout.world.request.settings.imported_by_others;
        let is_imported =
            |folder: &&str| imports.iter().any(|it| names::matches_package(it, folder));
        part.packages.iter().any(is_imported).then_some(Need::ImportedByOthers)
    }

    /// Whether the code that looks such providers up is the app's or the JDK's.
    fn is_apps_service(&self, provider: usize, interface: &str) -> bool {
        let layout = self.layout;
        if layout.world.request.jdk.class(interface).is_some() {
            return !app_wide::is_xml_service(interface)
                || xml::serves_app(layout, provider, interface);
        }
        layout
            .find(Side::Plugin, Id::of(interface))
            .is_some_and(|it| layout.is_across(Side::Plugin, it))
    }

    fn has_private_family(&self, at: usize) -> bool {
        let mut family = self.layout.world.library_of(at).in_plugin.iter();
        family.any(|&it| !self.part(it).copies.is_empty() && self.layout.seen[it] == Seen::AtHome)
    }

    /// The app's log stays with the backend that the app has chosen.
    fn is_second_backend(&self, at: usize) -> bool {
        let Some(api) = app_wide::backend_of(self.part(at).jar) else { return false };
        let mut apps = self.layout.world.parts_where(|part| matches!(part.origin, Origin::App(_)));
        apps.any(|(_, it)| {
            app_wide::backend_of(it.jar).is_some_and(|its| its.packages == api.packages)
        })
    }
}

/// What one of the app's libraries asks of the hidden parts.
struct Reading<'w> {
    needs: Vec<(usize, Need<'w>)>,
    /// The libraries that lack a member which it uses.
    unfit: Vec<usize>,
}
