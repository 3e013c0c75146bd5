//! The content of one file, wherever it lies.

use std::io::{self, Write};
use std::ops::{Deref, Range};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::Result;
use crate::zip_reader::Zip;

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
        let file = fs_err::File::open(path)?;
        // SAFETY: the map is only read, and every read of it is bounds-checked.
        let map = unsafe { memmap2::Mmap::map(file.file()) }
            .map_err(|e| crate::Error::plain(format!("cannot read {}: {e}", path.display())))?;
        Ok(Self { range: 0..map.len(), owner: Owner::File(Arc::new(map)) })
    }

    /// Stops a mapped file's pages from counting as this process's memory, until they are read again.
    pub fn release_pages(&self) {
        if let Owner::File(map) = &self.owner {
            let advice = memmap2::UncheckedAdvice::DontNeed;
            // SAFETY: the map is shared and read-only, so a later read finds the same bytes.
            let _ =
                unsafe { map.unchecked_advise_range(advice, self.range.start, self.range.len()) };
        }
    }

    pub(crate) fn slice(&self, range: Range<usize>) -> Self {
        let start = self.range.start;
        Self { owner: self.owner.clone(), range: start + range.start..start + range.end }
    }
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

#[derive(Clone)]
pub enum Blob {
    File(PathBuf),
    Entry(Arc<Zip>, usize),
    Memory(Bytes),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fingerprint {
    pub size: u64,
    pub crc: u32,
}

impl Blob {
    pub fn of(content: impl AsRef<[u8]> + Send + Sync + 'static) -> Self {
        Self::Memory(Bytes::new(content))
    }

    pub fn bytes(&self) -> Result<Bytes> {
        match self {
            Self::File(path) => Bytes::map(path),
            Self::Entry(zip, index) => zip.read(*index),
            Self::Memory(bytes) => Ok(bytes.clone()),
        }
    }

    pub fn size(&self) -> Result<u64> {
        Ok(match self {
            Self::File(path) => fs_err::metadata(path)?.len(),
            Self::Entry(zip, index) => zip.entries[*index].size,
            Self::Memory(bytes) => bytes.len() as u64,
        })
    }

    /// Reads the content, unless a zip has recorded the answer.
    pub fn fingerprint(&self) -> Result<Fingerprint> {
        if let Self::Entry(zip, index) = self {
            let entry = &zip.entries[*index];
            return Ok(Fingerprint { size: entry.size, crc: entry.crc });
        }
        let mut sink = flate2::CrcWriter::new(io::sink());
        self.copy_to(&mut sink)?;
        Ok(Fingerprint { size: self.size()?, crc: sink.crc().sum() })
    }

    /// Streams a file, so that a large jar is never resident as a whole.
    pub fn copy_to(&self, out: &mut impl Write) -> Result<()> {
        match self {
            Self::File(path) => {
                let file = fs_err::File::open(path)?;
                io::copy(&mut io::BufReader::with_capacity(1 << 17, file), out)?;
            }
            _ => {
                let bytes = self.bytes()?;
                out.write_all(&bytes)?;
                bytes.release_pages();
            }
        }
        Ok(())
    }
}
