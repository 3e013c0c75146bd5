//! All classes of both sides, sorted into parts and libraries. Nothing here changes with the plan.

use std::collections::BTreeSet;

use pandora_linkage::classfile::ClassFile;
use pandora_sar::names;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::class::Class;
use crate::id::Id;
use crate::jar::Jar;
use crate::request::Request;
use crate::{app_wide, family};

/// A jar of which no more than this share is another artifact's is still just a copy of that one.
const WHOLE_COPY_PERCENT: usize = 90;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// A class folder of the app.
    Own,
    /// An index into the request's `app`, and then on into its `others`.
    App(usize),
    ForTests,
    Plugin(usize),
}

/// A jar, or the packages of another library that were merged into one of the plugin's jars.
pub struct JarPart<'a> {
    pub jar: &'a Jar,
    pub origin: Origin,
    pub classes: Vec<&'a Class>,
    pub packages: BTreeSet<&'a str>,
    pub is_merged_in: bool,
    /// It is the isolated library itself, and so is exported.
    pub is_isolated_library: bool,
    /// The parts of the other side that hold some of its classes.
    pub copies: Vec<usize>,
    pub library: usize,
}

/// The parts of a family, and their copies on the other side.
#[derive(Default)]
pub struct Library {
    pub in_plugin: Vec<usize>,
    pub in_app: Vec<usize>,
}

/// A class, and the part that holds it. The JDK's classes have none.
#[derive(Clone, Copy)]
pub struct PlacedClass<'w> {
    pub part: Option<usize>,
    pub class: &'w Class,
}

pub struct World<'a> {
    pub request: Request<'a>,
    /// The plugin's first, and each side in class path order.
    pub parts: Vec<JarPart<'a>>,
    pub libraries: Vec<Library>,
    /// What the strings and config files of the app's own code spell.
    pub spelt: FxHashSet<Id>,
    pub spelt_by_tests: FxHashSet<Id>,
    /// The packages that the user imports, and that the app has.
    pub imported: FxHashSet<Id>,
    /// The packages that the user exports.
    pub exported: FxHashSet<Id>,
    holders: FxHashMap<Id, Vec<(usize, &'a Class)>>,
    /// The JDK's classes that others extend.
    jdk: FxHashMap<Id, Class>,
}

impl JarPart<'_> {
    pub fn is_plugins(&self) -> bool {
        matches!(self.origin, Origin::Plugin(_))
    }

    /// The team's own code on the app's side, as opposed to a library.
    pub fn is_own_code(&self) -> bool {
        self.origin == Origin::Own
            || (matches!(self.origin, Origin::App(_)) && self.jar.identity.is_own)
    }

    pub fn is_test_code(&self) -> bool {
        self.origin == Origin::ForTests && self.jar.identity.is_own
    }

    pub fn name(&self) -> &str {
        &self.jar.identity.file_name
    }
}

impl Library {
    pub fn is_contested(&self) -> bool {
        !self.in_plugin.is_empty() && !self.in_app.is_empty()
    }
}

impl<'a> World<'a> {
    pub fn new(request: &Request<'a>) -> Self {
        let Request { own, app, others, for_tests, plugin, .. } = *request;
        [own, app, others, for_tests, plugin].concat().par_iter().for_each(|jar| {
            jar.classes();
        });
        let apps = [app, others].concat();
        let mut parts = plugin_parts(request, &apps);
        parts.extend(own.iter().map(|jar| whole(jar, Origin::Own)));
        parts.extend(apps.iter().enumerate().map(|(at, jar)| whole(jar, Origin::App(at))));
        parts.extend(for_tests.iter().map(|jar| whole(jar, Origin::ForTests)));
        let mut holders: FxHashMap<Id, Vec<_>> = FxHashMap::default();
        for (at, part) in parts.iter().enumerate().filter(|(_, it)| it.origin != Origin::ForTests) {
            for &class in &part.classes {
                holders.entry(class.id).or_insert_with(|| Vec::with_capacity(1)).push((at, class));
            }
        }
        find_copies(&mut parts, &holders);
        settle_face(&mut parts, request);
        let libraries = sort_into_libraries(&mut parts);
        let own_code = parts.iter().filter(|part| part.is_own_code());
        let matching = |patterns: &[String], side: &dyn Fn(&JarPart) -> bool| {
            let folders = parts.iter().filter(|it| side(it)).flat_map(|it| &it.packages);
            let matches =
                |folder: &&&str| patterns.iter().any(|it| names::matches_package(it, folder));
            folders.filter(matches).map(|folder| Id::of(folder)).collect()
        };
        let settings = request.settings;
        Self {
            spelt: own_code.flat_map(|part| part.jar.spelt()).collect(),
            spelt_by_tests: parts
                .iter()
                .filter(|it| it.is_test_code())
                .flat_map(|it| it.jar.spelt())
                .collect(),
            imported: matching(&settings.imported_packages, &|it| {
                matches!(it.origin, Origin::App(_) | Origin::Own)
            }),
            exported: matching(&settings.exported_packages, &|it| it.is_plugins()),
            jdk: jdk_supertypes(&parts, request),
            request: *request,
            parts,
            libraries,
            holders,
        }
    }

