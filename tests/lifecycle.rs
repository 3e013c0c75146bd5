//! Activators, services, and the app's own exit status and signals.

use crate::support::jdks;
use crate::support::process::Run;
use crate::support::sandbox::{PANDORA, PROBE_APP, Sandbox};

const STARTS: &str = "start c after []\nstart b after [c]\nstart a after [c, b]\n";
const STOPS: &str = "stop a\nstop b\nstop c\n";

/// Three plugins whose names sort against the order of `requires`.
fn app() -> Sandbox {
    let sandbox = Sandbox::with_probe();
    sandbox.jar("announcer.jar", &sandbox.fixture("activator"));
    let plugin = |(name, requires)| {
        format!(
            "[plugins.{name}]\njars = ['announcer.jar']\nexport = {{}}\nactivator = 'activator.Announcer'\nrequires = {requires}\n"
        )
    };
    let plugins = [("a", "['b']"), ("b", "['c']"), ("c", "[]")].map(plugin).concat();
    sandbox.pandora_on(&format!("{PROBE_APP}{plugins}"), "build").ok();
    sandbox
}

#[test]
fn activators_start_in_order_and_stop_in_reverse() {
    let sandbox = app();
    for jdk in jdks::all() {
        let java = |words| sandbox.java_command(jdk, words).run();
        assert_eq!(java("-jar app.jar services").ok(), format!("{STARTS}[c, b, a]\n{STOPS}"));
        let exited = java("-Dfail.stop=b -jar app.jar exit:7");
        assert_eq!((exited.status, exited.stdout), (7, format!("{STARTS}{STOPS}")));
        assert!(
            exited.stderr.contains("the plugin b 0 in") && exited.stderr.contains("still busy")
        );
    }
}

#[test]
fn a_failed_activator_stops_those_before_it() {
    let sandbox = app();
    for jdk in jdks::all() {
        let mut failed = sandbox.java_command(jdk, "-Dfail.start=a -jar app.jar main").run();
        assert_eq!(std::mem::take(&mut failed.stdout), format!("{STARTS}stop b\nstop c\n"));
        failed.refused(&[
            "the plugin a 0",
            "activator.Announcer",
            "no broker",
            "port closed",
            "Announcer.java",
        ]);
    }
    let exited = sandbox.java("-Dexit.start=a -jar app.jar main");
    assert_eq!((exited.status, exited.stdout), (9, format!("{STARTS}stop b\nstop c\n")));
}

#[test]
fn run_becomes_the_jvm() {
    let sandbox = app();
    let args = [
        "run",
        "app.jar",
        "-J",
        "-Dx=a b",
        "-J-Dy=2",
        "--",
        "property:x",
        "property:y",
        "--help",
        "wait",
    ];
    let mut running = sandbox.command(PANDORA).args(args).start();
    assert_eq!(running.until_waiting(), format!("{STARTS}a b\n2\n--help\n"));
    running.signal(libc::SIGTERM);
    let ended = running.outcome();
    assert_eq!(
        (ended.status, ended.stdout.as_str(), ended.stderr.as_str()),
        (128 + libc::SIGTERM, STOPS, "")
    );
}

#[test]
fn the_api_answers_nothing_outside_a_container() {
    let sandbox = Sandbox::with_probe();
    sandbox.api_jar();
    assert_eq!(
        sandbox.java("-cp probe:pandora-api.jar probe.Main plugins services").ok(),
        "[]\n[]\n"
    );
}
