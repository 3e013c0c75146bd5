//! The command on a project's own repositories and settings, and on artifacts that are not plain.

use std::os::unix::fs::PermissionsExt;

use super::jars_of;
use crate::support::jars::{self, class, text};
use crate::support::maven::link_all_but_test_projects;
use crate::support::process::{Outcome, Run};
use crate::support::remote::{self, FIRST_BUILD, GROUP, dependency};
use crate::support::sandbox::{PANDORA, PROBE_APP, Sandbox};

/// With a local repository that has none of the remote's artifacts yet.
fn project() -> Sandbox {
    let sandbox = Sandbox::with_probe();
    link_all_but_test_projects(&sandbox.path("local"));
    remote::publish_oddities(&sandbox);
    sandbox
}

fn pandora(sandbox: &Sandbox, words: &str) -> Outcome {
    let local = format!("-Dmaven.repo.local={}", sandbox.path("local").display());
    sandbox.command(PANDORA).env("MAVEN_OPTS", local).args(words.split(' ')).run()
}

fn forget_downloads(sandbox: &Sandbox) {
    fs_err::remove_dir_all(sandbox.path("local/test")).unwrap();
}

/// Names the remote in settings that only `.mvn/maven.config` leads to.
fn configure_maven(sandbox: &Sandbox) {
    let repositories = remote::repositories(sandbox, "remote");
    let settings = format!(
        "<settings><profiles><profile><id>own</id>{repositories}</profile></profiles>\
         <activeProfiles><activeProfile>own</activeProfile></activeProfiles></settings>"
    );
    sandbox.write("company.xml", settings);
    sandbox.write(".mvn/maven.config", "--global-settings=company.xml\n");
}

fn write_wrapper(sandbox: &Sandbox, script: &str) {
    sandbox.write("mvnw", format!("#!/bin/sh\necho ran >wrapper.log\n{script}\n"));
    fs_err::set_permissions(sandbox.path("mvnw"), PermissionsExt::from_mode(0o755)).unwrap();
}

#[test]
fn relocations_are_followed_with_the_projects_settings_and_wrapper() {
    let sandbox = project();
    configure_maven(&sandbox);
    write_wrapper(&sandbox, "exec mvn \"$@\"");
    sandbox.jar("before-1.jar", &[class("before.Api")]);
    sandbox.pandora_on("[plugins.ready]\njars = ['before-1.jar']", "plugin ready").ok();
    let config = format!(
        "override = ['{GROUP}:before:2']
         [sar]
         jars = ['ready.plugin.jar']
         [plugins.named]
         dependencies = ['{GROUP}:before:1', '{GROUP}:bound:1']
         priority = 1"
    );
    sandbox.write("pandora.toml", config);
    let built = pandora(&sandbox, "sar");
    assert!(built.status == 0 && !built.stderr.contains("warning"), "{built:?}");
    assert!(sandbox.path("wrapper.log").exists());
    assert_eq!(jars_of(&sandbox, "plugins.sar", "ready"), ["after-2.jar"]);
    assert_eq!(jars_of(&sandbox, "plugins.sar", "named"), ["after-2.jar", "bound-1.jar"]);
    let files = jars::unzip(&sandbox.read("plugins.sar"));
    let exports = files.iter().find(|(name, _)| name.ends_with("named/conf/export.properties"));
    let exports = String::from_utf8_lossy(&exports.unwrap().1);
    assert!(exports.contains("jars=after-2.jar,bound-1.jar"), "{exports}");
    pandora(&sandbox, "sar --locked").ok();
}

#[test]
fn an_override_by_another_name_is_told_from_one_that_is_not_needed() {
    let sandbox = project();
    configure_maven(&sandbox);
    let below = format!("<dependencies>{}</dependencies>", dependency("before", "1", ""));
    remote::publish(&sandbox, "remote", "user", "1", &below);
    sandbox.jar("earlier-1.jar", &[class("after.Api")]);
    let with = |artifact: &str, plugin: &str| {
        let config = format!("override = ['{GROUP}:{artifact}:2']\n[plugins.p]\n{plugin}");
        sandbox.write("pandora.toml", config);
        pandora(&sandbox, "sar")
    };
    let user = format!("dependencies = ['{GROUP}:user:1']");
    let relocated = with("before", &user);
    assert!(relocated.status == 0 && !relocated.stderr.contains("warning"), "{relocated:?}");
    with("after", "jars = ['earlier-1.jar']").refused(&["changed nothing", "earlier-1.jar"]);
    with("befroe", &user).refused(&["changed nothing", "before:1"]);
}

