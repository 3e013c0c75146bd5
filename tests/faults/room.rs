//! The cache's size: a full volume, the limit, and what new builds leave behind.

use std::fs::File;
use std::os::unix::fs::MetadataExt;
use std::time::{Duration, SystemTime};

use super::fixtures::cached;
use crate::server::sar;
use crate::support::process::Run;
use crate::support::sandbox::{PANDORA, PROBE_APP, Sandbox};
use crate::support::{files_under, jdks};

/// The two that fill a cache, as a shell's words before the jar.
fn launchers() -> [String; 2] {
    let java = jdks::default().tool("java");
    [format!("{} -jar", java.display()), format!("{PANDORA} run")]
}

/// `1.jar`, `2.jar` and so on, each with 2 MB of its own.
fn releases(count: u64) -> Sandbox {
    let sandbox = Sandbox::with_probe();
    for release in 1..=count {
        let mut noise = vec![0; 2_000_000];
        fastrand::Rng::with_seed(release).fill(&mut noise);
        sandbox.write("probe/noise", noise);
        sandbox.pandora_on(PROBE_APP, &format!("build --no-check -o {release}.jar")).ok();
    }
    sandbox
}

fn origins(sandbox: &Sandbox) -> Vec<String> {
    let shown = sandbox.pandora("cache").ok();
    let names = shown.lines().skip(1).map(|line| line.rsplit(['/', ' ']).next().unwrap());
    names.map(str::to_owned).collect()
}

#[test]
fn a_launch_makes_room_on_a_full_volume() {
    let sandbox = releases(2);
    fs_err::create_dir(sandbox.path("cache")).unwrap();
    for launcher in launchers() {
        // The mount ends with its namespace.
        let script = format!(
            "mount -t tmpfs -o size=3500k,mode=700 tmpfs cache; {launcher} 1.jar; {launcher} 2.jar
            ls cache/v1/archives | wc -l"
        );
        let in_namespace = ["--map-root-user", "--mount", "sh", "-ec", &script];
        assert_eq!(sandbox.command("unshare").args(in_namespace).run().ok(), "1\n");
    }
}

#[test]
fn past_the_limit_the_oldest_unused_archives_go() {
    let sandbox = releases(4);
    for launcher in launchers() {
        let mut live = sandbox.java_command(jdks::default(), "-jar 1.jar wait").start();
        live.until_waiting();
        let script = format!("for n in 2 3 4; do {launcher} $n.jar; done");
        sandbox.command("sh").args(["-ec", &script]).env("PANDORA_CACHE_LIMIT", "6.9MB").run().ok();
        assert_eq!(origins(&sandbox), ["4.jar", "3.jar", "1.jar"]);
        live.finish().ok();
        sandbox.pandora("cache prune").ok();
    }
    sandbox.java("-Dpandora.cache.limit=lots -jar 1.jar").refused(&["\"lots\", which is no size"]);
    sandbox.pandora("run 1.jar -J-Dpandora.cache.limit=1,5g").refused(&["which is no size"]);
    sandbox.java("-Dpandora.cache.limit=10Gi -jar 1.jar").ok();
}

#[test]
fn hot_classes_go_with_their_app_though_the_sar_stays() {
    let sandbox = releases(3);
    sar(&sandbox, "x.sar", &[("rpc", "1", "")]);
    let hot_folders = || {
        let files = files_under(&sandbox.path("cache"));
        files.iter().filter(|file| file.ends_with("classes-1")).count()
    };
    sandbox.java("-Dpandora.location=x.sar -jar 1.jar").ok();
    for (launcher, release) in launchers().iter().zip(2..) {
        let files = files_under(&sandbox.path("cache"));
        for record in files.iter().filter(|file| file.ends_with("uses")) {
            let long_ago = SystemTime::now() - Duration::from_secs(15 * 86_400);
            File::open(record).unwrap().set_modified(long_ago).unwrap();
        }
        let script = format!("PANDORA_LOCATION=x.sar {launcher} {release}.jar");
        sandbox.command("sh").args(["-c", &script]).run().ok();
        assert_eq!(hot_folders(), 1);
    }
}

#[test]
fn a_lax_umask_lets_no_other_user_change_the_cache() {
    let sandbox = releases(2);
    let [java, run] = launchers();
    let script = format!("umask 000; {java} 1.jar; {run} 2.jar; {PANDORA} train 1.jar");
    sandbox.command("sh").args(["-ec", &script]).run().ok();
    assert!(cached(&sandbox, "archive").exists());
    for entry in walkdir::WalkDir::new(sandbox.path("cache")).into_iter().flatten() {
        assert_eq!(entry.path().metadata().unwrap().mode() & 0o022, 0, "{:?}", entry.path());
    }
}

#[test]
fn an_unfinished_archive_is_as_old_as_its_folder() {
    let sandbox = releases(1);
    sandbox.java("-jar 1.jar").ok();
    fs_err::create_dir(sandbox.path("cache/v1/archives/abc")).unwrap();
    assert!(sandbox.pandora("cache").ok().contains(" 0 days old  (unfinished)"));
    sandbox.pandora("cache prune --older-than 1").ok();
    assert_eq!(origins(&sandbox), ["1.jar"]);
}
