//! The one place where untrusted class-file bytes are sliced.

use std::fmt;

/// Why bytes are not a class file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Malformed(pub(crate) &'static str);

impl fmt::Display for Malformed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

impl std::error::Error for Malformed {}

pub(crate) type Result<T> = std::result::Result<T, Malformed>;

const TRUNCATED: Malformed = Malformed("truncated class file");

/// Reads big-endian values from the front of a slice.
#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a>(pub &'a [u8]);

impl<'a> Cursor<'a> {
    #[inline]
    pub fn at(bytes: &'a [u8], offset: usize) -> Result<Self> {
        bytes.get(offset..).map(Cursor).ok_or(TRUNCATED)
    }

    #[inline]
    pub fn take(&mut self, length: usize) -> Result<&'a [u8]> {
        let (taken, rest) = self.0.split_at_checked(length).ok_or(TRUNCATED)?;
        self.0 = rest;
        Ok(taken)
    }

    #[inline]
    fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let (taken, rest) = self.0.split_first_chunk().ok_or(TRUNCATED)?;
        self.0 = rest;
        Ok(*taken)
    }

    #[inline]
    pub fn u8(&mut self) -> Result<u8> {
        self.array().map(u8::from_be_bytes)
    }

    #[inline]
    pub fn u16(&mut self) -> Result<u16> {
        self.array().map(u16::from_be_bytes)
    }

    #[inline]
    pub fn u32(&mut self) -> Result<u32> {
        self.array().map(u32::from_be_bytes)
    }

    /// A 16-bit count, then that many records of `width` bytes.
    #[inline]
    pub fn table(&mut self, width: usize) -> Result<&'a [u8]> {
        let count = self.u16()?;
        self.take(usize::from(count) * width)
    }

    /// A 16-bit count, then that many constant pool indexes.
    pub fn indexes(&mut self) -> Result<impl Iterator<Item = u16> + use<'a>> {
        let mut table = Cursor(self.table(2)?);
        Ok(std::iter::from_fn(move || table.u16().ok()))
    }

    /// A 32-bit length, then that many bytes.
    #[inline]
    pub fn block(&mut self) -> Result<&'a [u8]> {
        let length = self.u32()?;
        self.take(length as usize)
    }
}
