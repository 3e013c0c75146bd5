//! The app of `tests/projects/menu`, whose Jackson needs another SnakeYAML than the app does.

use std::path::PathBuf;

use super::jars::{self, Entries};
use super::repository;

pub const USER: &str = "com.fasterxml.jackson.dataformat:jackson-dataformat-yaml";
pub const SUMMARY: &str = "jackson-dataformat-yaml 2.13.5 needs snakeyaml 1.31, but gets 2.2";
pub const MENDED: &str = "SnakeYAML read [tea, coffee]\nJackson read {\"tea\":3}\n";

pub fn folder() -> PathBuf {
    repository().join("tests/projects/menu")
}

/// The files below `src`.
pub fn sources() -> Entries {
    jars::from_folder(&folder().join("src"))
}

/// Its POM, with these elements at the end.
pub fn pom(more: &str) -> String {
    let pom = fs_err::read_to_string(folder().join("pom.xml")).unwrap();
    pom.replace("</project>", &format!("{more}</project>"))
}
