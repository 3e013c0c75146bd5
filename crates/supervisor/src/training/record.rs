//! The hashes of an unpacked app's trainings, which `pandora verify` compares with.

use std::path::{Path, PathBuf};

use pandora_sar::Result;
use pandora_sar::archive::Tree;
use pandora_sar::digest::{Hashes, RECORD};

use crate::cache;

/// A folder of trainings as it was before another was made.
pub struct Before {
    home: PathBuf,
    recorded: Hashes,
    files: Hashes,
}

impl Before {
    /// Trainings that have no record are removed, since nothing vouches for them.
    pub fn of(home: &Path) -> Result<Self> {
        let recorded = fs_err::read(home.join(RECORD)).ok().and_then(|it| Hashes::parse(&it));
        if recorded.is_none() && home.exists() {
            fs_err::remove_dir_all(home)?;
        }
        Ok(Self { home: home.into(), recorded: recorded.unwrap_or_default(), files: hashes(home)? })
    }

    /// Records what has been written since. A file that was patched earlier still shows as such.
    pub fn record_changes(mut self) -> Result<()> {
        let now = hashes(&self.home)?;
        self.recorded.0.retain(|name, _| now.0.contains_key(name));
        let written = now.0.into_iter().filter(|(name, hash)| self.files.0.get(name) != Some(hash));
        self.recorded.0.extend(written);
        if !self.home.exists() {
            return Ok(());
        }
        let path = self.home.join(RECORD);
        cache::write_inside(&path, |file| self.recorded.to_blob().copy_to(file))?;
        Ok(pandora_system::files::set_mode(&path, 0o644)?)
    }
}

fn hashes(home: &Path) -> Result<Hashes> {
    match home.exists() {
        true => Hashes::of(&Tree::from_folder(home)?, |name| name != RECORD),
        false => Ok(Hashes::default()),
    }
}
