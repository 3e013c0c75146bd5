//! Shows a case's app to the doctor: it must pass the one that works, and mend the one that breaks.

use std::path::{Path, PathBuf};

use super::case::Case;
use super::flat::Flat;
use crate::support::maven::SIDE_BY_SIDE;
use crate::support::process::{Outcome, Run};
use crate::support::sandbox::{PANDORA, Sandbox};

pub fn judge(case: &Case, flat: &Flat) {
    if case.conflict.as_ref().is_none_or(|conflict| conflict.stdout.is_none()) {
        let outcome = pandora(&project(case, flat, "working", &case.dependencies), &["doctor"]);
        let expected = i32::from(case.false_alarm);
        assert!(outcome.status == expected, "ALARM\n{}{}", outcome.stdout, outcome.stderr);
    }
    if case.conflict.is_none() || case.known_crash.is_some() {
        return;
    }
    let broken = || project(case, flat, "broken", &case.app_dependencies());
    let folder = broken();
    let isolated = pandora(&folder, &["doctor", "--fix=isolate"]);
    assert!(
        isolated.stdout.contains("conflict: "),
        "MISSED\n{}{}",
        isolated.stdout,
        isolated.stderr
    );
    if case.refusal.is_some() {
        assert_eq!(isolated.status, 1, "FALSE CURE");
    } else {
        assert_eq!(run_mended(case, &folder, &isolated), flat.stdout);
    }

    let fixed = pandora(&broken(), &["doctor", "--fix"]);
    if case.refusal.is_some() && fixed.stdout.contains("No cure was found") {
        return assert_eq!(fixed.status, 1);
    }
    // Another release of the library may print lines of its own in between.
    let printed = run_mended(case, &folder, &fixed);
    let mut lines = printed.lines();
    let missing = flat.stdout.lines().find(|wanted| !lines.any(|line| line == *wanted));
    assert!(missing.is_none(), "NOT MENDED: {missing:?} is missing\n{}{printed}", fixed.stdout);
}

/// What the app prints after the doctor's edit.
fn run_mended(case: &Case, folder: &Path, doctor: &Outcome) -> String {
    assert!(doctor.status == 0, "NO CURE\n{}{}", doctor.stdout, doctor.stderr);
    pandora(folder, &["build"]).ok();
    let app = folder.join("app.jar");
    let ran = case.java(&["-jar".to_owned(), app.display().to_string()]);
    assert!(ran.status == 0, "NOT MENDED\n{}{}{}", doctor.stdout, ran.stdout, ran.stderr);
    fs_err::remove_file(app).unwrap();
    ran.stdout
}

fn project(case: &Case, flat: &Flat, name: &str, dependencies: &[String]) -> PathBuf {
    let folder = case.work_folder().join(name);
    fs_err::create_dir_all(&folder).unwrap();
    let classes = flat.classes.to_str().unwrap();
    let (dependencies, opens) = (dependencies.to_vec(), case.add_opens.clone());
    let config = toml::toml! {
        [app]
        main-class = "app.Main"
        classes = [classes]
        dependencies = dependencies
        add-opens = opens
    };
    fs_err::write(folder.join("pandora.toml"), toml::to_string_pretty(&config).unwrap()).unwrap();
    folder
}

/// The cache stays, so that a later run starts no Maven.
fn pandora(folder: &Path, arguments: &[&str]) -> Outcome {
    let sandbox = Sandbox::new();
    let mut pandora = sandbox.command(PANDORA);
    pandora.current_dir(folder).env("MAVEN_OPTS", SIDE_BY_SIDE);
    pandora.env("PANDORA_CACHE", folder.join("cache")).args(arguments).run()
}
