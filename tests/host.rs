//! `pandora host`, and the commands that change it while it runs.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use serde_json::Value;

use crate::support::jars::{self, class, text};
use crate::support::jdks::{self, Jdk};
use crate::support::net::{eventually, free_port, get};
use crate::support::process::{Outcome, Run, Running};
use crate::support::sandbox::{PANDORA, Sandbox};

const COLLECTED: &str = "is collected, and its jars are closed";

/// `bridge` requires `rpc`, and `other` has nothing to do with either.
fn sar(sandbox: &Sandbox, version: u32, output: &str) {
    let config = format!(
        "[plugins.rpc]\nversion = '{version}'\njars = ['rpc.jar']\nexport.packages = ['rpc']
        activator = 'rpc.hidden.Start'
        [plugins.bridge]\njars = ['bridge.jar']\nrequires = {{ rpc = '<10' }}
        [plugins.other]\njars = ['announcer.jar']\nactivator = 'activator.Announcer'"
    );
    sandbox.pandora_on(&config, &format!("sar -o {output}")).ok();
}

/// `v1.jar` and `v2.jar`, two versions of an app that uses `rpc`.
fn project() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.jar("rpc.jar", &sandbox.fixture("rpc"));
    sandbox.jar("announcer.jar", &sandbox.fixture("activator"));
    sandbox.jar("bridge.jar", &[class("bridge.Bridge")]);
    sar(&sandbox, 1, "1.sar");
    let guest = sandbox.fixture_on("guest", &[sandbox.path("rpc.jar")]);
    for version in ["v1", "v2"] {
        sandbox.jar("guest.jar", &[guest.clone(), vec![text("version", version)]].concat());
        let config = "[app]\nmain-class = 'guest.Main'\njars = ['guest.jar']\nsar = '1.sar'\nuses = { rpc = '*' }";
        sandbox.pandora_on(config, &format!("build -o {version}.jar")).ok();
    }
    sandbox
}

/// More options may follow the sar's name.
pub fn start_host(sandbox: &Sandbox, jdk: &Jdk, sar: &str) -> Running {
    let mut command = sandbox.command(PANDORA);
    command.env("JAVA_HOME", &jdk.home).args(["host", "--location"]).args(sar.split(' '));
    let host = command.args(["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC"]).start();
    // Each try waits a second for a host to appear.
    if !(0..20).any(|_| sandbox.pandora("undeploy none").stderr.contains("has no app")) {
        panic!("{:?}", host.outcome());
    }
    host
}

/// What a command that must succeed says.
#[track_caller]
fn said(outcome: Outcome) -> String {
    assert_eq!(outcome.status, 0, "{outcome:?}");
    outcome.stderr
}

#[track_caller]
fn fails(outcome: Outcome, words: &[&str]) {
    assert_eq!(outcome.status, 1, "{outcome:?}");
    words.iter().for_each(|word| assert!(outcome.stderr.contains(word), "{word}: {outcome:?}"));
}

fn status(sandbox: &Sandbox, host: &Running) -> Value {
    let json = sandbox.pandora(&format!("status {} --format json", host.id())).ok();
    serde_json::from_str(&json).unwrap()
}

fn open_files(pid: &Value) -> Vec<String> {
    let links = fs_err::read_dir(format!("/proc/{pid}/fd")).unwrap().flatten();
    links.filter_map(|fd| Some(fd.path().read_link().ok()?.display().to_string())).collect()
}

#[test]
fn apps_come_and_go_on_every_jdk() {
    let sandbox = project();
    for jdk in jdks::all() {
        let host = start_host(&sandbox, jdk, "1.sar");
        let (one, two) = (free_port(), free_port());
        said(sandbox.pandora(&format!("deploy v1.jar -- {one}")));
        said(sandbox.pandora(&format!("deploy v2.jar -- {two} block")));
        assert_eq!(
            [one, two].map(|port| get(port, "/").unwrap()),
            ["v1 by rpc 1 of 1", "v2 by rpc 1 of 1"]
        );

        get(one, "/exit");
        eventually(|| get(one, "/").is_none().then_some(()));
        assert_eq!(get(two, "/").unwrap(), "v2 by rpc 1 of 1");
        let shown = status(&sandbox, &host);
        let states = shown["loaders"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| format!("{} {}", it["name"], it["state"]));
        assert_eq!(
            Vec::from_iter(states).join(", ").replace('"', ""),
            "rpc started, bridge ready, other started, v1 exited 3, v2 running"
        );

        for app in ["v1", "v2"] {
            let told = said(sandbox.pandora(&format!("undeploy {app}")));
            assert!(told.contains(COLLECTED), "JDK {}: {told}", jdk.version);
        }
        let files = open_files(&shown["pid"]);
        assert!(!files.iter().any(|file| file.contains("guest.jar")), "{files:?}");

        said(sandbox.pandora("deploy v1.jar -- 0 leak"));
        let told = said(sandbox.pandora("undeploy v1"));
        assert!(
            told.contains("the static field java.lang.System.props")
                && told.contains("the class guest.Main"),
            "{told}"
        );

        host.signal(libc::SIGTERM);
        let end = host.outcome();
        assert_eq!(
            (end.status, &*end.stdout),
            (143, "start rpc 1\nstart other after []\nstop other\nstop rpc 1\n")
        );
        assert!(!end.stderr.contains("Exception"), "{}", end.stderr);
        assert_eq!(fs_err::read_dir(sandbox.path("cache/v1/hosts")).unwrap().count(), 0);
    }
    fails(sandbox.pandora("deploy v1.jar"), &["no host is running"]);
}

