//! The user's folders, and who else can change one.

use std::path::{Path, PathBuf};
use std::{env, io};

use super::access;

pub const CLASS_PATH_SEPARATOR: u8 = b';';

pub fn home() -> Option<PathBuf> {
    env::home_dir()
}

pub fn caches() -> Option<PathBuf> {
    env::var_os("LOCALAPPDATA").map(PathBuf::from).filter(|it| it.is_absolute())
}

pub fn java_temp() -> PathBuf {
    env::temp_dir()
}

pub fn user() -> String {
    env::var("USERNAME").unwrap_or_default()
}

pub fn foreign_owner(path: &Path) -> io::Result<Option<String>> {
    Ok(access::strangers_at(path)?.owner)
}

pub fn is_writable_by_others(folder: &Path) -> io::Result<bool> {
    Ok(!access::strangers_at(folder)?.writers.is_empty())
}