    /// The plugin's copies of a class first, then the app's.
    pub fn holders(&self, class: Id) -> &[(usize, &'a Class)] {
        self.holders.get(&class).map_or(&[], Vec::as_slice)
    }

    pub fn in_jdk(&self, class: Id) -> Option<PlacedClass<'_>> {
        self.jdk.get(&class).map(|class| PlacedClass { part: None, class })
    }

    pub fn library_of(&self, part: usize) -> &Library {
        &self.libraries[self.parts[part].library]
    }

    /// The parts for which the test holds, each with its index.
    pub fn parts_where(
        &self,
        test: impl Fn(&JarPart) -> bool,
    ) -> impl Iterator<Item = (usize, &JarPart<'a>)> {
        self.parts.iter().enumerate().filter(move |(_, part)| test(part))
    }

    /// Whether one of the app's jars is a library that the plugin has too, and little else. A jar
    /// that merges several is neither hidden nor replaced as a whole.
    pub fn is_plain_copy(&self, part: usize) -> bool {
        let part = &self.parts[part];
        let copies = || part.copies.iter().map(|&at| &self.parts[at]);
        let copied =
            part.packages.iter().filter(|it| copies().any(|copy| copy.packages.contains(*it)));
        part.copies.is_empty()
            || copies().any(|copy| copy.jar.is_same_artifact(part.jar))
            || 2 * copied.count() > part.packages.len()
    }
}

fn whole(jar: &Jar, origin: Origin) -> JarPart<'_> {
    part(jar, origin, jar.packages.keys().map(String::as_str).collect())
}

fn part<'a>(jar: &'a Jar, origin: Origin, packages: BTreeSet<&'a str>) -> JarPart<'a> {
    let classes = jar.classes().iter().filter(|class| packages.contains(class.folder())).collect();
    let (is_merged_in, is_isolated_library, copies) = (false, false, Vec::new());
    JarPart {
        jar,
        origin,
        classes,
        packages,
        is_merged_in,
        is_isolated_library,
        copies,
        library: 0,
    }
}

