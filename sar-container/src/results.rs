//! Keeps what was slow to work out from one command to the next, under a hash of all its inputs.
//! A result that is missing, damaged or cannot be written is simply worked out again.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Once;
use std::time::{Duration, SystemTime};

use rayon::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use twox_hash::XxHash3_128;

use crate::output;

const MAX_AGE: Duration = Duration::from_secs(14 * 24 * 60 * 60);
const MAX_BYTES: u64 = 1 << 30;

/// Large inputs are hashed in parts of this size, on all cores.
const PART: usize = 8 << 20;

/// The default keeps nothing.
#[derive(Clone, Copy, Default)]
pub struct Results(Option<fn() -> Option<PathBuf>>);

/// The place of one result.
pub struct Slot(Option<PathBuf>);

impl Results {
    /// `folder` is asked only when there is something to keep, since it may create the folder.
    pub fn in_folder(folder: fn() -> Option<PathBuf>) -> Self {
        Self(Some(folder))
    }

    pub fn slot(self, inputs: &[&[u8]]) -> Slot {
        // Another build of this program may work out another result.
        let program = std::env::current_exe().ok().and_then(|it| stamp_of(&it).ok());
        Slot(self.0.and_then(|folder| folder()).zip(program).map(|(folder, program)| {
            let mut hashes = program.into_bytes();
            for input in inputs {
                let parts: Vec<u128> = input.par_chunks(PART).map(XxHash3_128::oneshot).collect();
                hashes.extend(input.len().to_le_bytes());
                hashes.extend(parts.into_iter().flat_map(u128::to_le_bytes));
            }
            folder.join(format!("{:032x}", XxHash3_128::oneshot(&hashes)))
        }))
    }
}

impl Slot {
    pub fn read<T: DeserializeOwned>(&self) -> Option<T> {
        let bytes = fs_err::read(self.0.as_ref()?).ok()?;
        let (crc, content) = bytes.split_first_chunk()?;
        (crc32fast::hash(content).to_le_bytes() == *crc)
            .then(|| postcard::from_bytes(content).ok())?
    }

    pub fn write(&self, result: &impl Serialize) {
        static PRUNED: Once = Once::new();
        let Some(path) = &self.0 else { return };
        PRUNED.call_once(|| prune(output::parent_of(path), MAX_BYTES));
        let Ok(content) = postcard::to_stdvec(result) else { return };
        let _ = output::write_with_mode(path, 0o600, |file| {
            file.write_all(&crc32fast::hash(&content).to_le_bytes())?;
            Ok(file.write_all(&content)?)
        });
    }
}

/// Tells apart installed files that are too large to hash each time, such as a JDK's classes.
pub fn stamp_of(path: &Path) -> crate::Result<String> {
    let metadata = fs_err::metadata(path)?;
    Ok(format!("{path:?} {} {:?}", metadata.len(), metadata.modified()?))
}

/// Removes the old results, and then the oldest of the others until the rest fit.
fn prune(folder: &Path, max_bytes: u64) {
    let describe = |file: std::fs::DirEntry| {
        let metadata = file.metadata().ok()?;
        let age = SystemTime::now().duration_since(metadata.modified().ok()?);
        Some((age.unwrap_or_default(), metadata.len(), file.path()))
    };
    let mut files =
        Vec::from_iter(folder.read_dir().into_iter().flatten().flatten().filter_map(describe));
    files.sort();
    let mut total = 0;
    for (age, size, path) in files {
        total += size;
        if age > MAX_AGE || total > max_bytes {
            let _ = fs_err::remove_file(path);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn name() -> String {
        format!("pandora-results-{}", std::process::id())
    }

    #[test]
    fn a_result_comes_back_only_whole_and_for_the_same_inputs() {
        let results = Results::in_folder(|| Some(std::env::temp_dir().join(name())));
        let slot = results.slot(&[b"ab", b"c"]);
        slot.write(&"answer");
        assert_eq!(results.slot(&[b"ab", b"c"]).read(), Some("answer".to_owned()));
        assert_eq!(results.slot(&[b"a", b"bc"]).read::<String>(), None);

        let path = slot.0.as_ref().unwrap();
        let mut bytes = fs_err::read(path).unwrap();
        *bytes.last_mut().unwrap() ^= 1;
        fs_err::write(path, bytes).unwrap();
        assert_eq!(slot.read::<String>(), None);
        fs_err::remove_dir_all(output::parent_of(path)).unwrap();
    }

    #[test]
    fn old_results_go_and_then_those_past_the_limit() {
        let folder = tempfile::tempdir().unwrap();
        for days in [1, 2, 3, 15] {
            let mut file = std::fs::File::create(folder.path().join(days.to_string())).unwrap();
            file.write_all(&[0; 10]).unwrap();
            file.set_modified(SystemTime::now() - MAX_AGE / 14 * days).unwrap();
        }
        let left = || [1, 2, 3, 15].map(|days| folder.path().join(days.to_string()).exists());
        prune(folder.path(), 100);
        assert_eq!(left(), [true, true, true, false]);
        prune(folder.path(), 25);
        assert_eq!(left(), [true, true, false, false]);
    }
}
