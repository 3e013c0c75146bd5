//! Maven on a local repository that has Pandora's artifacts from the binary under test.

use std::collections::HashSet;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use super::process::{Outcome, Run};
use super::sandbox::{PANDORA, Sandbox};
use super::{kept_folder, repository};

/// What the tests install. All else is shared with the user's repository, which spares downloads.
const OWN: [&str; 3] = ["io/pandora", "test/pandora", "org/example/pandora"];

/// These only make short runs cheaper.
const JVM_OPTIONS: &str = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC";

/// A `MAVEN_OPTS` for short runs side by side. Two runs of Maven 3.8 that resume one download
/// get in each other's way, so each writes a temporary file of its own.
pub const SIDE_BY_SIDE: &str =
    "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Daether.connector.resumeDownloads=false";

pub fn local_repository() -> &'static Path {
    static LOCAL: LazyLock<PathBuf> = LazyLock::new(|| {
        let local = kept_folder("maven-repository");
        for own in OWN.map(|own| local.join(own)).iter().filter(|own| own.exists()) {
            fs_err::remove_dir_all(own).unwrap();
        }
        link_downloads(&local);
        let mut install = Command::new(repository().join("maven-plugin-sim/install"));
        install.env("PANDORA", PANDORA).env("MAVEN_OPTS", JVM_OPTIONS);
        install.arg(format!("-Dmaven.repo.local={}", local.display())).run().ok();
        local
    });
    &LOCAL
}

/// A `MAVEN_OPTS` with which a command of Pandora's finds the plugin under test.
pub fn options() -> String {
    format!("{SIDE_BY_SIDE} -Dmaven.repo.local={}", local_repository().display())
}

/// Gives a local repository all that the user's has, but for Pandora and the tests' projects.
pub fn link_downloads(local: &Path) {
    let users = std::env::home_dir().unwrap().join(".m2/repository");
    let apart: HashSet<&Path> = OWN.iter().flat_map(|own| Path::new(own).ancestors()).collect();
    for parent in apart.iter().filter(|folder| !folder.ends_with("pandora")) {
        fs_err::create_dir_all(local.join(parent)).unwrap();
        for entry in users.join(parent).read_dir().into_iter().flatten().flatten() {
            let name = parent.join(entry.file_name());
            if !apart.contains(name.as_path()) && local.join(&name).symlink_metadata().is_err() {
                symlink(entry.path(), local.join(name)).unwrap();
            }
        }
    }
}

/// Makes `view` a local repository with all that was downloaded, and none of the tests' projects.
pub fn link_all_but_test_projects(view: &Path) {
    fs_err::create_dir_all(view).unwrap();
    for group in fs_err::read_dir(local_repository()).unwrap().flatten() {
        if group.file_name() != "test" {
            symlink(group.path(), view.join(group.file_name())).unwrap();
        }
    }
}

/// Maven in a folder of the sandbox. Its log is on stdout.
pub fn mvn(sandbox: &Sandbox, folder: &str, arguments: &[&str]) -> Outcome {
    mvn_command(sandbox, folder, arguments).run()
}

pub fn mvn_command(sandbox: &Sandbox, folder: &str, arguments: &[&str]) -> Command {
    command_on(local_repository(), sandbox, folder, arguments)
}

pub fn mvn_on(local: &Path, sandbox: &Sandbox, folder: &str, arguments: &[&str]) -> Outcome {
    command_on(local, sandbox, folder, arguments).run()
}

fn command_on(local: &Path, sandbox: &Sandbox, folder: &str, arguments: &[&str]) -> Command {
    let mut command = sandbox.command("mvn");
    command.current_dir(sandbox.path(folder)).env("MAVEN_OPTS", SIDE_BY_SIDE);
    command.env("JAVA_TOOL_OPTIONS", JVM_OPTIONS).args(["--batch-mode", "--no-transfer-progress"]);
    command.arg(format!("-Dmaven.repo.local={}", local.display()));
    command.arg(concat!("-Dpandora.version=", env!("CARGO_PKG_VERSION"))).args(arguments);
    command
}