/// A jar that carries an unshaded library which the app has too is split, so that this library
/// gets a place of its own.
fn plugin_parts<'a>(request: &Request<'a>, apps: &[&'a Jar]) -> Vec<JarPart<'a>> {
    let mut parts = Vec::new();
    for (at, &jar) in request.plugin.iter().enumerate() {
        let mut rest = BTreeSet::from_iter(jar.packages.keys().map(String::as_str));
        let mut merged = Vec::new();
        let has_twin = apps.iter().any(|theirs| theirs.is_same_artifact(jar));
        for theirs in apps.iter().filter(|_| !has_twin) {
            let copied = &jar.packages_copied_in(theirs) & &rest;
            let count: usize = copied.iter().map(|folder| jar.packages[*folder].len()).sum();
            let is_whole = 100 * count >= WHOLE_COPY_PERCENT * jar.class_ids().count();
            let is_root = request.roots.contains(&at);
            let leaves_a_root = is_root && !are_named_alike(jar, theirs);
            if count > 0 && copied != rest && (!is_whole || leaves_a_root) {
                rest = &rest - &copied;
                merged
                    .push(JarPart { is_merged_in: true, ..part(jar, Origin::Plugin(at), copied) });
            }
        }
        parts.push(part(jar, Origin::Plugin(at), rest));
        parts.extend(merged);
    }
    parts
}

/// As `bcprov-jdk15on` and `bcprov-jdk18on` are.
fn are_named_alike(one: &Jar, other: &Jar) -> bool {
    one.identity.artifact.split('-').next() == other.identity.artifact.split('-').next()
}

fn find_copies(parts: &mut [JarPart], holders: &FxHashMap<Id, Vec<(usize, &Class)>>) {
    let is_library = |at: usize| matches!(parts[at].origin, Origin::App(_));
    let mut pairs = BTreeSet::new();
    for placed in holders.values().filter(|placed| placed.len() > 1) {
        for &(ours, _) in placed.iter().filter(|(at, _)| parts[*at].is_plugins()) {
            pairs
                .extend(placed.iter().filter(|(at, _)| is_library(*at)).map(|(at, _)| (ours, *at)));
        }
    }
    // A jar with no classes cannot be recognised by its classes.
    let without_classes = || (0..parts.len()).filter(|&at| !parts[at].jar.has_classes());
    for ours in without_classes().filter(|&at| parts[at].is_plugins()) {
        let is_twin =
            |&at: &usize| is_library(at) && parts[at].jar.is_same_artifact(parts[ours].jar);
        pairs.extend(without_classes().filter(is_twin).map(|at| (ours, at)));
    }
    for (ours, theirs) in pairs {
        parts[ours].copies.push(theirs);
        parts[theirs].copies.push(ours);
    }
}

/// A member of the isolated family of which the app has chosen another version is contested like
/// any other library, so that the app's choice is not overruled without need.
fn settle_face(parts: &mut [JarPart], request: &Request) {
    let isolated_jars = family::isolated_library(request.plugin, request.roots);
    for at in 0..parts.len() {
        let Origin::Plugin(jar) = parts[at].origin else { continue };
        let is_settled = request.roots.contains(&jar) || parts[at].copies.is_empty();
        if isolated_jars.contains(&jar) && is_settled && !parts[at].is_merged_in {
            parts[at].is_isolated_library = true;
            for copy in std::mem::take(&mut parts[at].copies) {
                parts[copy].copies.retain(|&it| it != at);
            }
        }
    }
}

fn sort_into_libraries(parts: &mut [JarPart]) -> Vec<Library> {
    // Each logging API is decided alone: one that cannot be shared must not hold back the others.
    let may_have_family = Vec::from_iter(parts.iter().map(|part| {
        matches!(part.origin, Origin::App(_) | Origin::Plugin(_))
            && !part.is_isolated_library
            && !part.is_merged_in
            && !app_wide::is_logging(part.jar)
    }));
    let mut by_name = FxHashMap::<&str, Vec<usize>>::default();
    for (at, part) in parts.iter().enumerate().filter(|(at, _)| may_have_family[*at]) {
        family::kin_names(part.jar).for_each(|name| by_name.entry(name).or_default().push(at));
    }
    let mut libraries: Vec<Library> = Vec::new();
    let mut is_sorted = vec![false; parts.len()];
    for first in 0..parts.len() {
        let mut library = Library::default();
        let mut pending = vec![first];
        while let Some(at) = pending.pop() {
            if std::mem::replace(&mut is_sorted[at], true) {
                continue;
            }
            parts[at].library = libraries.len();
            let part = &parts[at];
            if part.is_plugins() { &mut library.in_plugin } else { &mut library.in_app }.push(at);
            pending.extend(&part.copies);
            let kin = family::kin_names(part.jar).filter_map(|name| by_name.get(name));
            pending.extend(kin.flatten().copied().filter(|&other| {
                !is_sorted[other]
                    && may_have_family[at]
                    && parts[other].is_plugins() == part.is_plugins()
                    && family::are_family(part.jar, parts[other].jar)
            }));
        }
        if parts[first].library == libraries.len() {
            library.in_plugin.sort_unstable();
            library.in_app.sort_unstable();
            libraries.push(library);
        }
    }
    libraries
}

fn jdk_supertypes(parts: &[JarPart], request: &Request) -> FxHashMap<Id, Class> {
    let classes = parts.iter().flat_map(|part| &part.classes);
    let named = FxHashSet::from_iter(classes.flat_map(|class| &class.supertypes));
    let mut pending = Vec::from_iter(named.into_iter().cloned());
    pending.push(OBJECT.into());
    let mut jdk = FxHashMap::default();
    while let Some(name) = pending.pop() {
        let bytes = request.jdk.class(&name).filter(|_| !jdk.contains_key(&Id::of(&name)));
        if let Some(file) = bytes.and_then(|bytes| ClassFile::parse(bytes).ok()) {
            let class = Class::read(&file);
            pending.extend(class.supertypes.iter().cloned());
            jdk.insert(class.id, class);
        }
    }
    jdk
}

pub const OBJECT: &str = "java/lang/Object";
