//! Reads the lists of a library's releases that Maven has downloaded.

use std::collections::BTreeSet;
use std::path::Path;

use crate::xml::{Document, ROOT};

/// `folder` is the library's in the local repository. It has one file for each remote repository.
pub fn versions_in(folder: &Path) -> Vec<String> {
    let mut versions = BTreeSet::new();
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with("maven-metadata")
            && name.ends_with(".xml")
            && let Some(xml) =
                fs_err::read(entry.path()).ok().and_then(|it| Document::parse(it).ok())
        {
            let listed = xml.items(ROOT, &["versioning", "versions"]).into_iter();
            versions.extend(listed.map(|at| xml.text(at).to_owned()));
        }
    }
    versions.into_iter().collect()
}
