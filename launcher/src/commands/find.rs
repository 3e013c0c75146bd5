//! `pandora inspect --find`: every copy of a library, also renamed, nested or merged into a jar.

use std::path::{Path, PathBuf};

use pandora_sar::app::App;
use pandora_sar::archive::Tree;
use pandora_sar::blob::Blob;
use pandora_sar::jar::Contents;
use pandora_sar::properties::Properties;
use pandora_sar::{Error, Result};
use rayon::prelude::*;
use serde::Serialize;

use crate::cli::Format;
use crate::terminal;

const MAX_NESTING: usize = 8;
const ARCHIVE_SUFFIXES: [&str; 4] = [".jar", ".war", ".sar", ".jar.plugin"];

#[derive(Serialize)]
struct Findings {
    format: u32,
    copies: Vec<Copy>,
}

#[derive(Serialize)]
struct Copy {
    archive: String,
    /// Inside the archive, with `!/` before the part inside a nested one.
    path: String,
    plugin: Option<String>,
    coordinates: Option<String>,
}

/// An unreadable archive fails the command, but only after the rest have been searched.
pub fn run(library: &str, archives: &[PathBuf], format: Format) -> Result<()> {
    let mut search = Search { needle: library.trim().to_lowercase(), ..Search::default() };
    for path in archives {
        search.archive = path.display().to_string();
        match open(path) {
            Ok(tree) => search.absorb(search.tree(&tree, "", 0)),
            Err(error) => search.errors.push(error),
        }
    }
    let Search { copies, errors, .. } = search;
    if copies.is_empty() {
        terminal::note(&format!("no copy of {library} found"));
    }
    match format {
        Format::Json => terminal::print_json(&Findings { format: 1, copies })?,
        Format::Text => terminal::print(&copies.iter().map(line).collect::<String>())?,
    }
    errors.iter().for_each(terminal::error);
    match errors.len() {
        0 => Ok(()),
        failed => Err(Error::plain(format!(
            "{} could not be searched",
            terminal::count(failed, "archive")
        ))),
    }
}

fn open(path: &Path) -> Result<Tree> {
    if path.is_dir() { Tree::open(path) } else { App::open_tree(path) }
}

fn line(copy: &Copy) -> String {
    let coordinates = copy.coordinates.as_ref().map(|coordinates| format!("  {coordinates}"));
    format!("{}: {}{}\n", copy.archive, copy.path, coordinates.unwrap_or_default())
}

#[derive(Default)]
struct Search {
    needle: String,
    archive: String,
    copies: Vec<Copy>,
    errors: Vec<Error>,
}

impl Search {
    fn absorb(&mut self, results: Vec<Result<Copy>>) {
        for result in results {
            match result {
                Ok(copy) => self.copies.push(copy),
                Err(error) => self.errors.push(error),
            }
        }
    }

    fn tree(&self, tree: &Tree, outer: &str, depth: usize) -> Vec<Result<Copy>> {
        let nested = tree.files.par_iter().filter(|(name, _)| is_archive(name));
        let search = |(name, blob): (&String, &Blob)| {
            let found =
                self.jar(blob, &format!("{outer}{name}"), recorded_coordinates(tree, name), depth);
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
    ) -> Result<Vec<Result<Copy>>> {
        let label = format!("{}: {path}", self.archive);
        if depth >= MAX_NESTING {
            return Err(Error::plain(format!(
                "{label} is past the limit of {MAX_NESTING} nested archives"
            )));
        }
        let bytes = blob.bytes()?;
        let contents = Contents::open(bytes.clone(), &label)?;
        let matches = |text: &str| text.to_lowercase().contains(&self.needle);
        let mut coordinates: Vec<Option<String>> = contents
            .maven_artifacts()
            .iter()
            .map(|parts| parts.join(":"))
            .filter(|own| matches(own))
            .map(Some)
            .collect();
        let by_name = matches(path.rsplit('/').next().unwrap_or(path))
            || recorded.as_deref().is_some_and(matches);
        if coordinates.is_empty() && by_name {
            coordinates.push(recorded);
        }
        let plugin = path.split("plugins/").nth(1).and_then(|rest| rest.split(['/', '!']).next());
        let plugin = plugin.map(|name| name.trim_end_matches(".jar.plugin").to_owned());
        let copy = |coordinates| {
            Ok(Copy {
                archive: self.archive.clone(),
                path: path.to_owned(),
                plugin: plugin.clone(),
                coordinates,
            })
        };
        let mut found: Vec<_> = coordinates.into_iter().map(copy).collect();
        if contents.names().any(is_archive) {
            found.extend(self.tree(
                &Tree::from_zip(bytes, &label)?,
                &format!("{path}!/"),
                depth + 1,
            ));
        }
        Ok(found)
    }
}

fn is_archive(name: &str) -> bool {
    ARCHIVE_SUFFIXES.iter().any(|suffix| name.to_ascii_lowercase().ends_with(suffix))
}

/// What the build wrote down for a jar, which may have no `pom.properties` of its own.
fn recorded_coordinates(tree: &Tree, path: &str) -> Option<String> {
    let (owner, name) = path.rsplit_once("lib/")?;
    let descriptor = match owner {
        "BOOT-INF/" => pandora_sar::app::DESCRIPTOR.to_owned(),
        _ => format!("{owner}{}", pandora_sar::plugin::DESCRIPTOR),
    };
    Properties::read(tree, &descriptor)
        .ok()?
        .text(&format!("coordinates.{name}"))
        .map(str::to_owned)
}
