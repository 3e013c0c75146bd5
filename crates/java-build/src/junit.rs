//! Runs a crate's Java unit tests from one of its Rust tests.

use std::env;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::empty_folder;
use crate::javac::{self, Api, Batch};

const GROUP: &str = "org.junit.platform";
const ARTIFACT: &str = "junit-platform-console-standalone";
const VERSION: &str = "1.11.4";

/// Compiles the JUnit 5 tests under `sources` against `class_path`, and runs them. `scratch` keeps
/// JUnit's jar between runs. The error has JUnit's report, and finding no test is an error too.
pub fn run(sources: &Path, class_path: &[PathBuf], scratch: &Path) -> io::Result<()> {
    let tests = empty_folder(scratch.join("test-classes"))?;
    let mut class_path = class_path.to_vec();
    class_path.extend([tests.clone(), console(scratch)?]);

    let mut batch = Batch::default();
    batch.add(sources, Api::Java8, &class_path, &tests)?;
    batch.run(scratch)?;

    let mut junit = Command::new(javac::java());
    junit.args(["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp"]);
    junit.arg(env::join_paths(&class_path).map_err(io::Error::other)?);
    junit.args(["org.junit.platform.console.ConsoleLauncher", "execute", "--fail-if-no-tests"]);
    junit.args(["--disable-banner", "--disable-ansi-colors"]);
    // On a thread of its own, a test that spins for ever is stopped too.
    junit.arg("--config=junit.jupiter.execution.timeout.default=60s");
    junit.arg("--config=junit.jupiter.execution.timeout.thread.mode.default=separate_thread");
    junit.arg("--scan-class-path").arg(&tests);
    succeed(&mut junit)
}

/// JUnit's one jar, which Maven fetches the first time.
fn console(folder: &Path) -> io::Result<PathBuf> {
    let jar = folder.join(format!("{ARTIFACT}-{VERSION}.jar"));
    if !jar.exists() {
        let mut maven = Command::new("mvn");
        maven.args(["-B", "-q", "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy"]);
        maven.arg(format!("-Dartifact={GROUP}:{ARTIFACT}:{VERSION}"));
        maven.arg(format!("-DoutputDirectory={}", folder.display()));
        succeed(maven.current_dir(folder))?;
    }
    Ok(jar)
}

fn succeed(command: &mut Command) -> io::Result<()> {
    let program = command.get_program().display().to_string();
    let output = command
        .output()
        .map_err(|error| io::Error::other(format!("cannot run {program}: {error}")))?;
    if output.status.success() {
        return Ok(());
    }
    let said = [output.stdout, output.stderr].concat();
    Err(io::Error::other(format!("{program} failed:\n{}", String::from_utf8_lossy(&said))))
}
