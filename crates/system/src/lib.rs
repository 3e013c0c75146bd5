//! All that differs between Unix and Windows, behind one set of names. It knows none of Pandora's
//! formats. Internal to the `pandora` binary: not a stable API.
//!
//! A mode is Unix's. Windows ignores it, and a new file there gets the rights of its folder.

pub mod names;
#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
mod this;

pub use this::{files, locks, places, process_group, processes};

/// How a byte of a file is locked. Java's `FileLock` sees these locks, and they see its.
#[derive(Clone, Copy, PartialEq)]
pub enum Lock {
    Shared,
    Alone,
}
