//! All that the commands print.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

pub use pandora_check::text::{count, rows};
use pandora_project::Log;
use pandora_sar::{Error, Result, output};
use pandora_supervisor::Events;

use crate::progress;

pub struct Terminal;

impl Log for Terminal {
    fn note(&self, message: &str) {
        note(message);
    }

    fn warning(&self, message: &str) {
        note(&fitted(&format!("warning: {message}")));
    }

    fn error(&self, message: &str) {
        note(&format!("{message}\n"));
    }
}

impl Events for Terminal {
    fn note(&self, line: &str) {
        note(line);
    }

    fn during(&self, label: &str, step: &mut dyn FnMut()) {
        progress::during(label, step);
    }
}

pub fn error(error: &Error) {
    note(&fitted(&format!("error: {}", error.message)));
    if let Some(hint) = &error.hint {
        note(&fitted(&format!("hint: {}", hint.replace('\n', "\n      "))));
    }
}

/// A terminal gets lines that fit it. A log keeps them whole, so that it can be searched.
fn fitted(text: &str) -> String {
    if io::stderr().is_terminal() { wrapped(text, textwrap::termwidth()) } else { text.to_owned() }
}

/// Paths and coordinates stay in one piece, so that they can be copied.
fn wrapped(text: &str, width: usize) -> String {
    let options = textwrap::Options::new(width)
        .subsequent_indent("      ")
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    Vec::from_iter(text.lines().map(|line| textwrap::fill(line, &options))).join("\n")
}

pub fn note(line: &str) {
    let _quiet = progress::cleared();
    // With stderr gone there is nowhere to say so.
    let _ = writeln!(io::stderr(), "{line}");
}

/// Columns as wide as their widest cell.
pub fn table<const N: usize>(heads: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    let rows = Vec::from_iter([heads.map(str::to_owned)].into_iter().chain(rows));
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let line = |row: &[String; N]| {
        let cells =
            row.iter().enumerate().map(|(column, cell)| format!("{cell:<0$}  ", width(column)));
        String::from_iter(cells).trim_end().replace(char::is_control, "?") + "\n"
    };
    rows.iter().map(line).collect()
}

pub fn write_page(path: &Path, html: &str) -> Result<()> {
    // The flag takes a value, so a slip would put the page in place of the next argument.
    let inputs = ["jar", "sar", "war", "plugin", "toml", "xml"];
    if path.extension().is_some_and(|it| inputs.iter().any(|kind| it == *kind)) {
        let message = format!("--html would overwrite {}", path.display());
        return Err(Error::new(message, "name the page after the flag: --html report.html"));
    }
    output::write_atomically(path, |file| Ok(file.write_all(html.as_bytes())?))?;
    note(&format!("wrote {}", path.display()));
    Ok(())
}

/// A reader that has seen enough, such as `head`, is no error.
pub fn print(text: &str) -> Result<()> {
    let _quiet = progress::cleared();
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

#[cfg(test)]
mod tests {
    #[test]
    fn a_long_line_breaks_between_words_and_never_inside_a_path() {
        let wrapped = super::wrapped("error: no /a/long-path/to/some.jar here\n  why", 20);
        assert_eq!(wrapped, "error: no\n      /a/long-path/to/some.jar\n      here\n  why");
    }
}
