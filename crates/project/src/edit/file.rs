//! Rewrites a user's file in place, so that it keeps its owner, its mode and its links.

use std::io::{self, Read, Seek, Write};
use std::path::PathBuf;

use pandora_sar::{Error, Result};

#[derive(Clone)]
pub struct FileEdit {
    pub path: PathBuf,
    /// As the file was when the project was loaded. Empty if there was none.
    pub before: Vec<u8>,
    pub after: Vec<u8>,
}

impl FileEdit {
    pub fn apply(&self) -> Result<()> {
        self.replace(&self.before, &self.after)
    }

    pub fn undo(&self) -> Result<()> {
        self.replace(&self.after, &self.before)
    }

    fn replace(&self, old: &[u8], new: &[u8]) -> Result<()> {
        let label = self.path.display();
        // The system would let root write it.
        if self.path.metadata().is_ok_and(|it| it.permissions().readonly()) {
            return Err(Error::new(
                format!("{label} is read-only"),
                "make it writable, or add the lines by hand",
            ));
        }
        let mut options = fs_err::OpenOptions::new();
        let mut file = options.read(true).write(true).create(old.is_empty()).open(&self.path)?;
        let mut present = Vec::new();
        file.read_to_end(&mut present)?;
        if present != old {
            let message =
                format!("{label} was changed while Pandora worked on it, so it is left as it is");
            return Err(Error::new(message, "run this again"));
        }
        // The file grows first, so a full disk is met before any old byte is overwritten.
        if let Err(error) = file.write_all(new.get(old.len()..).unwrap_or_default()) {
            file.set_len(old.len() as u64)?;
            return Err(error.into());
        }
        file.seek(io::SeekFrom::Start(0))?;
        file.write_all(new)?;
        Ok(file.set_len(new.len() as u64)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn edit_in(folder: &tempfile::TempDir) -> FileEdit {
        let path = folder.path().join("pom.xml");
        fs_err::write(&path, "ac").unwrap();
        FileEdit { path, before: b"ac".into(), after: b"abc".into() }
    }

    #[test]
    fn a_hard_link_sees_the_edit_and_its_undoing() {
        let folder = tempfile::tempdir().unwrap();
        let (edit, link) = (edit_in(&folder), folder.path().join("link"));
        fs_err::hard_link(&edit.path, &link).unwrap();
        edit.apply().unwrap();
        assert_eq!(fs_err::read(&link).unwrap(), b"abc");
        edit.undo().unwrap();
        assert_eq!(fs_err::read(&link).unwrap(), b"ac");
        assert_eq!(folder.path().read_dir().unwrap().count(), 2);
    }

    #[test]
    fn a_file_that_has_changed_or_is_read_only_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let edit = edit_in(&folder);
        fs_err::write(&edit.path, "saved").unwrap();
        assert!(edit.apply().unwrap_err().message.contains("was changed"));
        assert_eq!(fs_err::read(&edit.path).unwrap(), b"saved");

        let edit = edit_in(&folder);
        let mut permissions = edit.path.metadata().unwrap().permissions();
        permissions.set_readonly(true);
        fs_err::set_permissions(&edit.path, permissions).unwrap();
        assert!(edit.apply().unwrap_err().message.contains("read-only"));
    }
}
