//! A jar or a class folder as facts. Its classes are read once, when they are first needed.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;

use pandora_linkage::classfile::{ClassFile, Name, Op, java_signature};
use pandora_sar::results::Slot;
use pandora_sar::{names, service_file, versions};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::class::Class;
use crate::id::Id;

/// Larger files of the app are data, in which no class is named.
const LARGEST_CONFIG_FILE: usize = 4 << 20;

/// The caller's way into a jar.
pub trait Entries: Send + Sync {
    /// Each file once, by the name that a class loader is asked for.
    fn names(&self) -> Vec<&str>;

    fn read(&self, name: &str) -> Option<Vec<u8>>;

    /// Where the facts of its classes are kept between builds, if they are.
    fn slot(&self) -> Option<Slot> {
        None
    }
}

pub trait JdkClasses: Sync {
    /// The name has slashes and no `.class`.
    fn class(&self, name: &str) -> Option<&[u8]>;
}

#[derive(Clone, Default)]
pub struct Identity {
    pub file_name: String,
    /// Unknown for a plain file.
    pub group: Option<String>,
    pub artifact: String,
    pub version: Option<String>,
    /// It is the team's own code, so it is no sibling of a library, whatever its coordinates.
    pub is_own: bool,
}

pub struct Jar {
    pub identity: Identity,
    /// By folder, the classes in it.
    pub(crate) packages: BTreeMap<String, Vec<Id>>,
    services: Vec<String>,
    entries: Box<dyn Entries>,
    classes: OnceLock<Vec<Class>>,
    links: OnceLock<FxHashSet<Id>>,
}

impl Jar {
    /// `in_jdk` tells the classes that the JDK has too, whose copy here never loads.
    pub fn new(
        identity: Identity,
        entries: Box<dyn Entries>,
        in_jdk: &dyn Fn(&str) -> bool,
    ) -> Self {
        let mut packages: BTreeMap<String, Vec<Id>> = BTreeMap::new();
        for class in entries.names().into_iter().filter_map(class_in).filter(|it| !in_jdk(it)) {
            packages.entry(names::folder_of(class).to_owned()).or_default().push(Id::of(class));
        }
        let interfaces = entries.names().into_iter().filter_map(service_file::interface_of);
        let services = interfaces.map(|it| it.replace('.', "/")).collect();
        Self {
            identity,
            packages,
            services,
            entries,
            classes: OnceLock::new(),
            links: OnceLock::new(),
        }
    }

    pub fn has_classes(&self) -> bool {
        !self.packages.is_empty()
    }

    pub(crate) fn holds(&self, class: &str) -> bool {
        self.packages.get(names::folder_of(class)).is_some_and(|it| it.contains(&Id::of(class)))
    }

    pub(crate) fn class_ids(&self) -> impl Iterator<Item = Id> {
        self.packages.values().flatten().copied()
    }

    pub(crate) fn classes(&self) -> &[Class] {
        if self.classes.get().is_none() {
            let slot = self.entries.slot();
            let classes = slot.as_ref().and_then(Slot::read).unwrap_or_else(|| {
                let classes = self.read_classes();
                slot.inspect(|it| it.write(&classes));
                classes
            });
            // Not inside `get_or_init`: a waiting worker could pick up a task for this same jar.
            let _ = self.classes.set(classes);
        }
        self.classes.get().map_or(&[], Vec::as_slice)
    }

    /// A class file that cannot be read is left to the link check, which reports it if it is used.
    fn read_classes(&self) -> Vec<Class> {
        let own = FxHashSet::from_iter(self.class_ids());
        let mut files = self.entries.names();
        files.retain(|file| class_in(file).is_some_and(|it| own.contains(&Id::of(it))));
        let read = |file: &&str| {
            let class = Class::read(&ClassFile::parse(&self.entries.read(file)?).ok()?);
            own.contains(&class.id).then_some(class)
        };
        files.par_iter().filter_map(read).collect()
    }

    /// Whether its code names a class of the other's that it does not hold itself.
    pub(crate) fn links_to(&self, other: &Self) -> bool {
        let links = self.links();
        other.class_ids().any(|class| links.contains(&class))
    }

    pub(crate) fn names_class(&self, foreign: Id) -> bool {
        self.links().contains(&foreign)
    }

