//! The keys of findings that someone has looked at and accepted.

use std::collections::BTreeSet;
use std::path::Path;

use pandora_sar::{Error, ErrorKind, Result};

use crate::report::Report;

pub const FILE_NAME: &str = "pandora.baseline";

const FORMAT: u32 = 1;
const MAX_BYTES: u64 = 64 << 20;

#[derive(Default)]
pub struct Baseline {
    /// As it was read, so that comments survive [`Self::accepting`].
    text: String,
    keys: BTreeSet<String>,
}

impl Baseline {
    pub fn read(path: &Path) -> Result<Self> {
        let label = path.display();
        if !path.is_file() {
            let hint = "write one accepted key on each line, or let `pandora check --accept` write it for a config or a jar";
            return Err(Error::new(format!("there is no baseline {label}"), hint));
        }
        if fs_err::metadata(path)?.len() > MAX_BYTES {
            return Err(Error::plain(format!("{label} is past the limit of 64 MiB")));
        }
        let text = String::from_utf8(fs_err::read(path)?).ok().filter(|text| !text.contains('\0'));
        let text = text
            .ok_or_else(|| Error::new(format!("{label} is not UTF-8 text"), "save it as UTF-8"))?;
        let keys: BTreeSet<String> = text.lines().filter_map(key_in).collect();
        let newer = text.lines().filter_map(format_in).find(|format| format.parse() != Ok(FORMAT));
        if let Some(format) = newer {
            let message =
                format!("{label} has format {format}, but this pandora reads format {FORMAT}");
            return Err(
                Error::new(message, "use a newer pandora").with_kind(ErrorKind::NewerFormat)
            );
        }
        Ok(Self { text, keys })
    }

    pub fn accepts(&self, key: &str) -> bool {
        self.keys.contains(&tidy(key))
    }

    pub fn keys(&self) -> impl Iterator<Item = &String> {
        self.keys.iter()
    }

    pub fn count(&self) -> usize {
        self.keys.len()
    }

    /// Takes the accepted findings out of the report.
    pub fn apply(&self, report: &mut Report) {
        let before = report.findings.len();
        report.findings.retain(|finding| !self.accepts(&finding.key));
        report.accepted = before - report.findings.len();
    }

    /// The file as it was read. Empty if there is none.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The same file with exactly these keys.
    pub fn accepting(&self, keys: &[String]) -> Self {
        let keys: BTreeSet<String> = keys.iter().map(|key| tidy(key)).collect();
        let header =
            format!("# Findings that `pandora check` accepts, one key a line.\nformat = {FORMAT}");
        let old = if self.text.trim().is_empty() { &header } else { &self.text };
        let kept = old.lines().filter(|line| key_in(line).is_none_or(|key| keys.contains(&key)));
        let lines: Vec<&str> =
            kept.chain(keys.difference(&self.keys).map(String::as_str)).collect();
        let text = lines.join("\n") + "\n";
        Self { text, keys }
    }
}

fn tidy(line: &str) -> String {
    Vec::from_iter(line.trim_start_matches('\u{feff}').split_whitespace()).join(" ")
}

fn format_in(line: &str) -> Option<String> {
    Some(tidy(line).strip_prefix("format")?.trim().strip_prefix('=')?.trim().to_owned())
}

fn key_in(line: &str) -> Option<String> {
    // The check and the doctor print these words in front of a key.
    let key = tidy(line.trim_start().trim_start_matches("key ").trim_start_matches("Key: "));
    let key = key.split(" #").next().unwrap_or_default();
    (!key.is_empty() && !key.starts_with('#') && format_in(line).is_none()).then(|| key.to_owned())
}
