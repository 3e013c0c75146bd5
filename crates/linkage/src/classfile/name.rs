//! Names and descriptors, left in the class file's own encoding.

use std::borrow::Cow;
use std::fmt;

/// A string in modified UTF-8. Comparing needs no decoding, so only what is shown is decoded.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Name<'a>(pub &'a [u8]);

impl<'a> Name<'a> {
    /// Decodes the name. Bytes that encode nothing become U+FFFD.
    pub fn to_str(self) -> Cow<'a, str> {
        std::str::from_utf8(self.0).map_or_else(|_| decode(self.0).into(), Cow::Borrowed)
    }

    /// A class name as Java source spells it: `java.util.Map$Entry`.
    pub fn dotted(self) -> String {
        self.to_str().replace('/', ".")
    }

    /// The package of a class name, empty for the unnamed package.
    pub fn package(self) -> Name<'a> {
        let slash = self.0.iter().rposition(|&byte| byte == b'/');
        Name(&self.0[..slash.unwrap_or(0)])
    }

    /// The classes that a field or method descriptor mentions, also as array elements.
    pub fn mentioned_classes(self) -> impl Iterator<Item = Name<'a>> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            rest = &rest[rest.iter().position(|&byte| byte == b'L')? + 1..];
            let (name, tail) = rest.split_at(rest.iter().position(|&byte| byte == b';')?);
            rest = tail;
            Some(Name(name))
        })
    }

    /// The types in a descriptor, as Java source spells them. A method's result comes last.
    pub fn java_types(self) -> Vec<String> {
        let mut classes = self.mentioned_classes();
        let mut bytes = self.0.iter();
        let mut types = Vec::new();
        let mut dimensions = 0;
        while let Some(byte) = bytes.next() {
            let element = match byte {
                b'[' => {
                    dimensions += 1;
                    continue;
                }
                b'L' => {
                    bytes.find(|&&byte| byte == b';');
                    classes.next().unwrap_or_default().dotted()
                }
                b'B' => "byte".into(),
                b'C' => "char".into(),
                b'D' => "double".into(),
                b'F' => "float".into(),
                b'I' => "int".into(),
                b'J' => "long".into(),
                b'S' => "short".into(),
                b'V' => "void".into(),
                b'Z' => "boolean".into(),
                _ => continue,
            };
            types.push(element + &"[]".repeat(std::mem::take(&mut dimensions)));
        }
        types
    }
}

/// Spells a member as HotSpot's messages do: `int a.B.size(java.lang.String)`, or `int a.B.count`.
pub fn java_signature(class: Name<'_>, member: Name<'_>, descriptor: Name<'_>) -> String {
    let mut types = descriptor.java_types();
    let result = types.pop().unwrap_or_default();
    let class = class.dotted();
    if descriptor.0.starts_with(b"(") {
        format!("{result} {class}.{member}({})", types.join(", "))
    } else {
        format!("{result} {class}.{member}")
    }
}

/// Modified UTF-8 is UTF-16 with each unit written in one to three bytes.
fn decode(mut bytes: &[u8]) -> String {
    let low = |byte: &u8| u16::from(byte & 0x3f);
    let mut units = Vec::with_capacity(bytes.len());
    loop {
        let (unit, rest) = match bytes {
            [] => return String::from_utf16_lossy(&units),
            [a @ 0..0x80, rest @ ..] => (u16::from(*a), rest),
            [a @ 0xc0..0xe0, b, rest @ ..] => ((low(a) << 6) | low(b), rest),
            [a @ 0xe0..0xf0, b, c, rest @ ..] => ((low(a) << 12) | (low(b) << 6) | low(c), rest),
            [_, rest @ ..] => (0xfffd, rest),
        };
        units.push(unit);
        bytes = rest;
    }
}

impl<'a> From<&'a str> for Name<'a> {
    fn from(text: &'a str) -> Self {
        Name(text.as_bytes())
    }
}

impl PartialEq<&str> for Name<'_> {
    fn eq(&self, other: &&str) -> bool {
        self.0 == other.as_bytes()
    }
}

impl fmt::Display for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_str())
    }
}

impl fmt::Debug for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.to_str())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decodes_nul_and_surrogate_pairs() {
        let name = Name(b"a\xc0\x80\xed\xa0\xbd\xed\xb8\x80\xe4\xb8\xad");
        assert_eq!(name.to_str(), "a\0\u{1f600}\u{4e2d}");
    }

    #[test]
    fn spells_members_as_java_does() {
        let spell = |descriptor: &str| java_signature("a/B".into(), "m".into(), descriptor.into());
        assert_eq!(spell("([[ILx/List;J)V"), "void a.B.m(int[][], x.List, long)");
        assert_eq!(spell("[LL;"), "L[] a.B.m");
    }
}
