//! Fills the cache as the launcher's `Cache.java` would, but on all cores and before the JVM starts.

use std::path::{Path, PathBuf};

use pandora_sar::archive::Tree;
use pandora_sar::blob::Blob;
use pandora_sar::{Error, ErrorKind, Result};
use pandora_system::names;
use rayon::prelude::*;

use super::lock::CacheLock;
use super::prune::Expiry;
use super::{Cache, place};

const CLASSES: &str = "BOOT-INF/classes/";

impl Cache {
    /// `limit` is the cache's, in bytes.
    pub(crate) fn unpack_all(&mut self, archives: &[Tree], limit: u64) -> Result<()> {
        let lock = CacheLock::open(&self.root)?;
        let keys: Vec<u64> = archives.iter().map(Tree::key).collect::<Result<_>>()?;
        let mut has_made_room = false;
        loop {
            lock.share_gate()?;
            let Err(error) = self.unpack_each(archives) else { break };
            if error.kind != ErrorKind::Io || !lock.await_closed_gate() {
                return Err(error);
            }
            // The disk may be full. The first round also frees what belongs to no archive.
            let swept = self.sweep(&lock, &Expiry::for_room(keys.clone(), limit));
            if !swept.is_ok_and(|swept| swept.items > 0 || !has_made_room) {
                return Err(error);
            }
            has_made_room = true;
        }
        // The launcher prunes only after it has unpacked something, so prune here.
        if self.has_grown && lock.try_close_gate() {
            self.sweep(&lock, &Expiry::after_unpacking(keys, limit))?;
        }
        Ok(())
    }

    fn unpack_each(&mut self, archives: &[Tree]) -> Result<()> {
        for archive in archives {
            self.has_grown |= self.unpack(archive)?;
        }
        Ok(())
    }

    /// Writes again each file that differs from the archive's, though its size and CRC may agree.
    pub(crate) fn make_exact(&self, archive: &Tree) -> Result<()> {
        if let Some(problem) = names::objection(archive.files.keys().map(String::as_str)) {
            let message = format!("{} cannot be pinned here: {problem}", archive.origin);
            return Err(Error::new(message, "build the app again"));
        }
        let files = self.root.join(format!("archives/{:x}/files", archive.key()?));
        archive.files.par_iter().filter(|(name, _)| !name.ends_with('/')).try_for_each(
            |(name, blob)| {
                let target = match is_shared(name) {
                    true => self.root.join(shared_place(name, blob)?.1),
                    false => files.join(name),
                };
                match Blob::File(target.clone()).sha256().ok() == Some(blob.sha256()?) {
                    true => Ok(()),
                    false => self.write(blob, &target),
                }
            },
        )
    }

    /// Returns whether the archive was new to the cache.
    fn unpack(&self, archive: &Tree) -> Result<bool> {
        let home = self.root.join(format!("archives/{:x}", archive.key()?));
        // The launcher packs such classes into a jar, and refuses any other such file.
        if names::objection(archive.files.keys().map(String::as_str)).is_some() {
            return Ok(false);
        }
        let mut uses = String::new();
        let mut own_bytes = 0;
        let mut files = Vec::new();
        for (name, blob) in &archive.files {
            let mut target = home.join("files").join(name);
            if name.ends_with('/') {
                if name.starts_with(CLASSES) && !target.is_dir() {
                    place::create_inside(&target)?;
                }
                continue;
            }
            if is_shared(name) {
                let (key, path) = shared_place(name, blob)?;
                target = self.root.join(path);
                uses += &(key + "\n");
            } else {
                own_bytes += blob.size()?;
            }
            files.push((blob, target));
        }
        files.par_iter().try_for_each(|(blob, target)| self.put(blob, target).map(drop))?;
        self.put(&Blob::of(own_bytes.to_string()), &home.join("size"))?;
        let added = self.put(&Blob::of(uses), &home.join("uses"))?;
        if added {
            self.put(&Blob::of(archive.origin.clone()), &home.join("origin"))?;
        }
        Ok(added)
    }

    /// Writes it, unless the file is there at its full size.
    fn put(&self, blob: &Blob, target: &Path) -> Result<bool> {
        let size = blob.size()?;
        if target.metadata().is_ok_and(|known| known.is_file() && known.len() == size) {
            return Ok(false);
        }
        self.write(blob, target).map(|()| true)
    }

    /// Writes aside and renames.
    fn write(&self, blob: &Blob, target: &Path) -> Result<()> {
        let tmp = self.root.join("tmp");
        place::create_inside(&tmp)?;
        let mut draft = pandora_system::files::drafts(place::FILE_MODE).tempfile_in(tmp)?;
        blob.copy_to(&mut draft)?;
        place::create_inside(pandora_sar::output::parent_of(target))?;
        Ok(pandora_system::files::restore(draft, target)?)
    }
}

fn is_shared(name: &str) -> bool {
    name.ends_with(".jar") && !name.starts_with(CLASSES)
}

/// Where all archives that hold this jar share it: its key, and its path in the cache.
fn shared_place(name: &str, jar: &Blob) -> Result<(String, PathBuf)> {
    let print = jar.fingerprint()?;
    let key = format!("{:x}-{}", print.crc, print.size);
    let file_name = Path::new(name).file_name().unwrap_or_default();
    let path = Path::new("jars").join(&key).join(file_name);
    Ok((key, path))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The standard check value of CRC-32 is that of these bytes.
    const NINE_DIGITS: &str = "123456789";

    #[test]
    fn a_jar_is_keyed_by_its_crc_and_size() {
        let (key, path) = shared_place("BOOT-INF/lib/a.jar", &Blob::of(NINE_DIGITS)).unwrap();
        assert_eq!(key, "cbf43926-9");
        assert_eq!(path, Path::new("jars/cbf43926-9/a.jar"));
    }

    #[test]
    fn libraries_are_shared_and_a_jar_among_the_classes_is_not() {
        let root = tempfile::tempdir().unwrap();
        let cache = Cache { root: root.path().to_owned(), has_grown: false };
        let mut app = Tree::new("app.jar");
        app.add("BOOT-INF/lib/a.jar", Blob::of(NINE_DIGITS));
        app.add("BOOT-INF/classes/data.jar", Blob::of("data"));
        assert!(cache.unpack(&app).unwrap());
        assert!(!cache.unpack(&app).unwrap());

        let home = format!("archives/{:x}", app.key().unwrap());
        let read = |name: &str| fs_err::read_to_string(root.path().join(name)).unwrap();
        assert_eq!(read("jars/cbf43926-9/a.jar"), NINE_DIGITS);
        assert_eq!(read(&format!("{home}/files/BOOT-INF/classes/data.jar")), "data");
        assert_eq!(read(&format!("{home}/uses")), "cbf43926-9\n");
    }
}
