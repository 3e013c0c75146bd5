//! Coordinates, resolved by the real Maven and pinned by the lock.

mod repositories;
mod version_order;

use std::process::Command;
use std::sync::LazyLock;

use crate::support::jars::{self, Entries};
use crate::support::process::{Outcome, Run};
use crate::support::sandbox::{PANDORA, PROBE_APP, Sandbox};
use crate::support::{libraries, repository};

fn without_maven(sandbox: &Sandbox, words: &str) -> Outcome {
    sandbox.command(PANDORA).env("PATH", "").args(words.split(' ')).run()
}

fn jars_of(sandbox: &Sandbox, archive: &str, plugin: &str) -> Vec<String> {
    let data: serde_json::Value =
        serde_json::from_str(&sandbox.pandora(&format!("inspect --format json {archive}")).ok())
            .unwrap();
    let found =
        data["plugins"].as_array().unwrap().iter().find(|known| known["name"] == plugin).unwrap();
    found["jars"]
        .as_array()
        .unwrap()
        .iter()
        .map(|jar| jar["name"].as_str().unwrap().to_owned())
        .collect()
}

fn two_plugins() -> Sandbox {
    let sandbox = Sandbox::with_probe();
    let config = format!(
        "{PROBE_APP}dependencies = ['org.slf4j:slf4j-api:2.0.16']
         [plugins.log]
         dependencies = ['ch.qos.logback:logback-classic:1.2.13']
         [plugins.json]
         dependencies = ['com.fasterxml.jackson.core:jackson-databind:2.18.2']
         exclude = ['com.fasterxml.jackson.core:jackson-annotations']"
    );
    sandbox.write("pandora.toml", &config);
    sandbox
}

/// The same, with the lock and `app.jar` that one run of Maven gave.
fn two_plugins_resolved() -> Sandbox {
    static FILES: LazyLock<Entries> = LazyLock::new(|| {
        let sandbox = two_plugins();
        sandbox.pandora("build --no-check").ok();
        ["pandora.lock", "app.jar"].map(|name| (name.to_owned(), sandbox.read(name))).into()
    });
    let sandbox = two_plugins();
    sandbox.write_all(".", &FILES);
    sandbox
}

#[test]
fn a_build_with_no_lock_needs_maven_and_may_not_be_locked() {
    let sandbox = two_plugins();
    without_maven(&sandbox, "build --no-check").refused(&["pandora.toml", "mvn", "install Maven"]);
    sandbox.pandora("build --no-check --locked").refused(&["pandora.lock is out of date"]);
}

#[test]
fn each_plugin_is_resolved_alone() {
    let sandbox = two_plugins_resolved();
    assert_eq!(
        jars_of(&sandbox, "app.jar", "log"),
        ["logback-classic-1.2.13.jar", "logback-core-1.2.13.jar", "slf4j-api-1.7.32.jar"]
    );
    assert_eq!(
        jars_of(&sandbox, "app.jar", "json"),
        ["jackson-databind-2.18.2.jar", "jackson-core-2.18.2.jar"]
    );
    let seen = sandbox.java(
        "-jar app.jar plugins class:ch.qos.logback.classic.Level class:ch.qos.logback.core.Context",
    );
    assert_eq!(
        seen.ok(),
        "[json 2.18.2, log 1.2.13]\nlogback-classic-1.2.13.jar of plugin log\nmissing\n"
    );
}

#[test]
fn a_locked_build_needs_no_maven_and_gives_the_same_bytes() {
    let sandbox = two_plugins_resolved();
    let lock = sandbox.read_text("pandora.lock");
    without_maven(&sandbox, "build --no-check --locked -o again.jar").ok();
    without_maven(&sandbox, "plugin log").ok();
    assert!(sandbox.read("app.jar") == sandbox.read("again.jar"));
    assert_eq!(sandbox.read_text("pandora.lock"), lock);
}

#[test]
fn a_lock_that_is_wrong_newer_or_damaged_is_refused() {
    let sandbox = two_plugins_resolved();
    let lock = sandbox.read_text("pandora.lock");
    let (before, after) = lock.split_once("sha256 = \"").unwrap();
    sandbox.write("pandora.lock", format!("{before}sha256 = \"0{after}"));
    sandbox.pandora("build --no-check").refused(&["slf4j-api:2.0.16", "SHA-256", "pandora.lock"]);
    sandbox.write("pandora.lock", lock.replace("format = 1", "format = 2"));
    sandbox.pandora("build").refused(&["pandora.lock has format 2"]);
    sandbox.write("pandora.lock", format!("{lock}<<<<<<< HEAD\n"));
    sandbox.pandora("build").refused(&["pandora.lock:", "is damaged"]);
}

