//! Where a setting is written, so that an error can point at it.

use std::ops::Range;
use std::rc::Rc;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use pandora_sar::Error;

pub struct SourceText {
    pub label: String,
    pub text: String,
}

#[derive(Clone)]
pub enum Origin {
    /// These bytes of a file.
    Span(Rc<SourceText>, Range<usize>),
    /// In words, such as `pom.xml, for <isolate>`.
    Named(String),
}

impl Origin {
    pub fn error(&self, message: &str, hint: &str) -> Error {
        match self {
            Self::Named(place) => Error::new(format!("In {place}: {message}"), hint),
            Self::Span(source, span) => {
                let snippet = Snippet::source(&source.text)
                    .path(&source.label)
                    .annotation(AnnotationKind::Primary.span(span.clone()));
                let report = [Level::ERROR.primary_title(message).element(snippet)];
                let rendered = Renderer::plain().render(&report);
                Error::new(rendered.strip_prefix("error: ").unwrap_or(&rendered), hint)
            }
        }
    }

    /// A key of `pandora.toml`, such as `export.jars`, as it is spelt in this file.
    pub fn key(&self, dotted: &str) -> String {
        match (self, dotted.split_once('.')) {
            (Self::Named(_), Some((table, key))) => {
                format!("{table}{}{}", key[..1].to_uppercase(), &key[1..])
            }
            _ => dotted.to_owned(),
        }
    }

    pub fn of<T>(&self, value: T) -> Located<T> {
        Located { value, origin: self.clone() }
    }
}

/// A value and where it is written.
#[derive(Clone)]
pub struct Located<T> {
    pub value: T,
    pub origin: Origin,
}

pub type Text = Located<String>;

pub fn values<T: Clone>(items: &[Located<T>]) -> Vec<T> {
    items.iter().map(|item| item.value.clone()).collect()
}

/// The likeliest of the known words, if any is close to a mistyped one.
pub fn closest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let scored = known
        .into_iter()
        .map(|candidate| (strsim::jaro_winkler(&word, &candidate.to_lowercase()), candidate));
    scored
        .filter(|(score, _)| *score > 0.8)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, candidate)| candidate)
}
