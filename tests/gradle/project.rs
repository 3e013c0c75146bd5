//! A Gradle build in a sandbox, and what its runs leave.

use std::collections::BTreeMap;

pub use crate::support::assert_has;
use crate::support::maven::local_repository;
use crate::support::process::{Outcome, Run};
use crate::support::sandbox::Sandbox;
use crate::support::{jars, kept_folder, repository};

/// These only make short runs cheaper.
const JVM_OPTIONS: &str = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC";

pub struct Project {
    pub sandbox: Sandbox,
}

impl Project {
    /// Of folders of `tests/projects`, laid over each other.
    pub fn of(name: &str, folders: &[&str]) -> Self {
        let sandbox = Sandbox::shared(&format!("gradle-{name}"));
        for folder in folders {
            let files = jars::from_folder(&repository().join("tests/projects").join(folder));
            sandbox.write_all(".", &files);
        }
        Self { sandbox }
    }

    /// A deprecation fails the run, since it is the next Gradle's error.
    pub fn gradle(&self, arguments: &[&str]) -> Outcome {
        self.gradle_with_warnings(&[&["--warning-mode=fail"], arguments].concat())
    }

    pub fn gradle_with_warnings(&self, arguments: &[&str]) -> Outcome {
        let program = std::env::var_os("PANDORA_TEST_GRADLE").unwrap_or_else(|| "gradle".into());
        let mut command = self.sandbox.command(program);
        command.env("GRADLE_USER_HOME", kept_folder("gradle-home"));
        command.env("JAVA_TOOL_OPTIONS", JVM_OPTIONS);
        command.args(["--no-daemon", "--console=plain"]);
        command.arg("-Dorg.gradle.jvmargs=-Xmx1g");
        command.arg("-Pkotlin.compiler.execution.strategy=in-process");
        command.arg(format!("-Dmaven.repo.local={}", local_repository().display()));
        command.arg(concat!("-PpandoraVersion=", env!("CARGO_PKG_VERSION"))).args(arguments).run()
    }

    /// Both streams of a run that must have succeeded.
    #[track_caller]
    pub fn log_of(&self, arguments: &[&str]) -> String {
        let outcome = self.gradle(arguments);
        let warnings = outcome.stderr.clone();
        outcome.ok() + &warnings
    }

    pub fn output_of(&self, jar: &str) -> String {
        self.sandbox.java(&format!("-jar {jar}")).ok()
    }

    /// The files below a folder of the archive, by the rest of their names.
    pub fn files_in(&self, archive: &str, folder: &str) -> BTreeMap<String, Vec<u8>> {
        let files = jars::unzip(&self.sandbox.read(archive)).into_iter();
        let files = files.filter(|(name, _)| !name.ends_with('/'));
        let below = |(name, bytes): (String, _)| Some((name.strip_prefix(folder)?.into(), bytes));
        files.filter_map(below).collect()
    }

    pub fn names_in(&self, archive: &str, folder: &str) -> String {
        Vec::from_iter(self.files_in(archive, folder).into_keys()).join(" ")
    }

    pub fn text_in(&self, archive: &str, name: &str) -> String {
        String::from_utf8(self.files_in(archive, "").remove(name).unwrap()).unwrap()
    }

    #[track_caller]
    pub fn assert_passed(&self, module: &str, class: &str, count: usize) {
        let report = format!("{module}/build/test-results/test/TEST-{class}.xml");
        let counts = format!(r#"tests="{count}" skipped="0" failures="0" errors="0""#);
        assert_has(&self.sandbox.read_text(&report), &[&counts]);
    }
}

#[track_caller]
pub fn assert_lacks(text: &str, words: &[&str]) {
    for word in words {
        assert!(!text.contains(word), "{word:?} is in:\n{text}");
    }
}
