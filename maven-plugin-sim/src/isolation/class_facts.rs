//! Hands jars to the boundary crate, which reads no file itself. Each jar is read once.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use pandora_boundary::{self as boundary, Entries, Identity, JdkClasses};
use pandora_check::Jdk;
use pandora_sar::archive::Tree;
use pandora_sar::jar::Jar;
use pandora_sar::results::{Results, Slot};
use pandora_sar::{Result, names};

/// It outlives one assembly, since the doctor makes one for each cure that it tries.
#[derive(Default)]
pub struct FactCache(RefCell<HashMap<String, Rc<boundary::Jar>>>);

pub struct ClassFacts<'a> {
    pub jdk: Rc<Jdk>,
    /// The modules of this build, by [`Jar::config_name`].
    pub modules: &'a BTreeSet<String>,
    pub cache: &'a FactCache,
    pub results: Results,
}

/// The facts of some jars, in their order.
pub struct Read(Vec<Rc<boundary::Jar>>);

impl Read {
    pub fn all(&self) -> Vec<&boundary::Jar> {
        self.0.iter().map(Rc::as_ref).collect()
    }

    pub fn at(&self, indexes: &[usize]) -> Vec<&boundary::Jar> {
        indexes.iter().map(|&at| self.0[at].as_ref()).collect()
    }
}

impl ClassFacts<'_> {
    pub fn of<'j>(&self, jars: impl IntoIterator<Item = &'j Jar>) -> Result<Read> {
        jars.into_iter().map(|jar| self.of_jar(jar)).collect::<Result<_>>().map(Read)
    }

    pub fn of_folder(&self, classes: &Tree) -> boundary::Jar {
        let identity =
            Identity { file_name: "classes".to_owned(), is_own: true, ..Identity::default() };
        self.read(identity, Box::new(InFolder(classes.clone())))
    }

    fn of_jar(&self, jar: &Jar) -> Result<Rc<boundary::Jar>> {
        jar.contents()?;
        // One file may be known to one side by its coordinates, and to the other by name alone.
        let (identity, java) = (self.identity(jar), self.jdk.release().into());
        let key = format!("{} {:?} {} {java}", jar.label, jar.coordinates, identity.is_own);
        let read = || {
            // A module of this build changes too often for its facts to be worth keeping.
            let results = if identity.is_own { Results::default() } else { self.results };
            let entries = InJar { jar: jar.clone(), java, jdk: self.jdk.stamp.clone(), results };
            Rc::new(self.read(identity, Box::new(entries)))
        };
        Ok(self.cache.0.borrow_mut().entry(key).or_insert_with(read).clone())
    }

    fn read(&self, identity: Identity, entries: Box<dyn Entries>) -> boundary::Jar {
        boundary::Jar::new(identity, entries, &|class| self.jdk.class(class).is_some())
    }

    fn identity(&self, jar: &Jar) -> Identity {
        let group = jar.coordinates.as_deref().and_then(|it| it.split(':').next());
        let (artifact, version) = jar.library();
        Identity {
            file_name: jar.file_name().to_owned(),
            group: group.map(str::to_owned),
            artifact: artifact.to_owned(),
            version: version.map(str::to_owned),
            is_own: self.modules.contains(&jar.config_name()),
        }
    }
}

/// The boundary crate asks from several threads, so it is given the JDK alone.
pub struct InJdk<'a>(pub &'a Jdk);

impl JdkClasses for InJdk<'_> {
    fn class(&self, name: &str) -> Option<&[u8]> {
        self.0.class(name)?.ok()
    }
}

struct InJar {
    jar: Jar,
    java: u32,
    jdk: String,
    results: Results,
}

impl Entries for InJar {
    fn names(&self) -> Vec<&str> {
        let Ok(contents) = self.jar.contents() else { return Vec::new() };
        let files = contents.names().filter(|name| !names::is_class(name) && !name.ends_with('/'));
        contents.classes(self.java).chain(files).collect()
    }

    fn read(&self, name: &str) -> Option<Vec<u8>> {
        let contents = self.jar.contents().ok()?;
        Some(contents.zip.read(contents.find(name, self.java)?).ok()?.to_vec())
    }

    fn slot(&self) -> Option<Slot> {
        let bytes = self.jar.contents().ok()?.zip.bytes();
        Some(self.results.slot(&[b"class facts", self.jdk.as_bytes(), bytes]))
    }
}

struct InFolder(Tree);

impl Entries for InFolder {
    fn names(&self) -> Vec<&str> {
        self.0.files.keys().map(String::as_str).filter(|name| !name.ends_with('/')).collect()
    }

    fn read(&self, name: &str) -> Option<Vec<u8>> {
        Some(self.0.files.get(name)?.bytes().ok()?.to_vec())
    }
}
