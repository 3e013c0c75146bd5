//! One app on one container, where the two are of different releases: protocols 1 and 2.

use std::path::PathBuf;

use super::{MIXED, Store, beside_todays_build, in_each_release, whole_run};
use crate::support::process::{Outcome, Run};
use crate::support::sandbox::Sandbox;
use crate::support::{files_under, jars, jdks};

#[track_caller]
pub fn assert_ran(outcome: Outcome, store: Store) {
    assert_eq!(outcome, Outcome { status: 0, stdout: whole_run(store), stderr: String::new() });
}

/// Runs a test with `java`'s arguments for each pair of a launcher and another release's sar.
fn on_mixed_pairs(test: impl Fn(&Sandbox, &str)) {
    beside_todays_build(|sandbox| {
        for (app, sar) in MIXED {
            let launch = format!("-Dpandora.location={sar}/plugins.sar -jar {app}/app.jar");
            println!("java {launch}");
            test(sandbox, &launch);
            fs_err::remove_dir_all(sandbox.path("cache")).unwrap();
        }
    });
}

#[test]
fn an_old_app_runs_on_a_new_sar() {
    beside_todays_build(|sandbox| {
        sandbox.write_all("today/sar", &jars::unzip(&sandbox.read("today/plugins.sar")));
        for jdk in jdks::all() {
            for (app, sar) in [
                ("app.jar", "plugins.sar"),
                ("thin.jar", "sar"),
                ("unpacked/app.jar", "plugins.sar"),
            ] {
                let launch = format!("-Dpandora.location=today/{sar} -jar {app} own");
                assert_ran(sandbox.java_command(jdk, &launch).run(), Store::FromSar);
            }
        }
    });
}

#[test]
fn a_new_app_runs_on_an_old_sar() {
    beside_todays_build(|sandbox| {
        for jdk in jdks::all() {
            for (app, sar, store) in [
                ("app.jar", "plugins.sar", Store::FromSar),
                ("thin.jar", "unpacked/sar", Store::Bundled),
            ] {
                let launch = format!("-Dpandora.location={sar} -jar today/{app} own");
                assert_ran(sandbox.java_command(jdk, &launch).run(), store);
            }
        }
    });
}

#[test]
fn a_refusal_crosses_releases_and_names_the_sar() {
    beside_todays_build(|sandbox| {
        for (app, sar) in MIXED {
            sandbox.rezip(&format!("{sar}/plugins.sar"), "bare.sar", |entries| {
                entries.retain(|(name, _)| !name.starts_with("plugins/"));
            });
            let launch = format!("-Dpandora.location=bare.sar -jar {app}/thin.jar");
            sandbox.java(&launch).refused(&["bare.sar", "audit"]);
        }
    });
}

/// An older container would ignore these keys, and look classes up by other rules.
const NEWER_RULES: [(&str, &str); 3] = [
    ("import.properties", "open=true"),
    ("import.properties", "slf4j=false"),
    ("export.properties", "except=merged"),
];

/// Builds `new.jar` on the release's sar, with a line added to a descriptor of the plugin `own`.
fn build_on_old_sar(sandbox: &Sandbox, descriptor: &str, line: &str) {
    sandbox.write("edited.jar.plugin", sandbox.read("own.jar.plugin"));
    sandbox.add_lines("edited.jar.plugin", descriptor, line);
    let config = "[app]\nmain-class = 'app.Main'\nclasses = ['project/classes']\n\
        jars = ['edited.jar.plugin']\nsar = 'plugins.sar'\nuses = { store = '*', audit = '*' }";
    sandbox.pandora_on(config, "build -o new.jar").ok();
}

fn packed(sandbox: &Sandbox, archive: &str, entry: &str) -> Vec<u8> {
    let entries = jars::unzip(&sandbox.read(archive));
    entries.into_iter().find(|(name, _)| name.ends_with(entry)).unwrap().1
}

#[test]
fn a_container_of_format_1_refuses_newer_rules_and_is_not_packed_with_them() {
    beside_todays_build(|sandbox| {
        let container = |archive| packed(sandbox, archive, "lib/pandora-container.jar");
        let says = packed(sandbox, "plugins.sar", "lib/sar.properties");
        if String::from_utf8(says).unwrap().contains("reads-format") {
            return;
        }
        build_on_old_sar(sandbox, "import.properties", "fallback=true");
        assert!(container("new.jar") == container("plugins.sar"));
        sandbox.java("-Dpandora.location=plugins.sar -jar new.jar own").ok();

        for (descriptor, line) in NEWER_RULES {
            build_on_old_sar(sandbox, descriptor, line);
            assert!(container("new.jar") == container("today/plugins.sar"), "{line}");
            assert_ran(sandbox.java("-jar new.jar own"), Store::FromSar);
            sandbox.pandora("check new.jar --location today/plugins.sar").ok();

            let launch = sandbox.java("-Dpandora.location=plugins.sar -jar new.jar own");
            launch.refused(&[descriptor, "has format 2", "newer sar"]);
            for command in [
                "check new.jar --location plugins.sar --format json",
                "diff today/plugins.sar plugins.sar new.jar --format json",
            ] {
                let Outcome { status, stdout, .. } = sandbox.pandora(command);
                let has_reason = stdout.contains("the plugin own has descriptors of format 2");
                assert!(status == 1 && has_reason && stdout.contains("launch-refused"), "{stdout}");
            }
        }
    });
}

