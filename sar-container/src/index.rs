//! Writes the index that lets the runtime leave jars closed. `JarIndex.java` reads it.

use std::collections::BTreeSet;

use rayon::prelude::*;

use crate::blob::Blob;
use crate::jar::Jar;
use crate::{Result, names};

pub fn write(jars: &[Jar]) -> Result<Blob> {
    let body = jars.par_iter().map(describe).collect::<Result<String>>()?;
    Ok(Blob::of(format!("pandora-index 1 {}\n{body}", crc32fast::hash(body.as_bytes()))))
}

fn describe(jar: &Jar) -> Result<String> {
    let contents = jar.contents()?;
    // The format has no escapes. The runtime scans a jar that is left out.
    if contents.names().chain([jar.name.as_str()]).any(|name| name.contains('\n')) {
        return Ok(String::new());
    }
    let keys: BTreeSet<&str> = contents
        .names()
        .flat_map(|name| [Some(name), names::split_versioned(name).map(|(_, rest)| rest)])
        .flatten()
        .map(key_of)
        .filter(|key| !contents.packages.contains(*key))
        .collect();
    let print = jar.blob.fingerprint()?;
    let mut text = format!("j {} {} {}\n", print.size, print.crc, jar.name);
    text.extend(contents.packages.iter().map(|package| format!("p {package}\n")));
    text.extend(keys.iter().map(|key| format!("k {key}\n")));
    Ok(text)
}

/// An entry's folder, except in the places that every jar has, where it is the entry's own name.
fn key_of(entry: &str) -> &str {
    let (folder, name) = (names::folder_of(entry), names::without_slash(entry));
    let crowded = matches!(folder, "" | "META-INF" | "META-INF/services")
        || folder.starts_with("META-INF/spring")
        || folder.starts_with("META-INF/dubbo");
    if crowded && !names::is_class(name) { name } else { folder }
}
