//! Finds a downloaded artifact without starting Maven.

use std::env;
use std::path::{Path, PathBuf};

use crate::coordinates::Coordinates;
use crate::xml::{Document, ROOT};

/// Where the local repository may be. After a wrong guess nothing is found, and Maven is asked.
pub fn candidates() -> Vec<PathBuf> {
    let options =
        ["MAVEN_ARGS", "MAVEN_OPTS"].map(|name| env::var(name).unwrap_or_default()).join(" ");
    let property = |name: &str| {
        let mut values = options.split_whitespace().filter_map(|word| word.strip_prefix(name));
        values.next_back().map(PathBuf::from)
    };
    if let Some(repository) = property("-Dmaven.repo.local=") {
        return vec![repository];
    }
    let homes = property("-Duser.home=").into_iter().chain(pandora_system::places::home());
    homes
        .flat_map(|home| [in_settings(&home), Some(home.join(".m2/repository"))])
        .flatten()
        .collect()
}

pub fn find(artifact: &Coordinates, repositories: &[PathBuf]) -> Option<PathBuf> {
    repositories.iter().map(|it| it.join(artifact.repository_path())).find(|path| path.is_file())
}

fn in_settings(home: &Path) -> Option<PathBuf> {
    let settings = Document::parse(fs_err::read(home.join(".m2/settings.xml")).ok()?).ok()?;
    Some(settings.text_of(ROOT, "localRepository")?.replace("${user.home}", home.to_str()?).into())
}
