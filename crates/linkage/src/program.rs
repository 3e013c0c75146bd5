//! What the checker needs to know about the program. Class and package names here use slashes.

use std::borrow::Cow;

/// A class loader. The numbering is the caller's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LoaderId(pub u32);

/// A jar, a folder of classes or a JDK module. The numbering is the caller's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct JarId(pub u32);

/// The loader that defines a class, and the jar that it reads the class from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClassSite {
    pub loader: LoaderId,
    pub jar: JarId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoaderKind {
    /// All of the JDK's loaders, as one.
    Jdk,
    ContainerApi,
    App,
    Plugin,
}

/// A class that runs without any bytecode naming it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Root {
    /// The loader that is asked for the class, and for a provider's interface.
    pub loader: LoaderId,
    pub class: String,
    pub kind: RootKind,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RootKind {
    Main,
    Activator,
    /// One of the app's own classes, which a framework may call in any way.
    /// The jars that hold these are "the app's own code".
    OwnClass,
    /// A library's class that a framework may call in any way, or never.
    Reflective,
    /// A servlet, filter, listener or initializer, which the server makes and calls.
    Web,
    /// A configuration of Spring's whose conditions may hold. The methods named here are not called.
    Configuration {
        skipped: Vec<String>,
    },
    /// An object that a framework may make, and of which it calls the methods of these names.
    Bean {
        called: Vec<String>,
    },
    /// Runs only if reachable code uses the interface.
    ServiceProvider {
        interface: String,
    },
}

/// Loaders, jars and roots. The checker calls this from several threads and remembers the answers
/// of `locate` and `bytes`, so an implementation needs no cache.
pub trait Program: Sync {
    /// The target JDK's feature release, such as 17.
    fn java_release(&self) -> u16;

    /// The same order must give the same paths in findings, so it should be stable.
    fn roots(&self) -> Vec<Root>;

    /// Whether to guess at reflection: a class that code names by a literal or a string may be made.
    /// What only such a guess leads to is never an error.
    fn guesses_reflection(&self) -> bool {
        false
    }

    /// Pairs of class and method name, whose calls the report lists.
    fn watched_methods(&self) -> Vec<(&str, &str)> {
        Vec::new()
    }

    /// Where the class comes from when `from` is asked for it.
    fn locate(&self, from: LoaderId, class: &str) -> Option<ClassSite>;

    /// The class file that `locate` found, or why it cannot be read.
    fn bytes(&self, site: ClassSite, class: &str) -> Result<Cow<'_, [u8]>, String>;

    /// The copies that loaders hold in their own jars. Asked only about a break.
    fn holders(&self, class: &str) -> Vec<ClassSite>;

    /// False if at most one loader holds the class. It only spares a search.
    fn may_have_copies(&self, _class: &str) -> bool {
        true
    }

    /// Whether class path code may link to this package of the JDK. Always true on Java 8.
    fn jdk_exports(&self, package: &str) -> bool;

    fn loader_kind(&self, loader: LoaderId) -> LoaderKind;

    /// This goes into the keys of findings, so it should hold no version.
    fn loader_name(&self, loader: LoaderId) -> String;

    fn jar_name(&self, jar: JarId) -> String;
}
