//! Descriptors: Java properties files in UTF-8, read as `Descriptor.java` reads them.

use std::collections::BTreeMap;

use crate::archive::Tree;
use crate::blob::Blob;
use crate::{Error, ErrorKind, Result};

/// Every release reads this format, so a descriptor has it unless it needs more.
pub const FIRST_FORMAT: i32 = 1;
/// It adds `open`, `slf4j` and `except`, which a reader that ignored them would get wrong.
pub const NEWEST_FORMAT: i32 = 2;
const MAX_BYTES: u64 = 4 << 20;
const BLANKS: [char; 3] = [' ', '\t', '\x0c'];

#[derive(Clone, Default)]
pub struct Properties {
    label: String,
    values: BTreeMap<String, String>,
}

impl Properties {
    /// A missing file reads as empty. A newer format is refused.
    pub fn read(tree: &Tree, name: &str) -> Result<Self> {
        let label = tree.label(name);
        let Some(blob) = tree.files.get(name) else { return Self::parse(b"", label) };
        if blob.size()? > MAX_BYTES {
            return Err(Error::plain(format!(
                "{label} is past the limit of 4 MiB for a descriptor"
            )));
        }
        let properties = Self::parse(&blob.bytes()?, label)?;
        match properties.number("format")? {
            Some(format) if format > NEWEST_FORMAT => Err(properties
                .refuse(
                    &format!(
                        "has format {format}, but this pandora reads up to format {NEWEST_FORMAT}"
                    ),
                    "use a newer pandora",
                )
                .with_kind(ErrorKind::NewerFormat)),
            _ => Ok(properties),
        }
    }

    pub fn parse(bytes: &[u8], label: String) -> Result<Self> {
        let mut properties = Self { label, values: BTreeMap::new() };
        let text = String::from_utf8_lossy(bytes).replace('\u{feff}', "").replace("\r\n", "\n");
        if text.contains('\0') {
            return Err(properties.refuse("is not UTF-8 text", "save it as UTF-8"));
        }
        let mut lines = text.split(['\n', '\r']).map(|line| line.trim_start_matches(BLANKS));
        while let Some(first) = lines.next() {
            if first.is_empty() || first.starts_with(['#', '!']) {
                continue;
            }
            let mut line = String::new();
            let mut part = first;
            while (part.len() - part.trim_end_matches('\\').len()) % 2 == 1 {
                line += &part[..part.len() - 1];
                part = lines.next().unwrap_or("");
            }
            line += part;
            let (key, value) = split_pair(&line);
            let pair = unescape(key).zip(unescape(value));
            let (key, value) = pair.ok_or_else(|| {
                properties.refuse("has a bad \\u escape", "write a backslash as \\\\")
            })?;
            properties.values.insert(key, value);
        }
        Ok(properties)
    }

    pub fn refuse(&self, problem: &str, hint: &str) -> Error {
        Error::new(format!("{} {problem}", self.label), hint)
    }

    pub fn has(&self, key: &str) -> bool {
        self.values.contains_key(key)
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.values.get(key).map(|value| trim(value)).filter(|value| !value.is_empty())
    }

    pub fn number(&self, key: &str) -> Result<Option<i32>> {
        self.parsed(key, "write a whole number")
    }

    pub fn flag(&self, key: &str) -> Result<Option<bool>> {
        self.parsed(key, "write true or false")
    }

    fn parsed<T: std::str::FromStr>(&self, key: &str, hint: &str) -> Result<Option<T>> {
        let parse = |value: &str| {
            let parsed = value.to_ascii_lowercase().parse();
            parsed.map_err(|_| self.refuse(&format!("has {key}={value}"), hint))
        };
        self.text(key).map(parse).transpose()
    }

    pub fn list(&self, key: &str) -> Vec<String> {
        let items =
            self.text(key).unwrap_or("").split(',').map(trim).filter(|item| !item.is_empty());
        items.map(|item| item.replace("%2C", ",").replace("%20", " ").replace("%25", "%")).collect()
    }

    /// The values of the keys that start with `prefix`, by the rest of the key.
    pub fn group(&self, prefix: &str) -> BTreeMap<String, String> {
        let pair =
            |key: &String| Some((key.strip_prefix(prefix)?.to_owned(), self.text(key)?.to_owned()));
        self.values.keys().filter_map(pair).collect()
    }

    pub fn remove(&mut self, key: &str) {
        self.values.remove(key);
    }

    pub fn remove_group(&mut self, prefix: &str) {
        self.values.retain(|key, _| !key.starts_with(prefix));
    }

