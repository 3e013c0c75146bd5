//! What the tests share: JDKs, real libraries, generated jars, and processes with a time limit.

pub mod boundary;
pub mod compiler;
pub mod jars;
pub mod jdks;
pub mod libraries;
pub mod maven;
pub mod menu;
pub mod named;
pub mod net;
pub mod process;
pub mod remote;
pub mod sandbox;
pub mod schema;
pub mod shelf;
pub mod tomcat;
pub mod training;
pub mod wine;

use std::fs::File;
use std::path::{Path, PathBuf};

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// A folder that outlives the run, for what is slow to fetch.
pub fn kept_folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs_err::create_dir_all(&folder).unwrap();
    folder
}

pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    entries.filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path).collect()
}

pub fn cut(file: &Path, length: u64) {
    File::options().write(true).open(file).unwrap().set_len(length).unwrap();
}

pub fn class_path(entries: &[PathBuf]) -> String {
    std::env::join_paths(entries).unwrap().into_string().unwrap()
}

#[track_caller]
pub fn assert_has(text: &str, words: &[&str]) {
    for word in words {
        assert!(text.contains(word), "{word:?} is not in:\n{text}");
    }
}
