//! Working folders that tell whether their process still runs. A process id cannot tell: containers
//! that share a volume reuse each other's.

use std::fs::File;
use std::io;
use std::path::Path;

use pandora_system::{files, locks};

/// A new folder that only this user can enter. It is locked while this value or a process that has
/// inherited the lock lives, and is removed when this value is dropped.
pub struct ClaimedFolder {
    folder: tempfile::TempDir,
    lock: File,
}

impl ClaimedFolder {
    pub fn create(parent: &Path, prefix: &str) -> io::Result<Self> {
        // Until it is locked, another process may take the folder for abandoned.
        loop {
            let folder = files::drafts(0o700).prefix(prefix).tempdir_in(parent)?;
            let lock = match locks::hold_folder(folder.path()) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => continue,
                opened => opened?,
            };
            if let Some(lock) = lock.filter(|_| folder.path().exists()) {
                return Ok(Self { folder, lock });
            }
        }
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub fn lock(&self) -> &File {
        &self.lock
    }
}

/// Removes the folders in `parent` that have such a name, and whose process has ended.
pub fn remove_abandoned(parent: &Path, is_claim: impl Fn(&str) -> bool) {
    for entry in parent.read_dir().into_iter().flatten().flatten() {
        let is_folder = entry.file_type().is_ok_and(|it| it.is_dir());
        if is_folder && is_claim(&entry.file_name().to_string_lossy()) {
            locks::remove_unless_locked(&entry.path());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_claim_that_nobody_holds_is_removed() {
        let parent = tempfile::tempdir().unwrap();
        let held = ClaimedFolder::create(parent.path(), "draft-").unwrap();
        let [abandoned, foreign] = ["draft-old", "notes"].map(|name| parent.path().join(name));
        fs_err::create_dir(&abandoned).unwrap();
        fs_err::create_dir(&foreign).unwrap();
        remove_abandoned(parent.path(), |name| name.starts_with("draft-"));
        assert_eq!([held.path(), &abandoned, &foreign].map(Path::exists), [true, false, true]);
    }
}
