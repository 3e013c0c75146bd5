//! A copy of the project with some edits, which a command may change at will.

use std::path::{Path, PathBuf};

use pandora_project::edit::Edits;
use pandora_sar::{Error, Result};
use pandora_system::files::{self, real_path};
use tempfile::TempDir;
use walkdir::WalkDir;

const MOST_BYTES: u64 = 8 << 30;

pub struct Scratch {
    /// It removes the copy when it is dropped.
    holder: TempDir,
    original: PathBuf,
}

impl Scratch {
    /// `left_out` are folders below `root`.
    pub fn of(root: &Path, left_out: &[PathBuf], edits: &Edits) -> Result<Self> {
        let holder = tempfile::Builder::new().prefix("pandora-run-").tempdir()?;
        let scratch = Self { holder, original: real_path(Path::new(".").join(root))? };
        let left_out = Vec::from_iter(
            left_out
                .iter()
                .map(PathBuf::as_path)
                .chain([scratch.holder.path()])
                .flat_map(real_path),
        );
        let walk = WalkDir::new(&scratch.original).into_iter();
        let mut bytes = 0;
        for entry in walk.filter_entry(|it| !left_out.iter().any(|folder| folder == it.path())) {
            let entry = entry.map_err(std::io::Error::from)?;
            let (copy, kind) = (scratch.inside(entry.path())?, entry.file_type());
            if kind.is_dir() {
                fs_err::create_dir(copy)?;
            } else if kind.is_symlink() {
                // A link into the project must lead into the copy.
                let target =
                    real_path(entry.path()).or_else(|_| fs_err::read_link(entry.path()))?;
                files::link(&scratch.inside(&target).unwrap_or(target), &copy)?;
            } else if kind.is_file() {
                bytes += fs_err::copy(entry.path(), copy)?;
            }
            if bytes > MOST_BYTES {
                let message =
                    format!("{} is past the limit of 8 GiB for a copy", scratch.original.display());
                return Err(Error::new(message, "run the doctor in a fresh checkout"));
            }
        }
        for edit in &edits.0 {
            let name = edit.path.file_name().unwrap_or_default();
            let copy = scratch.place_of(&edit.path.with_file_name(""))?.join(name);
            // It may be read-only, or a link to a file outside.
            let _ = fs_err::remove_file(&copy);
            fs_err::write(copy, &edit.after)?;
        }
        Ok(scratch)
    }

    /// The copy of a folder of the project.
    pub fn place_of(&self, folder: &Path) -> Result<PathBuf> {
        self.inside(&real_path(Path::new(".").join(folder))?)
    }

    /// The copy has the folder's name, which Gradle takes for the project's.
    fn inside(&self, path: &Path) -> Result<PathBuf> {
        let (file, root) = (path.display(), self.original.display());
        let outside = |_| Error::plain(format!("{file} is outside {root}, so the copy lacks it"));
        let name = self.original.file_name().unwrap_or("project".as_ref());
        Ok(self.holder.path().join(name).join(path.strip_prefix(&self.original).map_err(outside)?))
    }
}
