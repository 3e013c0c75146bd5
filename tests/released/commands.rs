//! Today's commands on a release's files. `surface.rs` has those that print JSON.

use std::collections::BTreeSet;

use serde_json::Value;

use super::launches::assert_ran;
use super::{Store, beside_todays_build, in_each_release};
use crate::support::compiler::Module;
use crate::support::process::Run;
use crate::support::sandbox::Sandbox;
use crate::support::{jars, jdks, repository};

const APP: &str = "[app]\nmain-class = 'app.Main'\nclasses = ['project/classes']\n";

#[test]
fn run_starts_old_apps() {
    in_each_release(|sandbox| {
        for (launch, store) in [
            ("app.jar", Store::Bundled),
            ("unpacked", Store::Bundled),
            ("app.jar --location plugins.sar", Store::FromSar),
            ("thin.jar --location plugins.sar", Store::FromSar),
        ] {
            assert_ran(sandbox.pandora(&format!("run {launch} -- own")), store);
        }
    });
}

#[test]
fn train_takes_old_apps() {
    in_each_release(|sandbox| {
        for app in ["app.jar", "unpacked"] {
            let trained = sandbox.pandora(&format!("train {app}"));
            assert!(trained.stderr.contains("kept the hot classes"), "{trained:?}");
            assert_ran(sandbox.pandora(&format!("run {app} -- own")), Store::Bundled);
        }
    });
}

#[test]
fn unpack_takes_old_apps_and_sars() {
    beside_todays_build(|sandbox| {
        for (what, store) in [
            ("app.jar", Store::Bundled),
            ("thin.jar --location today/plugins.sar", Store::FromSar),
            ("today/thin.jar --location plugins.sar", Store::FromSar),
        ] {
            // The first of these replaces what the release unpacked.
            sandbox.pandora(&format!("unpack {what} -o unpacked")).ok();
            assert_ran(sandbox.java("-jar unpacked/app.jar own"), store);
        }
    });
}

#[test]
fn a_new_build_takes_old_plugins_and_sars() {
    in_each_release(|sandbox| {
        for (inputs, store) in [
            ("jars = ['*.jar.plugin']", Store::Bundled),
            ("jars = ['*-artifact.jar']", Store::Bundled),
            (
                "jars = ['own.jar.plugin']\nsar = 'plugins.sar'\nuses = { store = '>=2', audit = '*' }",
                Store::FromSar,
            ),
        ] {
            sandbox.pandora_on(&format!("{APP}{inputs}"), "build -o new.jar").ok();
            assert_ran(sandbox.java("-jar new.jar own"), store);
        }
        let config = "[sar]\njars = ['store.jar.plugin', 'audit-artifact.jar']";
        sandbox.pandora_on(config, "sar -o new.sar").ok();
        assert_ran(sandbox.java("-Dpandora.location=new.sar -jar thin.jar own"), Store::Bundled);
    });
}

#[test]
fn an_old_config_builds_the_same_app() {
    in_each_release(|sandbox| {
        sandbox.pandora("build -f project/pandora.toml -o new.jar").ok();
        assert_ran(sandbox.java("-jar new.jar own"), Store::Bundled);
        sandbox.pandora("plugin store -f project/pandora.toml -o new.jar.plugin").ok();
        let described = |archive: &str| {
            let json = sandbox.pandora(&format!("inspect --format json {archive}")).ok();
            serde_json::from_str::<Value>(&json).unwrap()["plugins"].take()
        };
        assert_eq!(described("new.jar"), described("app.jar"));
        assert_eq!(described("new.jar.plugin"), described("store.jar.plugin"));
    });
}

#[test]
fn an_old_lock_is_migrated_with_every_pin() {
    in_each_release(|sandbox| {
        let old = sandbox.read_text("project/pandora.lock");
        sandbox.pandora("build -f project/locked.toml --no-check -o new.jar").ok();
        let new = sandbox.read_text("project/pandora.lock");
        let pins = |lock: &str| -> BTreeSet<String> {
            let lines =
                lock.lines().filter(|it| it.starts_with("coordinates") || it.starts_with("sha256"));
            lines.map(str::to_owned).collect()
        };
        assert_eq!(pins(&new), pins(&old));
        sandbox.pandora("build -f project/locked.toml --locked --no-check -o again.jar").ok();
        assert!(sandbox.read("again.jar") == sandbox.read("new.jar"));
    });
}

