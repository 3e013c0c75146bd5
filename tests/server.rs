//! A sar on the server: upgrades, rollbacks, and what is refused.

use std::os::unix::fs::symlink;

use crate::support::jars::{self, class, text};
use crate::support::jdks;
use crate::support::process::{Outcome, Run};
use crate::support::sandbox::{PANDORA, PROBE_APP, Sandbox};

/// A plugin that exports `NAME.Api` and its version in `NAME/version`.
pub fn plugin(sandbox: &Sandbox, name: &str, version: &str, settings: &str) -> String {
    let jar = format!("{name}-{version}.jar");
    sandbox.jar(&jar, &[class(&format!("{name}.Api")), text(&format!("{name}/version"), version)]);
    format!("[plugins.{name}]\nversion = '{version}'\njars = ['{jar}']\n{settings}\n")
}

/// Built with rpc 2.0 (at least 1.5), mq 1.0 and the private own 1.0, as `app.jar` and `thin.jar`.
pub fn app() -> Sandbox {
    let sandbox = Sandbox::with_probe();
    let plugins = [("rpc", "2.0", ""), ("mq", "1.0", ""), ("own", "1.0", "private = true")];
    let plugins =
        plugins.map(|(name, version, settings)| plugin(&sandbox, name, version, settings)).concat();
    sandbox.pandora_on(&format!("{PROBE_APP}uses = {{ rpc = '>=1.5' }}\n{plugins}"), "build").ok();
    sandbox.pandora("build --thin -o thin.jar").ok();
    sandbox
}

pub fn sar(sandbox: &Sandbox, file: &str, plugins: &[(&str, &str, &str)]) {
    let config: String = plugins
        .iter()
        .map(|(name, version, settings)| plugin(sandbox, name, version, settings))
        .collect();
    sandbox.pandora_on(&config, &format!("sar -o {file}")).ok();
}

fn launch(sandbox: &Sandbox, location: &str, rest: &str) -> Outcome {
    sandbox.java(&format!("-Dpandora.location={location} -jar {rest}"))
}

#[test]
fn a_sar_replaces_shared_plugins_and_adds_only_what_is_needed() {
    let sandbox = app();
    let plugins = [
        ("rpc", "2.1", "requires = ['net']"),
        ("net", "1", ""),
        ("own", "9", ""),
        ("extra", "1", ""),
        ("trace", "1", "always = true"),
    ];
    sar(&sandbox, "new.sar", &plugins);
    sandbox.write_all("folder", &jars::unzip(&sandbox.read("new.sar")));
    let expected = "[own 1.0, mq 1.0, net 1, rpc 2.1, trace 1]\n2.1\nmissing\n";
    let steps = "plugins text:rpc/version class:extra.Api";
    for location in ["new.sar", "folder"] {
        for jdk in jdks::all() {
            let outcome = sandbox
                .java_command(jdk, &format!("-jar app.jar {steps}"))
                .env("PANDORA_LOCATION", location)
                .run();
            assert_eq!((outcome.stdout.as_str(), outcome.stderr.as_str()), (expected, ""));
        }
        assert_eq!(
            sandbox.pandora(&format!("run app.jar --location {location} -- {steps}")).ok(),
            expected
        );
        sandbox.pandora(&format!("unpack app.jar -o out --location {location}")).ok();
        assert_eq!(sandbox.java(&format!("-jar out/app.jar {steps}")).ok(), expected);
    }
    let mut both = sandbox
        .java_command(jdks::default(), "-Dpandora.location=new.sar -jar app.jar text:rpc/version");
    assert_eq!(both.env("PANDORA_LOCATION", "absent").run().ok(), "2.1\n");

    sandbox.pandora_on(PROBE_APP, "build -o none.jar").ok();
    assert_eq!(
        launch(&sandbox, "new.sar", "none.jar plugins").ok(),
        "[extra 1, net 1, own 9, rpc 2.1, trace 1]\n"
    );
}

