//! `mvn.cmd` and Gradle on Windows, on the project of `tests/projects/menu`. They run offline, so
//! the same step first runs on Unix, which also gives the archive to compare with.

use std::path::Path;
use std::process::Command;

use crate::project::java;
use crate::support::maven::local_repository;
use crate::support::process::Run;
use crate::support::sandbox::{PANDORA, Sandbox};
use crate::support::{files_under, jars, kept_folder, repository, wine};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const LIBRARY: &str = "com.fasterxml.jackson.dataformat:jackson-dataformat-yaml";
const MENU: &str = "SnakeYAML read [tea, coffee]\nJackson read {\"tea\":3}\n";
const CHEAP_RUN: &str = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC";

fn conflict() -> Sandbox {
    let binaries = local_repository().join("io/pandora/pandora").join(VERSION);
    let binary = binaries.join(format!("pandora-{VERSION}-windows-x86_64.exe"));
    static INSTALL: std::sync::Once = std::sync::Once::new();
    INSTALL.call_once(|| fs_err::copy(wine::binary(), binary).map(drop).unwrap());

    let (sandbox, example) = (Sandbox::new(), repository().join("tests/projects/menu"));
    sandbox.write_all("src", &jars::from_folder(&example.join("src")));
    sandbox.write("pom.xml", fs_err::read(example.join("pom.xml")).unwrap());
    sandbox
}

fn with_unix_maven(command: &mut Command) -> &mut Command {
    let path =
        format!("{}:{}", wine::maven().join("bin").display(), std::env::var("PATH").unwrap());
    let options = format!("{CHEAP_RUN} -Dmaven.repo.local={}", local_repository().display());
    command.env("PATH", path).env("MAVEN_OPTS", options)
}

fn with_windows_maven(command: &mut Command) -> &mut Command {
    let options = format!("{CHEAP_RUN} -Dmaven.repo.local={}", wine::path_of(local_repository()));
    // Wine's cmd.exe does not expand the wildcard by which mvn.cmd finds this jar.
    let boot = files_under(&wine::maven().join("boot"));
    let jar = boot.iter().find(|file| file.extension().is_some_and(|it| it == "jar")).unwrap();
    command.env("CLASSWORLDS_JAR", wine::path_of(jar));
    command.env("WINEPATH", wine::path_of(&wine::maven().join("bin")));
    command.env("MAVEN_OPTS", options).env("MAVEN_ARGS", "--offline")
}

#[test]
fn maven_mends_a_conflict_and_packs_what_it_does_on_unix() {
    let sandbox = conflict();
    let doctor = format!("io.pandora:pandora-maven-plugin:{VERSION}:doctor");
    let pom = sandbox.read_text("pom.xml");
    let steps = [&["-B", &doctor, "-Dpandora.fix=isolate"][..], &["-B", "package"]];
    for step in steps {
        with_unix_maven(sandbox.native_command(wine::maven().join("bin/mvn")).args(step))
            .run()
            .ok();
    }
    let (mended, theirs) = (sandbox.read_text("pom.xml"), sandbox.read("target/menu-1.jar"));
    assert!(mended.contains(&format!("<isolate>{LIBRARY}</isolate>")), "{mended}");

    fs_err::remove_dir_all(sandbox.path("target")).unwrap();
    sandbox.write("pom.xml", pom.replace('\n', "\r\n"));
    for step in steps {
        with_windows_maven(sandbox.command(wine::maven().join("bin/mvn.cmd")).args(step))
            .run()
            .ok();
    }
    assert_eq!(sandbox.read_text("pom.xml"), mended.replace('\n', "\r\n"));
    assert_eq!(java(&sandbox, "-jar target\\menu-1.jar").run().ok(), MENU);
    // Maven copies the POM into the jar, with the line ends that it has.
    let ours = |jar: &[u8]| {
        let mut entries = jars::unzip(jar);
        entries.retain(|(name, _)| !name.contains("META-INF/maven/") && !name.contains("sha256"));
        entries
    };
    let names = |entries: &jars::Entries| Vec::from_iter(entries.iter().map(|it| it.0.clone()));
    let (theirs, ours) = (ours(&theirs), ours(&sandbox.read("target/menu-1.jar")));
    assert_eq!(names(&theirs), names(&ours));
    let differing = theirs.iter().zip(&ours).filter(|(one, other)| one != other).map(|it| &it.0.0);
    assert_eq!(Vec::from_iter(differing), [""; 0]);
}