#[test]
fn a_lock_is_met_on_a_fresh_machine() {
    let sandbox = project();
    configure_maven(&sandbox);
    // As one does that cannot download its Maven.
    write_wrapper(&sandbox, "exit 1");
    remote::publish(&sandbox, "vendor", "below", "1", "");
    remote::publish(&sandbox, "remote", "local", "1", "");
    let top = format!(
        "{}<dependencies>{}</dependencies><profiles><profile><id>machine</id><activation><property>\
         <name>first</name></property></activation><dependencies>{}</dependencies></profile></profiles>",
        remote::repositories(&sandbox, "vendor"),
        dependency("below", "1", "") + &dependency("pinned", FIRST_BUILD, ""),
        dependency("local", "1", ""),
    );
    remote::publish(&sandbox, "remote", "top", "1", &top);
    sandbox.write("pandora.toml", format!("[plugins.top]\ndependencies = ['{GROUP}:top:1']"));
    sandbox.write(".mvn/jvm.config", "-Dfirst=true");
    pandora(&sandbox, "sar -o first.sar").ok();
    assert_eq!(
        jars_of(&sandbox, "first.sar", "top"),
        ["top-1.jar", "below-1.jar", "pinned-1-SNAPSHOT.jar", "local-1.jar"]
    );

    sandbox.write(".mvn/jvm.config", "");
    forget_downloads(&sandbox);
    pandora(&sandbox, "sar --locked -o second.sar").ok();
    assert!(sandbox.read("first.sar") == sandbox.read("second.sar"));
}

#[test]
fn init_and_build_keep_a_poms_repository_and_its_pinned_snapshot() {
    let sandbox = project();
    sandbox.write_all("target/classes", &jars::from_folder(&sandbox.path("probe")));
    let pins = format!("<dependencies>{}</dependencies>", dependency("pinned", FIRST_BUILD, ""));
    remote::publish(&sandbox, "remote", "pinning", "1", &pins);
    let needs = dependency("pinning", "1", "") + &dependency("bound", "1", "");
    let more =
        remote::repositories(&sandbox, "remote") + &format!("<dependencies>{needs}</dependencies>");
    sandbox.write("pom.xml", remote::pom("app", "1", &more));
    pandora(&sandbox, "init").ok();
    forget_downloads(&sandbox);
    pandora(&sandbox, "build").ok();
    assert!(sandbox.read_text("pandora.lock").contains(FIRST_BUILD));
    let seen = sandbox.java("-jar app.jar text:pinned/version.txt class:bound.Api").ok();
    assert_eq!(seen, format!("{FIRST_BUILD}\nbound-1.jar of the app\n"));
}

#[test]
fn an_override_that_leaves_the_old_version_and_changes_nothing_is_an_error() {
    let sandbox = Sandbox::with_probe();
    let merged =
        text("META-INF/maven/g/weak/pom.properties", "groupId=g\nartifactId=weak\nversion=1");
    let own = text("META-INF/maven/g/all/pom.properties", "groupId=g\nartifactId=all\nversion=5");
    sandbox.jar("all-5.jar", &[class("weak.Api"), own, merged.clone()]);
    sandbox.jar("weak-1.jar", &[class("weak.Api"), merged]);
    let patch = "override = ['g:weak:2']\n";
    for (config, command, holder) in [
        (format!("{patch}[plugins.p]\njars = ['all-5.jar']"), "sar", "all-5.jar"),
        (format!("[plugins.p]\n{patch}jars = ['all-5.jar']"), "plugin p", "all-5.jar"),
        (format!("{patch}{PROBE_APP}jars = ['weak-1.jar']"), "build", "weak-1.jar"),
    ] {
        let outcome = sandbox.pandora_on(&config, &format!("{command} -o out"));
        outcome.refused(&["the override g:weak:2 changed nothing", holder]);
        assert!(!sandbox.path("out").exists());
    }
}
