//! Opens archives for a process that must outlive any change to them. A mapped file that is cut or
//! rewritten ends its reader with SIGBUS, so this maps a copy that has no name.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use crate::app::App;
use crate::archive::Tree;
use crate::blob::{Blob, Bytes};
use crate::sar::Sar;
use crate::{Error, Result, bytes};

/// Has the folder on whose volume the copies lie. Each lasts as long as some blob refers to it.
pub struct Snapshots<'a>(pub &'a Path);

impl Snapshots<'_> {
    /// As [`Tree::open`].
    pub fn tree(&self, path: &Path) -> Result<Tree> {
        if !path.is_file() {
            return self.detach(Tree::open(path)?);
        }
        let mut copy = self.unnamed_file()?;
        io::copy(&mut bytes::open_regular(path)?, &mut copy).map_err(|e| self.no_room(&e))?;
        Tree::from_zip(Bytes::map_file(&copy, path)?, &path.display().to_string())
    }

    /// As [`App::open_tree`].
    pub fn app(&self, path: &Path) -> Result<Tree> {
        let jar = App::existing_jar_at(path)?;
        self.detach(App::with_parts_beside(self.tree(&jar)?, &jar)?)
    }

    /// As [`Sar::open_tree`].
    pub fn sar(&self, path: &Path) -> Result<Tree> {
        match path.is_dir() {
            true => self.detach(Sar::open_tree(path)?),
            false => self.tree(path)?.at_sar_root(),
        }
    }

    /// Copies all files that the tree only points to, into one.
    fn detach(&self, mut tree: Tree) -> Result<Tree> {
        let copy = self.unnamed_file()?;
        let mut out = BufWriter::new(&copy);
        let mut moved = Vec::new();
        let mut end = 0;
        for blob in tree.files.values_mut() {
            if let Blob::File(path) = blob {
                let size = io::copy(&mut bytes::open_regular(path)?, &mut out);
                let start = end;
                end += size.map_err(|e| self.no_room(&e))? as usize;
                moved.push((blob, start..end));
            }
        }
        out.flush().map_err(|e| self.no_room(&e))?;
        let all = Bytes::map_file(&copy, self.0)?;
        for (blob, range) in moved {
            *blob = Blob::Memory(all.slice(range));
        }
        Ok(tree)
    }

    fn unnamed_file(&self) -> Result<File> {
        tempfile::tempfile_in(self.0).map_err(|error| self.no_room(&error))
    }

    fn no_room(&self, error: &io::Error) -> Error {
        let message = format!("cannot copy into {}: {error}", self.0.display());
        Error::new(message, "make room there, as with `pandora cache prune`")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::output;

    #[test]
    fn a_zip_and_a_folder_may_be_cut_once_they_are_open() {
        let scratch = tempfile::tempdir().unwrap();
        let [zip, folder] = ["a.zip", "a"].map(|name| scratch.path().join(name));
        let mut tree = Tree::default();
        tree.add("first", Blob::of(vec![1; 100_000]));
        tree.add("second", Blob::of("text"));
        output::write_zip(&tree, &zip).unwrap();
        output::write_folder(&tree, &folder).unwrap();

        let opened = [&zip, &folder].map(|path| Snapshots(scratch.path()).tree(path).unwrap());
        for file in [zip, folder.join("first"), folder.join("second")] {
            fs_err::write(file, "").unwrap();
        }
        for copy in opened {
            assert_eq!(copy.files["first"].bytes().unwrap().len(), 100_000);
            assert_eq!(&*copy.files["second"].bytes().unwrap(), b"text");
        }
    }
}
