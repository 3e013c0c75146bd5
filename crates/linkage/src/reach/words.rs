//! What the names of members say.

use crate::classfile::Name;

const JAVA_WORDS: [&str; 3] = ["jdk", "jre", "android"];
const JAVA_PHRASES: [&str; 5] = ["javaversion", "java_version", "isjava", "is_java", "jvmversion"];

/// Whether one of the words is somewhere in the name, in any case.
pub fn mentions(name: Name<'_>, words: &[&str]) -> bool {
    words.iter().any(|word| {
        name.0.windows(word.len()).any(|part| part.eq_ignore_ascii_case(word.as_bytes()))
    })
}

/// As `isJdk9`, `IS_JRE_8` and `javaVersion` are, and `objRef` is not.
pub fn is_about_java_version(name: Name<'_>) -> bool {
    mentions(name, &JAVA_PHRASES) || JAVA_WORDS.iter().any(|word| has_word(name.0, word))
}

fn has_word(name: &[u8], word: &str) -> bool {
    name.windows(word.len()).enumerate().any(|(start, part)| {
        part.eq_ignore_ascii_case(word.as_bytes())
            && is_gap(name, start)
            && is_gap(name, start + word.len())
    })
}

/// Whether a word may end before this position.
fn is_gap(name: &[u8], at: usize) -> bool {
    let (Some(before), Some(after)) = (name[..at].last(), name.get(at)) else { return true };
    let ends_acronym = name.get(at + 1).is_some_and(u8::is_ascii_lowercase);
    !before.is_ascii_alphabetic()
        || !after.is_ascii_alphabetic()
        || (after.is_ascii_uppercase() && (before.is_ascii_lowercase() || ends_acronym))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_whole_word_is_about_java() {
        for name in ["isJdk9", "IS_JRE_8", "jdk", "isJDKVersion", "onAndroid", "getJavaVersion"] {
            assert!(is_about_java_version(name.into()), "{name}");
        }
        for name in ["objRef", "OBJREF", "projRegistry", "adjdKey", "androids", "jrebel"] {
            assert!(!is_about_java_version(name.into()), "{name}");
        }
    }
}
