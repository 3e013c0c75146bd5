//! Faults of logging, in which no link breaks. The app's own output says whether it logs.

use super::*;
use crate::check::{APP, compile_main};
use crate::support::{class_path, jdks};

/// Whether the app logs, and the doctor's first conflict if it finds one.
fn outcome(libraries: &[&str]) -> (bool, Option<String>) {
    let sandbox = Sandbox::new();
    let jars =
        Vec::from_iter(libraries.iter().flat_map(|it| libraries::named(it).unwrap()).cloned());
    sandbox.write("api.jar", fs_err::read(&jars[0]).unwrap());
    compile_main(
        &sandbox,
        "app",
        &["api.jar"],
        "org.slf4j.LoggerFactory.getLogger(\"app\").error(\"logged\");",
    );
    let path = class_path(&[&[sandbox.path("app")], &jars[..]].concat());
    let ran = sandbox.java_command(jdks::default(), "-cp").args([&path, "app.Main"]).run();
    sandbox.write("pandora.toml", format!("{APP}jars = {jars:?}"));
    let report = pandora(&sandbox, "doctor").stdout;
    let conflict = report.lines().find_map(|it| it.strip_prefix("conflict: "));
    ((ran.stdout + &ran.stderr).contains("logged"), conflict.map(str::to_owned))
}

#[test]
fn a_binding_for_another_major_version_is_a_conflict() {
    for libraries in [["slf4j2", "logback-old"], ["slf4j1", "logback-new"]] {
        let (logs, conflict) = outcome(&libraries);
        assert!(
            !logs && conflict.is_some_and(|it| it.contains("binding for another major version"))
        );
    }
    assert_eq!(outcome(&["slf4j2", "logback-new"]), (true, None));
}

#[test]
fn a_declared_binding_that_another_displaces_is_a_conflict() {
    let (_, conflict) = outcome(&["slf4j1", "slf4j1-simple", "logback-old"]);
    assert_has(
        &conflict.unwrap(),
        &["logback-classic 1.2.13 and slf4j-simple 1.7.36 are both bindings"],
    );
}
