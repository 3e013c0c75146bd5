//! Loading and linking as HotSpot does them, with nothing run. Every call is safe from any thread,
//! and its result does not depend on what was loaded before.

mod access;
mod arena;
mod class;
mod constraints;
mod copies;
mod fault;
mod load;
mod memo;
mod resolve;
mod select;

use std::borrow::Cow;

use rustc_hash::FxHashSet;

pub use class::{Class, Declared, Origin, Signature};
pub use copies::SplitSupertype;
pub use fault::{Cause, Fault, Intent, Linked};
pub use memo::{Changes, Memo, Traced};

use crate::classfile::Name;
use crate::program::{ClassSite, LoaderId, LoaderKind, Program, Root, RootKind};
use arena::Arena;
use memo::Ledger;

/// Owns what a [`Jvm`] loads. The bytes of every loaded class stay until this is dropped.
#[derive(Default)]
pub struct Storage<'w> {
    bytes: Arena<Cow<'w, [u8]>>,
    classes: Arena<Class<'w>>,
    faults: Arena<Fault<'w>>,
    roots: Arena<Vec<Root>>,
}

impl Storage<'_> {
    pub fn class_count(&self) -> usize {
        self.classes.count()
    }
}

type Loaded<'w> = Result<&'w Class<'w>, &'w Fault<'w>>;

/// All that a program has to say about a class, besides its bytes.
#[derive(Clone, Copy, PartialEq)]
struct Found {
    site: ClassSite,
    origin: Origin,
    is_service: bool,
    is_exported: bool,
}

pub struct Jvm<'w> {
    /// What a [`Memo`] stores must find classes by [`Self::locate`], and not here.
    pub program: &'w dyn Program,
    pub roots: &'w [Root],
    release: u16,
    storage: &'w Storage<'w>,
    own_code: FxHashSet<ClassSite>,
    services: FxHashSet<Name<'w>>,
    initiated: Memo<(LoaderId, Name<'w>), Loaded<'w>>,
    defined: Memo<(LoaderId, Name<'w>), Loaded<'w>>,
    /// `None` if no other program will follow.
    ledger: Option<Ledger<Option<Found>>>,
}

impl<'w> Jvm<'w> {
    pub fn new(program: &'w dyn Program, storage: &'w Storage<'w>) -> Self {
        let mut jvm = Self {
            program,
            roots: &[],
            release: program.java_release(),
            storage,
            own_code: FxHashSet::default(),
            services: FxHashSet::default(),
            initiated: Memo::default(),
            defined: Memo::default(),
            ledger: None,
        };
        jvm.read_roots();
        jvm
    }

    /// One that can [switch](Self::switch_to) to further programs.
    pub fn for_series(first: &'w dyn Program, storage: &'w Storage<'w>) -> Self {
        Self { ledger: Some(Ledger::default()), ..Self::new(first, storage) }
    }

    pub fn is_for_series(&self) -> bool {
        self.ledger.is_some()
    }

    /// Keeps the classes that the next program would load in the same way.
    pub fn switch_to(&mut self, next: &'w dyn Program) -> Changes {
        self.program = next;
        self.read_roots();
        let ledger = self.ledger.as_ref().expect("it was made for a series");
        let changes = ledger.ask_again(|from, class| self.ask(from, class));
        self.initiated.forget(&changes);
        self.defined.forget(&changes);
        changes
    }

    fn read_roots(&mut self) {
        self.roots = self.storage.roots.push(self.program.roots());
        self.own_code.clear();
        self.services.clear();
        for root in self.roots {
            match &root.kind {
                RootKind::OwnClass => {
                    // An export may hide an own class, and that does not make the plugin own code.
                    let site = self.program.locate(root.loader, &root.class);
                    self.own_code.extend(site.filter(|site| site.loader == root.loader));
                }
                RootKind::ServiceProvider { interface } => {
                    self.services.insert(interface.as_str().into());
                }
                _ => {}
            }
        }
    }

    pub fn locate(&self, from: LoaderId, class: &str) -> Option<ClassSite> {
        self.find(from, class).map(|found| found.site)
    }

    fn find(&self, from: LoaderId, class: &str) -> Option<Found> {
        let found = self.ask(from, class);
        self.ledger.iter().for_each(|ledger| ledger.record(from, class, found));
        found
    }

    fn ask(&self, from: LoaderId, class: &str) -> Option<Found> {
        let site = self.program.locate(from, class)?;
        let origin = if self.program.loader_kind(site.loader) == LoaderKind::Jdk {
            Origin::Jdk
        } else if self.is_own_code(site) {
            Origin::OwnCode
        } else {
            Origin::Library
        };
        let package = class.rsplit_once('/').unwrap_or_default().0;
        Some(Found {
            site,
            origin,
            is_service: self.services.contains(&class.into()),
            is_exported: origin != Origin::Jdk || self.program.jdk_exports(package),
        })
    }

    /// For a result that depends on more than where classes lie.
    pub fn keep_to_this_program(&self) {
        self.ledger.iter().for_each(Ledger::record_unrepeatable);
    }

    pub fn is_own_code(&self, site: ClassSite) -> bool {
        self.own_code.contains(&site)
    }

    pub fn classes_read(&self) -> usize {
        self.defined.count()
    }
}
