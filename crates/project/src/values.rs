//! Checks single values of settings, whichever file they are written in. Each error is a hint.

use crate::coordinates::{Coordinates, parse_exclusion};

pub const CLASS_RULE: &str = "write the class's full name with dots, such as com.acme.Main";

pub fn coordinates(text: &str) -> Result<Coordinates, String> {
    Ok(Coordinates::parse(text)?)
}

pub fn exclusion(text: &str) -> Result<String, String> {
    match parse_exclusion(text) {
        Some((group, artifact)) => Ok(format!("{group}:{artifact}")),
        None => Err("write group:artifact, with no version; either may be *".to_owned()),
    }
}

pub fn minimum_version(range: &str) -> Result<Option<String>, String> {
    let is_version = |text: &&str| {
        !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || "._-+".contains(c))
    };
    match range.strip_prefix(">=").map(str::trim).filter(is_version) {
        Some(version) => Ok(Some(version.to_owned())),
        None if range == "*" => Ok(None),
        None => Err("write \">=1.2\", or \"*\" for any version".to_owned()),
    }
}

pub fn full_class_name(text: &str) -> Result<String, String> {
    is_java_name(text).then(|| text.to_owned()).ok_or(CLASS_RULE.to_owned())
}

pub fn opened_package(text: &str) -> Result<String, String> {
    let text = text.strip_suffix("=ALL-UNNAMED").unwrap_or(text);
    let valid = text
        .split_once('/')
        .is_some_and(|(module, package)| is_java_name(module) && is_java_name(package));
    valid
        .then(|| text.to_owned())
        .ok_or("write module/package, such as java.base/java.nio".to_owned())
}

pub fn is_java_name(text: &str) -> bool {
    text.split('.').all(|part| {
        !part.is_empty() && part.chars().all(|c| c.is_alphanumeric() || "_$-".contains(c))
    })
}

pub fn package_pattern(text: &str) -> Result<String, String> {
    if is_java_name(text.strip_suffix(".**").unwrap_or(text)) {
        return Ok(text.to_owned());
    }
    let stem = text.trim_end_matches(['*', '.', '/']).replace('/', ".");
    let stem = if is_java_name(&stem) { &stem } else { "com.acme" };
    Err(format!("write \"{stem}\" for one package, or \"{stem}.**\" with its subpackages"))
}

pub fn resource_pattern(text: &str) -> Result<String, String> {
    match text.trim_start_matches('/') {
        "" => Err("write a resource's name, such as conf/*.xml".to_owned()),
        folder if folder.ends_with('/') => Ok(format!("{folder}**")),
        name => Ok(name.to_owned()),
    }
}
