//! The main section of a jar's manifest.

use crate::blob::Blob;

pub const PATH: &str = "META-INF/MANIFEST.MF";

const MAX_LINE_BYTES: usize = 72;

#[derive(Clone, Default)]
pub struct Manifest {
    attributes: Vec<(String, String)>,
    /// As they were read, from the blank line that ends the main section.
    sections: Vec<u8>,
}

impl Manifest {
    pub fn parse(bytes: &[u8]) -> Self {
        // Lines are joined first, because older tools wrap in the middle of a character.
        let mut joined: Vec<Vec<u8>> = Vec::new();
        let mut rest = bytes;
        while !rest.is_empty() {
            let (line, after) = split_line(rest);
            if line.is_empty() {
                break;
            }
            match (line.strip_prefix(b" "), joined.last_mut()) {
                (Some(more), Some(last)) => last.extend_from_slice(more),
                _ => joined.push(line.to_vec()),
            }
            rest = after;
        }
        let pair = |line: &Vec<u8>| {
            let line = String::from_utf8_lossy(line);
            line.split_once(':').map(|(name, value)| (name.to_owned(), value.trim().to_owned()))
        };
        Self { attributes: joined.iter().filter_map(pair).collect(), sections: rest.to_vec() }
    }

    /// The main section alone, without the attributes that `keeps` turns down by their names.
    pub fn main_section(&self, keeps: impl Fn(&str) -> bool) -> Self {
        let attributes = self.attributes.iter().filter(|(name, _)| keeps(name));
        Self { attributes: attributes.cloned().collect(), sections: Vec::new() }
    }

    /// Java 8 writes the attributes in any order.
    pub fn sorted(mut self) -> Self {
        self.attributes.sort_by(|(one, _), (other, _)| one.cmp(other));
        self
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        let found = self.attributes.iter().rfind(|(known, _)| known.eq_ignore_ascii_case(name));
        found.map(|(_, value)| value.as_str())
    }

    pub fn set(&mut self, name: &str, value: &str) {
        self.attributes.retain(|(known, _)| !known.eq_ignore_ascii_case(name));
        // A line break would start another attribute.
        self.attributes.push((name.to_owned(), value.replace(['\r', '\n', '\0'], " ")));
    }

    pub fn set_only_section(&mut self, section: &str, name: &str, value: &str) {
        self.sections =
            format!("\r\n{}{}\r\n", lines_of("Name", section), lines_of(name, value)).into();
    }

    pub fn to_blob(&self) -> Blob {
        let mut text = String::from("Manifest-Version: 1.0\r\n");
        let attributes = self.attributes.iter().filter(|(name, _)| name != "Manifest-Version");
        text.extend(attributes.map(|(name, value)| lines_of(name, value)));
        let end = if self.sections.is_empty() { &b"\r\n"[..] } else { &self.sections };
        Blob::of([text.as_bytes(), end].concat())
    }
}

fn lines_of(name: &str, value: &str) -> String {
    let (mut text, mut width) = (String::new(), 0);
    for c in format!("{name}: {value}").chars() {
        if width + c.len_utf8() > MAX_LINE_BYTES {
            text += "\r\n ";
            width = 1;
        }
        text.push(c);
        width += c.len_utf8();
    }
    text + "\r\n"
}

/// A line ends with CR LF, LF or CR.
fn split_line(bytes: &[u8]) -> (&[u8], &[u8]) {
    let end = bytes.iter().position(|byte| b"\r\n".contains(byte)).unwrap_or(bytes.len());
    let (line, rest) = bytes.split_at(end);
    let rest = rest.strip_prefix(b"\r").unwrap_or(rest);
    (line, rest.strip_prefix(b"\n").unwrap_or(rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_line_end_will_do() {
        for end in ["\n", "\r\n", "\r"] {
            let text = ["A: 1", "B: lo", " ng", "", "Name: x/", "A: 2", ""].join(end);
            let manifest = Manifest::parse(text.as_bytes());
            assert_eq!((manifest.get("a"), manifest.get("B")), (Some("1"), Some("long")));
        }
    }

    #[test]
    fn a_change_keeps_the_sections() {
        let mut manifest = Manifest::parse(b"A: 1\n\nName: x/\nSealed: true\n");
        manifest.set("B", "2");
        let expected = b"Manifest-Version: 1.0\r\nA: 1\r\nB: 2\r\n\nName: x/\nSealed: true\n";
        assert_eq!(&*manifest.to_blob().bytes().unwrap(), expected);
    }
}
