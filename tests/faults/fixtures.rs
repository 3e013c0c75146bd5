//! What the tests of faults share: small apps from one source file, and ways to damage a file.

use std::fs::File;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use crate::support::jars::{self, Entries};
use crate::support::sandbox::Sandbox;
use crate::support::{class_path, compiler, files_under};

/// Compiles one class into `folder`, against the API and the folders in `against`.
pub fn compile(sandbox: &Sandbox, folder: &str, class: &str, source: &str, against: &[&str]) {
    let file = format!("{folder}/{}.java", class.replace('.', "/"));
    sandbox.write(&file, source);
    let mut path = Vec::from_iter(against.iter().map(|folder| sandbox.path(folder)));
    path.push(sandbox.api_jar());
    compiler::compile_unlinted(&sandbox.path(&file), &class_path(&path));
    fs_err::remove_file(sandbox.path(file)).unwrap();
}

/// Without compression, so that a test can find a text in it.
pub fn stored_jar(sandbox: &Sandbox, name: &str, entries: &Entries) {
    sandbox.write(name, jars::zip_with(entries, zip::CompressionMethod::Stored));
}

/// The one file under the cache whose path ends so.
#[track_caller]
pub fn cached(sandbox: &Sandbox, end: &str) -> PathBuf {
    let mut files = files_under(&sandbox.path("cache"));
    files.retain(|file| file.ends_with(end));
    assert_eq!(files.len(), 1, "{end}: {files:?}");
    files.remove(0)
}

/// Turns the digit 1 into 9 at the end of each `text` in the file, which is one bit. As a failing
/// disk would, it keeps the file's identity, size and time.
#[track_caller]
pub fn flip(file: &Path, text: &str) {
    let bytes = fs_err::read(file).unwrap();
    let windows = bytes.windows(text.len()).enumerate();
    let places = Vec::from_iter(windows.filter(|(_, it)| *it == text.as_bytes()).map(|it| it.0));
    assert!(!places.is_empty(), "{file:?} lacks {text}");
    for at in places.into_iter().map(|start| start + text.len() - 1) {
        overwrite(file, at as u64, &[bytes[at] ^ 8]).unwrap();
    }
}

pub fn overwrite(file: &Path, at: u64, bytes: &[u8]) -> std::io::Result<()> {
    let open = File::options().write(true).open(file)?;
    let time = open.metadata()?.modified()?;
    open.write_all_at(bytes, at)?;
    open.set_modified(time)
}
