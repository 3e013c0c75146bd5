//! Reads what the cache holds: its archives and trainings, and the room that each takes.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use pandora_sar::Result;

use super::lock::CacheLock;
use super::{Cache, trainings};

pub struct CachedArchive {
    pub key: u64,
    pub origin: String,
    /// Since it was unpacked. Warm launches write nothing, so the last use is not known.
    pub age: Duration,
    pub in_use: bool,
    /// Without its record, it is what a killed launch or a cleaner has left.
    pub(super) has_record: bool,
    pub(super) home: PathBuf,
}

/// An archive or a training, as pruning weighs it.
#[derive(Default)]
pub(super) struct Item {
    /// Its own, then those of the hot classes that go with it.
    pub folders: Vec<PathBuf>,
    /// `None` for a training.
    pub key: Option<u64>,
    pub age: Duration,
    pub in_use: bool,
    pub has_record: bool,
    /// Without its jars, which others may share.
    pub bytes: u64,
    /// The names of their folders.
    pub jars: Vec<String>,
}

impl Item {
    /// What it takes beside the jars that are counted already, to which it adds its own.
    pub fn bytes_beyond<'a>(&'a self, counted: &mut HashSet<&'a str>) -> u64 {
        let new = self.jars.iter().filter(|jar| counted.insert(jar));
        let sizes = new.filter_map(|jar| jar.split_once('-')?.1.parse::<u64>().ok());
        sizes.fold(self.bytes, u64::saturating_add)
    }
}

pub(super) struct Contents {
    pub items: Vec<Item>,
    /// Folders of hot classes whose app has left the cache.
    pub orphans: Vec<PathBuf>,
}

impl Cache {
    /// Newest first.
    pub fn archives(&self) -> Result<Vec<CachedArchive>> {
        self.list(&CacheLock::open(&self.root)?)
    }

    pub fn size(&self) -> u64 {
        size_of(&self.root)
    }

    pub(super) fn contents(&self, lock: &CacheLock) -> Result<Contents> {
        let archives = self.list(lock)?;
        let mut items = Vec::from_iter(archives.iter().map(item_of));
        let mut orphans = Vec::new();
        for archive in &archives {
            for folder in children(&archive.home) {
                let Some(owner) = owner_of_hot_classes(&folder, archive.key) else { continue };
                match items.iter_mut().find(|item| item.key == Some(owner)) {
                    Some(item) => {
                        item.bytes += size_of(&folder);
                        item.folders.push(folder);
                    }
                    None => orphans.push(folder),
                }
            }
        }
        for (folder, age) in trainings::all_in(&self.root.join(trainings::FOLDER)) {
            if !trainings::is_draft(&folder) {
                let bytes = size_of(&folder);
                let folders = vec![folder];
                items.push(Item { folders, age, bytes, has_record: true, ..Item::default() });
            }
        }
        Ok(Contents { items, orphans })
    }

    fn list(&self, lock: &CacheLock) -> Result<Vec<CachedArchive>> {
        let written = |path: &Path| path.metadata().and_then(|it| it.modified()).ok();
        let mut archives = Vec::new();
        for home in children(&self.root.join("archives")) {
            let name = home.file_name().unwrap_or_default().to_string_lossy();
            let Ok(key) = u64::from_str_radix(&name, 16) else { continue };
            let recorded = written(&home.join("uses"));
            let since = recorded.or_else(|| written(&home));
            archives.push(CachedArchive {
                key,
                origin: text_of(&home.join("origin")).unwrap_or_else(|| "(unfinished)".to_owned()),
                age: since.and_then(|time| time.elapsed().ok()).unwrap_or_default(),
                in_use: lock.is_in_use(key)?,
                has_record: recorded.is_some(),
                home,
            });
        }
        archives.sort_by_key(|archive| archive.age);
        Ok(archives)
    }
}

fn item_of(archive: &CachedArchive) -> Item {
    let CachedArchive { key, age, in_use, has_record, ref home, .. } = *archive;
    let recorded_size =
        text_of(&home.join("size")).and_then(|text| text.trim().parse::<u64>().ok());
    let uses = text_of(&home.join("uses")).unwrap_or_default();
    Item {
        folders: vec![home.clone()],
        key: Some(key),
        age,
        in_use,
        has_record,
        bytes: recorded_size.unwrap_or_else(|| size_of(&home.join("files"))),
        jars: uses.lines().map(str::to_owned).collect(),
    }
}

/// Hot classes lie under the last archive of a launch, and go with the first, which they name.
fn owner_of_hot_classes(folder: &Path, holder: u64) -> Option<u64> {
    let keys = folder.file_name()?.to_str()?.strip_prefix("hot-")?;
    let first = u64::from_str_radix(keys.split('-').next()?, 16).ok()?;
    Some(if first == 0 { holder } else { first })
}

/// Damage to a record must not stop the pruning.
fn text_of(file: &Path) -> Option<String> {
    Some(String::from_utf8_lossy(&fs_err::read(file).ok()?).into_owned())
}

fn size_of(folder: &Path) -> u64 {
    let entries = walkdir::WalkDir::new(folder).into_iter().flatten();
    let files = entries.filter(|entry| entry.file_type().is_file());
    files.filter_map(|file| Some(file.metadata().ok()?.len())).sum()
}

pub(super) fn children(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hot_classes_go_with_the_archive_that_they_name() {
        let owners = ["hot-0", "hot-1f", "hot-1f-2e", "files"]
            .map(|name| owner_of_hot_classes(Path::new(name), 7));
        assert_eq!(owners, [Some(7), Some(0x1f), Some(0x1f), None]);
    }
}
