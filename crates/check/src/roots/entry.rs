//! A class that runs with no bytecode naming it.

use pandora_linkage::RootKind;
use pandora_sar::lookup::Loader;

/// A class, with slashes, and the loader that is asked for it.
#[derive(Clone)]
pub struct Entry {
    pub loader: Loader,
    pub class: String,
    pub kind: RootKind,
}

pub fn root(loader: Loader, class: &str, kind: RootKind) -> Entry {
    Entry { loader, class: class.replace('.', "/"), kind }
}

/// What the app's loader gets for a class, whose name may have dots or slashes.
pub type ReadClass<'r, 'a> = &'r (dyn Fn(&str) -> Option<std::borrow::Cow<'a, [u8]>> + Sync);
