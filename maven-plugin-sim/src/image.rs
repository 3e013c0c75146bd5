//! The layers that an isolated app adds to an image of Jib's. Together they are an unpacked app
//! whose classes and resources lie in Jib's own layers.

use pandora_sar::Result;
use pandora_sar::app::{self, App};
use pandora_sar::archive::Tree;
use pandora_sar::blob::Blob;
use pandora_sar::manifest;

/// The launcher's jar, and the folder of the app's files that the build has changed or added.
pub const CLASS_PATH: [&str; 2] = ["app.jar", "changed"];

/// Each with its name, from the most stable to the least. `compiled` are the files that Jib packs.
pub fn layers(app: &App, compiled: &Tree) -> Result<Vec<(&'static str, Tree)>> {
    let mut bare = App { classes: Tree::default(), ..app.clone() };
    let mut root = app::manifest_of(&bare.launcher)?;
    root.set("Pandora-Takes-Class-Path", "true");
    bare.launcher.add(manifest::PATH, root.to_blob());
    let mut files = bare.to_unpacked()?;
    for (name, blob) in &app.classes.files {
        let is_made = matches!(blob, Blob::Memory(_)) || !compiled.files.contains_key(name);
        if is_made && !name.ends_with('/') {
            files.add(format!("{}/{name}", CLASS_PATH[1]), blob.clone());
        }
    }
    let mut layers =
        ["dependencies", "plugins", "snapshots", "launcher"].map(|name| (name, Tree::default()));
    for (name, blob) in files.files {
        let at = match name.split_once('/').filter(|_| name.ends_with(".jar")) {
            Some(("lib" | "sar", jar)) if jar.contains("SNAPSHOT") => 2,
            Some(("lib", _)) => 0,
            Some(("sar", _)) => 1,
            _ => 3,
        };
        layers[at].1.add(name, blob);
    }
    Ok(layers.into_iter().filter(|(_, files)| !files.files.is_empty()).collect())
}
