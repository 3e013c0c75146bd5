//! What classes and jars declare for a framework to read, which no call or signature shows.

use pandora_linkage::classfile::{ClassFile, Name};
use pandora_sar::jar::{Jar, NEWEST_JAVA};
use pandora_sar::{Result, names};

pub const SPRING: &str = "org.springframework.**";

/// The run-time annotations of the class and of its members.
pub fn annotations_on<'a>(class: &ClassFile<'a>) -> impl Iterator<Item = Name<'a>> {
    let tables = class.members().map(|it| it.attributes).chain([class.attributes]);
    let types = tables.flat_map(|table| class.annotations(table).unwrap_or_default());
    types.flat_map(Name::mentioned_classes)
}

/// The jar's own classes that `spring.factories` or an imports file names.
pub fn in_spring_lists(jar: &Jar) -> Result<Vec<String>> {
    let contents = jar.contents()?;
    let mut classes = Vec::new();
    for name in contents.resources() {
        if name.starts_with("META-INF/spring")
            && (name.ends_with(".factories") || name.ends_with(".imports"))
            && let Some(entry) = contents.find(name, NEWEST_JAVA)
        {
            let named =
                words(contents.kept(entry)?).map(|word| String::from_utf8_lossy(word).into_owned());
            classes.extend(
                named.filter(|it| contents.find(&names::class_file(it), NEWEST_JAVA).is_some()),
            );
        }
    }
    Ok(classes)
}

/// The runs of bytes that could be the name of a class.
pub fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|byte| byte.is_ascii() && !byte.is_ascii_alphanumeric() && !b"./_$".contains(byte))
}
