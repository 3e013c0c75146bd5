//! `PandoraBootstrap` on class paths as IDEs make them. `maven_plugin.rs` has it after a real Maven build.

use crate::support::compiler::Module;
use crate::support::jars::{self, class, text};
use crate::support::jdks::{self, Jdk};
use crate::support::process::{Outcome, Run};
use crate::support::repository;
use crate::support::sandbox::Sandbox;

const RUNTIME: &str = "pandora-boot.jar:pandora-container.jar";
const PLUGINS: &str = "
    [plugins.p]
    version = '1'
    jars = ['api.jar', 'hidden.jar']
    [plugins.q]
    jars = ['q-api.jar']";

/// With the app in `target/classes`, our two jars, and the artifacts `p.jar` and `q.jar`.
fn workspace() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.pandora("tool runtime runtime").ok();
    let libraries = ["pandora-boot", "pandora-container"].map(|name| {
        let files = jars::from_folder(&sandbox.path("runtime").join(name));
        sandbox.jar(&format!("{name}.jar"), &files);
        sandbox.path(format!("{name}.jar"))
    });
    let folder = repository().join("tests/fixtures/booted");
    Module { folder: &folder, neighbours: &[], libraries: &libraries, release: 8 }
        .build(&sandbox.path("target/classes"));
    sandbox.jar("api.jar", &[class("api.A")]);
    sandbox.jar("hidden.jar", &[class("hidden.H")]);
    sandbox.jar("q-api.jar", &[class("q.Q")]);
    sandbox.pandora_on(PLUGINS, "tool plugin p pandora.toml p.jar").ok();
    sandbox.pandora("tool plugin q pandora.toml q.jar").ok();
    sandbox
}

fn launch(sandbox: &Sandbox, jdk: &Jdk, options: &str, class_path: &str, steps: &str) -> Outcome {
    let mut command = sandbox.java_command(jdk, options);
    command.args(["-cp", class_path, "booted.Main"]).args(steps.split(' ')).run()
}

#[test]
fn a_plain_class_path_is_isolated_and_keeps_its_order() {
    let sandbox = workspace();
    sandbox.write("target/classes/n.txt", "1");
    sandbox.jar("a #%+;=中/two.jar", &[text("n.txt", "2"), class("own.Own")]);
    sandbox.write("three 中/n.txt", "3");
    sandbox.jar("four.jar", &[text("n.txt", "4")]);
    sandbox.write("not-a-jar.pom", "<project/>");
    let header =
        "Manifest-Version: 1.0\nClass-Path: three%20%E4%B8%AD/ absent.jar four.jar p.jar\n";
    sandbox.jar("pointer.jar", &[text("META-INF/MANIFEST.MF", header)]);
    let path =
        format!("target/classes:a #%+;=中/two.jar:absent:not-a-jar.pom:pointer.jar:{RUNTIME}");
    let steps = "plugins class:api.A class:hidden.H class:own.Own class:booted.Main texts:n.txt";
    for jdk in jdks::all() {
        let outcome = launch(&sandbox, jdk, "", &path, steps);
        assert_eq!(outcome.stderr, "");
        assert_eq!(outcome.ok(), "[p 1]\nplugin p\nmissing\nthe app\nthe app\n1\n2\n3\n4\n");
    }
}

#[test]
fn the_jvm_ends_as_it_would_without_the_call() {
    let sandbox = workspace();
    let path = format!("target/classes:{RUNTIME}");
    for jdk in jdks::all() {
        for (steps, status) in [("thread", 0), ("thread throw", 1)] {
            let flat = launch(&sandbox, jdk, "-Dflat=true", &path, steps);
            assert_eq!((flat.status, flat.stdout.as_str()), (status, "after main\n"));
            assert_eq!(launch(&sandbox, jdk, "", &path, steps), flat);
        }
    }
}

