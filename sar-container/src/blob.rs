//! The content of one file, wherever it lies.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use sha2::{Digest, Sha256};

pub use crate::bytes::Bytes;
use crate::zip_reader::Zip;
use crate::{Result, metadata};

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
            Self::File(path) => {
                let bytes = Bytes::map(path)?;
                metadata::check_size(bytes.len() as u64, || path.display().to_string())?;
                Ok(bytes)
            }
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

    /// In lower-case hex.
    pub fn sha256(&self) -> Result<String> {
        let mut hasher = Hasher(Sha256::new());
        self.copy_to(&mut hasher)?;
        Ok(hasher.0.finalize().iter().map(|byte| format!("{byte:02x}")).collect())
    }

    /// Streams a file, so that a large jar is never resident as a whole.
    pub fn copy_to(&self, out: &mut impl Write) -> Result<()> {
        match self {
            Self::File(path) => {
                let file = fs_err::File::open(path)?;
                io::copy(&mut io::BufReader::with_capacity(1 << 17, file), out)?;
            }
            Self::Entry(zip, index) => write_and_release(&zip.read_to_copy(*index)?, out)?,
            Self::Memory(bytes) => write_and_release(bytes, out)?,
        }
        Ok(())
    }
}

fn write_and_release(bytes: &Bytes, out: &mut impl Write) -> io::Result<()> {
    out.write_all(bytes)?;
    bytes.release_pages();
    Ok(())
}

struct Hasher(Sha256);

impl Write for Hasher {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.update(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
