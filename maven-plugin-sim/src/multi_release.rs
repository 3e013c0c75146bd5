//! The JVM picks a class by its release only in a jar, and a launch unpacks the app's own classes.
//! So those that have versions go into a jar of their own, in front of the libraries.

use pandora_sar::app::{self, App};
use pandora_sar::archive::Tree;
use pandora_sar::jar::Jar;
use pandora_sar::{Result, manifest, output};

const VERSIONS: &str = "META-INF/versions/";
const JAR: &str = "multi-release-classes.jar";

pub fn pack(app: &mut App) -> Result<()> {
    let own = app::manifest_of(&app.classes)?;
    let is_on = own.get("Multi-Release").is_some_and(|it| it.eq_ignore_ascii_case("true"));
    let is_versioned = |name: &&String| is_on && name.starts_with(VERSIONS) && !name.ends_with('/');
    let versioned = Vec::from_iter(app.classes.files.keys().filter(is_versioned).cloned());
    let bases = versioned.iter().filter_map(|it| Some(it[VERSIONS.len()..].split_once('/')?.1));
    let mut moved = Tree::default();
    for name in versioned.iter().map(String::as_str).chain(bases) {
        moved.files.extend(app.classes.files.remove_entry(name));
    }
    if !moved.files.is_empty() {
        let is_kept = |name: &str| !["Class-Path", "Sealed"].contains(&name);
        moved.add(manifest::PATH, own.main_section(is_kept).to_blob());
        let jar = Jar::new(JAR, output::zip_in_memory(&moved)?, JAR).placed_among(&app.jars);
        app.jars.insert(0, jar);
    }
    Ok(())
}
