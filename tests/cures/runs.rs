//! `--run`, and the limits on the user's command.

use std::path::Path;
use std::time::{Duration, Instant};

use super::*;

fn moody() -> Project {
    Project::with_pom(&depending("plain-14.0 moody-4.0"), "", "moody.Api.call()")
}

#[test]
fn a_change_of_behaviour_is_mended_only_by_a_run() {
    let project = moody();
    let (before, command) =
        (project.0.read_text("app/pom.xml"), format!("touch ran && {}", flat_run()));
    project.doctor(&[], 0);
    let told = project.doctor(&["--run", &command], 1);
    assert_has(
        &told,
        &[
            "conflict: moody 4.0",
            "IllegalStateException: odd base",
            "run 3 passed",
            "a run of the command",
        ],
    );
    assert!(project.0.read_text("app/pom.xml") == before && !project.0.path("app/ran").exists());

    project.doctor(&["--run", &command, "--fix"], 0);
    assert_eq!(project.0.read_text("app/pom.xml"), before.replace(">4.0<", ">4.2<"));
    assert_eq!(project.run_flat().ok(), "mid 2.0");
}

#[test]
fn a_cure_that_the_run_disproves_gives_way_to_the_next() {
    let project = Project::with_pom(&depending("user-3.0 base-2.0"), "", "user.Api.call()");
    let told = project.doctor(&["--run", "grep -q '>3.3<' pom.xml", "--fix"], 0);
    assert_has(&told, &["upgrade user to 3.3", "run 3 passed"]);
}

#[test]
fn a_failure_that_no_change_ends_is_not_judged() {
    let project = moody();
    let count = project.0.path("count");
    let command = format!("n=x; echo ${{n}} >>'{}'; echo its own bug; false", count.display());
    let before = project.0.read("app/pom.xml");
    assert_has(
        &project.doctor(&["--run", &command, "--max-runs", "2", "--fix"], 2),
        &["its own bug"],
    );
    assert_eq!(project.0.read_text("count"), "x\nx\n");
    assert!(project.0.read("app/pom.xml") == before);
}

#[test]
fn a_mistyped_command_is_not_taken_for_the_apps_failure() {
    let told = moody().doctor(&["--run", "mvnn test"], 2);
    assert_has(&told, &["the shell could not start the command", "mvnn"]);
    assert!(!told.contains("conflict: "), "{told}");
}

/// A command that leaves a child behind, and writes down its id and the copy's folder.
fn lingering(project: &Project) -> String {
    format!(
        "sleep 200 & echo $! $PWD >'{0}.new'; mv '{0}.new' '{0}'; wait",
        project.0.path("started").display()
    )
}

#[track_caller]
fn wait_until(holds: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(120);
    while !holds() {
        assert!(Instant::now() < deadline);
        std::thread::sleep(Duration::from_millis(50));
    }
}

#[track_caller]
fn assert_all_is_gone(project: &Project) {
    let note = project.0.read_text("started");
    let (id, copy) = note.trim().split_once(' ').unwrap();
    let is_running =
        || fs_err::read_to_string(format!("/proc/{id}/stat")).is_ok_and(|it| !it.contains(") Z"));
    wait_until(|| !is_running() && !Path::new(copy).exists());
}

#[test]
fn a_run_ends_at_its_time_limit() {
    let project = moody();
    let told = project.doctor(&["--run", &lingering(&project), "--run-timeout", "1"], 2);
    assert_has(&told, &["did not end within 1 s"]);
    assert_all_is_gone(&project);
}

#[test]
fn an_interrupt_ends_the_commands_processes() {
    let project = moody();
    let doctor = project.command(PANDORA).args(["doctor", "--run", &lingering(&project)]).start();
    wait_until(|| project.0.path("started").exists());
    doctor.signal(libc::SIGINT);
    assert_all_is_gone(&project);
    assert_ne!(doctor.finish().status, 0);
}
