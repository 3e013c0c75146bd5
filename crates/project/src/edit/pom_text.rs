//! Puts lines into a POM and takes them out, in the file's own indentation and line ends.

use std::ops::Range;

use super::change::newline_of;
use crate::xml::{Document, ROOT, escape};

pub fn within(name: &str, lines: Vec<String>, indent: &str) -> Vec<String> {
    let inner = lines.into_iter().map(|line| format!("{indent}{line}"));
    Vec::from_iter([format!("<{name}>")].into_iter().chain(inner).chain([format!("</{name}>")]))
}

pub struct Pom {
    pub xml: Document,
    /// One level of the file's indentation.
    pub unit: String,
}

impl Pom {
    pub fn parse(bytes: Vec<u8>) -> Result<Self, String> {
        let xml =
            Document::parse(bytes).map_err(|why| format!("it is not XML in UTF-8 ({why})"))?;
        let mut pom = Self { xml, unit: String::new() };
        let unit = pom.xml.children(ROOT).next().map(|at| pom.indent_of(at));
        pom.unit = unit.filter(|it| !it.is_empty()).unwrap_or_else(|| "  ".to_owned());
        Ok(pom)
    }

    /// The first child of this name, which is added if there is none.
    pub fn child(&mut self, parent: usize, name: &str) -> Result<usize, String> {
        match self.xml.find(parent, &[name]) {
            Some(child) => Ok(child),
            None => self.append(parent, &within(name, Vec::new(), "")),
        }
    }

    /// The blanks before a position, if its line has nothing else there.
    fn blanks_before(&self, position: usize) -> Option<&[u8]> {
        let line = self.xml.bytes[..position].rsplit(|&byte| byte == b'\n').next()?;
        line.iter().all(|byte| b" \t".contains(byte)).then_some(line)
    }

    fn indent_of(&self, at: usize) -> String {
        let blanks = self.blanks_before(self.xml.elements[at].whole.start);
        String::from_utf8_lossy(blanks.unwrap_or_default()).into_owned()
    }

    /// Makes these lines the last children of an element, and returns its last child.
    pub fn append(&mut self, at: usize, lines: &[String]) -> Result<usize, String> {
        if lines.is_empty() {
            return Ok(at);
        }
        let (element, bytes) = (&self.xml.elements[at], &self.xml.bytes);
        let (newline, indent, unit) = (newline_of(bytes), self.indent_of(at), &self.unit);
        let block =
            String::from_iter(lines.iter().map(|it| format!("{indent}{unit}{it}{newline}")));
        let closing = element.closing;
        let (replaced, text) = match self.blanks_before(closing) {
            _ if bytes[closing..].starts_with(b"/>") => (
                closing..element.whole.end,
                format!(">{newline}{block}{indent}</{}>", element.name),
            ),
            Some(blanks) => (closing - blanks.len()..closing - blanks.len(), block),
            None => (closing..closing, format!("{newline}{block}{indent}")),
        };
        self.splice(replaced, &text)?;
        Ok(self.xml.children(at).last().unwrap_or(at))
    }

    /// Puts these lines in front of an element, and returns the first element among them.
    pub fn insert_before(&mut self, at: usize, lines: &[String]) -> Result<usize, String> {
        let (newline, indent) = (newline_of(&self.xml.bytes), self.indent_of(at));
        let start = self.xml.elements[at].whole.start;
        let block = String::from_iter(lines.iter().map(|it| format!("{it}{newline}{indent}")));
        self.splice(start..start, &block).map(|()| at)
    }

    pub fn set_text(&mut self, at: usize, text: &str) -> Result<(), String> {
        let element = &self.xml.elements[at];
        let (name, whole) = (&element.name, element.whole.clone());
        self.splice(whole, &format!("<{name}>{}</{name}>", escape(text)))
    }

    /// With its lines, if it has them to itself.
    pub fn remove(&mut self, at: usize) -> Result<(), String> {
        let mut range = self.xml.elements[at].whole.clone();
        let newline = newline_of(&self.xml.bytes);
        if let Some(blanks) = self.blanks_before(range.start)
            && self.xml.bytes[range.end..].starts_with(newline.as_bytes())
        {
            range = range.start - blanks.len()..range.end + newline.len();
        }
        self.splice(range, "")
    }

    fn splice(&mut self, range: Range<usize>, text: &str) -> Result<(), String> {
        let bytes = &self.xml.bytes;
        let bytes = [&bytes[..range.start], text.as_bytes(), &bytes[range.end..]].concat();
        self.xml = Document::parse(bytes)?;
        Ok(())
    }
}
