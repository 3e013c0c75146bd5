//! Shows a case's app to the doctor: it must pass the one that works, and mend the one that breaks.

use std::path::{Path, PathBuf};

use super::case::{Case, MAVEN_OPTIONS};
use super::flat::Flat;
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
    let folder = project(case, flat, "broken", &case.app_dependencies());
    let found = pandora(&folder, &["doctor"]);
    if case.doctor_misses {
        return assert_eq!(found.status, 0, "it is no longer missed, as `doctor-misses` says");
    }
    assert!(found.status == 1, "MISSED\n{}{}", found.stdout, found.stderr);
    if case.refusal.is_some() {
        return assert_eq!(pandora(&folder, &["doctor", "--fix"]).status, 1, "FALSE CURE");
    }
    if case.alarm_stays {
        accept_what_has_no_cure(&folder);
    }
    let fixed = pandora(&folder, &["doctor", "--fix"]);
    assert!(fixed.status == 0, "NO CURE\n{}{}", fixed.stdout, fixed.stderr);
    pandora(&folder, &["build"]).ok();
    let app = folder.join("app.jar");
    let ran = case.java(&["-jar".to_owned(), app.display().to_string()]);
    let works = ran.status == 0 && ran.stdout == flat.stdout;
    assert!(works, "NOT MENDED\n{}{}{}", found.stdout, ran.stdout, ran.stderr);
    fs_err::remove_file(app).unwrap();
}

fn accept_what_has_no_cure(folder: &Path) {
    let refused = pandora(folder, &["doctor", "--fix", "--format", "json"]);
    assert_eq!(refused.status, 1, "{}", refused.stderr);
    let report: serde_json::Value = serde_json::from_str(&refused.stdout).unwrap();
    let conflicts = report["apps"][0]["conflicts"].as_array().unwrap().iter();
    let incurable = conflicts.filter(|it| it["cures"].as_array().unwrap().is_empty());
    let keys = incurable.flat_map(|it| it["findings"].as_array().unwrap());
    let lines = keys.map(|key| format!("{}\n", key.as_str().unwrap()));
    fs_err::write(folder.join("pandora.baseline"), String::from_iter(lines)).unwrap();
}

fn project(case: &Case, flat: &Flat, name: &str, dependencies: &[String]) -> PathBuf {
    let folder = case.work_folder().join(name);
    fs_err::create_dir_all(&folder).unwrap();
    // An earlier run may have left one.
    let _ = fs_err::remove_file(folder.join("pandora.baseline"));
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
    pandora.current_dir(folder).env("MAVEN_OPTS", MAVEN_OPTIONS);
    pandora.env("PANDORA_CACHE", folder.join("cache")).args(arguments).run()
}
