//! Takes a log out of what it was wrapped in: JSON, HTML, syslog's escapes and a terminal's colours.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

pub fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("each pattern is a constant")
}

/// The lines that one line of the file stands for. What is left of the wrapping is only noise
/// before and after the words that count.
pub fn unwrap(line: &str) -> String {
    // Log4j's JSON layout has a trace as objects.
    static THROWN: LazyLock<Regex> =
        LazyLock::new(|| pattern(r#""message" ?: ?"((?:[^"\\]|\\.)*)", ?"name" ?: ?"([\w.$]+)""#));
    static FRAME: LazyLock<Regex> =
        LazyLock::new(|| pattern(r#""class" ?: ?"([\w.$]+)", ?"method" ?: ?"([\w$<>]+)""#));
    // A log that was wrapped twice has more backslashes.
    static ESCAPE: LazyLock<Regex> =
        LazyLock::new(|| pattern(r#"\\+(u[0-9a-fA-F]{4}|[nrt"/'])|#0(12|11|15|33)"#));
    static COLOUR: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?:\x1b|\^\[|\\e|\x{fffd})\[[0-9;]*[A-Za-z]"));
    static LINE_TAG: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?i)<(?:br|/?p|/?div|/?pre|/?li|/?tr)\b[^>]*>"));
    static OTHER_TAG: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?i)</?(?:a|b|code|em|font|i|span|strong|td|u|wbr)\b[^>]*>"));
    let text = THROWN.replace_all(line, "\n$2: $1\n");
    let text = FRAME.replace_all(&text, "\nat $1.$2(Unknown Source)\n");
    let text = ESCAPE.replace_all(&text, |found: &Captures| {
        let letter = match found.get(1).map(|it| it.as_str()) {
            None => u32::from_str_radix(&found[2], 8).ok().and_then(char::from_u32),
            Some("n") => Some('\n'),
            Some("r" | "t") => Some(' '),
            Some(code) if code.len() > 1 => {
                u32::from_str_radix(&code[1..], 16).ok().and_then(char::from_u32)
            }
            Some(other) => other.chars().next(),
        };
        letter.map(String::from).unwrap_or_default()
    });
    let text = COLOUR.replace_all(&text, "");
    let text = LINE_TAG.replace_all(&text, "\n");
    html_escape::decode_html_entities(&OTHER_TAG.replace_all(&text, "")).replace('\u{a0}', " ")
}