#[test]
fn the_container_comes_from_the_sar() {
    let sandbox = app();
    sar(&sandbox, "new.sar", &[("rpc", "2.1", "")]);
    sandbox.write_all("folder", &jars::unzip(&sandbox.read("new.sar")));
    let api = launch(&sandbox, "folder", "app.jar url:io/pandora/api/Pandora.class").ok();
    assert!(api.contains("/folder/lib/pandora-container.jar!/"), "{api}");
}

#[test]
fn a_rollback_warns_once() {
    let sandbox = app();
    sar(&sandbox, "old.sar", &[("rpc", "2.0-rc1", ""), ("mq", "0.9", "")]);
    let outcome = launch(&sandbox, "old.sar", "thin.jar text:rpc/version");
    let warning = "pandora: warning: running older plugins than the app was built with: mq 0.9 (built with 1.0), rpc 2.0-rc1 (built with 2.0)\n";
    assert_eq!(outcome.stderr, warning);
    assert_eq!(outcome.ok(), "2.0-rc1\n");
}

#[test]
fn java_and_rust_order_versions_alike() {
    let sandbox = Sandbox::with_probe();
    let mut rng = fastrand::Rng::with_seed(1);
    let mut version = || -> String {
        let parts = [
            "0",
            "1",
            "2",
            "10",
            "010",
            "rc",
            "M",
            "SNAPSHOT",
            "Final",
            "jre",
            "a",
            "sp",
            "99999999999999999999",
        ];
        (0..rng.usize(1..5))
            .flat_map(|_| [rng.choice(["", ".", "-"]).unwrap(), rng.choice(parts).unwrap()])
            .collect()
    };
    let mut plugins = || {
        (0..150)
            .map(|i| plugin(&sandbox, &format!("p{i}"), &format!("1{}", version()), ""))
            .collect::<String>()
    };
    sandbox.pandora_on(&format!("{PROBE_APP}{}", plugins()), "build --thin").ok();
    sandbox.pandora_on(&plugins(), "sar").ok();
    let older =
        |text: String| Vec::from_iter((0..150).filter(|i| text.contains(&format!(" p{i} "))));
    let by_java = older(launch(&sandbox, "plugins.sar", "app.jar").stderr);
    assert!((40..110).contains(&by_java.len()));
    assert_eq!(
        by_java,
        older(sandbox.pandora("unpack app.jar -o out --location plugins.sar").stderr)
    );
}

#[test]
fn what_cannot_work_is_refused() {
    let sandbox = app();
    sar(&sandbox, "no-mq.sar", &[("rpc", "2.0", "")]);
    sar(&sandbox, "ancient.sar", &[("rpc", "1.4", ""), ("mq", "1.0", "")]);
    sandbox
        .pandora_on("[plugins.thief]\njars = ['mq-1.0.jar']\nalways = true", "sar -o tie.sar")
        .ok();
    sandbox.write("text.sar", "not a zip");
    sandbox.write("empty/readme", "");
    let refusals: [(&str, &str, &[&str]); 6] = [
        ("no-mq.sar", "thin.jar", &["needs the plugin mq", "no-mq.sar"]),
        ("ancient.sar", "app.jar", &["ancient.sar", "rpc 1.4", "1.5"]),
        ("tie.sar", "app.jar", &["mq (", "thief (tie.sar)", "both export mq.Api"]),
        ("absent.sar", "app.jar", &["absent.sar does not exist"]),
        ("text.sar", "app.jar", &["text.sar is damaged"]),
        ("empty", "app.jar", &["empty is not a whole sar"]),
    ];
    for (location, jar, words) in refusals {
        launch(&sandbox, location, &format!("{jar} main")).refused(words);
        sandbox.pandora(&format!("run {jar} --location {location} -- main")).refused(words);
        sandbox.pandora(&format!("unpack {jar} --location {location} -o out")).refused(words);
        assert!(!sandbox.path("out").exists());
    }
    sandbox.java("-jar thin.jar").refused(&["thin.jar", "-Dpandora.location"]);
}

