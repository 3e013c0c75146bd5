//! Tomcat and `pandora host` on a container of another release: protocol 3.

use serde_json::Value;

use super::{MIXED, beside_todays_build, report};
use crate::host::start_host;
use crate::support::jars::{self, text};
use crate::support::jdks;
use crate::support::net::{eventually, free_port, get};
use crate::support::process::Run;
use crate::support::sandbox::Sandbox;
use crate::support::tomcat::{TOMCAT_9, install_tomcat, start_tomcat};

/// The name and state of each app that `pandora status` lists.
fn apps_of(sandbox: &Sandbox, pid: u32) -> Vec<String> {
    let json = sandbox.pandora(&format!("status {pid} --format json")).ok();
    let status: Value = serde_json::from_str(&json).unwrap();
    let apps = status["loaders"].as_array().unwrap().iter().filter(|row| row["kind"] == "app");
    apps.map(|app| format!("{} {}", app["name"], app["state"]).replace('"', "")).collect()
}

fn a_war_runs_in_tomcat(sandbox: &Sandbox, tomcat_jar: &str) {
    let port = free_port();
    install_tomcat(sandbox, TOMCAT_9, port);
    sandbox.write("tomcat/lib/pandora-tomcat.jar", sandbox.read(tomcat_jar));
    let classes = jars::from_folder(&sandbox.path("project/classes"));
    sandbox.write_all("tomcat/webapps/shop/WEB-INF/classes", &classes);
    sandbox.write_all("tomcat/webapps/shop", &[text("index.jsp", "<%= app.Main.report() %>")]);

    let tomcat = start_tomcat(sandbox);
    let page = eventually(|| get(port, "/shop/"));
    assert_eq!(page + "\n", report("store 2, audit 1, spare 1"));
    assert_eq!(apps_of(sandbox, tomcat.id()), ["shop running"]);
    tomcat.signal(libc::SIGTERM);
    let end = tomcat.outcome();
    assert_eq!(end.stdout, "start store 2\nstart audit, stores: 1\nstop store\n", "{end:?}");
    assert!(!end.stderr.contains("SEVERE"), "{}", end.stderr);
}

#[test]
fn an_old_tomcat_jar_starts_a_new_sar() {
    beside_todays_build(|sandbox| {
        sandbox.write("plugins.sar", sandbox.read("today/plugins.sar"));
        a_war_runs_in_tomcat(sandbox, "pandora-tomcat.jar");
    });
}

#[test]
fn a_new_tomcat_jar_starts_an_old_sar() {
    beside_todays_build(|sandbox| {
        sandbox.pandora("tomcat -o today/pandora-tomcat.jar").ok();
        a_war_runs_in_tomcat(sandbox, "today/pandora-tomcat.jar");
    });
}

/// Takes every step that a host asks of its container.
fn a_host_runs_old_and_new_apps(sandbox: &Sandbox, sar: &str) {
    let host = start_host(sandbox, jdks::default(), sar);
    sandbox.pandora("deploy app.jar --name old -- own").ok();
    sandbox.pandora("deploy today/thin.jar --name new -- own").ok();
    let exited = sandbox.pandora("deploy thin.jar -- exit");
    assert!(exited.status == 1 && exited.stderr.contains("status 3"), "{exited:?}");

    sandbox.pandora("deploy thin.jar --name late -- throw-later").ok();
    sandbox.write("now", "");
    let expected = ["old running", "new running", "late exited 1"];
    eventually(|| (apps_of(sandbox, host.id()) == expected).then_some(()));
    let undeployed = sandbox.pandora("undeploy late");
    assert!(undeployed.stderr.contains("is collected"), "{undeployed:?}");

    sandbox.pandora("reload store --from store.jar.plugin").ok();
    host.signal(libc::SIGTERM);
    let printed = host.outcome().stdout;
    for store in [2, 1] {
        let run = report(&format!("own 1, store {store}, audit 1")) + "own has the copy of own\n";
        assert_eq!(printed.matches(&run).count(), 2, "{printed}");
    }
    assert_eq!(printed.matches("stop store\n").count(), 2, "{printed}");
}

#[test]
fn todays_host_runs_on_an_old_sar() {
    beside_todays_build(|sandbox| a_host_runs_old_and_new_apps(sandbox, "plugins.sar"));
}

#[test]
fn todays_host_runs_old_apps_on_a_new_sar() {
    beside_todays_build(|sandbox| a_host_runs_old_and_new_apps(sandbox, "today/plugins.sar"));
}

#[test]
fn status_reads_an_app_on_another_releases_container() {
    beside_todays_build(|sandbox| {
        for (app, sar) in MIXED {
            let launch = format!("-Dpandora.location={sar}/plugins.sar -jar {app}/app.jar wait");
            let mut running = sandbox.java_command(jdks::default(), &launch).start();
            running.until_waiting();
            assert_eq!(apps_of(sandbox, running.id()), ["app.Main running"]);
            running.finish().ok();
        }
    });
}
