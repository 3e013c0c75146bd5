//! The cache under races, kills, damage and pruning, where an open file cannot be replaced.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use crate::project::{SEEN, STEPS, java, launch, project, run};
use crate::support::jars::{class, text};
use crate::support::process::Run;
use crate::support::sandbox::{PANDORA, Sandbox};
use crate::support::{files_under, wine};

/// With enough in it that unpacking takes a while.
fn large_project() -> Sandbox {
    let sandbox = project();
    let mut rng = fastrand::Rng::with_seed(0);
    for i in 0..10 {
        let noise = std::iter::repeat_with(|| rng.u8(..)).take(100_000).collect();
        sandbox.jar(
            &format!("lib/{i}.jar"),
            &[class(&format!("lib{i}.Tool")), ("noise".into(), noise)],
        );
    }
    sandbox.write_all(
        "probe",
        &Vec::from_iter((0..60).map(|i| text(&format!("data/{i}"), "content"))),
    );
    sandbox.pandora("build").ok();
    sandbox
}

/// The files that a launch needs, with their checksums.
fn contents(sandbox: &Sandbox) -> Vec<(PathBuf, u32)> {
    let mut files = files_under(&sandbox.path("cache/v1"));
    files.retain(|file| ["/files/", "/jars/"].iter().any(|it| file.to_string_lossy().contains(it)));
    files
        .into_iter()
        .map(|file| (file.clone(), crc32fast::hash(&fs_err::read(file).unwrap())))
        .collect()
}

#[test]
fn it_lies_in_the_local_app_data() {
    let sandbox = project();
    let mut shell = sandbox.command("cmd.exe");
    let local = shell.args(["/c", "echo", "%LOCALAPPDATA%"]).run().ok();
    let cache = format!("{}\\pandora", local.trim());
    // Wine's folder outlasts a run, and would name the earlier run's copy of this archive.
    sandbox.command("cmd.exe").args(["/c", "rmdir", "/s", "/q", &cache]).run();
    let url = java(&sandbox, "-jar app.jar url:data/own").env_remove("PANDORA_CACHE").run().ok();
    assert!(url.starts_with(&format!("file:/{}/v1/", cache.replace('\\', "/"))), "{url}");
    let mut show = sandbox.command(PANDORA);
    let listed = show.arg("cache").env_remove("PANDORA_CACHE").run().ok();
    assert!(listed.starts_with(&format!("{cache}: 1 archive,")), "{listed}");
    assert!(listed.contains(&wine::path_of(&sandbox.path("app.jar"))), "{listed}");
}

/// Wine shows a folder's mode as its access list.
#[test]
fn a_cache_that_others_can_write_to_is_never_run() {
    use std::os::unix::fs::PermissionsExt;

    let sandbox = project();
    java(&sandbox, "-jar app.jar").run().ok();
    let open = std::fs::Permissions::from_mode(0o777);
    fs_err::set_permissions(sandbox.path("cache/v1"), open).unwrap();
    java(&sandbox, "-jar app.jar").run().refused(&["other users can write"]);
    sandbox.pandora("cache").refused(&["other users can write"]);
}

#[test]
fn many_launches_share_an_empty_cache_while_it_is_pruned() {
    let sandbox = large_project();
    let start = |i| if i % 3 == 0 { run(&sandbox, STEPS) } else { launch(&sandbox) }.start();
    let launches = Vec::from_iter((0..8).map(start));
    for _ in 0..6 {
        sandbox.pandora("cache prune").ok();
    }
    for running in launches {
        assert_eq!(running.finish().ok(), SEEN);
    }
}

#[test]
fn killed_launches_each_leave_a_cache_that_works() {
    let sandbox = large_project();
    launch(&sandbox).run().ok();
    let whole = contents(&sandbox);
    let (mut rng, mut cut_short) = (fastrand::Rng::with_seed(12), 0);
    for round in 0..12 {
        fs_err::remove_dir_all(sandbox.path("cache")).unwrap();
        let victim = if round % 4 == 0 { run(&sandbox, "wait") } else { launch(&sandbox) }.start();
        let (files, deadline) =
            (rng.usize(..whole.len()), Instant::now() + Duration::from_secs(60));
        while files_under(&sandbox.path("cache")).len() < files && Instant::now() < deadline {}
        drop(victim);
        cut_short += usize::from(contents(&sandbox).len() < whole.len());
        assert_eq!(launch(&sandbox).run().ok(), SEEN, "round {round}");
        assert_eq!(contents(&sandbox), whole, "round {round}");
    }
    assert!(cut_short >= 6, "only {cut_short} kills came before unpacking was done");
}

#[test]
fn damage_is_repaired_while_another_jvm_has_the_files_open_and_pruning_spares_it() {
    let sandbox = project();
    let mut other = java(&sandbox, &format!("-jar app.jar {STEPS} wait class:liba.Tool")).start();
    assert_eq!(other.until_waiting(), SEEN);
    let whole = contents(&sandbox);
    sandbox.pandora("cache prune").ok();
    assert_eq!(contents(&sandbox), whole);

    let used = ["rpc-1.0.jar", "pandora-container.jar", "Main.class", "own", "plugin.properties"];
    let files = whole.iter().map(|(file, _)| file);
    let files = Vec::from_iter(files.filter(|file| used.iter().any(|it| file.ends_with(it))));
    assert_eq!(files.len(), used.len());
    let flip: fn(&mut Vec<u8>) = |bytes| bytes[2] ^= 1;
    let damages = [flip, |bytes| bytes.truncate(2), |bytes| bytes.push(0)];
    for (damage, by_rust) in damages.into_iter().zip([false, true, false]) {
        for file in &files {
            let mut bytes = fs_err::read(file).unwrap();
            damage(&mut bytes);
            fs_err::write(file, bytes).unwrap();
        }
        let mut command = if by_rust { run(&sandbox, STEPS) } else { launch(&sandbox) };
        assert_eq!(command.run().ok(), SEEN);
        assert_eq!(contents(&sandbox), whole);
    }
    assert_eq!(other.finish().ok(), "a.jar of the app\n");
    sandbox.pandora("cache prune").ok();
    assert_eq!(contents(&sandbox), []);
}
