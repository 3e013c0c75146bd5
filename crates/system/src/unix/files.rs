//! Paths, modes, and replacing a file.

use std::fs::{DirBuilder, Permissions};
use std::io;
use std::ops::Range;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile};

/// Absolute and behind any link, in a form that a JVM takes.
pub fn real_path(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    fs_err::canonicalize(path)
}

/// The files that an argument means. Here the shell has expanded it already.
pub fn named_by(argument: PathBuf) -> Vec<PathBuf> {
    vec![argument]
}

/// Makes temporary files and folders with at most this mode.
pub fn drafts<'a, 'b>(mode: u32) -> Builder<'a, 'b> {
    let mut builder = Builder::new();
    builder.permissions(Permissions::from_mode(mode));
    builder
}

/// With its parents, each with at most this mode.
pub fn create_folder(folder: &Path, mode: u32) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(mode).create(folder)
}

pub fn set_mode(path: &Path, mode: u32) -> io::Result<()> {
    fs_err::set_permissions(path, Permissions::from_mode(mode))
}

/// Takes away what `mode` lacks.
pub fn limit_mode(path: &Path, mode: u32) -> io::Result<()> {
    set_mode(path, fs_err::metadata(path)?.mode() & mode)
}

pub fn link_folder(original: &Path, link: &Path) -> io::Result<()> {
    fs_err::os::unix::fs::symlink(original, link)
}

/// A symbolic link to a file or a folder.
pub fn link(original: &Path, link: &Path) -> io::Result<()> {
    link_folder(original, link)
}

/// Makes a small folder readable at a second place.
pub fn lend_folder(original: &Path, place: &Path) -> io::Result<()> {
    link_folder(original, place)
}

/// Puts the draft in the target's place. This process may have the target mapped.
pub fn replace(draft: NamedTempFile, target: &Path) -> io::Result<()> {
    Ok(draft.persist(target).map(drop)?)
}

/// The same, for a target whose name stands for its content, and which a JVM may have open.
pub fn restore(draft: NamedTempFile, target: &Path) -> io::Result<()> {
    replace(draft, target)
}

/// Whether a file could not be replaced or removed since some process has it open.
pub fn is_in_use(_: &io::Error) -> bool {
    false
}

/// Stops these pages from counting as this process's memory, until they are read again.
pub fn release_pages(map: &memmap2::Mmap, range: Range<usize>) {
    let advice = memmap2::UncheckedAdvice::DontNeed;
    // SAFETY: the map is shared and read-only, so a later read finds the same bytes.
    let _ = unsafe { map.unchecked_advise_range(advice, range.start, range.len()) };
}
