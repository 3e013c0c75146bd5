//! The cache under races, kills, cleaners, pruning and other users.

use std::fs::{File, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant, SystemTime};

use crate::server::{app, sar};
use crate::support::jars::{class, text};
use crate::support::process::Run;
use crate::support::sandbox::{PANDORA, PROBE_APP, Sandbox};
use crate::support::{cut, files_under, jdks};

const STEPS: &str = "text:rpc/version class:mq.Api";
const SEEN: &str = "2.0\nmq-1.0.jar of plugin mq\n";
const STRANGER: u32 = 54_321;

fn launch(sandbox: &Sandbox) -> Command {
    sandbox.java_command(jdks::default(), &format!("-jar app.jar {STEPS}"))
}

fn run(sandbox: &Sandbox) -> Command {
    let mut command = sandbox.command(PANDORA);
    command.args(["run", "app.jar", "-J-XX:TieredStopAtLevel=1", "--"]).args(STEPS.split(' '));
    command
}

/// Every file and folder, with what a write would change.
fn state(sandbox: &Sandbox, folder: &str) -> Vec<(PathBuf, u64, SystemTime)> {
    let entries =
        walkdir::WalkDir::new(sandbox.path(folder)).sort_by_file_name().into_iter().flatten();
    let describe = |entry: walkdir::DirEntry| {
        let metadata = entry.path().metadata().unwrap();
        (entry.into_path(), metadata.ino(), metadata.modified().unwrap())
    };
    entries.map(describe).collect()
}

fn chmod(sandbox: &Sandbox, path: &str, mode: u32) {
    fs_err::set_permissions(sandbox.path(path), Permissions::from_mode(mode)).unwrap();
}

fn is_root(sandbox: &Sandbox) -> bool {
    sandbox.path("").metadata().unwrap().uid() == 0
}

/// Runs with no home, as a user to whom permissions apply: under root, one that has no name.
fn confined(sandbox: &Sandbox, mut command: Command) -> Command {
    chmod(sandbox, "", 0o755);
    if is_root(sandbox) {
        command.uid(STRANGER).gid(STRANGER);
    }
    command.env_remove("PANDORA_CACHE").env("HOME", "/");
    command
}

/// With enough in it that unpacking takes a while.
fn large_app() -> Sandbox {
    let sandbox = app();
    let mut rng = fastrand::Rng::with_seed(0);
    for i in 0..20 {
        let noise = std::iter::repeat_with(|| rng.u8(..)).take(400_000).collect();
        sandbox.jar(
            &format!("lib/{i}.jar"),
            &[class(&format!("lib{i}.Tool")), ("noise".into(), noise)],
        );
    }
    sandbox.write_all(
        "probe",
        &Vec::from_iter((0..300).map(|i| text(&format!("data/{i}"), "content"))),
    );
    let config = sandbox
        .read_text("pandora.toml")
        .replace(PROBE_APP, &format!("{PROBE_APP}jars = ['lib/*.jar']\n"));
    sandbox.pandora_on(&config, "build").ok();
    sandbox
}

fn contents(sandbox: &Sandbox, cache: &str) -> Vec<(PathBuf, u32)> {
    let files = files_under(&sandbox.path(cache)).into_iter();
    let describe = |file: PathBuf| {
        (
            file.strip_prefix(sandbox.path(cache)).unwrap().to_owned(),
            crc32fast::hash(&fs_err::read(&file).unwrap()),
        )
    };
    files
        .map(describe)
        .filter(|(name, _)| !name.starts_with("v1/tmp") && !name.ends_with("origin"))
        // Inflated classes only save time. tests/train.rs damages those.
        .filter(|(name, _)| !name.to_string_lossy().contains("/hot-"))
        .collect()
}

#[test]
fn java_and_rust_fill_the_cache_alike_and_a_warm_launch_writes_nothing() {
    let sandbox = app();
    sar(&sandbox, "new.sar", &[("net", "1", "")]);
    sandbox.pandora("plugin net -o net.jar.plugin").ok();
    sar(&sandbox, "new.sar", &[("rpc", "2.0", "")]);
    sandbox.rezip("new.sar", "new.sar", |entries| {
        entries.push(("plugins/net.jar.plugin".into(), sandbox.read("net.jar.plugin")))
    });
    launch(&sandbox).env("PANDORA_LOCATION", "new.sar").run().ok();
    // With no JVM to become, what is in this cache is Rust's work alone.
    let mut rust = run(&sandbox);
    rust.env("PANDORA_LOCATION", "new.sar")
        .env("PANDORA_CACHE", "rust")
        .env("JAVA_HOME", "none")
        .run()
        .refused(&["cannot run"]);
    assert_eq!(contents(&sandbox, "rust"), contents(&sandbox, "cache"));
    for cache in ["cache", "rust"] {
        assert_eq!(sandbox.path(cache).metadata().unwrap().mode() & 0o777, 0o700);
        let before = state(&sandbox, cache);
        for mut command in [launch(&sandbox), run(&sandbox)] {
            assert_eq!(
                command.env("PANDORA_LOCATION", "new.sar").env("PANDORA_CACHE", cache).run().ok(),
                SEEN
            );
        }
        assert_eq!(state(&sandbox, cache), before);
    }
}

