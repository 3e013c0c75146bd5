//! An XML file as a tree of elements, each with its place among the file's bytes.

use std::ops::Range;

use xmlparser::{ElementEnd, Token, Tokenizer};

const BOM: &[u8] = b"\xef\xbb\xbf";
/// Far above any POM's.
const DEEPEST: usize = 200;

/// The index of the root among a document's elements.
pub const ROOT: usize = 0;

pub struct Element {
    pub name: String,
    pub parent: Option<usize>,
    text: String,
    /// From its `<` to the end of its closing tag.
    pub whole: Range<usize>,
    /// Where its closing tag starts, or the `/>` of an empty one.
    pub closing: usize,
}

pub struct Document {
    pub bytes: Vec<u8>,
    /// In the order of their opening tags.
    pub elements: Vec<Element>,
}

impl Document {
    /// The error says what is wrong with the XML.
    pub fn parse(bytes: Vec<u8>) -> Result<Self, String> {
        // Markup is ASCII in every encoding that POMs use, and so each position stays a byte's.
        let text =
            String::from_iter(bytes.iter().map(|&it| if it.is_ascii() { it.into() } else { 'x' }));
        let start = if bytes.starts_with(BOM) { BOM.len() } else { 0 };
        let (mut elements, mut open) = (Vec::<Element>::new(), Vec::<usize>::new());
        for token in Tokenizer::from(&text[start..]) {
            let token = token.map_err(|error| error.to_string())?;
            let span = start + token.span().start()..start + token.span().end();
            match (token, open.last().copied()) {
                (Token::ElementStart { .. }, _) if open.len() >= DEEPEST => {
                    return Err(format!("its elements nest deeper than {DEEPEST}"));
                }
                (Token::ElementStart { local, .. }, parent) => {
                    open.push(elements.len());
                    let (name, text) = (local.to_string(), String::new());
                    elements.push(Element { name, parent, text, whole: span, closing: 0 });
                }
                (Token::ElementEnd { end: ElementEnd::Close(_, name), .. }, Some(at))
                    if name.as_str() != elements[at].name =>
                {
                    return Err(format!("<{}> is closed by </{name}>", elements[at].name));
                }
                (
                    Token::ElementEnd { end: ElementEnd::Close(..) | ElementEnd::Empty, .. },
                    Some(at),
                ) => {
                    (elements[at].closing, elements[at].whole.end) = (span.start, span.end);
                    open.pop();
                }
                (Token::Text { .. }, Some(at)) => {
                    elements[at].text += &String::from_utf8_lossy(&bytes[span])
                }
                _ => {}
            }
        }
        match !elements.is_empty() && open.is_empty() {
            true => Ok(Self { bytes, elements }),
            false => Err("it has no whole root element".to_owned()),
        }
    }

    pub fn children(&self, parent: usize) -> impl Iterator<Item = usize> {
        self.descendants(parent).filter(move |&at| self.elements[at].parent == Some(parent))
    }

    pub fn descendants(&self, ancestor: usize) -> impl Iterator<Item = usize> {
        let end = self.elements[ancestor].whole.end;
        let later = ancestor + 1..self.elements.len();
        later.take_while(move |&at| self.elements[at].whole.start < end)
    }

    /// Follows the first child of each of these names.
    pub fn find(&self, start: usize, path: &[&str]) -> Option<usize> {
        path.iter().try_fold(start, |parent, name| {
            self.children(parent).find(|&at| self.elements[at].name == *name)
        })
    }

    /// The children of the element at this path.
    pub fn items(&self, start: usize, path: &[&str]) -> Vec<usize> {
        self.find(start, path).iter().flat_map(|&list| self.children(list)).collect()
    }

    pub fn text_of(&self, parent: usize, name: &str) -> Option<&str> {
        self.find(parent, &[name]).map(|at| self.text(at))
    }

    pub fn text(&self, at: usize) -> &str {
        self.elements[at].text.trim()
    }
}

/// An element with this text, in ASCII, which suits a file of any encoding.
pub fn element(name: &str, text: &str) -> String {
    format!("<{name}>{}</{name}>", escape(text))
}

pub fn escape(text: &str) -> String {
    let escape = |letter: char| match letter {
        '&' => "&amp;".to_owned(),
        '<' => "&lt;".to_owned(),
        '>' => "&gt;".to_owned(),
        ' '..='~' => letter.to_string(),
        _ => format!("&#{};", u32::from(letter)),
    };
    text.chars().map(escape).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn broken_xml_is_refused() {
        let deep = "<project>".repeat(DEEPEST + 1);
        for text in ["", "<project>", "<project><a></b></project>", &deep] {
            assert!(Document::parse(text.into()).is_err(), "{text}");
        }
    }

    #[test]
    fn text_stays_text() {
        assert_eq!(element("a", "<b> & é"), "<a>&lt;b&gt; &amp; &#233;</a>");
    }
}
