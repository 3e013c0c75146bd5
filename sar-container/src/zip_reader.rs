//! Reads any zip in place, within the limits that docs/formats.md states.

use std::cell::RefCell;

use flate2::{Decompress, FlushDecompress};
use rawzip::{CompressionMethod, ZipArchive, ZipArchiveEntryWayfinder, ZipSliceArchive};

use crate::bytes::Bytes;
use crate::{Error, Result, metadata};

pub const MAX_ENTRIES: usize = 1_000_000;
pub const MAX_ENTRY_BYTES: u64 = 1 << 30;
pub const MAX_TOTAL_BYTES: u64 = 8 << 30;

/// Deflate cannot shrink data further than this, so a larger claim is not worth allocating for.
const MAX_DEFLATE_RATIO: usize = 1032;

const ENTRY_HEADER: &[u8] = b"PK\x03\x04";

thread_local! {
    /// Making one costs as much as inflating a small class.
    static INFLATER: RefCell<Decompress> = RefCell::new(Decompress::new(false));
}

pub struct Entry {
    pub name: String,
    pub size: u64,
    pub crc: u32,
    method: CompressionMethod,
    place: ZipArchiveEntryWayfinder,
}

pub struct Zip {
    /// How messages name this zip.
    pub label: String,
    pub entries: Vec<Entry>,
    /// Some name is not UTF-8. Java 8 reads the other entries of such a jar.
    pub has_foreign_names: bool,
    archive: ZipSliceArchive<Bytes>,
    /// How many bytes lie before its first entry.
    prelude: u64,
}

/// Refuses an archive that is past a limit, whether it is being read or written.
#[derive(Default)]
pub struct Budget {
    entries: usize,
    bytes: u64,
}

impl Budget {
    pub fn spend(&mut self, label: &str, name: &str, size: u64) -> Result<()> {
        self.entries += 1;
        self.bytes = self.bytes.saturating_add(size);
        let limit = if self.entries > MAX_ENTRIES {
            "1000000 entries"
        } else if size > MAX_ENTRY_BYTES || self.bytes > MAX_TOTAL_BYTES {
            "1 GiB for an entry and 8 GiB in all"
        } else {
            return Ok(());
        };
        Err(Error::new(
            format!("{label}: {name} is past the limit of {limit}"),
            "keep large data outside the archive",
        ))
    }
}

impl Zip {
    pub fn open(bytes: Bytes, label: &str) -> Result<Self> {
        let archive = ZipArchive::from_slice(bytes).map_err(|e| Error::damaged(label, e))?;
        let mut entries = Vec::new();
        let mut budget = Budget::default();
        let mut has_foreign_names = false;
        let mut prelude = archive.directory_offset();
        for record in archive.entries() {
            let record = record.map_err(|e| Error::damaged(label, e))?;
            prelude = prelude.min(record.local_header_offset());
            // The JDK takes every name as UTF-8, whatever the entry's flag says.
            let name = String::from_utf8(record.file_path().as_bytes().to_vec());
            has_foreign_names |= name.is_err();
            let name =
                name.unwrap_or_else(|it| String::from_utf8_lossy(it.as_bytes()).into_owned());
            let size = record.uncompressed_size_hint();
            budget.spend(label, &name, size)?;
            entries.push(Entry {
                name,
                size,
                crc: record.crc32(),
                method: record.compression_method(),
                place: record.wayfinder(),
            });
        }
        Ok(Self { label: label.to_owned(), entries, has_foreign_names, archive, prelude })
    }

    pub fn bytes(&self) -> &[u8] {
        self.archive.get_ref()
    }

    /// A zip that has lost its end reads as the last zip that is stored in it, with the rest in
    /// front. A script in front is harmless, and has no entry's header.
    pub fn check_is_whole_file(&self) -> Result<()> {
        match self.has_entries_in_front() {
            true => Err(Error::damaged(&self.label, "it has entries that its directory lacks")),
            false => Ok(()),
        }
    }

    /// A program in front of a whole zip may hold entries too, but nothing follows that zip.
    pub(crate) fn is_cut_short(&self) -> bool {
        self.archive.end_offset() < self.bytes().len() as u64 && self.has_entries_in_front()
    }

    fn has_entries_in_front(&self) -> bool {
        let prelude = self.bytes().get(..self.prelude as usize).unwrap_or_default();
        prelude.windows(ENTRY_HEADER.len()).any(|it| it == ENTRY_HEADER)
    }

    /// What lies before the first entry, such as a launch script.
    pub(crate) fn prelude(&self) -> Option<Bytes> {
        (self.prelude > 0).then(|| self.archive.get_ref().slice(0..self.prelude as usize))
    }

    pub(crate) fn check_size_to_parse(&self, index: usize) -> Result<()> {
        let Entry { name, size, .. } = &self.entries[index];
        metadata::check_size(*size, || format!("{}: {name}", self.label))
    }

    /// An entry's content, checked against its size and CRC.
    pub fn read(&self, index: usize) -> Result<Bytes> {
        self.check_size_to_parse(index)?;
        self.read_to_copy(index)
    }

    pub(crate) fn read_to_copy(&self, index: usize) -> Result<Bytes> {
        let entry = &self.entries[index];
        let damaged = |detail: &dyn std::fmt::Display| {
            Error::damaged(&self.label, format!("{}: {detail}", entry.name))
        };
        let stored = self.archive.get_entry(entry.place).map_err(|e| damaged(&e))?;
        let content = match entry.method {
            CompressionMethod::STORE => {
                let (start, end) = stored.compressed_data_range();
                self.archive.get_ref().slice(start as usize..end as usize)
            }
            CompressionMethod::DEFLATE => {
                let most = stored.data().len().saturating_mul(MAX_DEFLATE_RATIO);
                let mut content = Vec::new();
                content
                    .try_reserve_exact(most.min(entry.size as usize + 1))
                    .map_err(|_| self.out_of_memory(entry))?;
                let inflated = INFLATER.with_borrow_mut(|inflater| {
                    inflater.reset(false);
                    inflater.decompress_vec(stored.data(), &mut content, FlushDecompress::Finish)
                });
                inflated.map_err(|e| damaged(&e))?;
                Bytes::new(content)
            }
            other => return Err(damaged(&format!("Java cannot read compression {other}"))),
        };
        if content.len() as u64 != entry.size || crc32fast::hash(&content) != entry.crc {
            return Err(damaged(&"it does not match its size and checksum"));
        }
        Ok(content)
    }

    fn out_of_memory(&self, entry: &Entry) -> Error {
        let Entry { name, size, .. } = entry;
        Error::new(
            format!("{}: there is no memory for the {size} bytes of {name}", self.label),
            "raise the limit on memory, or keep large data outside the archive",
        )
    }
}