    pub fn set(&mut self, key: &str, value: impl ToString) {
        self.values.insert(key.to_owned(), value.to_string());
    }

    pub fn set_list(&mut self, key: &str, items: impl IntoIterator<Item = impl AsRef<str>>) {
        let encode = |item: &str| item.replace('%', "%25").replace(',', "%2C").replace(' ', "%20");
        let items: Vec<_> = items.into_iter().map(|item| encode(item.as_ref())).collect();
        self.set(key, items.join(","));
    }

    pub fn to_blob(&self) -> Blob {
        self.to_blob_in_format(FIRST_FORMAT)
    }

    pub fn to_blob_in_format(&self, format: i32) -> Blob {
        Blob::of(self.to_text(format))
    }

    pub fn to_text(&self, format: i32) -> String {
        let mut text = format!("format={format}\n");
        for (key, value) in self.values.iter().filter(|(key, _)| *key != "format") {
            text += &format!("{}={}\n", escape(key, " =:#!"), escape(value, ""));
        }
        text
    }
}

/// As Java's `String.trim`.
fn trim(text: &str) -> &str {
    text.trim_matches(|c| c <= ' ')
}

fn split_pair(line: &str) -> (&str, &str) {
    let mut escaped = false;
    let end = line.find(|c| {
        let ends_key = !escaped && (c == '=' || c == ':' || BLANKS.contains(&c));
        escaped = !escaped && c == '\\';
        ends_key
    });
    let (key, rest) = line.split_at(end.unwrap_or(line.len()));
    let rest = rest.trim_start_matches(BLANKS);
    (key, rest.strip_prefix(['=', ':']).unwrap_or(rest).trim_start_matches(BLANKS))
}

fn unescape(text: &str) -> Option<String> {
    let mut units = Vec::new();
    let mut chars = text.chars();
    while let Some(c) = chars.next() {
        let plain =
            match (c == '\\').then(|| chars.next()).flatten() {
                Some('u') => {
                    units.push((0..4).try_fold(0, |unit, _| {
                        Some(unit << 4 | chars.next()?.to_digit(16)? as u16)
                    })?);
                    continue;
                }
                Some('t') => '\t',
                Some('n') => '\n',
                Some('r') => '\r',
                Some('f') => '\x0c',
                Some(other) => other,
                None => c,
            };
        units.extend_from_slice(plain.encode_utf16(&mut [0; 2]));
    }
    Some(String::from_utf16_lossy(&units))
}

fn escape(text: &str, also: &str) -> String {
    let one = |c: char| match c {
        _ if c.is_control() || c == '\u{feff}' => format!("\\u{:04x}", c as u32),
        _ if c == '\\' || also.contains(c) => format!("\\{c}"),
        _ => c.to_string(),
    };
    text.chars().map(one).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<Properties> {
        Properties::parse(text.as_bytes(), "test.properties".to_owned())
    }

    #[test]
    fn reads_every_separator_and_skips_comments() {
        let read = parse("a=1\nb : 2\nc 3\n# d=4\n! e=5\n").unwrap();
        assert_eq!(Vec::from_iter(read.group("").into_values()), ["1", "2", "3"]);
    }

    #[test]
    fn takes_a_file_as_an_editor_saves_it() {
        let read = parse("\u{feff}a = x,\\\r\n   y \r\nb=TRUE\r\n").unwrap();
        assert_eq!(read.list("a"), ["x", "y"]);
        assert_eq!(read.flag("b").unwrap(), Some(true));
    }

    #[test]
    fn what_is_written_reads_back() {
        let items = ["a,b", "c d", "100%2C", "back\\slash", "line\nbreak", "\u{1f600}"];
        let mut written = Properties::default();
        written.set_list("odd =:key", items);
        let bytes = written.to_blob().bytes().unwrap();
        assert_eq!(Properties::parse(&bytes, String::new()).unwrap().list("odd =:key"), items);
    }

    #[test]
    fn refuses_bad_escapes_utf16_and_words_for_numbers() {
        assert!(parse("path=C:\\users").is_err());
        assert!(parse("a\0=\0b\0").is_err());
        assert!(parse("priority=high").unwrap().number("priority").is_err());
    }

    #[test]
    fn refuses_a_newer_format() {
        let mut tree = Tree::default();
        tree.add("new", Blob::of("format=3"));
        let refusal = Properties::read(&tree, "new").err().map(|error| error.kind);
        assert_eq!(refusal, Some(ErrorKind::NewerFormat));
    }
}
