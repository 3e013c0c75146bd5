//! Which jars are another version of a library that an open plugin holds, and so are closed to it.
//! `AppCopies.java` is the twin.

use std::collections::BTreeSet;

use crate::jar::Contents;
use crate::names;

/// Why a jar, or a part of it, is closed to an open plugin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hiding {
    /// The plugin's `hidden-jars` names it.
    Listed,
    /// It has classes that the plugin has too.
    SharesClasses,
}

/// How much of a jar is a copy of the plugin's libraries.
pub(super) enum Extent {
    Whole(Hiding),
    /// In a jar that merges the app with its libraries, only these packages are a copy.
    Packages(BTreeSet<String>),
}

impl Extent {
    /// `has_too` says whether the plugin gets a class file from its own jars.
    pub fn of(jar: &Contents, holds_main: bool, has_too: impl Fn(&str) -> bool) -> Self {
        // Sharing a package is not enough: the two sides must share a class in it.
        let mut copied = BTreeSet::new();
        for class_file in jar.names().filter(|name| names::is_plain_class(name)) {
            let folder = names::folder_of(class_file);
            if !copied.contains(folder) && has_too(class_file) {
                copied.insert(folder.to_owned());
            }
        }
        if 2 * copied.len() > jar.packages.len() && !holds_main {
            return Self::Whole(Hiding::SharesClasses);
        }
        Self::Packages(copied)
    }

    pub fn hiding(&self, name: &str) -> Option<Hiding> {
        match self {
            Self::Whole(hiding) => Some(*hiding),
            Self::Packages(packages) => {
                let folder = names::folder_of(name);
                (!folder.is_empty() && packages.contains(folder)).then_some(Hiding::SharesClasses)
            }
        }
    }
}
