//! Byte-range locks on the cache's lock file, as in `CacheLock.java`.

use std::io;
use std::path::Path;
use std::thread;
use std::time::Duration;

use pandora_sar::Result;
use pandora_system::{Lock, locks};

/// The byte that launches share while they unpack, and that a pruner holds alone.
const GATE: u64 = 0;

/// The bits of an archive's key that choose its byte, after the gate.
const KEY_BITS: u64 = 0x3fff_ffff;

/// A launch that needs room waits this many pauses for others to finish unpacking.
const PAUSES: u32 = 200;
const PAUSE: Duration = Duration::from_millis(50);

/// Dropping it releases all of this process's locks.
pub struct CacheLock {
    file: fs_err::File,
}

impl CacheLock {
    pub fn open(root: &Path) -> Result<Self> {
        let path = root.join("lock");
        Ok(Self { file: locks::open_for_writing(&path).or_else(|_| fs_err::File::open(&path))? })
    }

    /// Keeps pruners out.
    pub fn share_gate(&self) -> Result<()> {
        self.naming_file(locks::lock(self.file.file(), GATE, Lock::Shared))
    }

    /// Waits until no launch is unpacking, and keeps new ones out.
    pub fn close_gate(&self) -> Result<()> {
        self.naming_file(locks::lock(self.file.file(), GATE, Lock::Alone))
    }

    pub fn try_close_gate(&self) -> bool {
        locks::try_lock(self.file.file(), GATE, Lock::Alone).unwrap_or(false)
    }

    /// Leaves the gate first, or two launches that both need room would wait for each other.
    pub fn await_closed_gate(&self) -> bool {
        if locks::unlock(self.file.file(), GATE).is_err() {
            return false;
        }
        for _ in 0..PAUSES {
            match locks::try_lock(self.file.file(), GATE, Lock::Alone) {
                Ok(false) => thread::sleep(PAUSE),
                outcome => return outcome.is_ok(),
            }
        }
        false
    }

    /// Whether another process runs from this archive.
    pub fn is_in_use(&self, key: u64) -> Result<bool> {
        self.naming_file(locks::is_locked(self.file.file(), GATE + 1 + (key & KEY_BITS)))
    }

    fn naming_file<T>(&self, outcome: io::Result<T>) -> Result<T> {
        Ok(outcome.map_err(|error| {
            let message = format!("cannot lock {}: {error}", self.file.path().display());
            io::Error::new(error.kind(), message)
        })?)
    }
}
