//! Paths, and replacing a file.

use std::io::{self, Seek};
use std::ops::Range;
use std::path::{Component, Path, PathBuf, Prefix};

use tempfile::{Builder, NamedTempFile};
use windows_sys::Win32::Foundation::{
    ERROR_ACCESS_DENIED, ERROR_SHARING_VIOLATION, ERROR_USER_MAPPED_FILE,
};

/// Windows gives it with `\\?\` in front, which Java, Maven and globs do not take.
pub fn real_path(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    let verbatim = fs_err::canonicalize(path)?;
    let mut parts = verbatim.components();
    let Some(Component::Prefix(prefix)) = parts.next() else { return Ok(verbatim) };
    let start = match prefix.kind() {
        Prefix::VerbatimDisk(letter) => format!("{}:", char::from(letter)),
        Prefix::VerbatimUNC(server, share) => {
            format!(r"\\{}\{}", server.display(), share.display())
        }
        _ => return Ok(verbatim),
    };
    Ok(Path::new(&start).join(parts.as_path()))
}

/// No shell here expands a wildcard. One that matches nothing stays, to be reported as missing.
pub fn named_by(argument: PathBuf) -> Vec<PathBuf> {
    let pattern = argument.to_str().filter(|it| it.contains(['*', '?']));
    let options = glob::MatchOptions { case_sensitive: false, ..glob::MatchOptions::new() };
    let matches = pattern.and_then(|it| glob::glob_with(&it.replace('[', "[[]"), options).ok());
    let files = Vec::from_iter(matches.into_iter().flatten().flatten());
    if files.is_empty() { vec![argument] } else { files }
}

pub fn drafts<'a, 'b>(_mode: u32) -> Builder<'a, 'b> {
    Builder::new()
}

/// A mode with no rights for others makes the folder private. Any other inherits its parent's rights.
pub fn create_folder(folder: &Path, mode: u32) -> io::Result<()> {
    if mode & 0o077 != 0 || folder.is_dir() {
        return std::fs::create_dir_all(folder);
    }
    folder.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    let created = super::access::create_private_folder(folder);
    if folder.is_dir() { Ok(()) } else { created }
}

pub fn set_mode(_: &Path, _mode: u32) -> io::Result<()> {
    Ok(())
}

pub fn limit_mode(_: &Path, _mode: u32) -> io::Result<()> {
    Ok(())
}

pub fn link_folder(original: &Path, link: &Path) -> io::Result<()> {
    fs_err::os::windows::fs::symlink_dir(original, link)
}

/// A symbolic link to a file or a folder.
pub fn link(original: &Path, link: &Path) -> io::Result<()> {
    match original.is_dir() {
        true => link_folder(original, link),
        false => fs_err::os::windows::fs::symlink_file(original, link),
    }
}

/// A copy, since most users may make no links.
pub fn lend_folder(original: &Path, place: &Path) -> io::Result<()> {
    for entry in walkdir::WalkDir::new(original) {
        let entry = entry?;
        let copy = place.join(entry.path().strip_prefix(original).map_err(io::Error::other)?);
        match entry.file_type().is_dir() {
            true => fs_err::create_dir(copy)?,
            false => drop(fs_err::copy(entry.path(), copy)?),
        }
    }
    Ok(())
}

/// A mapped file cannot be replaced, but it can be renamed. One that a JVM has open can be neither.
pub fn replace(draft: NamedTempFile, target: &Path) -> io::Result<()> {
    let refused = match draft.into_temp_path().persist(target) {
        Err(refused) if is_in_use(&refused.error) && target.is_file() => refused,
        other => return Ok(other?),
    };
    let aside = refused.path.with_extension("old");
    std::fs::rename(target, &aside)?;
    if let Err(refused) = refused.path.persist(target) {
        std::fs::rename(&aside, target)?;
        return Err(refused.error);
    }
    let _ = std::fs::remove_file(aside);
    Ok(())
}

/// A file that is there is written in place, which an open one allows. Its readers check it.
pub fn restore(draft: NamedTempFile, target: &Path) -> io::Result<()> {
    let Err(refused) = draft.persist_noclobber(target) else { return Ok(()) };
    let mut draft = refused.file;
    let mut file = fs_err::OpenOptions::new().write(true).open(target)?;
    draft.rewind()?;
    let size = io::copy(&mut draft, &mut file)?;
    if file.metadata()?.len() > size { file.set_len(size) } else { Ok(()) }
}

pub fn is_in_use(error: &io::Error) -> bool {
    let codes = [ERROR_ACCESS_DENIED, ERROR_SHARING_VIOLATION, ERROR_USER_MAPPED_FILE];
    error.raw_os_error().is_some_and(|code| codes.contains(&(code as u32)))
}

pub fn release_pages(_: &memmap2::Mmap, _: Range<usize>) {}
