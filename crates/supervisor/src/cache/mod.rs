//! The unpack cache, shared with the launcher's `Cache.java`. docs/cache.md has the design.

mod contents;
#[cfg(unix)]
pub(crate) mod hosts;
pub(crate) mod limit;
mod lock;
mod place;
mod prune;
pub(crate) mod trainings;
mod unpack;

use std::path::{Path, PathBuf};

use pandora_sar::Result;
use pandora_sar::blob::Blob;
use pandora_system::{files, places};

pub use self::place::Place;
pub(crate) use self::place::{create_inside, write_inside};

pub struct Cache {
    root: PathBuf,
    /// Whether this process has added an archive.
    pub(crate) has_grown: bool,
}

impl Cache {
    /// Creates the folder if need be, and refuses one that others could have written to.
    pub fn create(place: &Place) -> Result<Self> {
        Ok(Self { root: place.trusted_root()?, has_grown: false })
    }

    /// The first that works of those that a launch by this user would try.
    pub fn usual() -> Result<Self> {
        let places = Place::usual();
        let mut cache = Self::create(&places[0]);
        for fallback in &places[1..] {
            cache = cache.or_else(|_| Self::create(fallback));
        }
        cache
    }

    /// Where the doctor keeps Maven's answers.
    pub fn graphs(&self) -> PathBuf {
        self.root().join("graphs")
    }

    /// Where builds and checks keep what they have worked out.
    pub fn results(&self) -> PathBuf {
        self.root().join("results")
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// `path` lies in this cache. A class path cannot hold its separator, so a cache with one in its
    /// name is reached through a link in the first default cache that works.
    pub(crate) fn name_for_class_path(&self, path: &Path) -> PathBuf {
        let (true, Ok(inside)) = (has_separator(&self.root), path.strip_prefix(&self.root)) else {
            return path.to_owned();
        };
        let defaults = Place::candidates(None, None);
        let link = defaults.iter().find_map(|place| self.link_in(place));
        link.map_or_else(|| path.to_owned(), |link| link.join(inside))
    }

    fn link_in(&self, place: &Place) -> Option<PathBuf> {
        let links = place.trusted_root().ok().filter(|root| !has_separator(root))?.join("links");
        let name =
            Blob::of(self.root.as_os_str().as_encoded_bytes().to_vec()).fingerprint().ok()?;
        let link = links.join(format!("{:x}-{}", name.crc, name.size));
        create_inside(&links).ok()?;
        // It may be there already.
        let _ = files::link_folder(&self.root, &link);
        (link.read_link().ok()? == self.root).then_some(link)
    }
}

fn has_separator(path: &Path) -> bool {
    path.as_os_str().as_encoded_bytes().contains(&places::CLASS_PATH_SEPARATOR)
}
