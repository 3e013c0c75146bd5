//! A writer that reports only its first error. The zip library writes again when it is dropped, and
//! prints a second failure on stderr.

use std::io::{self, Seek, SeekFrom, Write};

/// For output that is thrown away after any error. From then on it writes nothing, and only keeps
/// its position.
pub struct FailsOnce<W> {
    /// `None` after the error.
    out: Option<W>,
    position: u64,
    length: u64,
}

impl<W: Seek> FailsOnce<W> {
    /// `out` must be at its end.
    pub fn new(mut out: W) -> io::Result<Self> {
        let position = out.stream_position()?;
        Ok(Self { out: Some(out), position, length: position })
    }
}

impl<W> FailsOnce<W> {
    fn attempt<T>(
        &mut self,
        pretended: T,
        action: impl FnOnce(&mut W) -> io::Result<T>,
    ) -> io::Result<T> {
        let outcome = self.out.as_mut().map_or(Ok(pretended), action);
        if outcome.is_err() {
            self.out = None;
        }
        outcome
    }
}

impl<W: Write> Write for FailsOnce<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt((), |out| out.write_all(bytes))?;
        self.position += bytes.len() as u64;
        self.length = self.length.max(self.position);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt((), Write::flush)
    }
}

impl<W: Seek> Seek for FailsOnce<W> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let pretended = match to {
            SeekFrom::Start(offset) => offset,
            SeekFrom::Current(offset) => self.position.saturating_add_signed(offset),
            SeekFrom::End(offset) => self.length.saturating_add_signed(offset),
        };
        self.position = self.attempt(pretended, |out| out.seek(to))?;
        Ok(self.position)
    }

    /// A buffered writer would flush for a seek.
    fn stream_position(&mut self) -> io::Result<u64> {
        Ok(self.position)
    }
}
