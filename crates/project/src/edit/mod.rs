//! Changes of a build file: shown as the lines to add, or written into the file.

mod change;
mod file;
mod gradle;
mod pom;
mod toml;

use pandora_sar::{Error, Result};

pub use self::change::{BuildChange, DependencyKind, PluginList};
pub use self::file::FileEdit;
use crate::build_file::Syntax;
use crate::model::AppModel;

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

/// For a module whose tests would run on a flat class path.
pub fn listener_advice(syntax: Syntax) -> String {
    let listener =
        crate::ArtifactKey { group: "io.pandora".to_owned(), artifact: "pandora-junit".to_owned() };
    advice(
        "to isolate them, add this",
        &[BuildChange::Dependency(listener, DependencyKind::Test)],
        syntax,
    )
}

/// The app's build file with these changes. Every other byte stays as it is.
pub fn prepare(model: &AppModel, changes: &[BuildChange]) -> Result<FileEdit> {
    let file = &model.file;
    let after = match file.syntax {
        Syntax::Toml => toml::edited(&file.bytes, changes),
        Syntax::Pom => pom::edited(&file.bytes, changes, &model.packaging.pom),
        Syntax::Gradle => Ok(gradle::edited(&file.bytes, changes)),
        Syntax::Archive => Err("it is no build file".to_owned()),
    };
    let cannot =
        |why| Error::new(format!("cannot edit {}: {why}", file.label()), "add the lines by hand");
    Ok(FileEdit {
        path: file.path.clone(),
        before: file.bytes.clone(),
        after: after.map_err(cannot)?,
    })
}
