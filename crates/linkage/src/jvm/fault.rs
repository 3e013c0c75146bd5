//! A failure to link, before anyone has asked whether it matters.

use super::class::Class;
use crate::classfile::Name;
use crate::finding::Kind;
use crate::program::{ClassSite, LoaderId};

#[derive(Clone)]
pub struct Fault<'w> {
    pub kind: Kind,
    pub target: String,
    pub message: String,
    pub cause: Cause<'w>,
    /// The classes that fail to load because of this, from the one with the bad supertype to
    /// the one that was asked for.
    pub unloadable: Vec<(Name<'w>, ClassSite)>,
    /// Other classes that have a part in the break. Their loaders tell if it is at a boundary.
    pub parties: Vec<ClassSite>,
    /// Access is refused only because the package lies in two loaders.
    pub is_split_package: bool,
}

/// Whether a provider is meant for the code that asks in another loader.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Intent {
    Evident,
    Unclear,
}

/// A loader, and the copy of a class that it sees.
type Sight = (LoaderId, ClassSite);

#[derive(Clone, Copy)]
pub enum Cause<'w> {
    Missing { class: Name<'w>, asked: LoaderId },
    Constraint { class: Name<'w>, user: Sight, owner: Sight },
    Supertype { class: Name<'w>, subtype: Name<'w>, user: Sight, owner: Sight },
    Service { class: Name<'w>, provider: Name<'w>, intent: Intent, user: Sight, owner: Sight },
    TooNew { class: Name<'w>, site: ClassSite, needs_release: u16 },
    JdkInternal { package: Name<'w> },
    Mismatch { class: Name<'w>, site: ClassSite },
}

pub type Linked<'w, T> = Result<T, Box<Fault<'w>>>;

impl<'w> Fault<'w> {
    pub fn new(kind: Kind, cause: Cause<'w>, target: String, message: String) -> Box<Self> {
        let parties = match cause {
            Cause::Mismatch { site, .. } => vec![site],
            _ => Vec::new(),
        };
        Box::new(Self {
            kind,
            target,
            message,
            cause,
            unloadable: Vec::new(),
            parties,
            is_split_package: false,
        })
    }

    /// `class` is not what its user expects.
    pub fn mismatch(kind: Kind, class: &Class<'w>, target: String, message: String) -> Box<Self> {
        let cause = Cause::Mismatch { class: class.file.name, site: class.site };
        Self::new(kind, cause, target, message)
    }

    pub fn involving(mut self: Box<Self>, class: &Class<'w>) -> Box<Self> {
        self.parties.push(class.site);
        self
    }
}
