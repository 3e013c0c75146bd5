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
    let prefix = format!("-D{name}=");
    let options = options.iter().filter_map(|option| option.to_str());
    let value = options.rev().find_map(|option| option.strip_prefix(&prefix))?;
    (!value.is_empty()).then(|| value.into())
}

/// The same, with the options that a JVM adds from its environment.
pub(crate) fn jvm_property(name: &str, options: &[OsString]) -> Option<PathBuf> {
    let of = |variable| words(&env::var(variable).unwrap_or_default());
    let all =
        [of("JAVA_TOOL_OPTIONS"), of("JDK_JAVA_OPTIONS"), options.to_vec(), of("_JAVA_OPTIONS")];
    property_in(name, &all.concat())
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
