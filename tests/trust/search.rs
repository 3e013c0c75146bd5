//! `inspect --find` as a gate, and what it and `diff` say of an archive that they cannot read.

use super::digest::project;
use crate::support::jars::{class, text};

#[test]
fn find_takes_a_range_and_can_fail_a_job() {
    let sandbox = project();
    let find = |rest: &str| sandbox.pandora(&format!("inspect --find rpc {rest}"));
    let old = "app.jar: PANDORA-INF/sar/plugins/rpc/lib/rpc-2.0.jar\n";
    assert_eq!(find("--versions [2,2.1) app.jar new.sar").ok(), old);
    let gate = find("--versions <2.1 --fail-if-found app.jar new.sar");
    assert_eq!((gate.status, &*gate.stdout), (1, old));
    assert_eq!(find("--versions <2.1 --fail-if-found new.sar").ok(), "");
    find("--versions 2.1 new.sar").refused(&["write bounds"]);
    assert_eq!(sandbox.pandora("inspect --find r*-2.0* app.jar new.sar").ok(), old);

    let pom = text("META-INF/maven/g/rpc/pom.properties", "groupId=g\nartifactId=rpc\nversion=1");
    sandbox.jar("shaded.jar", &[class("a.B"), pom]);
    sandbox.jar("rpc.jar", &[class("a.B")]);
    let found = find("--versions <2 shaded.jar rpc.jar rpc-2.1.jar").ok();
    assert_eq!(found, "shaded.jar  g:rpc:1\nrpc.jar\n");
}

#[test]
fn find_never_calls_a_cut_archive_clean() {
    let sandbox = project();
    let whole = sandbox.read("new.sar");
    let last_jar = sandbox.read("rpc-2.1.jar");
    let start = whole.windows(last_jar.len()).position(|it| it == last_jar).unwrap();
    for script in [&b""[..], b"#!/bin/sh\nexit\n"] {
        for end in [whole.len() - 30, start + last_jar.len(), start + 5, 0] {
            sandbox.write("cut.sar", [script, &whole[..end]].concat());
            let told = sandbox.pandora("inspect --find mq cut.sar");
            told.refused(&["cut.sar"]);
            assert!(!told.stderr.contains("no copy"), "{told:?}");
        }
        sandbox.write("whole.sar", [script, &whole].concat());
        assert!(sandbox.pandora("inspect --find mq whole.sar").ok().contains("mq-1.0.jar"));
    }
}

/// `tests/scanners/run` has a real scanner look at these forms.
#[test]
fn a_plugin_serves_under_a_name_that_scanners_open() {
    let sandbox = project();
    sandbox.pandora("plugin rpc -o rpc.jar.plugin").ok();
    sandbox.pandora("plugin mq").ok();
    assert!(sandbox.pandora("inspect mq.plugin.jar").ok().contains("plugin mq 1.0"));
    sandbox.pandora_on("[sar]\njars = ['mq.plugin.jar', 'rpc.jar.plugin']", "sar").ok();
    let found = sandbox.pandora("inspect --find .jar plugins.sar").ok();
    assert!(found.contains(": plugins/mq/lib/mq-1.0.jar") && !found.contains('!'), "{found}");
}

#[test]
fn diff_judges_the_other_apps_when_one_is_unreadable() {
    let sandbox = project();
    sandbox.write("empty.jar", "");
    let told = sandbox.pandora("diff new.sar folder empty.jar app.jar --html diff.html");
    assert!(told.stdout.contains("app.jar: passes\nempty.jar: not judged\n"), "{told:?}");
    assert!(told.status == 2 && told.stderr.contains("empty.jar is damaged"), "{told:?}");
    assert!(sandbox.read_text("diff.html").contains("empty.jar"));
}
