//! `pandora doctor` on each kind of input. Most hold the conflict of `tests/projects/menu`, and the
//! JVM says whether a cure works. `library_suite` has its accuracy on many more.

mod archives;
mod config;
mod copies;
mod frameworks;
mod logging;
mod reflection;

use std::path::PathBuf;
use std::sync::{LazyLock, Mutex, PoisonError};

use crate::check::{assert_has, json};
use crate::support::compiler::Module;
use crate::support::jars::{self, Entries};
use crate::support::menu::{self, MENDED, SUMMARY, USER};
use crate::support::process::{Outcome, Run};
use crate::support::sandbox::{PANDORA, Sandbox};
use crate::support::{libraries, maven};

fn flat_jars() -> &'static [PathBuf] {
    libraries::named("yaml-conflict").unwrap()
}

static CLASSES: LazyLock<Entries> = LazyLock::new(|| {
    let (sandbox, folder) = (Sandbox::new(), menu::folder().join("src/main/java"));
    Module { folder: &folder, neighbours: &[], libraries: flat_jars(), release: 11 }
        .build(&sandbox.path("classes"));
    jars::from_folder(&sandbox.path("classes"))
});

/// The runs take turns on one cache, so that Maven is asked each question once.
fn pandora(sandbox: &Sandbox, words: &str) -> Outcome {
    static CACHE: LazyLock<Mutex<Sandbox>> = LazyLock::new(|| Sandbox::shared("doctor").into());
    let cache = CACHE.lock().unwrap_or_else(PoisonError::into_inner);
    let mut command = sandbox.command(PANDORA);
    command.env("MAVEN_OPTS", maven::options());
    command.env("PANDORA_CACHE", cache.path("cache")).args(words.split(' ')).run()
}

/// Its report.
#[track_caller]
fn conflicting(outcome: Outcome) -> String {
    assert_eq!(outcome.status, 1, "{}{}", outcome.stdout, outcome.stderr);
    outcome.stdout
}

#[test]
fn what_cannot_be_judged_exits_with_2() {
    let sandbox = Sandbox::new();
    sandbox.write("empty/notes.txt", "no trace");
    sandbox.write("torn.jar", "PK");
    sandbox.write("torn.xml", "<project><modules>");
    let refusals = [
        ("absent.jar", "there is no file absent.jar"),
        ("empty", "has no pandora.toml or pom.xml"),
        ("torn.jar", "torn.jar"),
        ("torn.xml", "torn.xml"),
        ("--error empty/notes.txt", "holds no stack trace"),
    ];
    for (arguments, words) in refusals {
        let outcome = sandbox.pandora(&format!("doctor {arguments}"));
        outcome.refused(&[words]);
        assert_eq!(outcome.status, 2, "{arguments}");
    }
}
