//! The cures of a `pandora.toml`, and how sure the doctor is of a conflict.

use super::*;

/// `releases` are such as `base-1.0`. The POM only lends its repository.
fn project(releases: &str, expression: &str) -> Project {
    let (project, releases) = (Project::new(), Vec::from_iter(releases.split(' ')));
    shelf::compile_main(&project.0, expression, &releases);
    let list =
        Vec::from_iter(releases.iter().map(|it| format!("{GROUP}:{}", it.replacen('-', ":", 1))));
    let config = format!(
        "[app]\nmain-class = 'app.Main'\nclasses = ['../classes']\ndependencies = {list:?}\n"
    );
    project.0.write("app/pandora.toml", config);
    project.0.write("app/pom.xml", pom("lender", ""));
    project
}

fn run(project: &Project) -> Outcome {
    project.pandora("build").ok();
    project.0.java("-jar app/app.jar")
}

#[test]
fn each_kind_of_cure_is_written_into_the_config() {
    let added = |key: &str, value: &str| format!("]\n{key} = [\"{GROUP}:{value}\"]\n");
    for (releases, expression, (from, to), output) in [
        (
            "user-3.0 needy-5.0",
            "needy.Api.call()",
            ("\"]\n", "\"".to_owned() + &added("override", "base:1.1")),
            "mid 1.1",
        ),
        (
            "bringer-11.0 needy-5.0",
            "needy.Api.call()",
            ("\"]\n", "\"".to_owned() + &added("exclude", "copy")),
            "mid 1.1",
        ),
        ("user-3.0 base-2.0", "user.Api.call()", ("3.0", "3.2".to_owned()), "mid 2.0"),
        (
            "extra-1.0 base-2.0",
            "extra.Api.call()",
            ("extra:1.0", "extra:2.0".to_owned()),
            "fresh 2.0",
        ),
        (
            "leaky-8.0 base-2.0",
            "leaky.Api.make() != null",
            ("base:2.0", "base:1.0".to_owned()),
            "true",
        ),
    ] {
        let project = project(releases, expression);
        let before = project.0.read_text("app/pandora.toml");
        let told = project.doctor(&["--fix"], 0);
        assert_eq!(project.0.read_text("app/pandora.toml"), before.replace(from, &to), "{told}");
        assert_eq!(run(&project).ok(), output);
    }
}

#[test]
fn one_edit_ends_several_conflicts_together() {
    let project = project("user-3.0 late-6.0 base-2.0", "user.Api.call() + late.Api.call()");
    assert_has(
        &project.doctor(&["--fix"], 0),
        &["2 conflicts found", "upgrade user to 3.2", "now isolates"],
    );
    assert_eq!(run(&project).ok(), "mid 2.0old 1.0");
}

#[test]
fn a_break_deep_in_a_transitive_dependency_is_latent() {
    let project = project("top-10.0 base-2.0", "top.Api.call()");
    assert_eq!(run(&project).ok(), "off");
    assert_has(
        &project.doctor(&[], 0),
        &["latent: buried 9.0 needs base 1.0", "no conflict found, 1 latent"],
    );
    assert_has(&project.doctor(&["--strict"], 1), &["conflict: buried 9.0", "Fix: isolate top"]);
}

#[test]
fn a_false_alarm_is_accepted_into_the_baseline() {
    let project = project("buried-9.0 base-2.0", "buried.Api.call()");
    project.doctor(&[], 1);
    project.0.write("app/pandora.baseline", "# ours\nanother key\n");
    assert_has(&project.doctor(&["--accept"], 0), &["accepts 1 more conflict"]);
    assert_has(
        &project.0.read_text("app/pandora.baseline"),
        &["# ours\nanother key\nmissing-method"],
    );
    assert_has(&project.doctor(&[], 0), &["The baseline accepts 2 keys"]);
}

#[test]
fn a_trace_shows_what_the_check_cannot_see_and_notes_need_verbose() {
    let project = project("sly-13.0 base-2.0", "sly.Api.call()");
    assert!(!project.doctor(&[], 0).contains("note:"));
    assert_has(&project.doctor(&["--verbose"], 0), &["no break was found"]);
    let log = serde_json::json!({ "level": "ERROR", "stack_trace": run(&project).stderr });
    project.0.write("app/log.json", log.to_string());
    let told = project.doctor(&["--error", "log.json", "--fix"], 0);
    assert_has(&told, &["conflict: sly 13.0 needs base 1.0", "Evidence: the stack trace"]);
    assert_eq!(run(&project).ok(), "mid 2.0");
}
