use std::{fmt, io};

pub type Result<T> = std::result::Result<T, Error>;

/// What went wrong, naming the file, and apart from that what to do about it.
#[derive(Clone, Debug)]
pub struct Error {
    pub message: String,
    pub hint: Option<String>,
}

impl Error {
    pub fn new(message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { message: message.into(), hint: Some(hint.into()) }
    }

    pub fn plain(message: impl Into<String>) -> Self {
        Self { message: message.into(), hint: None }
    }

    pub fn damaged(label: &str, detail: impl fmt::Display) -> Self {
        Self::new(
            format!("{label} is damaged or is not a zip ({detail})"),
            "copy, download or build it again",
        )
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
        Self::plain(error.to_string())
    }
}