#[test]
fn an_override_reaches_every_plugin() {
    let sandbox = Sandbox::with_probe();
    let old = &libraries::named("log4j2-old").unwrap()[0];
    sandbox.pandora_on(&format!("[plugins.ready]\njars = [{old:?}]\npriority = 3"), "sar").ok();
    let config = format!(
        "override = ['org.apache.logging.log4j:log4j-core:2.25.4', 'no.such:library:1']
         {PROBE_APP}sar = 'plugins.sar'
         [plugins.direct]
         dependencies = ['org.apache.logging.log4j:log4j-core:2.17.1']
         [plugins.transitive]
         dependencies = ['org.apache.logging.log4j:log4j-slf4j2-impl:2.24.3']
         [plugins.file]
         jars = [{old:?}]
         priority = 1"
    );
    let built = sandbox.pandora_on(&config, "build --no-check");
    assert!(
        built.stderr.contains("warning: the override no.such:library:1 matches no jar"),
        "{built:?}"
    );
    let copies = sandbox.pandora("inspect --find log4j-core app.jar").ok();
    assert_eq!(
        (copies.lines().count(), copies.matches("log4j-core-2.25.4.jar").count()),
        (4, 4),
        "{copies}"
    );
    let seen = sandbox.java("-jar app.jar class:org.apache.logging.log4j.core.Version");
    assert_eq!(seen.ok(), "log4j-core-2.25.4.jar of plugin file\n");
    without_maven(&sandbox, "build --no-check --locked").ok();
}

#[test]
fn sars_and_plugins_come_from_the_repository_in_settings() {
    let sandbox = Sandbox::with_probe();
    sandbox.jar("rpc.jar", &[jars::class("rpc.Client")]);
    sandbox.jar("mq.jar", &[jars::class("mq.Client")]);
    sandbox
        .pandora_on(
            "[plugins.rpc]\njars = ['rpc.jar']",
            "sar -o remote/pandora/test/all/1/all-1.sar",
        )
        .ok();
    sandbox
        .pandora_on(
            "[plugins.mq]\njars = ['mq.jar']",
            "plugin mq -o remote/pandora/test/mq/1/mq-1.jar.plugin",
        )
        .ok();
    // The user's own local repository serves Maven's plugins, so that nothing is downloaded twice.
    libraries::named("inject");
    sandbox.pandora_on("[plugins.p]\ndependencies = ['javax.inject:javax.inject:1']", "sar").ok();
    let own = std::env::home_dir().unwrap().join(".m2/repository");
    let settings = format!(
        "<settings><!-- <localRepository>/no</localRepository> --><localRepository>{local}</localRepository>\
         <mirrors><mirror><id>own</id><mirrorOf>central</mirrorOf><url>file://{own}</url></mirror></mirrors>\
         <profiles><profile><id>p</id><repositories><repository><id>r</id><url>file://{remote}</url></repository>\
         </repositories></profile></profiles><activeProfiles><activeProfile>p</activeProfile></activeProfiles></settings>",
        local = sandbox.path("local").display(),
        own = own.display(),
        remote = sandbox.path("remote").display(),
    );
    sandbox.write("home/.m2/settings.xml", settings);
    sandbox.write(
        "pandora.toml",
        format!(
            "{PROBE_APP}sar = 'pandora.test:all:1'\ndependencies = ['pandora.test:mq:jar.plugin:1']"
        ),
    );
    let pandora = |words: &str| {
        let mut command = sandbox.command(PANDORA);
        command
            .args(words.split(' '))
            .env("MAVEN_OPTS", format!("-Duser.home={}", sandbox.path("home").display()));
        command
    };
    let digest = sandbox.pandora("verify remote/pandora/test/all/1/all-1.sar").ok();
    assert_eq!(pandora("verify pandora.test:all:1").run().ok(), digest);
    let build = || pandora("build --no-check");
    build().run().ok();
    build().env("PATH", "").run().ok();
    fs_err::remove_dir_all(sandbox.path("local/pandora")).unwrap();
    build().arg("--locked").run().ok();
    assert_eq!(sandbox.java("-jar app.jar plugins").ok(), "[mq 0, rpc 0]\n");
    for words in ["diff SAR SAR", "inspect SAR", "sbom SAR", "unpack app.jar -o out --location SAR"]
    {
        pandora(&words.replace("SAR", "pandora.test:all:1")).env("PATH", "").run().ok();
    }
    let run = pandora("run app.jar -- sar").env("PANDORA_LOCATION", "pandora.test:all:1").run();
    assert!(run.ok().ends_with("/all-1.sar\n"));

    sandbox.write(
        "pandora.toml",
        format!("{PROBE_APP}[plugins.p]\ndependencies = ['pandora.test:absent:1']"),
    );
    build().run().refused(&["[plugins.p] of pandora.toml", "pandora.test:absent"]);
}

#[test]
fn the_diamond_example_fails_flat_and_works_isolated() {
    let example = repository().join("examples/diamond/run");
    let cache = Sandbox::new();
    let shown = Command::new(example)
        .env("PANDORA", PANDORA)
        .env("PANDORA_CACHE", cache.path(""))
        .run()
        .ok();
    let parts: Vec<&str> = shown.split("\n== ").skip(1).collect();
    assert!(parts[0].contains("java.lang.NoSuchMethodError"), "{shown}");
    for (part, guavas) in [
        (parts[1], ["33.4.0-jre", "16.0.1", "23.0"]),
        (parts[2], ["33.4.0-jre", "20.0", "25.1-jre"]),
    ] {
        assert!(
            guavas.iter().all(|guava| part.contains(&format!("on guava-{guava}.jar"))),
            "{shown}"
        );
    }
}
