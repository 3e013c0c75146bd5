//! Reads typed values from a build tool's settings, and words each mistake with the setting's name.

use std::path::{Path, PathBuf};

use pandora_sar::plugin::{Imports, JvmNeeds};
use pandora_sar::{Error, Result, output};
use serde::Deserialize;

use crate::build_file::Syntax;
use crate::origin::{Located, Origin, Text, closest, values};
use crate::plugin_model::{ExportRules, Patches};
use crate::{values as parse, xml};

/// An element of a POM's `<configuration>`, or its like in Gradle.
#[derive(Clone, Deserialize)]
pub struct Setting {
    pub name: String,
    pub text: Option<String>,
    #[serde(default)]
    pub children: Vec<Setting>,
}

impl Setting {
    pub fn text(&self) -> Option<&str> {
        let text = self.text.as_deref()?.trim_matches(is_blank);
        (!text.is_empty()).then_some(text)
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        let text = self.text.as_deref().unwrap_or_default();
        text.split(|c| c == ',' || is_blank(c)).filter(|word| !word.is_empty())
    }

    /// Itself and all below it.
    pub fn tree(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.children.iter().flat_map(Self::tree)).collect()
    }

    /// As one line.
    pub fn to_xml(&self) -> String {
        let text = xml::escape(&Vec::from_iter(self.words()).join(", "));
        let children = String::from_iter(self.children.iter().map(Self::to_xml));
        format!("<{0}>{text}{children}</{0}>", self.name)
    }
}

/// The goal's settings, or those inside one of them.
#[derive(Clone)]
pub struct Settings<'a> {
    file: &'a Path,
    syntax: Syntax,
    given: Vec<&'a Setting>,
    /// The setting that holds these.
    parent: Option<&'static str>,
}

impl<'a> Settings<'a> {
    pub fn new(file: &'a Path, syntax: Syntax, given: &'a [Setting]) -> Self {
        Self { file, syntax, given: given.iter().collect(), parent: None }
    }

    pub fn inside(&self, parent: &'static str, given: Vec<&'a Setting>) -> Self {
        Self { given, parent: Some(parent), ..*self }
    }

    pub fn origin(&self, name: &str) -> Origin {
        let setting = self.syntax.setting(self.parent.unwrap_or(name));
        Origin::Named(format!("{}, for {setting}", self.file.display()))
    }

    pub fn all(&self, name: &str) -> Vec<&'a Setting> {
        self.given.iter().copied().filter(|setting| setting.name == name).collect()
    }

    pub fn text(&self, name: &str) -> Option<String> {
        self.all(name).last().and_then(|setting| setting.text()).map(str::to_owned)
    }

    pub fn path(&self, name: &str) -> Option<PathBuf> {
        self.text(name).map(|path| output::parent_of(self.file).join(path))
    }

    /// The error of `parse` says what to write.
    pub fn one<T>(
        &self,
        name: &str,
        parse: impl Fn(&str) -> std::result::Result<T, String>,
    ) -> Result<Option<Located<T>>> {
        self.text(name).map(|text| self.parsed(name, &text, &parse)).transpose()
    }

    pub fn flag(&self, name: &str) -> Result<Option<bool>> {
        let parse =
            |text: &str| text.to_lowercase().parse().map_err(|_| "write true or false".to_owned());
        Ok(self.one(name, parse)?.map(|flag| flag.value))
    }

    pub fn is_set(&self, name: &str) -> Result<bool> {
        Ok(self.flag(name)?.unwrap_or(false))
    }

    /// A list may be words, or children with words, and may be written more than once.
    pub fn list(&self, name: &str) -> Vec<Text> {
        let mut items: Vec<Text> = Vec::new();
        for setting in self.all(name) {
            for word in [setting].into_iter().chain(&setting.children).flat_map(Setting::words) {
                if !items.iter().any(|item| item.value == word) {
                    items.push(self.origin(name).of(word.to_owned()));
                }
            }
        }
        items
    }

    pub fn list_of<T>(
        &self,
        name: &str,
        parse: impl Fn(&str) -> std::result::Result<T, String>,
    ) -> Result<Vec<Located<T>>> {
        self.list(name).iter().map(|item| self.parsed(name, &item.value, &parse)).collect()
    }

    pub fn parsed<T>(
        &self,
        name: &str,
        text: &str,
        parse: impl Fn(&str) -> std::result::Result<T, String>,
    ) -> Result<Located<T>> {
        let value = parse(text).map_err(|hint| {
            let problem = format!("cannot hold {text:?}. {}", sentence(&hint));
            self.refuse(name, &problem)
        })?;
        Ok(self.origin(name).of(value))
    }

    /// `problem` goes on from the setting's name.
    pub fn refuse(&self, name: &str, problem: &str) -> Error {
        Error::plain(format!("In {}, {} {problem}", self.file.display(), self.syntax.setting(name)))
    }

    pub fn refuse_unknown<'n>(
        &self,
        written: impl IntoIterator<Item = &'n str>,
        known: &[&str],
    ) -> Result<()> {
        let Some(unknown) = written.into_iter().find(|name| !known.contains(name)) else {
            return Ok(());
        };
        let hint = match closest(unknown, known.iter().copied()) {
            Some(meant) => format!("Did you mean {}?", self.syntax.setting(meant)),
            None => format!("The settings are {}.", known.join(", ")),
        };
        let owner = self.parent.map_or("Pandora".to_owned(), |parent| self.syntax.setting(parent));
        Err(self.refuse(unknown, &format!("is no setting of {owner}. {hint}")))
    }

    pub fn patches(&self) -> Result<Patches> {
        Ok(Patches {
            exclude: values(&self.list_of("exclude", parse::exclusion)?),
            overrides: values(&self.list_of("override", parse::coordinates)?),
            files: Vec::new(),
        })
    }

    /// `None` if the settings name no export.
    pub fn exports(&self) -> Result<Option<ExportRules>> {
        let exports = ExportRules {
            packages: self.list_of("exportPackages", parse::package_pattern)?,
            classes: self.list_of("exportClasses", parse::full_class_name)?,
            jars: self.list("exportJars"),
            resources: self.list_of("exportResources", parse::resource_pattern)?,
            from: Vec::new(),
        };
        let lists = [&exports.packages, &exports.classes, &exports.jars, &exports.resources];
        let has_any = lists.iter().any(|list| !list.is_empty());
        Ok(has_any.then_some(exports))
    }

    pub fn imports(&self) -> Result<Imports> {
        Ok(Imports {
            packages: values(&self.list_of("importPackages", parse::package_pattern)?),
            resources: values(&self.list_of("importResources", parse::resource_pattern)?),
            fallback: self.is_set("importFallback")?,
            ..Imports::default()
        })
    }

    pub fn jvm_needs(&self) -> Result<JvmNeeds> {
        Ok(JvmNeeds {
            add_opens: values(&self.list_of("addOpens", parse::opened_package)?),
            native_access: self.is_set("enableNativeAccess")?,
        })
    }

    /// A command line, split into its words.
    pub fn arguments(&self, name: &str) -> Result<Vec<String>> {
        Ok(self.one(name, command_words)?.map(|words| words.value).unwrap_or_default())
    }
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
fn command_words(line: &str) -> std::result::Result<Vec<String>, String> {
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
        assert_eq!(Vec::from_iter(setting.words()), ["a", "b", "c"]);
    }
}
