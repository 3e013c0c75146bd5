use super::*;
use crate::support::{class_path, jdks, schema};

/// As an editor on Windows saves it.
fn config(snakeyaml: &str) -> String {
    format!(
        "\u{feff}# The menu\r\n[app]\r\nmain-class  = 'menu.Main'  # starts here\r\n\
         classes = ['classes']\r\ndependencies = ['{USER}:2.13.5', 'org.yaml:snakeyaml:{snakeyaml}']\r\n"
    )
}

fn project() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write_all("classes", &CLASSES);
    sandbox.write("pandora.toml", config("2.2"));
    sandbox
}

#[test]
fn a_conflict_has_its_libraries_its_error_its_paths_and_its_cure() {
    let sandbox = project();
    let report = conflicting(pandora(&sandbox, "doctor --verbose"));
    let words = [
        SUMMARY,
        "java.lang.NoSuchMethodError",
        "> menu.Main.main",
        &format!("the app\n{0:16}> {USER}:2.13.5\n{0:16}> org.yaml:snakeyaml:1.31", ""),
        "the app > org.yaml:snakeyaml:2.2",
        "Fix: upgrade jackson-dataformat-yaml",
    ];
    assert_has(&report, &words);
    assert!(!sandbox.path("pandora.lock").exists());
}

#[test]
fn fix_adds_one_line_and_the_app_works() {
    let sandbox = project();
    let outcome = pandora(&sandbox, "doctor --fix=isolate");
    assert!(
        outcome.status == 0 && outcome.stderr.ends_with("so no conflict is left\n"),
        "{outcome:?}"
    );
    let fixed = format!("{}isolate = [\"{USER}\"]\r\n", config("2.2"));
    assert_eq!(sandbox.read_text("pandora.toml"), fixed);
    pandora(&sandbox, "doctor --fix=isolate").ok();
    assert_eq!(sandbox.read_text("pandora.toml"), fixed);
    pandora(&sandbox, "build --strict").ok();
    assert_eq!(sandbox.java("-jar app.jar").ok(), MENDED);
}

#[test]
fn strict_fails_where_a_build_only_warns() {
    let sandbox = project();
    let refused = pandora(&sandbox, "build --strict");
    assert_has(&refused.stderr, &[SUMMARY, "nothing was written"]);
    assert!(refused.status != 0 && !sandbox.path("app.jar").exists());
    assert_eq!(pandora(&sandbox, "check").status, 0);
    assert_eq!(pandora(&sandbox, "check --strict").status, 1);
}

#[test]
fn a_pasted_trace_is_never_denied() {
    let sandbox = project();
    let path = class_path(&[&[sandbox.path("classes")], flat_jars()].concat());
    let crash = sandbox.java_command(jdks::default(), "-cp").args([&path, "menu.Main"]).run();
    sandbox.write("crash.txt", crash.stderr.replace('\n', "\r\n"));
    let report = conflicting(pandora(&sandbox, "doctor --error crash.txt --verbose"));
    assert_has(&report, &[SUMMARY, "> menu.Main.main"]);

    sandbox.write("other.txt", "java.lang.NoSuchMethodError: 'void a.B.c()'\n\tat d.E.f(E.java:1)");
    sandbox.write("pandora.toml", format!("{}isolate = ['{USER}']", config("2.2")));
    let other = pandora(&sandbox, "doctor --error other.txt");
    assert!(other.status == 2 && other.stdout.contains("cannot throw the error"), "{other:?}");
    sandbox.write(
        "handled.txt",
        "DEBUG Probe - none\njava.lang.ClassNotFoundException: a.B\n\tat d.E.f(E.java:1)",
    );
    assert_has(&pandora(&sandbox, "doctor --error handled.txt").ok(), &["has no linkage error"]);
}

#[test]
fn a_page_never_takes_the_place_of_a_config_or_a_pom() {
    let sandbox = project();
    sandbox.write("pom.xml", "<project/>");
    for file in ["pandora.toml", "pom.xml"] {
        let before = sandbox.read(file);
        let outcome = pandora(&sandbox, &format!("doctor --html {file}"));
        outcome.refused(&["would overwrite", file]);
        assert_eq!(sandbox.read(file), before);
    }
}

#[test]
fn a_conflict_is_written_as_sarif_and_drawn_on_a_page() {
    let sandbox = project();
    let outcome = pandora(&sandbox, "doctor --format sarif --html page.html");
    schema::assert_valid(&schema::sarif(), &outcome.stdout);
    let log = json(outcome, 1);
    let result = &log["runs"][0]["results"][0];
    assert_eq!([&result["ruleId"], &result["level"]], ["conflict", "error"]);
    assert_has(result["message"]["text"].as_str().unwrap(), &[SUMMARY, "cure: upgrade"]);
    let drawn = ["snakeyaml 1.31 \u{2014} lost", "snakeyaml 2.2 \u{2014} won", "&lt;init&gt;"];
    assert_has(&sandbox.read_text("page.html"), &drawn);
}
