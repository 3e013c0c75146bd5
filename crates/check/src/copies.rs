//! Finds every copy of a library in an archive, also renamed, nested or merged into a jar.

use std::path::Path;

use pandora_sar::app::App;
use pandora_sar::archive::Tree;
use pandora_sar::blob::{Blob, Bytes};
use pandora_sar::jar::Contents;
use pandora_sar::properties::Properties;
use pandora_sar::{Error, Result, library, plugin, versions};
use rayon::prelude::*;
use serde::Serialize;

const MAX_NESTING: usize = 8;
const ARCHIVE_SUFFIXES: [&str; 5] = [".jar", ".war", ".ear", ".sar", plugin::FILE_SUFFIXES[1]];

#[derive(Serialize)]
pub struct LibraryCopy {
    pub archive: String,
    /// Inside the archive, with `!/` before the part inside a nested one. Empty for itself.
    pub path: String,
    pub plugin: Option<String>,
    pub coordinates: Option<String>,
}

/// What to look for.
pub struct Wanted<'a> {
    /// Any part of a jar's name or coordinates, in any case. A star stands for any text.
    pub library: &'a str,
    /// Such as `>=2` and `<2.17.1`. A copy that does not tell its version meets them all.
    pub bounds: &'a [String],
}

/// An error stands for one archive that could not be read whole.
pub fn search(archive: &Path, wanted: &Wanted) -> Vec<Result<LibraryCopy>> {
    let search = Search {
        needle: wanted.library.trim().to_lowercase(),
        bounds: wanted.bounds,
        archive: archive.display().to_string(),
    };
    search.outermost(archive).unwrap_or_else(|error| vec![Err(error)])
}

struct Search<'a> {
    needle: String,
    bounds: &'a [String],
    archive: String,
}

impl Search<'_> {
    fn outermost(&self, archive: &Path) -> Result<Vec<Result<LibraryCopy>>> {
        if archive.is_dir() {
            return Ok(self.tree(&Tree::open(archive)?, "", 0));
        }
        let tree = App::open_tree(archive)?;
        let contents = open_whole(Bytes::map(archive)?, &self.archive)?;
        // An app's or a sar's name says nothing of what it holds.
        let is_library = !contents.packages.is_empty() && !contents.names().any(is_archive);
        let name = archive.file_name().filter(|_| is_library).unwrap_or_default();
        let mut found = self.copies_in(&contents, &name.to_string_lossy(), None, "");
        found.extend(self.tree(&tree, "", 0));
        Ok(found)
    }

    fn tree(&self, tree: &Tree, outer: &str, depth: usize) -> Vec<Result<LibraryCopy>> {
        let nested = tree.files.par_iter().filter(|(name, _)| is_archive(name));
        let search = |(name, blob): (&String, &Blob)| {
            let recorded = recorded_coordinates(tree, name);
            let found = self.jar(blob, &format!("{outer}{name}"), recorded, depth);
            found.unwrap_or_else(|error| vec![Err(error)])
        };
        nested.flat_map(search).collect()
    }

    fn jar(
        &self,
        blob: &Blob,
        path: &str,
        recorded: Option<String>,
        depth: usize,
    ) -> Result<Vec<Result<LibraryCopy>>> {
        let label = format!("{}: {path}", self.archive);
        if depth >= MAX_NESTING {
            let message = format!("{label} is past the limit of {MAX_NESTING} nested archives");
            return Err(Error::plain(message));
        }
        let bytes = blob.bytes()?;
        let contents = open_whole(bytes.clone(), &label)?;
        let file_name = path.rsplit('/').next().unwrap_or(path);
        let mut found = self.copies_in(&contents, file_name, recorded, path);
        if contents.names().any(is_archive) {
            let inner = Tree::from_zip(bytes, &label)?;
            found.extend(self.tree(&inner, &format!("{path}!/"), depth + 1));
        }
        Ok(found)
    }

    /// The jar itself, and the libraries that were merged into it.
    fn copies_in(
        &self,
        jar: &Contents,
        file_name: &str,
        recorded: Option<String>,
        path: &str,
    ) -> Vec<Result<LibraryCopy>> {
        let packed = jar.maven_artifacts().into_iter().map(|parts| parts.join(":"));
        let mut named = Vec::from_iter(packed.filter(|it| self.matches(it)).map(Some));
        let is_named = self.matches(file_name) || recorded.iter().any(|it| self.matches(it));
        if named.is_empty() && is_named {
            named.push(recorded);
        }
        named.retain(|coordinates| {
            let known = coordinates.as_deref().and_then(library::from_coordinates);
            let (_, version) = known.unwrap_or_else(|| library::from_file_name(file_name));
            version.is_none_or(|it| self.is_in_range(it))
        });
        let copy = |coordinates| LibraryCopy {
            archive: self.archive.clone(),
            path: path.to_owned(),
            plugin: plugin_holding(path).map(str::to_owned),
            coordinates,
        };
        named.into_iter().map(copy).map(Ok).collect()
    }

    fn matches(&self, text: &str) -> bool {
        let text = text.to_lowercase();
        let after = |at: usize, part: &str| Some(at + text[at..].find(part)? + part.len());
        self.needle.split('*').try_fold(0, after).is_some()
    }

    fn is_in_range(&self, version: &str) -> bool {
        self.bounds.iter().all(|bound| versions::meets(version, bound) != Some(false))
    }
}

/// Fails where a lenient reader would miss a library.
fn open_whole(bytes: Bytes, label: &str) -> Result<Contents> {
    let contents = Contents::open(bytes, label)?;
    contents.zip.check_is_whole_file()?;
    let names = contents.names().enumerate();
    for (index, _) in names.filter(|(_, name)| name.ends_with("/pom.properties")) {
        contents.zip.read(index)?;
    }
    Ok(contents)
}

fn plugin_holding(path: &str) -> Option<&str> {
    let below = path.split("plugins/").nth(1)?;
    let folder_or_file = below.split(['/', '!']).next()?;
    plugin::stem_of(folder_or_file).or(Some(folder_or_file))
}

fn is_archive(name: &str) -> bool {
    ARCHIVE_SUFFIXES.iter().any(|suffix| name.to_ascii_lowercase().ends_with(suffix))
}

/// What the build wrote down for a jar, which may have no `pom.properties` of its own.
fn recorded_coordinates(tree: &Tree, path: &str) -> Option<String> {
    let (owner, name) = path.rsplit_once("lib/")?;
    let descriptor = match owner {
        "BOOT-INF/" => pandora_sar::app::DESCRIPTOR.to_owned(),
        _ => format!("{owner}{}", plugin::DESCRIPTOR),
    };
    Properties::read(tree, &descriptor)
        .ok()?
        .text(&format!("coordinates.{name}"))
        .map(str::to_owned)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plugin_is_named_by_its_folder_or_its_file() {
        assert_eq!(plugin_holding("PANDORA-INF/sar/plugins/rpc/lib/a.jar"), Some("rpc"));
        assert_eq!(plugin_holding("plugins/rpc.jar.plugin!/lib/a.jar"), Some("rpc"));
        assert_eq!(plugin_holding("BOOT-INF/lib/a.jar"), None);
    }
}
