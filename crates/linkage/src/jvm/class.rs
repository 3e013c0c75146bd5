//! A loaded class and its members.

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::OnceLock;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::classfile::{Access, ClassFile, Member, Name, java_signature};
use crate::program::ClassSite;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Jdk,
    Library,
    OwnCode,
}

/// There is one for each loader and name, so it is compared by address.
pub struct Class<'w> {
    pub file: ClassFile<'w>,
    pub site: ClassSite,
    pub origin: Origin,
    /// Whether some provider waits for this class to be used.
    pub is_service: bool,
    /// False in a package that the JDK keeps from the class path.
    pub(super) is_exported: bool,
    pub superclass: Option<&'w Class<'w>>,
    pub interfaces: Vec<&'w Class<'w>>,
    pub(super) ancestors: OnceLock<Vec<&'w Class<'w>>>,
    pub(super) members: OnceLock<Members>,
}

/// A name and descriptor, interned as their 64-bit hash, which needs no table shared by threads.
/// A lookup compares it with one hierarchy's members only, so a collision is not a practical risk.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Signature(u64);

impl Signature {
    pub fn new(name: Name<'_>, descriptor: Name<'_>) -> Self {
        Self(FxBuildHasher.hash_one((name, descriptor)))
    }
}

/// What lookups need of a member. Going back to the class file for it costs four cache misses.
struct Summary {
    signature: Signature,
    position: u32,
    access: Access,
    is_method: bool,
    is_virtual: bool,
    node: OnceLock<u32>,
}

pub(super) struct Members {
    summaries: Vec<Summary>,
    positions: FxHashMap<Signature, u32>,
}

/// A field or method, as its class declares it.
#[derive(Clone, Copy)]
pub struct Declared<'w> {
    pub class: &'w Class<'w>,
    summary: &'w Summary,
}

impl<'w> Declared<'w> {
    pub fn info(self) -> Member<'w> {
        self.class.file.member(self.summary.position as usize).unwrap_or_default()
    }

    pub fn signature(self) -> Signature {
        self.summary.signature
    }

    pub fn access(self) -> Access {
        self.summary.access
    }

    /// For the walk's use: the method's number among the known nodes.
    pub fn node(self) -> &'w OnceLock<u32> {
        &self.summary.node
    }

    pub fn is_virtual(self) -> bool {
        self.summary.is_virtual
    }

    pub fn describe(self) -> String {
        let info = self.info();
        java_signature(self.class.file.name, info.name, info.descriptor)
    }
}

impl<'w> Class<'w> {
    pub fn dotted(&self) -> String {
        self.file.name.dotted()
    }

    pub fn is_jdk(&self) -> bool {
        self.origin == Origin::Jdk
    }

    pub fn is_interface(&self) -> bool {
        self.file.access.is_interface()
    }

    pub fn is_concrete(&self) -> bool {
        !self.is_interface() && !self.file.access.is_abstract()
    }

    pub fn shares_runtime_package(&self, other: &Self) -> bool {
        self.site.loader == other.site.loader
            && self.file.name.package() == other.file.name.package()
    }

    /// This class, then its superclasses.
    pub fn lineage(&'w self) -> impl Iterator<Item = &'w Class<'w>> {
        std::iter::successors(Some(self), |class| class.superclass)
    }

    /// Every proper supertype, once.
    pub fn ancestors(&self) -> &[&'w Class<'w>] {
        self.ancestors.get_or_init(|| {
            let mut all = Vec::new();
            for parent in self.superclass.iter().chain(&self.interfaces) {
                for ancestor in std::iter::once(parent).chain(parent.ancestors()) {
                    if !all.contains(ancestor) {
                        all.push(*ancestor);
                    }
                }
            }
            all
        })
    }

    pub fn is_subtype_of(&self, other: &'w Self) -> bool {
        self == other || self.ancestors().contains(&other)
    }

    fn members(&self) -> &Members {
        self.members.get_or_init(|| {
            let summarize = |(position, member): (usize, Member<'_>)| Summary {
                signature: Signature::new(member.name, member.descriptor),
                position: position as u32,
                access: member.access,
                is_method: member.is_method(),
                is_virtual: member.is_virtual(),
                node: OnceLock::new(),
            };
            let summaries: Vec<_> = self.file.members().enumerate().map(summarize).collect();
            let positions = summaries.iter().map(|it| (it.signature, it.position)).collect();
            Members { summaries, positions }
        })
    }

    pub fn methods(&'w self) -> impl Iterator<Item = Declared<'w>> {
        let methods = self.members().summaries.iter().filter(|it| it.is_method);
        methods.map(move |summary| Declared { class: self, summary })
    }

    /// Looks in this class only.
    pub fn declared(&'w self, wanted: Signature) -> Option<Declared<'w>> {
        let members = self.members();
        let summary = &members.summaries[*members.positions.get(&wanted)? as usize];
        Some(Declared { class: self, summary })
    }

    pub fn initializer(&'w self) -> Option<Declared<'w>> {
        self.declared(Signature::new("<clinit>".into(), "()V".into()))
    }
}

impl PartialEq for Class<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for Class<'_> {}

impl Hash for Class<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self, state);
    }
}

impl PartialEq for Declared<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.summary, other.summary)
    }
}

impl Eq for Declared<'_> {}

impl Hash for Declared<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.summary, state);
    }
}
