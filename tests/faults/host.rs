//! A host whose files, processes and neighbours fail it.

use std::io::Write;
use std::os::unix::fs::MetadataExt;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;

use super::fixtures::{cached, flip};
use super::hosted::{
    HOST, assert_fails, await_end, await_log, command, host, jvm_of, project, ready, said,
};
use crate::support::files_under;
use crate::support::process::Run;
use crate::support::sandbox::{PANDORA, Sandbox};

#[test]
fn two_hosts_with_one_process_id_and_one_cache_each_run_their_own_plugin() {
    let sandbox = project();
    let mut hosts = Vec::new();
    for version in 1..=2 {
        let mut container = sandbox.command("unshare");
        container.args(["--map-root-user", "--pid", "--fork", "--mount-proc", PANDORA]);
        let words = format!("{HOST} -J-XX:-UsePerfData --location {version}.sar app.jar");
        hosts.push(container.args(words.split(' ')).start());
        await_log(&sandbox, "up", version);
    }
    sandbox.pandora("cache prune").ok();
    assert_fails(&sandbox.pandora("undeploy app"), "no host is running");
    sandbox.write("go", "");
    await_log(&sandbox, "LATE", 2);
    assert_eq!(sandbox.read_text("log").matches("LATE-1").count(), 1);
}

#[test]
fn files_that_change_under_a_host_harm_neither_it_nor_its_apps() {
    let sandbox = project();
    let _host = host(&sandbox, "");
    let whole = sandbox.read("app.jar");
    let deploy = command(&sandbox, "deploy app.jar --name raced -- idle").start();
    std::thread::scope(|scope| {
        let deployed = scope.spawn(|| deploy.finish());
        while !deployed.is_finished() {
            sandbox.write("app.jar", &whole);
        }
    });
    said(&sandbox, "deploy app.jar");
    flip(&cached(&sandbox, "mw.jar"), "LATE-1");
    sandbox.write("go", "");
    await_log(&sandbox, "LATE", 1);
    assert!(sandbox.read_text("log").contains("LATE-1"));

    let mut copies = files_under(&sandbox.path("cache"));
    copies.retain(|file| file.to_string_lossy().contains("/copies/"));
    for file in copies.into_iter().chain(["app.jar", "1.sar"].map(|name| sandbox.path(name))) {
        fs_err::write(file, "").unwrap();
    }
    said(&sandbox, "reload mw --from 2.sar");
    await_log(&sandbox, "LATE-2", 1);
}

#[test]
fn a_killed_supervisor_takes_its_jvm_along_and_pruning_its_copies() {
    let sandbox = project();
    let host = host(&sandbox, "");
    let jvm = jvm_of(&host);
    let deploy = command(&sandbox, "deploy app.jar -- busy").start();
    await_log(&sandbox, "up busy", 1);
    host.signal(libc::SIGKILL);
    assert_fails(&deploy.finish(), "the host ended");
    await_end(jvm);
    assert!(sandbox.read_text("log").contains("stop 1"));
    host.outcome();
    sandbox.pandora("cache prune").ok();
    assert_eq!(fs_err::read_dir(sandbox.path("cache/v1/hosts")).unwrap().count(), 0);
}

#[test]
fn a_killed_training_takes_its_jvm_along() {
    let sandbox = project();
    let train = command(&sandbox, "train app.jar -J-Xshare:auto -- busy").start();
    await_log(&sandbox, "up busy", 1);
    let jvm = jvm_of(&train);
    train.signal(libc::SIGKILL);
    await_end(jvm);
}