#[test]
fn it_waits_until_shutdown_and_a_packaged_app_runs_once() {
    let sandbox = workspace();
    let config =
        "[app]\nmain-class = '*'\nclasses = ['target/classes']\njars = ['pandora-*.jar', 'p.jar']";
    sandbox.pandora_on(config, "build").ok();
    let names: Vec<String> =
        jars::unzip(&sandbox.read("app.jar")).into_iter().map(|e| e.0).collect();
    let libraries: Vec<&String> =
        names.iter().filter(|name| name.starts_with("BOOT-INF/lib/p")).collect();
    assert_eq!(libraries, ["BOOT-INF/lib/pandora-boot.jar"]);
    assert!(!names.iter().any(|name| name.contains("PandoraBootstrap") || name.contains("api/A")));

    let plain = format!("-cp target/classes:p.jar:{RUNTIME} booted.Main");
    for jdk in jdks::all() {
        for how in ["-jar app.jar", &plain] {
            let mut app = sandbox.java_command(jdk, &format!("{how} class:api.A wait")).start();
            assert_eq!(app.until_waiting(), "plugin p\n");
            app.signal(libc::SIGTERM);
            let Outcome { status, stdout, stderr } = app.outcome();
            assert_eq!((status, stdout.as_str()), (143, "hook\n"));
            assert!(stderr.starts_with("pandora: started in "), "{stderr}");
            assert!(stderr.ends_with(" ms with the plugins [p 1]\n"), "{stderr}");
        }
    }
}

#[test]
fn a_sar_on_the_server_replaces_only_the_plugins_on_the_class_path() {
    let sandbox = workspace();
    sandbox.pandora_on(&PLUGINS.replace("'1'", "'2'"), "sar").ok();
    let on_sar = |path: &str| {
        launch(&sandbox, jdks::default(), "-Dpandora.location=plugins.sar", path, "plugins").ok()
    };
    assert_eq!(on_sar(&format!("target/classes:p.jar:{RUNTIME}")), "[p 2]\n");
    assert_eq!(on_sar("target/classes:pandora-boot.jar"), "[p 2, q 0]\n");
}

#[test]
fn it_follows_what_maven_left_under_target() {
    let sandbox = workspace();
    let run = |steps: &str| {
        let path = format!("target/classes:hidden.jar:module/target/classes:{RUNTIME}");
        launch(&sandbox, jdks::default(), "", &path, steps)
    };
    // The module of the plugin q is open in the IDE.
    sandbox.write_all("module/target/classes", &[class("q.Q")]);
    sandbox.write("module/target/pandora/classpath.properties", "artifact=../../../q.jar");
    sandbox.write("pom.xml", "<!-- <isolate>g:api</isolate> -->");
    assert_eq!(run("class:q.Q class:hidden.H").ok(), "plugin q\nthe app\n");
    sandbox.write("pom.xml", "<isolate>g:api</isolate>");
    run("plugins").refused(&["pandora:prepare has not run", "pom.xml", "mvn process-classes"]);

    let notes = "target/pandora/classpath.properties";
    sandbox.write(notes, "\u{feff}format=1 \r\nplugins=plugins.jar \r\nmoved.0= hidden.jar \r\n");
    run("plugins").refused(&["plugins.jar, which does not exist", "mvn process-classes"]);
    sandbox.write("target/pandora/plugins.jar", sandbox.read("p.jar"));
    let prepared = run("plugins class:hidden.H");
    assert_eq!((prepared.stdout.as_str(), prepared.stderr.as_str()), ("[p 1, q 0]\nmissing\n", ""));

    sandbox.write(notes, "format=3");
    run("plugins").refused(&[notes, "format 3", "newer pandora-boot"]);
}

#[test]
fn a_class_path_that_cannot_be_isolated_is_refused() {
    let sandbox = workspace();
    let run = |path: &str| launch(&sandbox, jdks::default(), "", path, "plugins");
    run("target/classes:pandora-boot.jar").refused(&["no container", "pandora-container"]);
    sandbox.write("cut.jar", &sandbox.read("p.jar")[..200]);
    run(&format!("target/classes:{RUNTIME}:cut.jar")).refused(&["cut.jar is damaged"]);

    sandbox.rezip("p.jar", "newer.jar", |entries| {
        entries.retain(|(name, _)| name != "PANDORA-INF/artifact.properties");
        entries.push(text("PANDORA-INF/artifact.properties", "format=3"));
    });
    run(&format!("target/classes:{RUNTIME}:newer.jar")).refused(&["newer.jar has format 3"]);
    sandbox.pandora_on("[sar]\njars = ['newer.jar']", "sar").refused(&["newer.jar", "format 3"]);
}
