//! Reads settings from environment variables and JVM options.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;

/// An empty variable counts as unset.
pub fn path_in(variable: &str) -> Option<PathBuf> {
    env::var_os(variable).filter(|value| !value.is_empty()).map(PathBuf::from)
}

/// As in the JVM, the last `-D` of a name wins. An empty value counts as unset.
pub(crate) fn property_in(name: &str, options: &[OsString]) -> Option<PathBuf> {
    value_in(name, options).filter(|value| !value.is_empty()).map(PathBuf::from)
}

pub(crate) fn value_in<'a>(name: &str, options: &'a [OsString]) -> Option<&'a str> {
    options.iter().rev().find_map(|option| {
        let rest = option.to_str()?.strip_prefix("-D")?.strip_prefix(name)?;
        rest.strip_prefix('=').or(rest.is_empty().then_some(rest))
    })
}

/// The same, with the options that a JVM adds from its environment.
pub(crate) fn jvm_property(name: &str, options: &[OsString]) -> Option<PathBuf> {
    property_in(name, &with_those_of_environment(options))
}

/// In the order in which the JVM applies them.
pub(crate) fn with_those_of_environment(options: &[OsString]) -> Vec<OsString> {
    let of = |variable| words(&env::var(variable).unwrap_or_default());
    [of("JAVA_TOOL_OPTIONS"), of("JDK_JAVA_OPTIONS"), options.to_vec(), of("_JAVA_OPTIONS")]
        .concat()
}

/// Splits at white space outside quotes, and drops the quotes.
pub(crate) fn words(text: &str) -> Vec<OsString> {
    let (mut words, mut word, mut quote) = (Vec::new(), String::new(), None);
    for letter in text.chars().chain([' ']) {
        match (quote, letter) {
            (None, '"' | '\'') => quote = Some(letter),
            (None, _) if letter.is_whitespace() => words.push(std::mem::take(&mut word).into()),
            _ if quote == Some(letter) => quote = None,
            _ => word.push(letter),
        }
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_keep_an_option_whole() {
        let options = words("-Xmx1g  -Da='x y' \"-Db=it's\"");
        assert_eq!(property_in("a", &options), Some("x y".into()));
        assert_eq!(property_in("b", &options), Some("it's".into()));
    }
}