#[test]
fn a_jvm_that_dies_in_a_deploy_is_reported_and_its_apps_come_back_from_the_state() {
    let sandbox = project();
    sandbox.write("state/deployed/users.jar", "");
    let first = host(&sandbox, "--state state");
    said(&sandbox, "deploy app.jar --name shop -- idle one");
    said(&sandbox, "deploy app.jar --name gone -- idle two");
    said(&sandbox, "undeploy gone");
    said(&sandbox, "reload mw --from 2.sar");
    assert_fails(&sandbox.pandora("host --location 1.sar --state state"), "another host");
    let deploy = command(&sandbox, "deploy app.jar --name shop -- busy").start();
    await_log(&sandbox, "up busy", 1);
    // SAFETY: it takes plain numbers, and the target is the child of our own child.
    unsafe { libc::kill(jvm_of(&first), libc::SIGKILL) };
    let failed = deploy.finish();
    assert_fails(&failed, "JVM has ended, and all its apps with it");
    assert!(!failed.stderr.contains("still runs"), "{failed:?}");
    assert_eq!(first.outcome().status, 137);

    fs_err::rename(sandbox.path("app.jar"), sandbox.path("shop.jar")).unwrap();
    sandbox.write("log", "");
    let second = host(&sandbox, "--state state shop.jar");
    assert_eq!(sandbox.read_text("log"), "up idle one\n");
    second.signal(libc::SIGTERM);
    assert!(second.outcome().stderr.contains("starting the reloaded mw 2"));

    let back = host(&sandbox, "--state state");
    said(&sandbox, "reload mw");
    back.signal(libc::SIGTERM);
    back.outcome();

    fs_err::remove_file(sandbox.path("state/deployed/users.jar")).unwrap();
    let kept = files_under(&sandbox.path("state/deployed"));
    assert_eq!(kept.len(), 1);
    fs_err::write(&kept[0], "").unwrap();
    let third = host(&sandbox, "--state state");
    said(&sandbox, "undeploy shop");
    assert!(!kept[0].exists());
    third.signal(libc::SIGTERM);
    assert!(third.outcome().stderr.contains("shop does not run"));
}

fn folder_of_the_only_host(sandbox: &Sandbox) -> PathBuf {
    let mut hosts = fs_err::read_dir(sandbox.path("cache/v1/hosts")).unwrap();
    hosts.next().unwrap().unwrap().path()
}

#[test]
fn a_request_whose_client_has_gone_is_dropped_and_sigquit_only_prints_threads() {
    let sandbox = project();
    let host = host(&sandbox, "");
    said(&sandbox, "deploy app.jar -- idle");
    host.signal(libc::SIGSTOP);
    let socket = folder_of_the_only_host(&sandbox).join("socket");
    let request = r#"{"format": 1, "change": {"undeploy": {"name": "app"}}}"#;
    writeln!(UnixStream::connect(socket).unwrap(), "{request}").unwrap();
    host.signal(libc::SIGCONT);
    host.signal(libc::SIGQUIT);
    said(&sandbox, "undeploy app");
    host.signal(libc::SIGTERM);
    let end = host.outcome();
    assert!(end.status == 143 && end.stdout.contains("Full thread dump"), "{end:?}");
}

#[test]
fn no_other_user_can_reach_the_socket_whatever_the_umask() {
    let sandbox = project();
    let script = format!(
        "umask 022; mkdir -p cache/v1; umask 000; mkdir cache/v1/hosts
        exec {PANDORA} {HOST} --location 1.sar"
    );
    let _host = ready(&sandbox, sandbox.command("sh").args(["-ec", &script]).start());
    let mode = |folder: PathBuf| folder.metadata().unwrap().mode() & 0o777;
    assert_eq!(mode(sandbox.path("cache/v1/hosts")), 0o755);
    assert_eq!(mode(folder_of_the_only_host(&sandbox)), 0o700);
}

#[test]
fn a_cache_with_a_colon_in_its_name_serves_training_and_a_host() {
    let sandbox = project();
    let odd = |words: &str| {
        let mut command = command(&sandbox, words);
        command.env("PANDORA_CACHE", sandbox.path("a:b")).env("XDG_CACHE_HOME", sandbox.path(""));
        command
    };
    odd("train app.jar -- idle").run().ok();
    let classes = odd("run app.jar -J-verbose:class -- idle").run().ok();
    assert!(classes.contains("mw.Mw source: shared objects file"));
    let _host = odd(&format!("{HOST} --location 1.sar app.jar")).start();
    await_log(&sandbox, "up", 3);
}
