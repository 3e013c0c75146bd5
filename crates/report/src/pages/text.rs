//! Words and numbers as a page shows them.

pub use pandora_check::text::count;

pub fn escape(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    text.replace('"', "&quot;").replace('\'', "&#39;")
}

/// One entry of a description list.
pub fn term(title: &str, html: &str) -> String {
    format!("<dt>{title}</dt><dd>{html}</dd>")
}

pub fn code(lines: impl IntoIterator<Item = impl ToString>) -> String {
    let text = Vec::from_iter(lines.into_iter().map(|line| escape(&line.to_string()))).join("\n");
    if text.is_empty() { text } else { format!("<pre>{text}</pre>") }
}