#[test]
fn many_launches_share_an_empty_cache_while_it_is_pruned() {
    let sandbox = large_app();
    let launches = Vec::from_iter(
        (0..12).map(|i| if i % 3 == 0 { run(&sandbox) } else { launch(&sandbox) }.start()),
    );
    for _ in 0..10 {
        sandbox.pandora("cache prune").ok();
    }
    for running in launches {
        assert_eq!(running.finish().ok(), SEEN);
    }
}

#[test]
fn two_hundred_killed_launches_each_leave_a_cache_that_works() {
    let sandbox = large_app();
    launch(&sandbox).run().ok();
    let whole = contents(&sandbox, "cache");
    let mut rng = fastrand::Rng::with_seed(200);
    let mut cut_short = 0;
    for round in 0..200 {
        fs_err::remove_dir_all(sandbox.path("cache")).unwrap();
        let victim = if round % 4 == 0 { run(&sandbox) } else { launch(&sandbox) }.start();
        // A random point of progress, so that the kills land alike on fast and slow machines.
        let (files, deadline) =
            (rng.usize(..whole.len()), Instant::now() + Duration::from_secs(60));
        while files_under(&sandbox.path("cache")).len() < files && Instant::now() < deadline {}
        victim.signal(libc::SIGKILL);
        victim.finish();
        cut_short += usize::from(contents(&sandbox, "cache").len() < whole.len());
        assert_eq!(launch(&sandbox).run().ok(), SEEN, "round {round}");
        assert_eq!(contents(&sandbox, "cache"), whole, "round {round}");
    }
    assert!(cut_short >= 100, "only {cut_short} kills came before unpacking was done");
}

#[test]
fn a_full_disk_is_reported_and_leaves_no_part_of_a_file() {
    let sandbox = large_app();
    for launcher in [
        format!("{} -jar app.jar", jdks::default().tool("java").display()),
        format!("{PANDORA} run app.jar"),
    ] {
        // A limit on file size fails a write as a full disk does, and needs no mount.
        let script = format!("trap '' XFSZ; ulimit -f 200; exec {launcher}");
        sandbox
            .command("sh")
            .args(["-c", &script])
            .run()
            .refused(&["cannot unpack", "-Dpandora.cache"]);
        assert_eq!(files_under(&sandbox.path("cache/v1/tmp")).len(), 0);
    }
    assert_eq!(launch(&sandbox).run().ok(), SEEN);
}

#[test]
fn what_a_cleaner_removes_or_cuts_is_repaired() {
    let sandbox = app();
    launch(&sandbox).run().ok();
    let whole = contents(&sandbox, "cache");
    for (index, (name, _)) in whole.iter().enumerate() {
        let file = sandbox.path("cache").join(name);
        match index % 3 {
            0 => fs_err::remove_file(file).unwrap(),
            1 => fs_err::remove_dir_all(file.parent().unwrap()).unwrap(),
            _ => cut(&file, file.metadata().unwrap().len() / 2),
        }
        assert_eq!(if index % 2 == 0 { launch(&sandbox) } else { run(&sandbox) }.run().ok(), SEEN);
        assert_eq!(contents(&sandbox, "cache"), whole, "{name:?}");
    }
}

