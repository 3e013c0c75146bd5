//! The one error type of all the crates.

use std::{fmt, io};

pub type Result<T> = std::result::Result<T, Error>;

/// What went wrong, naming the file, and apart from that what to do about it.
#[derive(Clone, Debug)]
pub struct Error {
    pub kind: ErrorKind,
    pub message: String,
    pub hint: Option<String>,
}

/// What code may act on. The message and the hint are for people, and may be reworded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// The operating system refused to read or write.
    Io,
    /// An archive is cut short, altered or no zip.
    Damaged,
    /// A file was written by a newer release, in a format that this one cannot read.
    NewerFormat,
    /// The app or a plugin needs a plugin that is not there.
    MissingPlugin,
    /// A plugin is there, in a version that the app or another plugin rules out.
    PluginVersion,
    RequiresCycle,
    /// A download could not be tried or did not finish, which says nothing of the artifact.
    Unavailable,
    Other,
}

impl Error {
    pub fn new(message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self::plain(message).with_hint(hint)
    }

    pub fn plain(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Other, message: message.into(), hint: None }
    }

    pub fn with_kind(self, kind: ErrorKind) -> Self {
        Self { kind, ..self }
    }

    /// For a caller that knows better what to do about it.
    pub fn with_hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    pub fn damaged(label: &str, detail: impl fmt::Display) -> Self {
        Self::new(
            format!("{label} is damaged or is not a zip ({detail})"),
            "copy, download or build it again",
        )
        .with_kind(ErrorKind::Damaged)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// For errors from `fs_err` and `walkdir`, which name their file.
impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::plain(error.to_string()).with_kind(ErrorKind::Io)
    }
}
