//! Names as 64-bit hashes, so that the facts of 100,000 classes fit in memory and compare fast.

use std::hash::{Hash, Hasher};

use pandora_linkage::classfile::Name;
use rustc_hash::FxHasher;
use serde::{Deserialize, Serialize};

/// A class or a package by its name with slashes, or a member by its name and descriptor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Id(#[serde(with = "postcard::fixint::le")] u64);

impl Id {
    pub fn of(name: &str) -> Self {
        Self::of_name(name.into())
    }

    pub fn of_name(name: Name<'_>) -> Self {
        Self::of_member(name, Name::default())
    }

    pub fn of_member(name: Name<'_>, descriptor: Name<'_>) -> Self {
        let mut hasher = FxHasher::default();
        (name, descriptor).hash(&mut hasher);
        Self(hasher.finish())
    }
}

/// Sorted, each once, for a binary search.
pub fn set_of(mut ids: Vec<Id>) -> Box<[Id]> {
    ids.sort_unstable();
    ids.dedup();
    ids.into()
}
