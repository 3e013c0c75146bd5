//! Bytes in memory or in a mapped file.

use std::ops::{Deref, Range};
use std::path::Path;
use std::sync::Arc;

use crate::{Error, Result};

/// Shared, immutable bytes. A stored zip entry is a range of its archive, so nesting copies nothing.
#[derive(Clone)]
pub struct Bytes {
    owner: Owner,
    range: Range<usize>,
}

#[derive(Clone)]
enum Owner {
    Memory(Arc<dyn AsRef<[u8]> + Send + Sync>),
    File(Arc<memmap2::Mmap>),
}

impl Bytes {
    pub fn new(owner: impl AsRef<[u8]> + Send + Sync + 'static) -> Self {
        let range = 0..owner.as_ref().len();
        Self { owner: Owner::Memory(Arc::new(owner)), range }
    }

    pub fn map(path: &Path) -> Result<Self> {
        Self::map_file(open_regular(path)?.file(), path)
    }

    /// `path` is what a message calls the file.
    pub(crate) fn map_file(file: &std::fs::File, path: &Path) -> Result<Self> {
        // SAFETY: the map is only read, and every read of it is bounds-checked.
        let map = unsafe { memmap2::Mmap::map(file) }
            .map_err(|e| Error::plain(format!("cannot read {}: {e}", path.display())))?;
        Ok(Self { range: 0..map.len(), owner: Owner::File(Arc::new(map)) })
    }

    /// Stops a mapped file's pages from counting as this process's memory, until they are read again.
    pub fn release_pages(&self) {
        if let Owner::File(map) = &self.owner {
            pandora_system::files::release_pages(map, self.range.clone());
        }
    }

    pub(crate) fn slice(&self, range: Range<usize>) -> Self {
        let start = self.range.start;
        Self { owner: self.owner.clone(), range: start + range.start..start + range.end }
    }
}

/// Opening a pipe would wait for a writer.
pub(crate) fn open_regular(path: &Path) -> Result<fs_err::File> {
    if path.metadata().is_ok_and(|it| !it.is_file()) {
        let message = format!("{} is no regular file", path.display());
        return Err(Error::new(message, "save it as a file first"));
    }
    Ok(fs_err::File::open(path)?)
}

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match &self.owner {
            Owner::Memory(memory) => &(**memory).as_ref()[self.range.clone()],
            Owner::File(map) => &map[self.range.clone()],
        }
    }
}

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        self
    }
}
