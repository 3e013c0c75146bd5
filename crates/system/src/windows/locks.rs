//! Locks on bytes and on folders, which end with their process.

use std::fs::{File, OpenOptions};
use std::io;
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::io::AsRawHandle;
use std::path::Path;

use windows_sys::Win32::Foundation::{ERROR_LOCK_VIOLATION, ERROR_NOT_LOCKED};
use windows_sys::Win32::Storage::FileSystem::{
    FILE_FLAG_BACKUP_SEMANTICS, LOCKFILE_EXCLUSIVE_LOCK, LOCKFILE_FAIL_IMMEDIATELY, LockFileEx,
    UnlockFile,
};
use windows_sys::Win32::System::IO::OVERLAPPED;

use super::files;
use crate::Lock;

pub fn open_for_writing(path: &Path) -> io::Result<fs_err::File> {
    fs_err::OpenOptions::new().read(true).write(true).create(true).truncate(false).open(path)
}

pub fn lock(file: &File, position: u64, kind: Lock) -> io::Result<()> {
    replace_lock(file, position, kind, 0)
}

pub fn try_lock(file: &File, position: u64, kind: Lock) -> io::Result<bool> {
    match replace_lock(file, position, kind, LOCKFILE_FAIL_IMMEDIATELY) {
        Err(error) if error.raw_os_error() == Some(ERROR_LOCK_VIOLATION as i32) => Ok(false),
        other => other.map(|()| true),
    }
}

/// Here a process's own lock would be in the way of its next one.
fn replace_lock(file: &File, position: u64, kind: Lock, flags: u32) -> io::Result<()> {
    unlock(file, position)?;
    let flags = if kind == Lock::Alone { flags | LOCKFILE_EXCLUSIVE_LOCK } else { flags };
    let mut place = OVERLAPPED::default();
    place.Anonymous.Anonymous.Offset = position as u32;
    place.Anonymous.Anonymous.OffsetHigh = (position >> u32::BITS) as u32;
    // SAFETY: the handle is open and synchronous, so `place` outlives its use.
    match unsafe { LockFileEx(file.as_raw_handle(), flags, 0, 1, 0, &mut place) } {
        0 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}

pub fn unlock(file: &File, position: u64) -> io::Result<()> {
    let (low, high) = (position as u32, (position >> u32::BITS) as u32);
    // SAFETY: the handle is open, and the rest are plain numbers.
    if unsafe { UnlockFile(file.as_raw_handle(), low, high, 1, 0) } != 0 {
        return Ok(());
    }
    let error = io::Error::last_os_error();
    let had_none = [ERROR_NOT_LOCKED, ERROR_LOCK_VIOLATION].map(|it| Some(it as i32));
    if had_none.contains(&error.raw_os_error()) { Ok(()) } else { Err(error) }
}

/// Windows can only be asked by trying.
pub fn is_locked(file: &File, position: u64) -> io::Result<bool> {
    let was_free = try_lock(file, position, Lock::Alone)?;
    unlock(file, position).map(|()| !was_free)
}

/// A folder takes no lock, but one that is open cannot be opened alone.
pub fn hold_folder(folder: &Path) -> io::Result<Option<File>> {
    match for_folder().open(folder) {
        Err(error) if files::is_in_use(&error) => Ok(None),
        other => other.map(Some),
    }
}

pub fn remove_unless_locked(folder: &Path) {
    if for_folder().share_mode(0).open(folder).is_ok() {
        let _ = fs_err::remove_dir_all(folder);
    }
}

fn for_folder() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.read(true).custom_flags(FILE_FLAG_BACKUP_SEMANTICS);
    options
}
