//! Each folder of `tests/reports` is a Maven project with a conflict that someone has reported in
//! public. The doctor must find it, and the app must work after `--fix`. `with_error::NAME` also
//! gives the doctor the failed run's output.

#[expect(unused, reason = "the other tests use the rest")]
mod support;

use std::process::ExitCode;

use libtest_mimic::{Arguments, Trial};
use regex_lite::Regex;
use serde::Deserialize;
use support::compiler::Module;
use support::process::{Outcome, Run};
use support::sandbox::{PANDORA, Sandbox};
use support::{jars, jdks, maven, repository};

/// Builds the project and starts its app, with the `java` in `$APP_JAVA`. Host names lead nowhere.
const START: &str = r#"
mvn -B -q package org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath \
  -DincludeScope=runtime -Dmdep.outputFile=target/path || exit
echo "127.0.0.1 localhost $(hostname)" >target/hosts
set -- -cp "target/app-1.jar:$(cat target/path)" app.Main
unzip -p target/app-1.jar META-INF/MANIFEST.MF | grep -q Main-Class && set -- -jar target/app-1.jar
exec timeout 120 "$APP_JAVA" -XX:TieredStopAtLevel=1 -Djdk.net.hosts.file=target/hosts -Djava.awt.headless=true "$@" 2>&1
"#;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Case {
    /// Patterns for the output of the broken app, and of the cured one.
    symptom: String,
    expect: String,
    jdk: Option<u32>,
    /// Its failure is no linkage error, so the doctor gets `--run`.
    #[serde(default)]
    needs_run: bool,
    /// The doctor must name this library, and claim no cure.
    incurable: Option<String>,
    /// The doctor finds the conflict only in the failed run's output.
    #[serde(default)]
    needs_error: bool,
}

fn main() -> ExitCode {
    let folders = fs_err::read_dir(repository().join("tests/reports")).unwrap().flatten();
    let mut names = Vec::from_iter(folders.map(|it| it.file_name().into_string().unwrap()));
    names.sort();
    let trials =
        [("alone", false), ("with_error", true)].into_iter().flat_map(|(group, has_error)| {
            names.clone().into_iter().map(move |name| {
                Trial::test(format!("{group}::{name}"), move || {
                    judge(&name, has_error);
                    Ok(())
                })
            })
        });
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit_code()
}

fn judge(name: &str, has_error: bool) {
    let sandbox = Sandbox::new();
    sandbox.write_all(".", &jars::from_folder(&repository().join("tests/reports").join(name)));
    let case: Case = toml::from_str(&sandbox.read_text("case.toml")).unwrap();
    let jdk = case.jdk.map_or(jdks::default(), |wanted| {
        jdks::all().iter().find(|it| it.version == wanted).unwrap()
    });
    let run = |program: &str, arguments: &[&str]| -> Outcome {
        let mut command = sandbox.command(program);
        command
            .env("MAVEN_OPTS", maven::options())
            .env("APP_JAVA", jdk.tool("java"))
            .args(arguments)
            .run()
    };
    let shows =
        |pattern: &str, text: &str| Regex::new(&format!("(?s){pattern}")).unwrap().is_match(text);
    let broken = run("sh", &["-c", START]).stdout;
    assert!(shows(&case.symptom, &broken), "bad case: it has no symptom\n{broken}");
    sandbox.write("failure.log", broken);
    let libraries = Vec::from_iter(std::env::split_paths(&sandbox.read_text("target/path")));
    // Only so that the linter sees the sources.
    Module {
        folder: &sandbox.path("src/main/java"),
        neighbours: &[],
        libraries: &libraries,
        release: 17,
    }
    .build(&sandbox.path("target/linted"));

    let mut arguments = vec!["doctor", "--fix", "--jdk", jdk.home.to_str().unwrap()];
    if case.needs_run {
        arguments.extend(["--run", START]);
    } else if has_error || case.needs_error {
        arguments.extend(["--error", "failure.log"]);
    }
    let fixed = run(PANDORA, &arguments);
    let blamed = case.incurable.as_deref().unwrap_or_default();
    assert!(shows(&format!("(?m)^conflict: {blamed}"), &fixed.stdout), "MISSED\n{fixed:?}");
    assert_eq!(
        fixed.status,
        i32::from(case.incurable.is_some()),
        "{}{}",
        fixed.stdout,
        fixed.stderr
    );
    if case.incurable.is_none() {
        let cured = run("sh", &["-c", START]);
        assert!(
            cured.status == 0 && shows(&case.expect, &cured.stdout),
            "NOT MENDED\n{}{}",
            fixed.stdout,
            cured.stdout
        );
    }
}