#[test]
fn a_change_that_fails_leaves_the_old_version_running() {
    let sandbox = project();
    let _host = start_host(&sandbox, jdks::default(), "1.sar");
    let port = free_port();
    let deploy = |words: &str| sandbox.pandora(&format!("deploy --name shop {words}"));
    said(deploy(&format!("v1.jar --until-port {port} -- {port}")));
    let still_runs = || assert_eq!(get(port, "/").unwrap(), "v1 by rpc 1 of 1");

    let opens = "[app]\nmain-class = 'guest.Main'\njars = ['guest.jar']\nadd-opens = ['java.base/java.nio']";
    sandbox.pandora_on(opens, "build --no-check -o opens.jar").ok();
    sandbox
        .pandora_on(&opens.replace("add-opens", "uses = {}\n#"), "build --no-check -o unlinked.jar")
        .ok();
    for (words, why) in [
        ("v2.jar -- 0 throw", "no database"),
        (&format!("v2.jar -- {port}"), "--stop-first"),
        ("v2.jar --stop-first -- 0 throw", "the old version of shop runs again"),
        ("opens.jar", "-J--add-opens=java.base/java.nio=ALL-UNNAMED"),
        ("rpc.jar", "not a Pandora app"),
        ("unlinked.jar -- 0", "rpc/Client"),
    ] {
        fails(deploy(words), &[why]);
        still_runs();
    }
    for (version, why) in [(9, "no registry"), (8, "back on the old version"), (10, "requires <10")]
    {
        let config = format!(
            "[plugins.rpc]\nversion = '{version}'\njars = ['rpc.jar']\nexport.packages = ['rpc']\nactivator = 'rpc.hidden.Start'"
        );
        sandbox.pandora_on(&config, "plugin rpc").ok();
        fails(sandbox.pandora("reload rpc --from rpc.plugin.jar"), &[why]);
        still_runs();
    }
    sandbox.jar("empty.jar", &[class("rpc.Client")]);
    sandbox.pandora_on("[plugins.rpc]\nversion = '2'\njars = ['empty.jar']", "plugin rpc").ok();
    fails(
        sandbox.pandora("reload rpc --from rpc.plugin.jar"),
        &["NoSuchMethodError", "nothing was changed"],
    );
    fails(sandbox.pandora("reload absent"), &["has no plugin absent"]);
    still_runs();

    assert!(said(deploy(&format!("v2.jar --stop-first -- {port}"))).contains(COLLECTED));
    assert_eq!(get(port, "/").unwrap(), "v2 by rpc 1 of 1");
}

#[test]
fn a_restart_keeps_a_reloaded_plugin_until_the_sar_has_caught_up() {
    let sandbox = project();
    sar(&sandbox, 3, "3.sar");
    let restart = |words: &str| {
        let host = start_host(&sandbox, jdks::default(), "1.sar --state state");
        let seen = status(&sandbox, &host).to_string();
        if !words.is_empty() {
            said(sandbox.pandora(words));
        }
        host.signal(libc::SIGTERM);
        host.outcome();
        (1..=4).find(|it| seen.contains(&format!("\"version\":\"{it}\""))).unwrap()
    };
    assert_eq!(restart("reload rpc --from 3.sar"), 1);
    fs_err::remove_file(sandbox.path("3.sar")).unwrap();
    assert_eq!(restart(""), 3);
    for (in_sar, runs) in [(2, 3), (4, 4), (1, 1)] {
        sar(&sandbox, in_sar, "1.sar");
        assert_eq!(restart(""), runs);
    }
}

