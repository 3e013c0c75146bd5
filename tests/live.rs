//! `pandora ps` and `pandora status` on a plain launch.

use serde_json::{Value, json};

use crate::support::jars::class;
use crate::support::jdks;
use crate::support::process::Run;
use crate::support::sandbox::{PROBE_APP, Sandbox};

fn app() -> Sandbox {
    let sandbox = Sandbox::with_probe();
    sandbox.jar("rpc.jar", &sandbox.fixture("rpc"));
    sandbox.jar("idle.jar", &[class("idle.Idle")]);
    let plugins =
        "[plugins.rpc]\nversion = '3.3'\njars = ['rpc.jar']\nactivator = 'rpc.hidden.Start'
                   [plugins.idle]\njars = ['idle.jar']";
    sandbox.pandora_on(&format!("{PROBE_APP}{plugins}"), "build").ok();
    sandbox
}

fn sockets_of(pid: u32) -> usize {
    let links = fs_err::read_dir(format!("/proc/{pid}/fd")).unwrap().flatten();
    let names = Vec::from_iter(links.filter_map(|fd| fd.path().read_link().ok()));
    let tables = ["tcp", "tcp6"]
        .map(|it| fs_err::read_to_string(format!("/proc/net/{it}")).unwrap_or_default());
    let inodes =
        tables.iter().flat_map(|it| it.lines().filter_map(|line| line.split_whitespace().nth(9)));
    inodes.filter(|inode| names.contains(&format!("socket:[{inode}]").into())).count()
}

#[test]
fn status_shows_what_a_running_app_has_loaded() {
    let sandbox = app();
    for jdk in jdks::all() {
        let mut app = sandbox
            .java_command(jdk, "-jar app.jar class:rpc.Client wait: class:idle.Idle")
            .start();
        app.until_waiting();
        let pid = app.id();
        let listed: Value =
            serde_json::from_str(&sandbox.pandora("ps --format json").ok()).unwrap();
        let own = json!({
            "pid": pid, "kind": "app", "name": "app.jar", "location": null, "release": null,
            "digest": sandbox.pandora("verify app.jar").ok().trim(),
            "real-path": sandbox.path("app.jar").canonicalize().unwrap(),
        });
        assert!(listed["processes"].as_array().unwrap().contains(&own), "{listed}");

        let asked = format!("status {pid} rpc.Client idle.Idle java.lang.String");
        let shown = sandbox.pandora(&asked).ok();
        let words = Vec::from_iter(shown.split_whitespace()).join(" ");
        for part in [
            "app probe.Main running",
            "plugin idle 0 ready 0 plugin rpc 3.3 started",
            "sar release - digest sha256:",
            "rpc.Client plugin rpc, from file:",
            "/rpc.jar idle.Idle is not loaded java.lang.String the JDK",
        ] {
            assert!(words.contains(part), "{part:?} on JDK {}:\n{shown}", jdk.version);
        }
        assert_eq!(sandbox.pandora(&asked).ok(), shown, "asking loads nothing");
        assert_eq!(sockets_of(pid), 0);
        assert_eq!(app.finish().ok(), "idle.jar of plugin idle\nstop rpc 3.3\n");
    }
}

#[test]
fn a_process_that_cannot_answer_is_left_alone() {
    let sandbox = app();
    let mut sleeper = sandbox.command("sh");
    let sleeper = sleeper.args(["-c", "exec cat 3>pandora-container.jar"]).start();
    sandbox.pandora(&format!("status {}", sleeper.id())).refused(&["not a Pandora JVM"]);
    assert_eq!(sleeper.finish().status, 0);

    let mut closed = sandbox
        .java_command(jdks::default(), "-XX:+DisableAttachMechanism -jar app.jar wait:")
        .start();
    closed.until_waiting();
    sandbox.pandora(&format!("status {}", closed.id())).refused(&["DisableAttachMechanism"]);
    assert_eq!(closed.finish().ok(), "stop rpc 3.3\n");
}
