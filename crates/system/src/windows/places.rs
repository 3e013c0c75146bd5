//! The user's folders. They lie in the user's profile, which Windows closes to others, so no owner
//! is checked.

use std::path::{Path, PathBuf};
use std::{env, io};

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

pub fn foreign_owner(_: &Path) -> io::Result<Option<u32>> {
    Ok(None)
}

pub fn is_writable_by_others(_: &Path) -> io::Result<bool> {
    Ok(false)
}
