//! What `ps`, `status` and the Java API say of the sar that a JVM runs on.

use std::os::unix::fs::symlink;

use serde_json::Value;

use super::digest::{digest_of, project};
use crate::server::sar;

use crate::support::process::Run;
use crate::support::sandbox::{PANDORA, Sandbox};
use crate::support::{jdks, training};

/// As the probe app prints it.
fn line_of(answer: &Value) -> String {
    let words = ["release", "digest", "real-path"].map(|key| answer[key].as_str().unwrap_or("-"));
    words.join(" ") + "\n"
}

fn expected(sandbox: &Sandbox, release: &str, archive: &str) -> String {
    let path = sandbox.path(archive).canonicalize().unwrap();
    format!("{release} {} {}\n", digest_of(sandbox, archive), path.display())
}

fn listed(sandbox: &Sandbox, pid: u32) -> String {
    let all: Value = serde_json::from_str(&sandbox.pandora("ps --format json").ok()).unwrap();
    line_of(all["processes"].as_array().unwrap().iter().find(|it| it["pid"] == pid).unwrap())
}

#[test]
fn a_jvm_names_the_sar_that_it_started_on_after_the_symlink_is_switched() {
    let sandbox = project();
    sandbox.write("folder/plugins/rpc/.patched", "");
    sandbox.pandora("plugin mq -o folder/plugins/mq.jar.plugin").ok();
    fs_err::remove_dir_all(sandbox.path("folder/plugins/mq")).unwrap();
    sandbox.jar("patched.sar", &crate::support::jars::from_folder(&sandbox.path("folder")));
    sar(&sandbox, "next.sar", &[("rpc", "2.2", "")]);
    for archive in ["folder", "patched.sar", "new.sar"] {
        let own = expected(&sandbox, "2026.2", archive);
        symlink(archive, sandbox.path("current")).unwrap();
        let launch = "-Dpandora.location=current -jar app.jar wait: sar";
        let mut app = sandbox.java_command(jdks::default(), launch).start();
        app.until_waiting();
        fs_err::remove_file(sandbox.path("current")).unwrap();
        match archive {
            "patched.sar" => fs_err::remove_file(sandbox.path(archive)).unwrap(),
            "new.sar" => sandbox.write(archive, sandbox.read("next.sar")),
            _ => {}
        }
        assert_eq!(listed(&sandbox, app.id()), own);
        assert_eq!(app.finish().ok(), own);
    }
}

#[test]
fn a_jvm_from_an_argument_file_is_listed_by_its_app_and_sar() {
    let sandbox = project();
    let mut train = sandbox.train_command(jdks::default(), "app.jar");
    let file = training::argument_file(&train.args(["--location", "new.sar", "--", "word"]).run());
    let mut app = sandbox.java_command(jdks::default(), &format!("{file} wait:")).start();
    app.until_waiting();
    assert_eq!(listed(&sandbox, app.id()), expected(&sandbox, "2026.2", "new.sar"));
    let table = sandbox.pandora("ps").ok();
    let row = table.lines().find(|it| it.starts_with(&format!("{} ", app.id()))).unwrap();
    assert!(row.contains("/app.jar ") && row.matches("/new.sar").count() == 2, "{row}");
    let status = sandbox.pandora(&format!("status {} probe.Main", app.id())).ok();
    assert!(status.contains("rpc") && status.contains("probe.Main"), "{status}");
    app.finish().ok();
}

#[test]
fn a_folder_that_changes_under_a_jvm_is_not_shown_as_what_runs() {
    let sandbox = project();
    let launch = "-Dpandora.location=folder -jar app.jar wait:";
    let mut app = sandbox.java_command(jdks::default(), launch).start();
    app.until_waiting();
    sandbox.write("folder/plugins/rpc/conf/patched", "");
    assert!(listed(&sandbox, app.id()).starts_with("- - /"));
    app.finish().ok();
}

#[test]
fn an_app_with_no_sar_on_the_server_names_its_own() {
    let sandbox = project();
    sandbox.pandora("unpack app.jar -o out --location new.sar").ok();
    assert_eq!(sandbox.java("-jar app.jar sar").ok(), expected(&sandbox, "-", "app.jar"));
    assert_eq!(sandbox.java("-jar out/app.jar sar").ok(), expected(&sandbox, "2026.2", "out/sar"));
    sandbox.api_jar();
    assert_eq!(sandbox.java("-cp probe:pandora-api.jar probe.Main sar").ok(), "none\n");
}

#[test]
fn a_host_claims_its_sar_only_while_it_runs_that_sars_plugins() {
    let sandbox = project();
    sar(&sandbox, "next.sar", &[("rpc", "2.2", "")]);
    let mut host = sandbox.command(PANDORA);
    host.args(["host", "--location", "new.sar", "-J-XX:TieredStopAtLevel=1"]);
    let host = crate::faults::ready(&sandbox, host.start());
    let shown = || {
        let status = sandbox.pandora(&format!("status {} --format json", host.id())).ok();
        line_of(&serde_json::from_str(&status).unwrap())
    };
    let own = expected(&sandbox, "2026.2", "new.sar");
    sandbox.pandora("reload rpc --from next.sar").ok();
    let mixed = shown();
    assert!(mixed.starts_with("- sha256:") && !mixed.contains(&digest_of(&sandbox, "new.sar")));
    sandbox.pandora("deploy app.jar --name first -- sar").ok();
    // This starts the app again, which then asks again.
    sandbox.pandora("reload rpc").ok();
    assert_eq!(shown(), own);
    host.signal(libc::SIGTERM);
    assert_eq!(host.outcome().stdout, mixed + &own);
}
