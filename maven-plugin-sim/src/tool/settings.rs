//! Reads typed values from a build tool's settings, and words each mistake with the setting's name.

use std::path::PathBuf;

use super::events::{Diagnostic, Outcome};
use super::facts::{Facts, Setting};
use crate::toml_reader::{SourceFile, Span, Spanned, Text, closest};

/// The goal's settings, or those inside one of them.
#[derive(Clone)]
pub struct Settings<'a> {
    facts: &'a Facts,
    given: Vec<&'a Setting>,
    /// The setting that holds these.
    parent: Option<&'static str>,
}

impl<'a> Settings<'a> {
    pub fn of(facts: &'a Facts) -> Self {
        Self { facts, given: facts.settings.given.iter().collect(), parent: None }
    }

    pub fn of_spring_boot(facts: &'a Facts) -> Self {
        Self { facts, given: facts.settings.spring_boot.iter().collect(), parent: None }
    }

    pub fn inside(&self, parent: &'static str, given: Vec<&'a Setting>) -> Self {
        Self { facts: self.facts, given, parent: Some(parent) }
    }

    /// Lets the errors of a config that was made from these settings name them.
    pub fn source(&self) -> SourceFile {
        let names = self.facts.settings.known.iter().map(|name| self.facts.spell(name));
        SourceFile::of_settings(self.facts.build_file(), names.collect())
    }

    pub fn span(&self, name: &str) -> Span {
        let name = self.parent.unwrap_or(name);
        SourceFile::span_of_setting(self.facts.settings.known.iter().position(|it| it == name))
    }

    pub fn spanned<T>(&self, name: &str, value: T) -> Spanned<T> {
        Spanned { value, span: self.span(name) }
    }

    pub fn all(&self, name: &str) -> Vec<&'a Setting> {
        self.given.iter().copied().filter(|setting| setting.name == name).collect()
    }

    pub fn text(&self, name: &str) -> Option<String> {
        self.all(name).last().and_then(|setting| text_of(setting)).map(str::to_owned)
    }

    pub fn path(&self, name: &str) -> Option<PathBuf> {
        self.text(name).map(|path| self.facts.project.folder.join(path))
    }

    /// The error of `parse` says what to write.
    pub fn one<T>(
        &self,
        name: &str,
        parse: impl Fn(&str) -> Result<T, String>,
    ) -> Outcome<Option<Spanned<T>>> {
        self.text(name).map(|text| self.parsed(name, &text, &parse)).transpose()
    }

    pub fn flag(&self, name: &str) -> Outcome<Option<bool>> {
        let parse =
            |text: &str| text.to_lowercase().parse().map_err(|_| "write true or false".to_owned());
        Ok(self.one(name, parse)?.map(|flag| flag.value))
    }

    pub fn is_set(&self, name: &str) -> Outcome<bool> {
        Ok(self.flag(name)?.unwrap_or(false))
    }

    /// A list may be words, or children with words, and may be written more than once.
    pub fn list(&self, name: &str) -> Vec<Text> {
        let mut items: Vec<Text> = Vec::new();
        for setting in self.all(name) {
            for word in [setting].into_iter().chain(&setting.children).flat_map(words_of) {
                if !items.iter().any(|item| item.value == word) {
                    items.push(self.spanned(name, word.to_owned()));
                }
            }
        }
        items
    }

    pub fn list_of<T>(
        &self,
        name: &str,
        parse: impl Fn(&str) -> Result<T, String>,
    ) -> Outcome<Vec<Spanned<T>>> {
        self.list(name).iter().map(|item| self.parsed(name, &item.value, &parse)).collect()
    }

    pub fn parsed<T>(
        &self,
        name: &str,
        text: &str,
        parse: impl Fn(&str) -> Result<T, String>,
    ) -> Outcome<Spanned<T>> {
        let value = parse(text).map_err(|hint| {
            let problem = format!("cannot hold {text:?}. {}", sentence(&hint));
            self.refuse("invalid-setting", name, &problem)
        })?;
        Ok(self.spanned(name, value))
    }

    /// `problem` goes on from the setting's name.
    pub fn refuse(&self, code: &'static str, name: &str, problem: &str) -> Box<Diagnostic> {
        let (file, setting) = (self.facts.build_file(), self.facts.spell(name));
        Diagnostic::error(code, format!("In {file}, {setting} {problem}"))
    }

    pub fn refuse_unknown<'n>(
        &self,
        written: impl IntoIterator<Item = &'n str>,
        known: &[&str],
    ) -> Outcome<()> {
        let Some(unknown) = written.into_iter().find(|name| !known.contains(name)) else {
            return Ok(());
        };
        let hint = match closest(unknown, known.iter().copied()) {
            Some(meant) => format!("Did you mean {}?", self.facts.spell(meant)),
            None => format!("The settings are {}.", known.join(", ")),
        };
        let owner = self.parent.map_or("Pandora".to_owned(), |parent| self.facts.spell(parent));
        Err(self.refuse("unknown-setting", unknown, &format!("is no setting of {owner}. {hint}")))
    }
}

pub fn text_of(setting: &Setting) -> Option<&str> {
    let text = setting.text.as_deref()?.trim_matches(is_blank);
    (!text.is_empty()).then_some(text)
}

pub fn words_of(setting: &Setting) -> impl Iterator<Item = &str> {
    let text = setting.text.as_deref().unwrap_or_default();
    text.split(|c| c == ',' || is_blank(c)).filter(|word| !word.is_empty())
}

fn is_blank(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}'
}

fn sentence(hint: &str) -> String {
    let mut letters = hint.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).chain(['.']).collect()
}

/// Splits a command line at spaces. Quotes keep a word together. The error says what to write.
pub fn command_words(line: &str) -> Result<Vec<String>, String> {
    let mut words = Vec::new();
    let mut word: Option<String> = None;
    let mut quote = None;
    for c in line.chars() {
        match quote {
            Some(open) if c == open => quote = None,
            None if c == '"' || c == '\'' => {
                quote = Some(c);
                word.get_or_insert_default();
            }
            None if c.is_ascii_whitespace() => words.extend(word.take()),
            _ => word.get_or_insert_default().push(c),
        }
    }
    words.extend(word);
    match quote {
        None => Ok(words),
        Some(_) => Err("close its open quote".to_owned()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_keep_a_word_together() {
        let words = command_words(" a,b\n'c d' -Dx=\"e 'f\"g '' ").unwrap();
        assert_eq!(words, ["a,b", "c d", "-Dx=e 'fg", ""]);
        assert!(command_words("it's").is_err());
    }

    #[test]
    fn a_list_is_split_at_commas_and_blanks() {
        let text = Some("\u{feff}a,\r\n  b c,,".to_owned());
        let setting = Setting { name: String::new(), text, children: Vec::new() };
        assert_eq!(Vec::from_iter(words_of(&setting)), ["a", "b", "c"]);
    }
}
