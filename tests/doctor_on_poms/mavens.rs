//! The Maven that the command runs: a wrapper, Maven 4, one without the plugin, and one offline.

use std::fs::Permissions;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

use super::*;
use crate::support::remote::{self, dependency};
use crate::support::{compiler, jars};

#[test]
fn a_wrapper_is_announced_before_it_runs() {
    let sandbox = project("");
    sandbox.write(".mvn/maven.config", "");
    sandbox.write("mvnw", "#!/bin/sh\ntouch wrapper-ran\nexec mvn \"$@\"\n");
    fs_err::set_permissions(sandbox.path("mvnw"), Permissions::from_mode(0o755)).unwrap();
    let outcome = pandora(&sandbox, "doctor");
    assert!(sandbox.path("wrapper-ran").exists());
    let at = |words: &str| outcome.stderr.find(words).expect(words);
    assert!(at("mvnw") < at("judging "), "{outcome:?}");
}

#[test]
fn maven_4_finds_its_subprojects_and_confirms_the_fix() {
    let home =
        std::env::var_os("PANDORA_TEST_MAVEN4").expect("PANDORA_TEST_MAVEN4 names no Maven 4");
    let sandbox = Sandbox::new();
    // Maven 4 runs offline, so the project names versions of its plugins, and Maven 3 fetches them.
    let pinned = [("resources", "3.3.1"), ("compiler", "3.13.0")].map(|(name, version)| {
        format!("<plugin><artifactId>maven-{name}-plugin</artifactId><version>{version}</version></plugin>")
    });
    write_menu(&sandbox, "menu", &build(&pinned.concat()));
    said(pandora(&sandbox, "doctor menu"), 1);
    sandbox.write(
        "pom.xml",
        parent_pom("<subprojects><subproject>menu</subproject></subprojects>")
            .replace("<project>", "<project xmlns='http://maven.apache.org/POM/4.1.0' root='true'>")
            .replace("4.0.0", "4.1.0"),
    );
    let mut path = vec![PathBuf::from(home).join("bin")];
    path.extend(std::env::split_paths(&std::env::var_os("PATH").unwrap()));
    let mut doctor = command(&sandbox, "doctor --fix=isolate -- --offline");
    let outcome = doctor.env("PATH", std::env::join_paths(path).unwrap()).run();
    assert_has(&said(outcome, 0), &[SUMMARY, "menu/pom.xml now isolates"]);
    assert_packages_the_cured_app(&sandbox, "menu", "menu/target/menu-1.jar");
}

#[test]
fn the_command_installs_the_plugin_where_no_repository_has_it() {
    let sandbox = project("");
    let local = sandbox.path("local");
    maven::link_downloads(&local);
    let mut doctor = command(&sandbox, "doctor --fix=isolate");
    doctor.env("MAVEN_OPTS", format!("-Dmaven.repo.local={}", local.display()));
    assert_has(&said(doctor.run(), 0), &["installed into the local one", "no conflict is left"]);
    maven::mvn_on(&local, &sandbox, ".", &["package"]).ok();
    assert_eq!(sandbox.java("-jar target/menu-1.jar").ok(), MENDED);
}

/// Publishes a library of one class, compiled against the folders of earlier ones.
fn publish(sandbox: &Sandbox, name: &str, source: &str, below: Option<&str>) {
    let (artifact, version) = name.split_once('-').unwrap();
    let package = source.split([' ', ';']).nth(1).unwrap();
    sandbox.write(&format!("sources/{name}/{package}/Api.java"), source);
    let libraries = Vec::from_iter(below.map(|it| sandbox.path(it)));
    let folder = sandbox.path(format!("sources/{name}"));
    compiler::Module { folder: &folder, neighbours: &[], libraries: &libraries, release: 8 }
        .build(&sandbox.path(name));
    let needs = below.and_then(|it| it.split_once('-')).map(|it| dependency(it.0, it.1, ""));
    let needs = format!("<dependencies>{}</dependencies>", needs.unwrap_or_default());
    remote::publish(sandbox, "remote", artifact, version, &needs);
    let jar = format!("remote/test/pandora/remote/{artifact}/{version}/{name}.jar");
    sandbox.jar(&jar, &jars::from_folder(&sandbox.path(name)));
}

/// Only the jar of `base:1` shows that `user` cannot do without the class that `base:2` has dropped.
#[test]
fn a_verdict_that_depends_on_a_failed_download_is_2() {
    let sandbox = Sandbox::new();
    let class = |package: &str, body: &str| {
        format!(
            "package {package}; public class Api {{ public static void call(int n) {{ {body} }} }}"
        )
    };
    publish(&sandbox, "base-1", &class("before", ""), None);
    publish(&sandbox, "base-2", &class("after", ""), None);
    publish(&sandbox, "user-1", &class("user", "if (n == 0) before.Api.call(n);"), Some("base-1"));
    sandbox.write(
        "src/main/java/Main.java",
        "public class Main { public static void main(String[] words) { \
         after.Api.call(1); user.Api.call(words.length); } }",
    );
    let more = format!(
        "<properties><maven.compiler.source>8</maven.compiler.source>\
         <maven.compiler.target>8</maven.compiler.target></properties>\
         <dependencies>{}{}</dependencies>{}",
        dependency("user", "1", ""),
        dependency("base", "2", ""),
        remote::repositories(&sandbox, "remote")
    );
    let pom = remote::pom("app", "1", &more);
    sandbox.write("pom.xml", &pom);
    let local = sandbox.path("local");
    maven::link_all_but_test_projects(&local);
    let doctor = |words: &str| {
        let repository = format!("-Dmaven.repo.local={}", local.display());
        command(&sandbox, words).arg(repository).run()
    };
    assert_has(&said(doctor("doctor --"), 1), &["user 1 needs base 1, but gets 2"]);

    fs_err::remove_file(local.join("test/pandora/remote/base/1/base-1.jar")).unwrap();
    for words in ["doctor -- --offline", "doctor --fix=isolate -- --offline"] {
        let told = said(doctor(words), 2);
        assert!(told.contains("base") && !told.contains("no conflict"), "{told}");
    }
    assert_eq!(sandbox.read_text("pom.xml"), pom);
}
