//! What Spring Boot's Dockerfiles do with a jar: its jar modes, and starts from what they extract.

use std::os::unix::fs::MetadataExt;
use std::time::{Duration, SystemTime};

use crate::support::jars::{self, class, text};
use crate::support::process::Run;
use crate::support::sandbox::{PROBE_APP, Sandbox};
use crate::support::{files_under, jdks};

const LAYERS: [&str; 4] =
    ["dependencies", "spring-boot-loader", "snapshot-dependencies", "application"];
const STEPS: &str = "class:util.Strings class:rpc.Client class:next.Feature text:static/app.js";
const SEEN: &str =
    "util.jar of the app\nrpc.jar of plugin rpc\nnext-1-SNAPSHOT.jar of the app\nlet a\n";

fn app() -> Sandbox {
    let sandbox = Sandbox::with_probe();
    sandbox.write("probe/static/app.js", "let a");
    sandbox.jar("util.jar", &[class("util.Strings")]);
    sandbox.jar("next-1-SNAPSHOT.jar", &[class("next.Feature")]);
    sandbox.jar("webjar.jar", &[text("console/page.css", "")]);
    sandbox.jar("rpc.jar", &[class("rpc.Client")]);
    let jars = "jars = ['util.jar', 'next-1-SNAPSHOT.jar', 'webjar.jar']";
    let config = format!("{PROBE_APP}{jars}\n[plugins.rpc]\njars = ['rpc.jar']");
    sandbox.pandora_on(&config, "build -o application.jar").ok();
    sandbox
}

/// As a Dockerfile's four `COPY` lines do.
fn copy_layers(sandbox: &Sandbox, from: &str) {
    for layer in LAYERS {
        sandbox.command("cp").args(["-a", &format!("{from}/{layer}/."), "image"]).run().ok();
    }
}

fn jars_in(sandbox: &Sandbox, folder: &str) -> String {
    let files = files_under(&sandbox.path(folder));
    let names = files.iter().map(|file| file.file_name().unwrap().to_str().unwrap());
    Vec::from_iter(names.filter(|name| name.ends_with(".jar"))).join(" ")
}

#[test]
fn the_layers_of_tools_start_with_no_cache() {
    let sandbox = app();
    let tools = "-Djarmode=tools -jar application.jar";
    assert_eq!(sandbox.java(&format!("{tools} list-layers")).ok(), LAYERS.join("\n") + "\n");
    sandbox.java(&format!("{tools} extract --layers --destination extracted")).ok();
    assert_eq!(
        LAYERS.map(|layer| jars_in(&sandbox, &format!("extracted/{layer}"))),
        [
            "util.jar webjar.jar",
            "pandora-container.jar rpc.jar",
            "next-1-SNAPSHOT.jar",
            "application.jar"
        ]
    );
    copy_layers(&sandbox, "extracted");
    for jdk in jdks::all() {
        let start = format!("-jar image/application.jar {STEPS}");
        assert_eq!(sandbox.java_command(jdk, &start).run().ok(), SEEN);
    }
    assert!(files_under(&sandbox.path("cache")).is_empty());
    sandbox.pandora("check image/application.jar").ok();
}

#[test]
fn the_layers_of_layertools_start_by_boots_launchers() {
    let sandbox = app();
    let extract = "-Djarmode=layertools -jar application.jar extract";
    sandbox.java_command(&jdks::all()[0], extract).run().ok();
    copy_layers(&sandbox, ".");
    sandbox.write("outside/static/app.js", "let b");
    for jdk in jdks::all() {
        for (launcher, seen) in [
            ("JarLauncher", SEEN.to_owned()),
            ("launch.PropertiesLauncher", SEEN.replace("let a", "let b")),
        ] {
            let start = format!(
                "-Dloader.path=../outside org.springframework.boot.loader.{launcher} {STEPS}"
            );
            let mut java = sandbox.java_command(jdk, &start);
            java.current_dir(sandbox.path("image")).env_remove("CLASSPATH");
            assert_eq!(java.run().ok(), seen, "{launcher} on {}", jdk.version);
        }
    }
}

#[test]
fn a_packed_loader_properties_applies_unless_the_working_folder_has_one() {
    let sandbox = Sandbox::with_probe();
    sandbox.write("probe/loader.properties", "loader.path=packed");
    for folder in ["packed", "local"] {
        sandbox.write(&format!("{folder}/note.txt"), folder);
    }
    sandbox.pandora_on(PROBE_APP, "build -o application.jar").ok();
    sandbox.java("-Djarmode=layertools -jar application.jar extract").ok();
    copy_layers(&sandbox, ".");
    let start = "-cp image org.springframework.boot.loader.launch.PropertiesLauncher";
    assert_eq!(sandbox.java(&format!("{start} text:note.txt")).ok(), "packed\n");
    sandbox.write("loader.properties", "loader.path=local");
    assert_eq!(sandbox.java(&format!("{start} text:note.txt")).ok(), "local\n");
}

#[test]
fn a_wrong_jar_mode_never_starts_the_app() {
    let sandbox = app();
    sandbox.write("full/note.txt", "");
    let refusals: [(&str, &str, &str); 6] = [
        ("other", "", "no jarmode other"),
        ("tools", "unpack", "no command unpack"),
        ("tools", "extract --layers web", "web is not among the layers"),
        ("tools", "extract --destination", "--destination needs a value"),
        ("tools", "extract --destination full", "full is not empty"),
        ("tools", "extract --force --destination .", "would be overwritten"),
    ];
    for (mode, words, message) in refusals {
        sandbox.java(&format!("-Djarmode={mode} -jar application.jar {words}")).refused(&[message]);
    }
}

/// A server answers 304 unless a file's time has risen, so that time must not follow from content.
#[test]
fn files_that_a_server_sends_have_the_time_of_unpacking() {
    let sandbox = app();
    let before = SystemTime::now() - Duration::from_secs(2);
    sandbox.pandora("unpack application.jar -o unpacked").ok();
    sandbox.java("-Djarmode=tools -jar application.jar extract --destination extracted").ok();
    for folder in ["unpacked", "extracted"] {
        let is_new = |name: &str| {
            sandbox.path(folder).join(name).metadata().unwrap().modified().unwrap() > before
        };
        let files = ["classes/static/app.js", "lib/webjar.jar", "lib/util.jar"];
        assert_eq!(files.map(is_new), [true, true, false], "{folder}");
    }
    let second_of = |folder: &str| {
        sandbox.pandora(&format!("unpack application.jar -o {folder}")).ok();
        sandbox.path(folder).join("classes/static/app.js").metadata().unwrap().mtime()
    };
    assert!(second_of("one") < second_of("next"));
    let payload = |folder: &str| {
        let mut files = jars::from_folder(&sandbox.path(folder));
        files.retain(|(name, _)| name.contains('/'));
        files
    };
    assert!(payload("unpacked") == payload("extracted"));
}
