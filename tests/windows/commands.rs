//! Each command, with the same command on Unix as its oracle.

use crate::project::{SEEN, STEPS, java, launch, on_unix, project, run};
use crate::support::jars::{self, text};
use crate::support::process::Run;
use crate::support::sandbox::PANDORA;
use crate::support::{training, wine};

#[test]
fn archives_have_the_same_bytes_and_reports_the_same_words() {
    let sandbox = project();
    for (command, file) in [
        ("build", "fat.jar"),
        ("build --thin", "thin.jar"),
        ("sar", "a.sar"),
        ("plugin rpc", "rpc.plugin.jar"),
        ("sar --release 2", "b.sar"),
    ] {
        on_unix(&sandbox, &format!("{command} -o {file}")).ok();
        let theirs = sandbox.read(file);
        sandbox.pandora(&format!("{command} -o {file}")).ok();
        assert!(sandbox.read(file) == theirs, "{command} differs");
    }
    for command in [
        "check app.jar",
        "doctor app.jar",
        "explain app.jar rpc.Api",
        "diff a.sar b.sar app.jar thin.jar",
        "inspect app.jar",
        "verify a.sar",
        "sbom app.jar",
    ] {
        assert_eq!(sandbox.pandora(command).ok(), on_unix(&sandbox, command).ok(), "{command}");
    }
    let by_wildcard = sandbox.pandora("diff a.sar b.sar *T.jar").ok();
    assert!(by_wildcard.contains("fat.jar: passes"), "{by_wildcard}");
}

#[test]
fn paths_may_have_drives_and_backslashes() {
    let sandbox = project();
    let [libraries, sar] = ["my libs", "out/a b.sar"].map(|it| wine::path_of(&sandbox.path(it)));
    let config = sandbox.read_text("pandora.toml").replace("my libs/", &format!("{libraries}\\"));
    let expected = sandbox.read("app.jar");
    sandbox.pandora_on(&config.replace("lib/", "lib\\").replace('\n', "\r\n"), "build").ok();
    assert!(sandbox.read("app.jar") == expected);

    sandbox.command(PANDORA).args(["sar", "-o", &sar]).run().ok();
    sandbox.pandora("build --thin").ok();
    assert_eq!(run(&sandbox, STEPS).env("PANDORA_LOCATION", &sar).run().ok(), SEEN);
    assert_eq!(run(&sandbox, "exit:7").env("PANDORA_LOCATION", &sar).run().status, 7);
    for _ in 0..2 {
        sandbox
            .command(PANDORA)
            .args(["unpack", "app.jar", "-o", "out\\app", "--location", &sar])
            .run()
            .ok();
        assert_eq!(java(&sandbox, &format!("-jar out\\app\\app.jar {STEPS}")).run().ok(), SEEN);
    }
}

#[test]
fn a_server_is_trained_and_stopped() {
    let sandbox = project();
    let trained = sandbox.pandora("train app.jar --until-log waiting -- class:rpc.Api wait");
    let file = training::argument_file(&trained);
    let steps = "-- class:rpc.Api";
    let log = sandbox.pandora(&format!("run app.jar -J-verbose:class {steps}")).ok();
    assert!(log.contains("rpc.Api source: shared objects file"));
    assert_eq!(java(&sandbox, &format!("{file} {STEPS}")).run().ok(), SEEN);
}

#[test]
fn a_jar_in_use_is_named_and_kept() {
    let sandbox = project();
    let before = sandbox.read("app.jar");
    let mut app = java(&sandbox, "-jar app.jar wait").start();
    app.until_waiting();
    sandbox.write("probe/data/own", "changed");
    sandbox.pandora("build").refused(&["app.jar", "stop the app"]);
    assert!(sandbox.read("app.jar") == before);
    app.finish().ok();
    sandbox.pandora("build").ok();
}

#[test]
fn names_that_no_folder_can_hold_run_from_a_jar_and_are_not_unpacked() {
    let sandbox = project();
    assert_eq!(
        java(&sandbox, "-jar app.jar text:DATA/own text:data/Own").run().ok(),
        "missing\nmissing\n"
    );
    sandbox.write("plain.jar", sandbox.read("app.jar"));
    for (name, problem) in [("data/OWN", "differ only in case"), ("data/aux.txt", "allows no file")]
    {
        sandbox.rezip("plain.jar", "app.jar", |entries| {
            entries.push(text(&format!("BOOT-INF/classes/{name}"), "other"));
        });
        let steps = format!("text:data/own text:{name}");
        assert_eq!(run(&sandbox, &steps).run().ok(), "mine\nother\n");
        sandbox.pandora("unpack app.jar -o out").refused(&[name, problem]);
        java(&sandbox, "-Djarmode=tools -jar app.jar extract").run().refused(&[name, problem]);
    }

    sandbox.pandora("sar -o a.sar").ok();
    let mut entries = jars::unzip(&sandbox.read("a.sar"));
    let outside = wine::path_of(&sandbox.path("outside")).replace('\\', "/");
    entries.push(text(&outside, "x"));
    sandbox.jar("a.sar", &entries);
    for mut command in [run(&sandbox, STEPS), launch(&sandbox)] {
        command.env("PANDORA_LOCATION", "a.sar").run().refused(&["a.sar", "allows no file"]);
    }
    assert!(!sandbox.path("outside").exists());
}

#[test]
fn the_host_and_the_live_view_say_what_they_need() {
    let sandbox = crate::support::sandbox::Sandbox::new();
    for command in
        ["host --location a.sar", "deploy a.jar", "undeploy a", "reload a", "ps", "status 1"]
    {
        sandbox.pandora(command).refused(&["needs Linux"]);
    }
}