#[test]
fn priority_and_then_privacy_settle_an_export() {
    let sandbox = app();
    let rival = |jar: &str, priority: u32| {
        format!("[plugins.rival]\njars = ['{jar}']\nalways = true\npriority = {priority}")
    };
    for (config, class, winner) in [
        (rival("own-1.0.jar", 100), "own", "own"),
        (rival("own-1.0.jar", 99), "own", "rival"),
        (rival("mq-1.0.jar", 101), "mq", "mq"),
    ] {
        sandbox.pandora_on(&config, "sar").ok();
        assert_eq!(
            launch(&sandbox, "plugins.sar", &format!("app.jar class:{class}.Api")).ok(),
            format!("{class}-1.0.jar of plugin {winner}\n")
        );
    }
}

#[test]
fn a_new_add_opens_is_refused_until_the_jvm_has_it() {
    let sandbox = app();
    sar(
        &sandbox,
        "new.sar",
        &[("rpc", "3", "add-opens = ['java.base/java.nio', 'no.such/module']")],
    );
    sandbox.pandora("unpack app.jar --location new.sar -o out").ok();
    for jdk in jdks::all() {
        let java = |words: &str| sandbox.java_command(jdk, words).run();
        let plain = java("-Dpandora.location=new.sar -jar app.jar open");
        // Before Java 16 the package is open anyway.
        if jdk.version < 16 {
            assert_eq!(plain.ok(), "opened\n");
        } else {
            let flag = "--add-opens=java.base/java.nio=ALL-UNNAMED";
            plain.refused(&["new.sar", "rpc 3", flag]);
            assert_eq!(
                java(&format!("{flag} -Dpandora.location=new.sar -jar app.jar open")).ok(),
                "opened\n"
            );
        }
        assert_eq!(java("-jar out/app.jar open").ok(), "opened\n");
    }
}

#[test]
fn switching_a_symlink_leaves_a_running_app_alone() {
    let sandbox = app();
    for version in ["2.1", "2.2"] {
        sar(&sandbox, "new.sar", &[("rpc", version, "")]);
        sandbox.write_all(version, &jars::unzip(&sandbox.read("new.sar")));
    }
    symlink("2.1", sandbox.path("current")).unwrap();
    let mut running = sandbox
        .command(PANDORA)
        .args("run app.jar --location current -- wait text:rpc/version".split(' '))
        .start();
    running.until_waiting();
    fs_err::remove_file(sandbox.path("current")).unwrap();
    symlink("2.2", sandbox.path("current")).unwrap();
    assert_eq!(launch(&sandbox, "current", "app.jar text:rpc/version").ok(), "2.2\n");
    assert_eq!(running.finish().ok(), "2.1\n");
}

#[test]
fn a_plugin_may_be_put_together_by_hand() {
    let sandbox = app();
    sar(&sandbox, "new.sar", &[("rpc", "2.1", "")]);
    sandbox.write_all("folder", &jars::unzip(&sandbox.read("new.sar")));
    sandbox.jar("folder/plugins/hand/lib/a.jar", &[class("hand.Api")]);
    sandbox.jar("folder/plugins/hand/lib/b.jar", &[class("hand.impl.Hidden")]);
    let descriptor = "folder/plugins/hand/conf/plugin.properties";
    sandbox.write(
        descriptor,
        "\u{feff}version : 7 \r\n\r\n  always = True\r\njars = a.jar , \\\r\n  b.jar,\r\n",
    );
    let seen = launch(&sandbox, "folder", "app.jar plugins class:hand.Api class:hand.impl.Hidden");
    assert_eq!(seen.ok(), "[own 1.0, hand 7, mq 1.0, rpc 2.1]\na.jar of plugin hand\nmissing\n");
    assert!(
        sandbox
            .pandora("inspect folder")
            .ok()
            .contains("plugin hand 7\n  settings         always\n")
    );

    for (line, words) in [
        ("priority=high", "priority=high"),
        ("always=yes", "true or false"),
        ("format=3", "format 3"),
        ("name=rpc", "Remove one"),
    ] {
        sandbox.write(descriptor, line);
        launch(&sandbox, "folder", "app.jar").refused(&["folder: plugins/hand", words]);
        sandbox.pandora("inspect folder").refused(&["folder: plugins/hand", &words.to_lowercase()]);
    }
}