#[test]
fn the_launchers_options_reach_the_container() {
    on_mixed_pairs(|sandbox, launch| {
        let system_loader = "-Djava.system.class.loader=io.pandora.launcher.SystemLoader";
        let steps = "system-loader class-path";
        let outcome = sandbox.java(&format!("{system_loader} -Dpandora.verbose {launch} {steps}"));
        assert!(outcome.stderr.contains("loading for plugin store"), "{outcome:?}");
        let stdout = outcome.ok();
        assert!(stdout.contains("\ntrue\n") && stdout.contains("BOOT-INF/classes"), "{stdout}");
    });
}

/// The files that a process has open or mapped.
fn files_in_use(pid: u32) -> String {
    let links = fs_err::read_dir(format!("/proc/{pid}/fd")).unwrap().flatten();
    let open = links.filter_map(|link| link.path().read_link().ok());
    let mapped = fs_err::read_to_string(format!("/proc/{pid}/maps")).unwrap();
    format!("{:#?}\n{mapped}", Vec::from_iter(open))
}

fn hot_classes_in(sandbox: &Sandbox, folder: &str) -> Vec<PathBuf> {
    let mut files = files_under(&sandbox.path(folder));
    files.retain(|file| file.file_name().unwrap().to_string_lossy().starts_with("classes-"));
    files.retain(|file| file.metadata().unwrap().len() > 0);
    files
}

/// A launch works without either, so only its files show that they got through.
#[test]
fn hot_classes_and_the_index_work_across_releases() {
    on_mixed_pairs(|sandbox, launch| {
        sandbox.java(launch).ok();
        let recorded = hot_classes_in(sandbox, "cache");
        assert_eq!(recorded.len(), 1, "{recorded:?}");

        let mut warm = sandbox.java_command(jdks::default(), &format!("{launch} wait")).start();
        warm.until_waiting();
        let in_use = files_in_use(warm.id());
        assert!(in_use.contains(recorded[0].to_str().unwrap()), "{in_use}");
        assert!(in_use.contains("/store.jar") && !in_use.contains("/idle.jar"), "{in_use}");
        warm.finish().ok();
    });
}

#[test]
fn training_works_across_releases() {
    beside_todays_build(|sandbox| {
        for (app, sar) in MIXED {
            let launch = format!("{app}/app.jar --location {sar}/plugins.sar -- own");
            sandbox.pandora(&format!("train {launch}")).ok();
            assert_eq!(hot_classes_in(sandbox, "cache/v1/training").len(), 1, "{launch}");
            assert_ran(sandbox.pandora(&format!("run {launch}")), Store::FromSar);
            sandbox.pandora("cache prune").ok();
        }
    });
}

#[test]
fn a_plain_class_path_may_mix_releases() {
    beside_todays_build(|sandbox| {
        sandbox.pandora("tool runtime runtime").ok();
        for name in ["pandora-boot", "pandora-container"] {
            let files = jars::from_folder(&sandbox.path("runtime").join(name));
            sandbox.jar(&format!("today/{name}.jar"), &files);
        }
        let plugins = "store-artifact.jar:audit-artifact.jar:own-artifact.jar";
        let app = format!("project/lib/booted.jar:project/classes:{plugins}");
        for (boot, container) in MIXED {
            let path = format!("-cp {app}:{boot}/pandora-boot.jar");
            for jdk in jdks::all() {
                let launch = format!("{path}:{container}/pandora-container.jar booted.Main own");
                assert_ran(sandbox.java_command(jdk, &launch).run(), Store::Bundled);
            }
            // The sar also has the plugin `spare`, which the class path does not ask for.
            let location = format!("-Dpandora.location={container}/plugins.sar");
            assert_ran(sandbox.java(&format!("{location} {path} booted.Main own")), Store::FromSar);
        }
    });
}

#[test]
fn old_plugins_run_in_a_sars_folder() {
    in_each_release(|sandbox| {
        sandbox.pandora("sar -f project/sar.toml -o new.sar").ok();
        let mut files = jars::unzip(&sandbox.read("new.sar"));
        files.retain(|(name, _)| !name.starts_with("plugins/"));
        sandbox.write_all("sar", &files);
        sandbox.write("sar/plugins/store.jar.plugin", sandbox.read("store.jar.plugin"));
        sandbox.write("sar/plugins/audit.jar.plugin", sandbox.read("audit-artifact.jar"));
        assert_ran(sandbox.java("-Dpandora.location=sar -jar thin.jar own"), Store::Bundled);
    });
}

#[test]
fn pandora_run_enforces_a_pin_that_an_old_launcher_cannot_know() {
    beside_todays_build(|sandbox| {
        let verified = sandbox.pandora("verify plugins.sar");
        let files = jars::unzip(&sandbox.read("plugins.sar"));
        let has_record = files.iter().any(|(name, _)| name.ends_with(pandora_sar::digest::RECORD));
        assert_eq!(verified.stderr.contains("recorded no files"), !has_record, "{verified:?}");
        let pin = format!("-Dpandora.digest={}", verified.ok().trim());
        let run = |rest: &str| sandbox.pandora(&format!("run app.jar -J{pin} {rest} -- own"));
        assert_ran(run("--location plugins.sar"), Store::FromSar);
        run("--location today/plugins.sar").refused(&["has the digest"]);
        run("").refused(&["app.jar has the digest"]);
        let mut by_variable = sandbox.command(crate::support::sandbox::PANDORA);
        by_variable.args(["run", "app.jar"]).env("JAVA_TOOL_OPTIONS", &pin);
        by_variable.run().refused(&["has the digest"]);
    });
}