    fn links(&self) -> &FxHashSet<Id> {
        let classes = self.classes();
        self.links.get_or_init(|| {
            let all = classes.iter().flat_map(|class| &class.links);
            let own = FxHashSet::from_iter(self.class_ids());
            all.copied().filter(|link| !own.contains(link)).collect()
        })
    }

    /// The packages in which both hold some class of one name.
    pub(crate) fn packages_copied_in(&self, other: &Self) -> BTreeSet<&str> {
        let is_copied = |(folder, ours): &(&String, &Vec<Id>)| {
            other
                .packages
                .get(*folder)
                .is_some_and(|theirs| ours.iter().any(|it| theirs.contains(it)))
        };
        self.packages.iter().filter(is_copied).map(|(folder, _)| folder.as_str()).collect()
    }

    /// In any version. Without groups the packages must agree, since many artifacts are called `core`.
    pub fn is_same_artifact(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.identity, &other.identity);
        ours.artifact == theirs.artifact
            && match (&ours.group, &theirs.group) {
                (Some(one), Some(other)) => one == other,
                _ if self.has_classes() => !self.packages_copied_in(other).is_empty(),
                _ => !other.has_classes(),
            }
    }

    pub(crate) fn is_same_release(&self, other: &Self) -> bool {
        self.identity.file_name == other.identity.file_name && self.is_same_artifact(other)
    }

    /// The same artifact with the same classifier, as far as file names tell.
    pub fn is_version_of(&self, other: &Self) -> bool {
        let rest =
            |it: &Identity| Some(it.file_name.split_once(it.version.as_deref()?)?.1.to_owned());
        let (ours, theirs) = (rest(&self.identity), rest(&other.identity));
        ours.is_some() && ours == theirs && self.is_same_artifact(other)
    }

    pub fn is_newer_than(&self, other: &Self) -> bool {
        let both = self.identity.version.as_deref().zip(other.identity.version.as_deref());
        both.is_some_and(|(ours, theirs)| versions::compare(ours, theirs).is_gt())
    }

    pub fn is_same_major(&self, other: &Self) -> bool {
        let major =
            |jar: &Self| Some(jar.identity.version.as_ref()?.split(['.', '-']).next()?.to_owned());
        major(self).is_some() && major(self) == major(other)
    }

    /// Newer, in the same major version.
    pub(crate) fn is_upgrade_of(&self, other: &Self) -> bool {
        self.is_same_major(other) && self.is_newer_than(other)
    }

    /// The packages, with slashes, of the libraries that it registers itself with: by a service file,
    /// or by another file below `META-INF` that is named like a class.
    pub(crate) fn registers_with(&self) -> Vec<String> {
        let package = |name: &str| {
            let (_, file) = name.strip_prefix("META-INF/")?.split_once('/')?;
            let (package, class) = file.rsplit_once('.').filter(|_| !file.contains('/'))?;
            class.starts_with(char::is_uppercase).then(|| package.replace('.', "/"))
        };
        self.entries.names().into_iter().filter_map(package).collect()
    }

    /// The interfaces, with slashes, that it has a service file for.
    pub(crate) fn services(&self) -> &[String] {
        &self.services
    }

    /// The classes that `spring.factories` and the imports files name.
    pub(crate) fn in_spring_lists(&self) -> Vec<Id> {
        let is_list = |name: &&str| {
            name.starts_with("META-INF/spring")
                && [".factories", ".imports", ".handlers"].iter().any(|end| name.ends_with(end))
        };
        let lists = self.entries.names().into_iter().filter(is_list);
        lists.filter_map(|it| self.entries.read(it)).flat_map(|text| spelt_in(&text)).collect()
    }

    /// Whatever its strings and other files spell like a class: drivers, appenders, serializers.
    pub(crate) fn spelt(&self) -> FxHashSet<Id> {
        let in_file = |name: &&str| {
            let bytes = self.entries.read(name).unwrap_or_default();
            if names::is_class(name) {
                let texts = ClassFile::parse(&bytes)
                    .into_iter()
                    .flat_map(|it| Vec::from_iter(it.pool.texts()));
                let dotted = texts.filter(|text| text.0.contains(&b'.'));
                return Vec::from_iter(dotted.flat_map(|text| spelt_in(text.0)));
            }
            let text = if bytes.len() <= LARGEST_CONFIG_FILE { &bytes[..] } else { &[] };
            let file_name = name.rsplit('/').next().unwrap_or(name);
            [spelt_in(text), spelt_in(file_name.as_bytes())].concat()
        };
        self.entries.names().par_iter().flat_map_iter(in_file).collect()
    }

    /// The types that a class casts to or tests for.
    pub(crate) fn casts_in(&self, class: &Class) -> Vec<Id> {
        let found = self.with_file(class, |file| {
            let bodies = file.methods().filter_map(|method| file.code(&method).ok()?);
            let instructions = bodies.flat_map(|code| code.instructions().unwrap_or_default());
            let tested = instructions.filter_map(|instruction| match instruction.op {
                Op::TypeTest(index) => file.pool.class(index).ok(),
                _ => None,
            });
            Some(tested.map(Id::of_name).collect())
        });
        found.unwrap_or_default()
    }

    /// A member that the class declares, as the JVM's messages spell it.
    pub(crate) fn member_name(&self, class: &Class, key: Id) -> String {
        let found = self.with_file(class, |file| {
            let member = file.members().find(|it| Id::of_member(it.name, it.descriptor) == key)?;
            Some(java_signature(file.name, member.name, member.descriptor))
        });
        found.unwrap_or_else(|| class.dotted())
    }

    fn with_file<T>(&self, class: &Class, ask: impl Fn(&ClassFile) -> Option<T>) -> Option<T> {
        let bytes = self.entries.read(&format!("{}.class", class.name))?;
        ask(&ClassFile::parse(&bytes).ok()?)
    }
}

