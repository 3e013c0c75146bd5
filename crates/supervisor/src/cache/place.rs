//! Where the cache is, and whether it can be trusted. `PrivateFolder.java` is the twin.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use pandora_sar::{Error, Result, output};
use pandora_system::files::{self, real_path};
use pandora_system::places;

use crate::environment;

const VERSION: &str = "v1";
const FIX: &str = "set PANDORA_CACHE to a writable folder of this user's own";

pub struct Place {
    pub folder: PathBuf,
    chosen_by_user: bool,
}

/// Others may be let in to read a cache. Whatever the umask, they can change nothing in it.
pub const FILE_MODE: u32 = 0o644;

/// Makes a folder inside the cache, which no other user can change either.
pub fn create_inside(folder: &Path) -> io::Result<()> {
    files::create_folder(folder, 0o755).map_err(|error| {
        io::Error::new(error.kind(), format!("cannot create {}: {error}", folder.display()))
    })
}

/// Writes a file inside the cache, aside and then renamed.
pub fn write_inside(path: &Path, write: impl FnOnce(&mut File) -> Result<()>) -> Result<()> {
    create_inside(output::parent_of(path))?;
    output::write_with_mode(path, FILE_MODE, write)
}

impl Place {
    /// The places that a launch by this user would try, with no JVM options.
    pub fn usual() -> Vec<Self> {
        Self::candidates(environment::path_in("PANDORA_CACHE"), None)
    }

    /// The places to try, best first. There is always one.
    pub fn candidates(chosen: Option<PathBuf>, java_temp: Option<PathBuf>) -> Vec<Self> {
        if let Some(folder) = chosen {
            return vec![Self { folder, chosen_by_user: true }];
        }
        let usual = places::caches().map(|folder| folder.join("pandora"));
        let temp = java_temp.unwrap_or_else(places::java_temp);
        let temp = temp.join(format!("pandora-{}", places::user()));
        usual
            .into_iter()
            .chain([temp])
            .map(|folder| Self { folder, chosen_by_user: false })
            .collect()
    }

    /// Also true if this user may not look, so that opening it says why.
    pub fn is_used(&self) -> bool {
        let is_denied = |error: io::Error| error.kind() == io::ErrorKind::PermissionDenied;
        self.folder.join(VERSION).try_exists().unwrap_or_else(is_denied)
    }

    pub(super) fn trusted_root(&self) -> Result<PathBuf> {
        create(&self.folder)?;
        check_owner(&self.folder)?;
        let real = real_path(&self.folder)?;
        let root = real.join(VERSION);
        create(&root)?;
        check_private(&root)?;
        // A volume that the user names is often open to all, as in Kubernetes. A default never is.
        if !self.chosen_by_user {
            check_private(&real)?;
        }
        Ok(root)
    }
}

fn create(folder: &Path) -> Result<()> {
    let created = files::create_folder(folder, 0o700);
    created.map_err(|error| Error::new(format!("cannot create {}: {error}", folder.display()), FIX))
}

/// Checks a link and its target: whoever owns either decides what is found there.
fn check_owner(path: &Path) -> Result<()> {
    let Some(owner) = places::foreign_owner(path)? else { return Ok(()) };
    Err(Error::new(
        format!("not trusted: {} belongs to another user ({owner})", path.display()),
        FIX,
    ))
}

fn check_private(folder: &Path) -> Result<()> {
    check_owner(folder)?;
    if places::is_writable_by_others(folder)? {
        return Err(Error::new(
            format!("not trusted: other users can write to {}", folder.display()),
            "delete it",
        ));
    }
    Ok(())
}