#[test]
fn versions_share_their_jars_and_pruning_spares_a_live_jvm() {
    let sandbox = app();
    let mut live =
        sandbox.java_command(jdks::default(), &format!("-jar app.jar wait {STEPS}")).start();
    live.until_waiting();
    let count =
        |folder: &str| fs_err::read_dir(sandbox.path("cache/v1").join(folder)).unwrap().count();
    let deploy = |version: u32| {
        sandbox.rezip("app.jar", "next.jar", |entries| {
            entries.push(text("BOOT-INF/classes/build", &version.to_string()))
        });
    };
    let jars = count("jars");
    for version in 0..50 {
        deploy(version);
        sandbox
            .command(PANDORA)
            .args(["run", "next.jar"])
            .env("JAVA_HOME", "none")
            .run()
            .refused(&["cannot run"]);
    }
    assert_eq!((count("archives"), count("jars")), (51, jars));
    let shown = sandbox.pandora("cache").ok();
    assert_eq!(
        (shown.matches("in use").count(), shown.matches("unused").count()),
        (1, 50),
        "{shown}"
    );
    sandbox.pandora("cache prune --older-than 1").ok();
    assert_eq!(count("archives"), 51);

    // A launch that unpacks something clears out what is old, in Java as in Rust.
    for (version, words) in [(50, None), (51, Some("run next.jar"))] {
        for record in
            files_under(&sandbox.path("cache")).iter().filter(|file| file.ends_with("uses"))
        {
            File::open(record)
                .unwrap()
                .set_modified(SystemTime::now() - Duration::from_secs(15 * 86_400))
                .unwrap();
        }
        deploy(version);
        words.map_or_else(|| sandbox.java("-jar next.jar"), |words| sandbox.pandora(words)).ok();
        assert_eq!(count("archives"), 2);
    }
    sandbox.pandora("cache prune").ok();
    assert_eq!(count("archives"), 1);
    assert_eq!(live.finish().ok(), SEEN);
    sandbox.pandora("cache prune").ok();
    assert_eq!((count("archives"), count("jars")), (0, 0));
}

#[test]
fn the_cache_is_in_the_home_or_else_private_in_the_temp_folder() {
    let sandbox = app();
    for (index, mut command) in [launch(&sandbox), run(&sandbox)].into_iter().enumerate() {
        let home = sandbox.path(format!("home{index}"));
        fs_err::create_dir(&home).unwrap();
        command.env_remove("PANDORA_CACHE").env("HOME", &home).run().ok();
        assert!(home.join(".cache/pandora/v1/jars").is_dir());
    }
    sandbox.write("temp/other", "");
    chmod(&sandbox, "temp", 0o1777);
    for jdk in jdks::all() {
        let java =
            sandbox.java_command(jdk, &format!("-Djava.io.tmpdir=temp -jar app.jar {STEPS}"));
        assert_eq!(confined(&sandbox, java).run().ok(), SEEN);
    }
    let made = fs_err::read_dir(sandbox.path("temp"))
        .unwrap()
        .flatten()
        .find(|entry| entry.path().is_dir())
        .unwrap();
    let metadata = made.metadata().unwrap();
    assert_eq!(
        (made.file_name(), metadata.mode() & 0o777),
        (format!("pandora-{}", metadata.uid()).into(), 0o700)
    );
}

#[test]
fn with_nothing_writable_a_warm_or_unpacked_app_runs_and_a_cold_one_names_the_setting() {
    let sandbox = app();
    launch(&sandbox).run().ok();
    sandbox
        .command("sh")
        .args(["-c", "umask 077; exec \"$0\" unpack app.jar -o image/out", PANDORA])
        .run()
        .ok();
    sandbox.command("chmod").args(["a+rx", "image"]).run().ok();
    sandbox.command("chmod").args(["-R", "a+rX,a-w", "cache"]).run().ok();
    let java = |words: &str| {
        confined(
            &sandbox,
            sandbox.java_command(jdks::default(), &format!("-Djava.io.tmpdir=/ {words} {STEPS}")),
        )
    };
    fs_err::rename(sandbox.path("image/out"), sandbox.path("moved")).unwrap();
    let before = state(&sandbox, "");
    assert_eq!(java("-Dpandora.cache=cache -jar app.jar").run().ok(), SEEN);
    assert_eq!(java("-jar moved/app.jar").run().ok(), SEEN);
    java("-jar app.jar").run().refused(&["-Dpandora.cache", "pandora unpack"]);
    assert_eq!(state(&sandbox, ""), before);
    sandbox.command("chmod").args(["-R", "u+w", "cache"]).run().ok();
}

#[test]
fn a_cache_that_others_could_have_changed_is_never_run() {
    let sandbox = app();
    launch(&sandbox).run().ok();
    let refused = |reason: &str| {
        for mut command in [launch(&sandbox), run(&sandbox)] {
            command.run().refused(&["not trusted", reason, "PANDORA_CACHE"]);
        }
        sandbox.pandora("cache prune").refused(&["not trusted", reason]);
    };
    chmod(&sandbox, "cache/v1", 0o777);
    refused("other users can write");
    chmod(&sandbox, "cache/v1", 0o700);
    if !is_root(&sandbox) {
        assert!(std::env::var_os("CI").is_none(), "CI must run as root");
        return jdks::say("only root can give a folder to another user, so that was not tried");
    }
    for folder in ["cache", "cache/v1"] {
        chown(sandbox.path(folder), Some(STRANGER), None).unwrap();
        refused("belongs to another user");
        chown(sandbox.path(folder), Some(0), None).unwrap();
    }
}