/// A package's annotations are no class that two jars could be copies by.
fn class_in(file: &str) -> Option<&str> {
    let class = file.strip_suffix(".class").filter(|_| names::is_plain_class(file))?;
    (!class.ends_with("package-info")).then_some(class)
}

fn spelt_in(text: &[u8]) -> Vec<Id> {
    let is_gap =
        |byte: &u8| byte.is_ascii() && !byte.is_ascii_alphanumeric() && !b"._$".contains(byte);
    let words = text.split(is_gap).filter(|word| word.contains(&b'.'));
    let with_slashes = |word: &[u8]| {
        let name = Vec::from_iter(word.iter().map(|&byte| if byte == b'.' { b'/' } else { byte }));
        Id::of_name(Name(&name))
    };
    words.map(with_slashes).collect()
}

#[cfg(test)]
pub mod tests {
    use super::*;

    struct Listing(Vec<String>);

    impl Entries for Listing {
        fn names(&self) -> Vec<&str> {
            self.0.iter().map(String::as_str).collect()
        }

        fn read(&self, _: &str) -> Option<Vec<u8>> {
            None
        }
    }

    /// A jar of these class names, whose code links to the classes in `links`.
    pub fn jar(coordinates: &str, classes: &[&str], links: &[&str]) -> Jar {
        let [group, artifact, version] = coordinates.split(':').collect::<Vec<_>>()[..] else {
            panic!("{coordinates}")
        };
        let identity = Identity {
            file_name: format!("{artifact}-{version}.jar"),
            group: Some(group.to_owned()),
            artifact: artifact.to_owned(),
            version: Some(version.to_owned()),
            is_own: false,
        };
        let files = classes.iter().map(|class| names::class_file(class)).collect();
        let jar =
            Jar::new(identity, Box::new(Listing(files)), &|class| class.starts_with("javax/xml"));
        jar.links.get_or_init(|| links.iter().map(|it| Id::of(&it.replace('.', "/"))).collect());
        jar
    }

    #[test]
    fn a_copy_shares_a_class_and_not_only_a_package() {
        let one = jar("g:one:1", &["a.A", "b.B", "b.package-info", "javax.xml.Name"], &[]);
        let other = jar("g:other:1", &["a.A", "b.C", "b.package-info", "javax.xml.Name"], &[]);
        assert_eq!(one.packages_copied_in(&other), ["a"].into());
    }

    #[test]
    fn a_config_file_spells_classes() {
        let spelt = spelt_in(b"driver=org.h2.Driver\n<bean class=\"a.B$C\"/>");
        assert_eq!(spelt, [Id::of("org/h2/Driver"), Id::of("a/B$C")]);
    }
}
