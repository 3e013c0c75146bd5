//! Each kind of cure, on the generated libraries of `support::shelf`. The build and the JVM say
//! whether a cure works.

mod configs;
mod poms;
mod runs;

use std::process::Command;

use crate::support::process::{Outcome, Run};
use crate::support::remote::{self, GROUP, dependency};
use crate::support::sandbox::{PANDORA, Sandbox};
use crate::support::{assert_has, maven, shelf};

const CLASS_PATH: &str = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath";

/// A project with a local repository of its own, which has none of the shelf's libraries yet.
struct Project(Sandbox);

impl Project {
    fn new() -> Self {
        let sandbox = Sandbox::new();
        maven::link_all_but_test_projects(&sandbox.path("local"));
        Self(sandbox)
    }

    /// In `app/`, whose main class prints the expression.
    fn with_pom(dependencies: &str, more: &str, expression: &str) -> Self {
        let project = Self::new();
        project.0.write(
            "app/pom.xml",
            pom("app", &format!("{more}<dependencies>{dependencies}</dependencies>")),
        );
        project.0.write("app/src/main/java/app/Main.java", shelf::main_class(expression));
        project
    }

    fn command(&self, program: &str) -> Command {
        let mut command = self.0.command(program);
        let options = format!(
            "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Dmaven.repo.local={}",
            self.0.path("local").display()
        );
        command.current_dir(self.0.path("app")).env("MAVEN_OPTS", options);
        command
    }

    fn pandora(&self, words: &str) -> Outcome {
        self.command(PANDORA).args(words.split(' ')).run()
    }

    /// Both streams of a doctor that has ended with this status.
    #[track_caller]
    fn doctor(&self, options: &[&str], status: i32) -> String {
        let outcome = self.command(PANDORA).arg("doctor").args(options).run();
        let both = outcome.stdout + &outcome.stderr;
        assert_eq!(outcome.status, status, "{both}");
        both
    }

    /// The POM's app on the flat class path that Maven gives it.
    fn run_flat(&self) -> Outcome {
        self.command("sh").args(["-c", &flat_run()]).run()
    }
}

fn flat_run() -> String {
    format!(
        "mvn -B -q compile {CLASS_PATH} -Dmdep.outputFile=target/path >&2 && \
         timeout 60 java -cp \"target/classes:$(cat target/path)\" app.Main"
    )
}

fn pom(artifact: &str, more: &str) -> String {
    let release = "<maven.compiler.source>8</maven.compiler.source><maven.compiler.target>8</maven.compiler.target>";
    let more = match more.contains("<properties>") {
        true => more.replace("<properties>", &format!("<properties>{release}")),
        false => format!("<properties>{release}</properties>{more}"),
    };
    let repository = format!("<repository><id>shelf</id><url>{}</url></repository>", shelf::url());
    remote::pom(artifact, "1", &format!("{more}<repositories>{repository}</repositories>"))
}

/// Of releases such as `base-1.0`, or of libraries with a managed version.
fn depending(releases: &str) -> String {
    let one = |text: &str| match text.split_once('-') {
        Some((artifact, version)) => dependency(artifact, version, ""),
        None => dependency(text, "", "").replace("<version></version>", ""),
    };
    releases.split(' ').map(one).collect()
}

/// Without line ends and indentation.
fn compact(text: &str) -> String {
    text.lines().map(str::trim).collect()
}
