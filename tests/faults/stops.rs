//! Apps and plugins that are slow to start or to stop, never rest, or fill the heap.

use super::hosted::{assert_fails, await_log, host, project, said};

#[test]
fn a_main_that_loops_counts_as_started() {
    let sandbox = project();
    let _host = host(&sandbox, "");
    said(&sandbox, "deploy app.jar -- busy");
    said(&sandbox, "undeploy app");
    assert_eq!(sandbox.read_text("log"), "up busy\ndrained\n");
}

#[test]
fn all_apps_drain_at_once() {
    let sandbox = project();
    let host = host(&sandbox, "-J-XX:ActiveProcessorCount=2 --stop-timeout 600");
    for name in 1..=5 {
        said(&sandbox, &format!("deploy app.jar --no-check --name {name} -- drain"));
    }
    host.signal(libc::SIGTERM);
    await_log(&sandbox, "draining", 5);
    assert_fails(&sandbox.pandora("deploy app.jar --name late -- idle"), "shutting down");
    assert!(!sandbox.read_text("log").contains("stop 1"));
    sandbox.write("go", "");
    assert!(!host.outcome().stderr.contains("cut off"));
    assert!(sandbox.read_text("log").ends_with("stop 1\n"));
}

#[test]
fn the_next_host_waits_for_the_jvm_of_a_killed_one() {
    let sandbox = project();
    let first = host(&sandbox, "--state state");
    said(&sandbox, "deploy app.jar -- drain");
    first.signal(libc::SIGKILL);
    await_log(&sandbox, "draining", 1);
    let hasty = sandbox.pandora("host --location 1.sar --state state --stop-timeout 1");
    assert_fails(&hasty, "still runs");
    sandbox.write("go", "");
    let _second = host(&sandbox, "--state state");
    assert!(sandbox.read_text("log").ends_with("stop 1\nup drain\n"));
}

#[test]
fn a_hook_that_outlasts_the_limit_is_reported() {
    let sandbox = project();
    let host = host(&sandbox, "--stop-timeout 1");
    for name in ["one", "two"] {
        said(&sandbox, &format!("deploy app.jar --name {name} -- drain"));
    }
    let line =
        |name: &str| format!("the shutdown hook flush of the app {name} was cut off after 1 s");
    assert!(said(&sandbox, "undeploy one").contains(&line("one")));
    host.signal(libc::SIGTERM);
    let end = host.outcome();
    assert!(end.status == 143 && end.stderr.contains(&line("two")), "{end:?}");
}

#[test]
fn an_activator_that_outlasts_its_time_is_stopped_when_it_returns() {
    let sandbox = project();
    let _host = host(&sandbox, "");
    for words in ["reload mw --from slow.sar", "deploy slow.jar"] {
        assert_fails(&sandbox.pandora(&format!("{words} --timeout 1")), "not done after 1 s");
    }
    sandbox.write("go", "");
    await_log(&sandbox, "stop slow", 2);
    said(&sandbox, "deploy app.jar");
    await_log(&sandbox, "LATE", 1);
    assert_eq!(sandbox.read_text("log"), "stop slow\nstop slow\nup \nLATE-1\n");
}

#[test]
fn an_app_that_fills_the_heap_as_it_starts_is_removed() {
    let sandbox = project();
    let _host = host(&sandbox, "-J-Xmx32m");
    said(&sandbox, "deploy app.jar --name keep -- idle");
    assert_fails(&sandbox.pandora("deploy app.jar -- hog"), "OutOfMemoryError");
    assert!(said(&sandbox, "deploy app.jar --name keep -- idle").contains("is collected"));
}
