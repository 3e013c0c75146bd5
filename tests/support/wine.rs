//! In the test program `windows`, the binary and the JVMs under test are Windows's, run by Wine.

use std::env;
use std::path::{Path, PathBuf};

pub fn is_on() -> bool {
    env!("CARGO_CRATE_NAME") == "windows"
}

fn named_in(variable: &str) -> PathBuf {
    let path = env::var_os(format!("PANDORA_TEST_WINDOWS_{variable}"));
    path.expect("run these tests with .ci/platforms").into()
}

pub fn binary() -> PathBuf {
    named_in("BINARY")
}

pub fn jdk() -> PathBuf {
    named_in("JDK")
}

pub fn maven() -> PathBuf {
    named_in("MAVEN")
}

/// An absolute path as Windows programs see it.
pub fn path_of(path: &Path) -> String {
    format!("Z:{}", path.display()).replace('/', "\\")
}

pub fn runs(program: &Path) -> bool {
    program.extension().is_some_and(|it| it == "exe" || it == "cmd")
}
