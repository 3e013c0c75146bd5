//! Removes what the cache need not keep. `CachePruner.java` is the twin.

use std::collections::HashSet;
use std::path::Path;
use std::time::Duration;
use std::{fs, io};

use pandora_sar::Result;
use pandora_system::files;

use super::contents::{Contents, Item, children};
use super::lock::CacheLock;
use super::{Cache, trainings};

/// How long a launch leaves unused archives alone.
const KEEP: Duration = Duration::from_secs(14 * 24 * 60 * 60);

/// A draft older than this is what a killed `pandora train` left.
const LONGEST_TRAINING: Duration = Duration::from_secs(24 * 60 * 60);

/// Decides what a pruning removes.
pub(super) struct Expiry {
    archive_age: Duration,
    training_age: Duration,
    limit: u64,
    /// The keys of archives that are about to be used, and are not locked yet.
    spared: Vec<u64>,
    /// A launch has run out of room, so at most half of what there is may stay.
    is_urgent: bool,
}

impl Expiry {
    pub fn after_unpacking(spared: Vec<u64>, limit: u64) -> Self {
        Self { archive_age: KEEP, training_age: Duration::MAX, limit, spared, is_urgent: false }
    }

    pub fn for_room(spared: Vec<u64>, limit: u64) -> Self {
        Self { is_urgent: true, ..Self::after_unpacking(spared, limit) }
    }

    fn must_stay(&self, item: &Item) -> bool {
        item.in_use || item.key.is_some_and(|key| self.spared.contains(&key))
    }

    /// A running JVM has its training open or mapped, and does not miss the files.
    fn is_expired(&self, item: &Item) -> bool {
        let age = if item.key.is_some() { self.archive_age } else { self.training_age };
        !self.must_stay(item) && (!item.has_record || item.age >= age)
    }

    /// The items to keep, and those to remove.
    fn sort_out<'a>(&self, items: &'a [Item]) -> (Vec<&'a Item>, Vec<&'a Item>) {
        let mut jars = HashSet::new();
        let size: u64 = items.iter().map(|item| item.bytes_beyond(&mut jars)).sum();
        let limit = if self.is_urgent { self.limit.min(size / 2) } else { self.limit };
        let mut ranked = Vec::from_iter(items);
        ranked.sort_by_key(|item| (!self.must_stay(item), item.age));
        jars.clear();
        let mut total = 0;
        ranked.into_iter().partition(|item| {
            if self.is_expired(item) {
                return false;
            }
            total += item.bytes_beyond(&mut jars);
            self.must_stay(item) || total <= limit
        })
    }
}

/// How much a pruning has removed.
pub(super) struct Swept {
    archives: usize,
    pub items: usize,
}

impl Cache {
    /// Returns how many archives went.
    pub fn prune(&self, min_age: Duration) -> Result<usize> {
        let lock = CacheLock::open(&self.root)?;
        lock.close_gate()?;
        for (folder, age) in trainings::all_in(&self.root.join(trainings::FOLDER)) {
            if trainings::is_draft(&folder) && age >= min_age.max(LONGEST_TRAINING) {
                remove(&folder)?;
            }
        }
        let expiry = Expiry {
            archive_age: min_age,
            training_age: min_age,
            ..Expiry::after_unpacking(Vec::new(), u64::MAX)
        };
        let swept = self.sweep(&lock, &expiry)?;
        remove(&self.graphs())?;
        remove(&self.results())?;
        #[cfg(unix)]
        super::hosts::remove_dead(&self.root.join(super::hosts::FOLDER));
        Ok(swept.archives)
    }

    /// Call only behind a closed gate.
    pub(super) fn sweep(&self, lock: &CacheLock, expiry: &Expiry) -> Result<Swept> {
        let Contents { items, orphans } = self.contents(lock)?;
        let (kept, removed) = expiry.sort_out(&items);
        let folders = removed.iter().flat_map(|item| &item.folders);
        folders.chain(&orphans).try_for_each(|folder| remove(folder))?;
        // A cleaner may have taken the record of an archive that is in use.
        if expiry.is_urgent || kept.iter().all(|item| item.has_record) {
            let jars = self.root.join("jars");
            let names = kept.iter().flat_map(|item| &item.jars);
            let used: HashSet<_> = names.map(|name| jars.join(name)).collect();
            let unused = children(&jars).filter(|jar| !used.contains(jar));
            unused.chain(children(&self.root.join("tmp"))).try_for_each(|path| remove(&path))?;
        }
        let archives = removed.iter().filter(|item| item.key.is_some()).count();
        Ok(Swept { archives, items: removed.len() })
    }
}

/// What is open on Windows stays for a later pruning.
fn remove(path: &Path) -> Result<()> {
    let removed = path.symlink_metadata().and_then(|it| match it.is_dir() {
        true => fs::remove_dir_all(path),
        false => fs::remove_file(path),
    });
    match removed {
        Err(error) if error.kind() != io::ErrorKind::NotFound && !files::is_in_use(&error) => {
            Err(io::Error::new(error.kind(), format!("cannot remove {}: {error}", path.display()))
                .into())
        }
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const DAY: Duration = Duration::from_secs(24 * 60 * 60);

    /// It has 10 bytes of its own, and shares a jar of 100 with all others.
    fn archive(key: u64, days: u32) -> Item {
        let jars = vec!["abc-100".to_owned()];
        Item {
            key: Some(key),
            age: days * DAY,
            has_record: true,
            bytes: 10,
            jars,
            ..Item::default()
        }
    }

    fn kept(expiry: &Expiry, items: &[Item]) -> Vec<Option<u64>> {
        expiry.sort_out(items).0.iter().map(|item| item.key).collect()
    }

    #[test]
    fn a_launch_removes_only_what_is_old_unused_and_not_its_own() {
        let items = [
            archive(1, 15),
            archive(2, 14),
            archive(3, 13),
            Item { in_use: true, ..archive(4, 16) },
            Item { has_record: false, ..archive(5, 0) },
            Item { key: None, ..archive(0, 90) },
        ];
        let expiry = Expiry::after_unpacking(vec![1], u64::MAX);
        assert_eq!(kept(&expiry, &items), [Some(1), Some(4), Some(3), None]);
    }

    #[test]
    fn past_the_limit_the_oldest_go_and_a_shared_jar_counts_once() {
        let items = [archive(1, 3), archive(2, 2), archive(3, 1), archive(4, 4)];
        let within = |limit| kept(&Expiry::after_unpacking(vec![4], limit), &items);
        assert_eq!(within(130), [4, 3, 2].map(Some));
        assert_eq!(within(129), [4, 3].map(Some));
        assert_eq!(within(0), [Some(4)]);
        assert_eq!(kept(&Expiry::for_room(vec![4], u64::MAX), &items), [Some(4)]);
    }
}
