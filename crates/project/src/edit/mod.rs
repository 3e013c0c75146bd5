//! Changes of a build file: shown as the lines to add, or written into the file.

mod change;
mod file;
mod gradle;
mod gradle_places;
mod pom;
mod pom_dependencies;
mod pom_text;
mod preview;
mod set;
mod toml;

pub use self::change::{BuildChange, DependencyKind, PluginList};
pub use self::file::FileEdit;
pub use self::preview::{outline, preview};
pub use self::set::{Edits, line_of, sources_of};
use crate::build_file::Syntax;

/// What the user would add to the build file.
pub fn lines(changes: &[BuildChange], syntax: Syntax) -> Vec<String> {
    match syntax {
        Syntax::Toml => toml::lines(changes),
        Syntax::Pom => pom::lines(changes),
        Syntax::Gradle => changes.iter().flat_map(gradle::line).collect(),
        Syntax::Archive => Vec::new(),
    }
}

/// The words, and below them the lines.
pub fn advice(words: &str, changes: &[BuildChange], syntax: Syntax) -> String {
    let lines = lines(changes, syntax).into_iter().map(|line| format!("\n    {line}"));
    format!("{words}:{}", String::from_iter(lines))
}