#[test]
fn an_old_lock_holds() {
    in_each_release(|sandbox| {
        let lock = sandbox.read_text("project/pandora.lock");
        sandbox.pandora("build -f project/locked.toml --locked --no-check -o new.jar").ok();
        assert_eq!(sandbox.read_text("project/pandora.lock"), lock);

        let packed = jars::unzip(&sandbox.read("new.jar"));
        let pinned = lock.lines().filter_map(|line| line.strip_prefix("coordinates = "));
        let pinned: Vec<&str> = pinned.map(|quoted| quoted.trim_matches('"')).collect();
        assert!(!pinned.is_empty(), "{lock}");
        for coordinates in pinned {
            let (_group, rest) = coordinates.split_once(':').unwrap();
            let jar = format!("/{}.jar", rest.replace(':', "-"));
            assert!(packed.iter().any(|(name, _)| name.ends_with(&jar)), "{jar} is not packed");
        }
    });
}

#[test]
fn an_old_baseline_still_accepts_its_finding() {
    in_each_release(|sandbox| {
        let build = "build -f project/broken.toml -o broken.jar";
        assert_eq!(sandbox.pandora(build).status, 1);
        sandbox.write("project/pandora.baseline", sandbox.read("project/broken.baseline"));
        sandbox.pandora(build).ok();
    });
}

#[track_caller]
fn assert_prints(sandbox: &Sandbox, command: &str, words: &str) {
    let shown = sandbox.pandora(command).ok();
    assert!(shown.contains(words), "{words:?} is not in `{command}`:\n{shown}");
}

#[test]
fn the_reading_commands_open_old_archives() {
    beside_todays_build(|sandbox| {
        for archive in ["app.jar", "plugins.sar", "store.jar.plugin", "unpacked", "unpacked/sar"] {
            assert_prints(sandbox, &format!("inspect {archive}"), "store.jar");
        }
        for app in [
            "app.jar",
            "unpacked",
            "thin.jar --location today/plugins.sar",
            "today/thin.jar --location plugins.sar",
        ] {
            assert_prints(sandbox, &format!("check {app}"), "0 errors, 0 warnings");
            assert_prints(sandbox, &format!("explain {app} store.Store"), "plugin store");
        }
        for sars in ["plugins.sar today/plugins.sar", "today/plugins.sar plugins.sar"] {
            let diff = format!("diff {sars} app.jar thin.jar today/app.jar --html diff.html");
            assert_prints(sandbox, &diff, "thin.jar");
        }
        sandbox.pandora("inspect app.jar --html app.html").ok();
        assert!(sandbox.read_text("app.html").contains("audit"));
    });
}

#[test]
fn the_cache_of_an_old_launcher_is_shown_and_spared_while_it_runs() {
    in_each_release(|sandbox| {
        let mut app = sandbox.java_command(jdks::default(), "-jar app.jar wait own").start();
        app.until_waiting();
        sandbox.pandora("cache prune").ok();
        assert_prints(sandbox, "cache", "app.jar");
        assert_eq!(app.finish().ok(), "own has the copy of own\nstop store\n");

        sandbox.pandora("cache prune").ok();
        assert!(!sandbox.pandora("cache").ok().contains("app.jar"));
    });
}

/// `add` will need them for the next release.
#[test]
fn the_sources_of_a_release_compile_against_todays_jars() {
    let sandbox = Sandbox::new();
    sandbox.pandora("tool runtime runtime").ok();
    let mut libraries = vec![sandbox.api_jar(), sandbox.path("runtime/pandora-boot")];
    for module in ["store", "audit", "own", "idle", "app", "booted", "broken"] {
        let folder = repository().join("tests/fixtures/release").join(module);
        Module { folder: &folder, neighbours: &[], libraries: &libraries, release: 8 }
            .build(&sandbox.path(module));
        libraries.push(sandbox.path(module));
    }
}
