//! A host's folder in the cache, and the socket in it.

use std::fs::{File, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixListener;
use std::path::{Path, PathBuf};

use pandora_sar::claim::ClaimedFolder;
use pandora_sar::{Error, Result};

use crate::cache::{self, Cache, hosts};

/// This process's folder, which is removed when it is dropped. Only this user can enter it, which
/// is what keeps others from the socket.
pub struct HostFolder {
    cache: Cache,
    claimed: ClaimedFolder,
}

impl HostFolder {
    /// Also removes what killed hosts have left.
    pub fn create() -> Result<Self> {
        let cache = Cache::usual()?;
        let parent = cache.root().join(hosts::FOLDER);
        cache::create_inside(&parent)?;
        // Whoever can write to this folder can swap a host's socket.
        if fs_err::metadata(&parent)?.permissions().mode() & 0o022 != 0 {
            fs_err::set_permissions(&parent, Permissions::from_mode(0o755))?;
        }
        hosts::remove_dead(&parent);
        let claimed = ClaimedFolder::create(&parent, &hosts::own_prefix()).map_err(|error| {
            let message = format!("cannot write in {}: {}", parent.display(), error.kind());
            Error::new(message, "set PANDORA_CACHE to a writable folder of this user's own")
        })?;
        Ok(Self { cache, claimed })
    }

    pub fn path(&self) -> &Path {
        self.claimed.path()
    }

    /// The sar that the JVM starts from, which has no plugins.
    pub(super) fn container(&self) -> PathBuf {
        self.path().join("container")
    }

    pub(super) fn name_for_class_path(&self, file: &Path) -> PathBuf {
        self.cache.name_for_class_path(file)
    }

    /// While any process has this open, no other removes the folder.
    pub(super) fn lock(&self) -> &File {
        self.claimed.lock()
    }

    pub fn listen(&self) -> Result<UnixListener> {
        let listener = hosts::open_socket(self.path(), UnixListener::bind_addr)?;
        listener.set_nonblocking(true)?;
        Ok(listener)
    }
}
