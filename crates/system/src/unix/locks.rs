//! Locks on bytes and on folders, which end with their process.
//! A byte's is an `fcntl` lock because Java's is, and one of `std` would not see that.

use std::fs::{File, TryLockError};
use std::io;
use std::os::fd::AsRawFd;
use std::path::Path;

use fs_err::os::unix::fs::OpenOptionsExt;

use crate::Lock;

/// Opens or makes a file to lock, which no other user can change.
pub fn open_for_writing(path: &Path) -> io::Result<fs_err::File> {
    let mut options = fs_err::OpenOptions::new();
    options.read(true).write(true).create(true).truncate(false).mode(0o644).open(path)
}

/// Waits for the byte. The lock takes the place of any that this process has on it.
pub fn lock(file: &File, position: u64, kind: Lock) -> io::Result<()> {
    control(file, libc::F_SETLKW, Some(kind), position).map(drop)
}

/// The same, but false where it would wait.
pub fn try_lock(file: &File, position: u64, kind: Lock) -> io::Result<bool> {
    match control(file, libc::F_SETLK, Some(kind), position) {
        Err(error) if error.kind() == io::ErrorKind::WouldBlock => Ok(false),
        other => other.map(|_| true),
    }
}

pub fn unlock(file: &File, position: u64) -> io::Result<()> {
    control(file, libc::F_SETLK, None, position).map(drop)
}

/// Whether another process has a lock on the byte.
pub fn is_locked(file: &File, position: u64) -> io::Result<bool> {
    let holder = control(file, libc::F_GETLK, Some(Lock::Alone), position)?;
    Ok(i64::from(holder.l_type) != i64::from(libc::F_UNLCK))
}

fn control(
    file: &File,
    command: i32,
    kind: Option<Lock>,
    position: u64,
) -> io::Result<libc::flock> {
    // SAFETY: flock is plain data, for which all zeros are valid.
    let mut range: libc::flock = unsafe { std::mem::zeroed() };
    range.l_type = match kind {
        Some(Lock::Shared) => libc::F_RDLCK,
        Some(Lock::Alone) => libc::F_WRLCK,
        None => libc::F_UNLCK,
    } as _;
    range.l_whence = libc::SEEK_SET as _;
    range.l_start = position as _;
    range.l_len = 1;
    // SAFETY: the descriptor is open, and `range` outlives the call.
    match unsafe { libc::fcntl(file.as_raw_fd(), command, &mut range) } {
        -1 => Err(io::Error::last_os_error()),
        _ => Ok(range),
    }
}

/// Marks a folder as in use while the result is open. `None` if another process is at it.
pub fn hold_folder(folder: &Path) -> io::Result<Option<File>> {
    let held = File::open(folder)?;
    // On a file system without locks, no other process gets one either.
    let is_taken = matches!(held.try_lock(), Err(TryLockError::WouldBlock));
    Ok((!is_taken).then_some(held))
}

pub fn remove_unless_locked(folder: &Path) {
    if let Ok(held) = File::open(folder)
        && held.try_lock().is_ok()
    {
        let _ = fs_err::remove_dir_all(folder);
    }
}
