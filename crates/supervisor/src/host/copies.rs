//! The folders that a host's JVM reads its apps and plugins from, and their repair.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{PipeReader, PipeWriter};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use pandora_sar::archive::Tree;
use pandora_sar::blob::Blob;
use pandora_sar::{Result, output};

use crate::{cache, wire};

/// What each folder should hold. The trees are snapshots, so nothing can change them.
#[derive(Clone, Default)]
pub struct Copies(Arc<Mutex<BTreeMap<PathBuf, Tree>>>);

impl Copies {
    pub fn add(&self, folder: &Path, tree: Tree) -> Result<()> {
        // Listed first, so that a folder which is only half written is removed too.
        self.all().insert(folder.to_owned(), tree.clone());
        output::write_folder(&tree, folder)
    }

    /// Writes again each file that is damaged or gone, in the copy that holds `path`.
    pub fn repair(&self, path: &Path) -> Result<()> {
        let all = self.all();
        let Some((folder, tree)) = all.iter().find(|(folder, _)| path.starts_with(folder)) else {
            return Ok(());
        };
        for (name, blob) in &tree.files {
            let file = folder.join(name);
            if name.ends_with('/') {
                cache::create_inside(&file)?;
            } else if Blob::File(file.clone()).fingerprint().ok() != Some(blob.fingerprint()?) {
                cache::write_inside(&file, |out| blob.copy_to(out))?;
            }
        }
        Ok(())
    }

    /// For the JVM: each file's name and stamp in turn, each ended by a zero byte.
    pub fn stamps(&self, folder: &Path) -> Result<String> {
        let all = self.all();
        let files = all.get(folder).into_iter().flat_map(|tree| &tree.files);
        let mut text = String::new();
        for (name, blob) in files.filter(|(name, _)| !name.ends_with('/')) {
            let print = blob.fingerprint()?;
            text += &format!("{name}\0{}\0", print.size << 32 | u64::from(print.crc));
        }
        Ok(text)
    }

    pub fn remove_all_but(&self, used: &BTreeSet<&PathBuf>) -> Result<()> {
        let mut all = self.all();
        let unused = Vec::from_iter(all.keys().filter(|folder| !used.contains(folder)).cloned());
        all.retain(|folder, _| used.contains(folder));
        Ok(unused.iter().filter(|folder| folder.exists()).try_for_each(fs_err::remove_dir_all)?)
    }

    /// Answers the JVM until it ends. This takes a thread, as it may ask in the middle of a step.
    /// A request is the path of a damaged file, and a reply is empty or says what went wrong.
    pub fn serve_repairs(self, mut requests: PipeReader, mut replies: PipeWriter) {
        thread::spawn(move || {
            while let Ok(paths) = wire::read(&mut requests) {
                let failures = paths.iter().filter_map(|path| self.repair(Path::new(path)).err());
                let messages = Vec::from_iter(failures.map(|error| error.message));
                if wire::write(&mut replies, &messages).is_err() {
                    break;
                }
            }
        });
    }

    fn all(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Tree>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