#[test]
fn a_reload_restarts_only_what_depends_on_the_plugin() {
    let sandbox = project();
    sandbox.write_all("probe", &sandbox.fixture("probe"));
    let alone = "[app]\nmain-class = 'probe.Main'\nclasses = ['probe']\nsar = '1.sar'\nuses = { other = '*' }";
    sandbox.pandora_on(alone, "build --thin -o alone.jar").ok();
    let host = start_host(&sandbox, jdks::default(), "1.sar");
    let port = free_port();
    said(sandbox.pandora(&format!("deploy v1.jar -- {port}")));
    said(sandbox.pandora("deploy alone.jar -- plugins services class:rpc.Client"));

    sar(&sandbox, 2, "1.sar");
    let told = said(sandbox.pandora("reload rpc"));
    assert!(told.starts_with("reloaded rpc 2, and restarted bridge, v1\n"), "{told}");
    assert_eq!(told.matches(COLLECTED).count(), 3, "{told}");
    assert_eq!(get(port, "/").unwrap(), "v1 by rpc 2 of 1");
    host.signal(libc::SIGINT);
    assert_eq!(
        host.outcome().stdout,
        "start rpc 1\nstart other after []\n[other 0]\n[other]\nmissing\n\
         start rpc 2\nstop rpc 1\nstop rpc 2\nstop other\n"
    );
}

#[test]
fn an_app_whose_main_throws_late_has_exited_and_no_reload_runs_it_again() {
    let sandbox = project();
    let host = start_host(&sandbox, jdks::default(), "1.sar");
    said(sandbox.pandora("deploy v1.jar -- 0 throw-later"));
    sandbox.write("now", "");
    eventually(|| status(&sandbox, &host).to_string().contains("exited 1").then_some(()));
    let told = said(sandbox.pandora("reload rpc"));
    assert!(told.starts_with("undeployed v1\nreloaded rpc 1, and restarted bridge\n"), "{told}");
    assert_eq!(told.matches(COLLECTED).count(), 3, "{told}");
}

#[test]
fn a_hundred_redeployments_keep_metaspace_flat_while_another_app_answers() {
    let sandbox = project();
    // So that one leaked app in a hundred would show.
    let filler = (0..300).map(|index| class(&format!("filler.C{index}")));
    let guest = jars::unzip(&sandbox.read("guest.jar"));
    sandbox.jar("guest.jar", &[guest, filler.collect()].concat());
    sandbox.pandora("build -o busy.jar").ok();
    let host = start_host(&sandbox, jdks::default(), "1.sar");
    let port = free_port();
    said(sandbox.pandora(&format!("deploy v1.jar -- {port}")));
    let pid = status(&sandbox, &host)["pid"].clone();
    let metaspace = || {
        let heap = sandbox
            .command(jdks::default().tool("jstat"))
            .args(["-gc", &pid.to_string()])
            .run()
            .ok();
        let mut columns = heap.lines().map(str::split_whitespace);
        let mut pairs = columns.next().unwrap().zip(columns.next().unwrap());
        pairs.find(|(name, _)| *name == "MU").unwrap().1.replace(',', ".").parse::<f64>().unwrap()
    };
    let is_done = AtomicBool::new(false);
    let redeploy = |times: usize| {
        let told = String::from_iter(
            (0..times).map(|_| sandbox.pandora("deploy busy.jar --no-check -- 0").stderr),
        );
        (
            told.matches(COLLECTED).count(),
            metaspace(),
            open_files(&pid).iter().filter(|it| it.contains(".jar")).count(),
        )
    };
    let (early, late, answers) = thread::scope(|scope| {
        let asker = scope.spawn(|| {
            let ask = || {
                thread::sleep(std::time::Duration::from_millis(10));
                get(port, "/")
            };
            Vec::from_iter(
                std::iter::repeat_with(ask).take_while(|_| !is_done.load(Ordering::Relaxed)),
            )
        });
        let measured = std::panic::catch_unwind(|| (redeploy(21), redeploy(100)));
        is_done.store(true, Ordering::Relaxed);
        let (early, late) = measured.unwrap();
        (early, late, asker.join().unwrap())
    });
    assert_eq!((early.0, late.0, late.2), (20, 100, early.2));
    assert!(late.1 < early.1 + 512.0, "metaspace grew from {} to {} kB", early.1, late.1);
    assert!(
        answers.len() > 100 && answers.iter().all(|it| it.as_deref() == Some("v1 by rpc 1 of 1"))
    );
    jdks::say(&format!("metaspace {} -> {} kB, {} answers", early.1, late.1, answers.len()));
}
