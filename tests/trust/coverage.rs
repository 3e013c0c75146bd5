//! What `verify`, a pin and `diff` must not pass over.

use std::os::unix::fs::symlink;

use super::digest::{digest_of, project};
use crate::support::jars::{self, class, text};
use crate::support::process::Run;
use crate::support::sandbox::{PROBE_APP, Sandbox};
use crate::support::{assert_has, files_under, jdks};

#[track_caller]
fn assert_names(sandbox: &Sandbox, archive: &str, difference: &str) {
    let verified = sandbox.pandora(&format!("verify {archive}"));
    assert!(verified.status == 1 && verified.stderr.contains(difference), "{verified:?}");
}

#[test]
fn verify_covers_a_launch_script() {
    let sandbox = project();
    for script in ["#!/bin/sh\nexit\n", "exit\n"] {
        sandbox.write("script.jar", [script.as_bytes(), &sandbox.read("app.jar")].concat());
        assert_names(&sandbox, "script.jar", "the launch script was added");
    }
}

#[test]
fn verify_covers_every_file_of_a_training() {
    let sandbox = project();
    sandbox.pandora("unpack app.jar -o out").ok();
    sandbox.train_command(jdks::default(), "out").run().ok();
    sandbox.pandora("run out").ok();
    sandbox.pandora("verify out").ok();
    let files = files_under(&sandbox.path("out/training"));
    assert!(files.len() > 6, "{files:?}");
    for file in files.iter().filter(|it| !it.ends_with("files-1.sha256")) {
        let (before, name) = (fs_err::read(file).unwrap(), file.file_name().unwrap().display());
        fs_err::write(file, "patched").unwrap();
        assert_names(&sandbox, "out", &format!("{name} was changed"));
        fs_err::write(file, before).unwrap();
    }
    sandbox.write("out/training/launchers/stray.jar", "");
    sandbox.train_command(jdks::default(), "out").run().ok();
    assert_names(&sandbox, "out", "training/launchers/stray.jar was added\nerror");
}

#[test]
fn the_folders_of_boots_dockerfiles_are_taken() {
    let sandbox = project();
    sandbox.write("application.jar", sandbox.read("app.jar"));
    for (folder, form) in [("tools", ""), ("exploded", "--launcher")] {
        let extract = format!("extract {form} --destination {folder}");
        sandbox.java(&format!("-Djarmode=tools -jar application.jar {extract}")).ok();
        assert_eq!(
            sandbox.pandora(&format!("verify {folder}")).ok().trim(),
            digest_of(&sandbox, "app.jar")
        );
        for command in ["sbom", "inspect", "check"] {
            sandbox.pandora(&format!("{command} {folder}")).ok();
        }
    }
    assert_eq!(sandbox.pandora("run tools -- text:rpc/version").ok(), "2.0\n");
    sandbox.rezip("tools/application.jar", "tools/application.jar", |all| all.push(class("a.B")));
    assert_names(&sandbox, "tools", "application.jar!/a/B.class was added");
}

#[test]
fn a_pin_holds_in_any_locale_and_a_loop_of_links_is_refused() {
    let sandbox = project();
    sandbox.write("folder/plugins/rpc/说明/é %20.txt", "notes");
    let pin = format!("-Dpandora.digest={}", digest_of(&sandbox, "folder"));
    let start = format!("{pin} -Dpandora.location=folder -jar app.jar text:rpc/version");
    for jdk in jdks::all() {
        for locale in ["POSIX", "C.UTF-8"] {
            let started = sandbox.java_command(jdk, &start).env("LC_ALL", locale).run();
            assert_eq!(started.ok(), "2.1\n", "{locale} on {}", jdk.version);
        }
    }
    for name in ["current", "latest"] {
        symlink(".", sandbox.path("folder/plugins/rpc").join(name)).unwrap();
    }
    sandbox.java(&start).refused(&["is a link to a folder above it"]);
    sandbox.pandora("verify folder").refused(&["loop"]);
}

#[test]
fn diff_fails_if_a_library_goes_back_unless_that_is_a_rollback() {
    let sandbox = Sandbox::new();
    for (sar, plugin, library) in [("patched", "1.0", "1.10.0"), ("next", "1.1", "1.9")] {
        let pom = format!("groupId=g\nartifactId=text\nversion={library}");
        sandbox.jar(
            "text.jar",
            &[class("text.Text"), text("META-INF/maven/g/text/pom.properties", &pom)],
        );
        let config = format!("[plugins.mw]\nversion = '{plugin}'\njars = ['text.jar']");
        sandbox.pandora_on(&config, &format!("sar -o {sar}.sar")).ok();
    }
    let line = "text goes back from 1.10.0 to the older 1.9";
    for format in ["text", "sarif"] {
        let told =
            sandbox.pandora(&format!("diff patched.sar next.sar --format {format} --html a.html"));
        assert!(told.status == 1 && told.stdout.contains(line), "{told:?}");
    }
    assert_has(&sandbox.read_text("a.html"), &[line]);
    assert_has(&sandbox.pandora("diff patched.sar next.sar --rollback").ok(), &[line]);
    assert!(!sandbox.pandora("diff next.sar patched.sar").ok().contains("goes back"));
}

#[test]
fn oversized_metadata_is_refused_by_every_command_and_large_data_is_packed() {
    let sandbox = Sandbox::with_probe();
    let huge = vec![b'\n'; 17 << 20];
    sandbox.write("probe/data.xml", &huge);
    sandbox.pandora_on(PROBE_APP, "build").ok();
    sandbox.pandora("verify app.jar").ok();
    for name in ["META-INF/MANIFEST.MF", "META-INF/maven/g/a/pom.properties"] {
        let jar = jars::zip(&[(name.to_owned(), huge.clone())]);
        sandbox.write("a-1.jar", &jar);
        sandbox.rezip("app.jar", "bad.jar", |all| all.push(("BOOT-INF/lib/a-1.jar".into(), jar)));
        sandbox.write("pandora.toml", format!("{PROBE_APP}jars = ['a-1.jar']"));
        for words in ["sbom bad.jar", "doctor bad.jar", "check bad.jar", "build -o b.jar"] {
            let told = sandbox.pandora(words);
            assert!(matches!(told.status, 1 | 2), "{words}: {told:?}");
            assert_has(&(told.stdout + &told.stderr), &[name, "limit of 16 MiB"]);
        }
    }
}
