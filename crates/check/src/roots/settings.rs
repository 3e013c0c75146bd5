//! The classes that the app's config files name, such as a JDBC driver or a Hibernate dialect.

use pandora_sar::Result;
use pandora_sar::app::App;

/// A key with one of these words has a class for its value. Any other may name a logger.
const KEY_WORDS: [&str; 8] =
    ["class", "dialect", "driver", "factory", "platform", "provider", "serializer", "strategy"];

#[derive(Debug, PartialEq)]
pub struct NamedClass {
    pub class: String,
    pub file: String,
    /// Its file is for one of Spring's profiles, or has several.
    pub is_of_profile: bool,
    /// Its key says that it is loaded.
    pub is_needed: bool,
}

pub fn named_classes(app: &App) -> Result<Vec<NamedClass>> {
    let is_config = |name: &str| {
        let has_ending =
            [".properties", ".yml", ".yaml", ".xml"].iter().any(|it| name.ends_with(it));
        has_ending && !name.starts_with("META-INF/maven/")
    };
    let mut named = Vec::new();
    for (file, blob) in app.classes.files.iter().filter(|(name, _)| is_config(name)) {
        let bytes = blob.bytes()?;
        let text = String::from_utf8_lossy(&bytes);
        let is_of_profile = file.contains("application-") || text.contains("profile");
        let with_file = |(class, is_needed): (&str, bool)| NamedClass {
            is_needed,
            class: class.to_owned(),
            file: file.clone(),
            is_of_profile,
        };
        let code = text.split("<!--").enumerate().map(|(at, part)| match at {
            0 => part,
            _ => part.split_once("-->").unwrap_or_default().1,
        });
        named.extend(code.flat_map(str::lines).filter_map(class_in).map(with_file));
    }
    Ok(named)
}

/// Of `key = a.B`, `key: "a.B"`, `<x class="a.B"/>` and `<property name="key" value="a.B"/>`.
/// Also says whether the key is one for classes.
fn class_in(line: &str) -> Option<(&str, bool)> {
    let line = line.split(" #").next().filter(|it| !it.trim_start().starts_with(['#', '!']))?;
    let words = line.split(|it: char| !it.is_ascii_alphanumeric() && !"._$".contains(it));
    let mut words = words.filter(|it| !it.is_empty());
    let first = words.next()?;
    let class = words.find(|word| {
        let (package, name) = word.rsplit_once('.').unwrap_or_default();
        package.contains('.') && name.starts_with(|it: char| it.is_ascii_uppercase())
    })?;
    let key = line[..line.find(class)?].to_lowercase();
    // In a field of a class, such as an enum's constant, the last two words are capitalised.
    let is_field = class.rsplit('.').nth(1)?.starts_with(|it: char| it.is_ascii_uppercase());
    let is_for_classes = KEY_WORDS.iter().any(|word| key.contains(word));
    (!is_field && first != "logger" && !key.contains("exclude")).then_some((class, is_for_classes))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_value_of_a_key_for_classes_is_a_class() {
        for line in [
            "spring.datasource.driver-class-name=a.b.C",
            "   dialect: \"a.b.C\" # as before",
            "org.quartz.jobStore.class = a.b.C",
            "<property name=\"driverClass\" value=\"a.b.C\"/>",
        ] {
            assert_eq!(class_in(line), Some(("a.b.C", true)), "{line}");
        }
        assert_eq!(class_in("<plugin interceptor=\"a.b.C\">"), Some(("a.b.C", false)));
        for line in [
            "# driver=a.b.C",
            "logging.level.a.factory.C=debug",
            "<logger name=\"a.factory.C\"/>",
            "spring.autoconfigure.exclude=a.b.C",
            "strategy: a.b.C.FIELD",
        ] {
            assert_eq!(class_in(line), None, "{line}");
        }
    }
}