#[test]
fn the_command_resolves_through_mvn_cmd() {
    let sandbox = conflict();
    let source = "package app; public class Main { public static void main(String[] a) {} }";
    sandbox.write("classes/app/Main.java", source);
    crate::support::compiler::compile_unlinted(&sandbox.path("classes/app/Main.java"), "");
    fs_err::create_dir(sandbox.path(".mvn")).unwrap();
    sandbox.write(".mvn/maven.config", "-Dignored=1\n");
    let dependencies = format!("['{LIBRARY}:2.13.5', 'org.yaml:snakeyaml:2.2']");
    let config = format!(
        "[app]\nmain-class = 'app.Main'\nclasses = ['classes']\ndependencies = {dependencies}\n"
    );
    sandbox.write("pandora.toml", config);
    let steps = ["build".to_owned(), format!("isolate app.jar {LIBRARY} -o app.jar")];

    for step in &steps {
        with_unix_maven(sandbox.native_command(PANDORA).args(step.split(' '))).run().ok();
    }
    let theirs = ["app.jar", "pandora.lock"].map(|file| sandbox.read(file));
    fs_err::remove_file(sandbox.path("pandora.lock")).unwrap();
    for step in &steps {
        with_windows_maven(sandbox.command(PANDORA).args(step.split(' '))).run().ok();
    }
    assert!(["app.jar", "pandora.lock"].map(|file| sandbox.read(file)) == theirs);
    let left = files_under(&sandbox.path(""));
    assert!(!left.iter().any(|it| it.to_string_lossy().contains(".pandora-")), "{left:?}");
}

#[test]
fn gradle_packs_an_isolated_library() {
    let sandbox = conflict();
    let gradle = std::env::var("PANDORA_TEST_GRADLE").expect("name Gradle's program");
    let settings = "pluginManagement { repositories { mavenLocal(); mavenCentral() } }\nrootProject.name = 'menu'";
    sandbox.write("settings.gradle", settings);
    let build = format!(
        "plugins {{ id 'java'; id 'io.pandora' version '{VERSION}' }}
        repositories {{ mavenLocal(); mavenCentral() }}
        dependencies {{ implementation '{LIBRARY}:2.13.5'; implementation 'org.yaml:snakeyaml:2.2' }}
        pandora {{ isolate('{LIBRARY}') }}"
    );
    sandbox.write("build.gradle", build);
    let home = kept_folder("gradle-home");
    let local = |path: String| ["--no-daemon".to_owned(), format!("-Dmaven.repo.local={path}")];
    let mut on_unix = sandbox.native_command(&gradle);
    on_unix.args(local(local_repository().display().to_string())).env("GRADLE_USER_HOME", &home);
    on_unix.arg("pandoraJar").run().ok();
    let archive = files_under(&sandbox.path("build/libs"))
        .into_iter()
        .max_by_key(|it| it.metadata().unwrap().len());
    let archive = archive.unwrap();
    let theirs = fs_err::read(&archive).unwrap();
    fs_err::remove_dir_all(sandbox.path("build")).unwrap();

    let installed = fs_err::canonicalize(Path::new(&gradle)).unwrap();
    let is_main =
        |file: &&std::path::PathBuf| file.to_string_lossy().contains("gradle-gradle-cli-main-");
    let files = files_under(installed.ancestors().nth(2).unwrap());
    let mut on_windows = java(&sandbox, "-Dorg.gradle.native=false -jar");
    on_windows
        .arg(files.iter().find(is_main).unwrap())
        .args(local(wine::path_of(local_repository())));
    on_windows
        .env("GRADLE_USER_HOME", wine::path_of(&home))
        .args(["--offline", "--console=plain", "pandoraJar"])
        .run()
        .ok();
    assert!(fs_err::read(&archive).unwrap() == theirs);
    assert_eq!(java(&sandbox, "-jar").arg(archive).run().ok(), MENU);
}
