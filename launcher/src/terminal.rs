//! All that the commands print.

use std::io::{self, Write};

use pandora_build::Report;
use pandora_sar::{Error, Result};

pub struct Terminal;

impl Report for Terminal {
    fn progress(&self, message: &str) {
        note(message);
    }

    fn warning(&self, message: &str) {
        note(&format!("warning: {message}"));
    }
}

pub fn error(error: &Error) {
    note(&format!("error: {}", error.message));
    if let Some(hint) = &error.hint {
        note(&format!("hint: {hint}"));
    }
}

pub fn note(line: &str) {
    // With stderr gone there is nowhere to say so.
    let _ = writeln!(io::stderr(), "{line}");
}

/// A reader that has seen enough, such as `head`, is no error.
pub fn print(text: &str) -> Result<()> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

pub fn print_json(value: &impl serde::Serialize) -> Result<()> {
    print(&(serde_json::to_string_pretty(value).map_err(io::Error::from)? + "\n"))
}

pub fn size(bytes: u64) -> String {
    match bytes {
        ..1_000_000 => format!("{} kB", bytes.div_ceil(1000)),
        _ => format!("{:.1} MB", bytes as f64 / 1e6),
    }
}

pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
