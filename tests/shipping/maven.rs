//! Tests, Jib and the flat packagers under Maven.

use crate::support::menu::{self, MENDED, USER};
use crate::support::sandbox::Sandbox;
use crate::support::{assert_has, maven};
use crate::{image, sources};

const JUNIT_4: &str = "junit:junit:4.13.2";
const JIB: &str = "com.google.cloud.tools:jib-maven-plugin:3.4.6";
const SUREFIRE: &str = "org.apache.maven.plugins:maven-surefire-plugin:3.5.6";
const ASSEMBLY: &str = "org.apache.maven.plugins:maven-assembly-plugin:3.7.1";
const OFFLINE_JIB: &str = "-Djib.disableUpdateChecks=true -Djib.useOnlyProjectCache=true -Djib.configDirectory=target/jib";

fn coordinates(text: &str) -> String {
    let parts = ["groupId", "artifactId", "version"].into_iter().zip(text.split(':'));
    parts.map(|(name, part)| format!("<{name}>{part}</{name}>")).collect()
}

pub fn dependency(text: &str, more: &str) -> String {
    format!("<dependency>{}{more}</dependency>", coordinates(text))
}

/// `goals` are separated by spaces, and may be none.
pub fn plugin(text: &str, goals: &str, settings: &str) -> String {
    let goals =
        String::from_iter(goals.split_terminator(' ').map(|it| format!("<goal>{it}</goal>")));
    format!(
        "<plugin>{}<configuration>{settings}</configuration>\
         <executions><execution><goals>{goals}</goals></execution></executions></plugin>",
        coordinates(text)
    )
}

pub fn ours(settings: &str) -> String {
    let settings =
        format!("<isolate>{USER}</isolate><addOpens>java.base/java.lang</addOpens>{settings}");
    plugin(
        concat!("io.pandora:pandora-maven-plugin:", env!("CARGO_PKG_VERSION")),
        "prepare repackage",
        &settings,
    )
}

pub fn pom(dependencies: &str, plugins: &str) -> String {
    menu::pom(&format!("<build><plugins>{plugins}</plugins></build>"))
        .replace("</dependencies>", &format!("{dependencies}</dependencies>"))
}

/// The folder's name has a space, which the options of a JVM must survive.
pub fn app(dependencies: &str, plugins: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sources::write_app(&sandbox, "my app");
    sandbox.write("my app/pom.xml", pom(dependencies, plugins));
    sandbox
}

/// The log of a build that has ended with this status.
#[track_caller]
pub fn build(sandbox: &Sandbox, words: &str, status: i32) -> String {
    let outcome = maven::mvn(sandbox, "my app", &Vec::from_iter(words.split(' ')));
    assert_eq!(outcome.status, status, "{}{}", outcome.stdout, outcome.stderr);
    outcome.stdout
}

pub fn run_jar(sandbox: &Sandbox, name: &str) -> String {
    sandbox.write("copy.jar", sandbox.read(&format!("my app/target/{name}")));
    sandbox.java("-jar copy.jar").ok()
}

fn tested(framework: &str, annotation: &str, plugins: &str) -> Sandbox {
    let sandbox = app(&dependency(framework, "<scope>test</scope>"), plugins);
    for name in ["MenuTest", "MenuIT"] {
        sources::write_test(&sandbox, "my app/src/test/java/menu", name, annotation);
    }
    sandbox
}

#[test]
fn every_framework_runs_isolated_under_surefire_and_failsafe() {
    let failsafe = "org.apache.maven.plugins:maven-failsafe-plugin:3.5.4";
    let plugins = plugin(SUREFIRE, "", "<argLine>-Down=1</argLine>")
        + &plugin(failsafe, "integration-test verify", "")
        + &ours("");
    for (framework, annotation) in [
        (JUNIT_4, "org.junit.Test"),
        ("org.testng:testng:7.10.2", "org.testng.annotations.Test"),
        ("org.junit.jupiter:junit-jupiter:5.12.2", "org.junit.jupiter.api.Test"),
    ] {
        let log = build(&tested(framework, annotation, &plugins), "verify", 0);
        assert_has(&log, &["MenuTest has 1", "MenuIT has null"]);
    }
}

#[test]
fn tests_that_would_run_flat_fail_the_build() {
    let unforked = plugin(SUREFIRE, "", "<forkCount>0</forkCount>");
    let sandbox = tested(JUNIT_4, "org.junit.Test", &(unforked.clone() + &ours("")));
    assert_has(&build(&sandbox, "test", 1), &["with no isolation", "remove <forkCount>"]);
    build(&sandbox, "package -DskipTests", 0);

    let unprepared = ours("").replace("<goal>prepare</goal>", "");
    let sandbox = tested(JUNIT_4, "org.junit.Test", &unprepared);
    assert_has(&build(&sandbox, "package -DskipTests", 1), &["add the goal prepare"]);
}

fn with_jib(container: &str, own: &str) -> Sandbox {
    let settings = format!(
        "<from><image>scratch</image></from><to><image>menu</image></to>\
         <container><jvmFlags>-Down=1</jvmFlags>{container}</container>"
    );
    let sandbox = app("", &(plugin(JIB, "", &settings) + own));
    sandbox.write("my app/src/main/jib/own.txt", "kept");
    sandbox
}

#[test]
fn the_jar_and_jibs_image_are_isolated() {
    let sandbox = with_jib("", &ours(""));
    let log = build(&sandbox, &format!("package jib:buildTar {OFFLINE_JIB}"), 0);
    assert_has(&log, &["<extensions>true</extensions>"]);
    assert_eq!(run_jar(&sandbox, "menu-1.jar"), MENDED);
    image::assert_isolated(&sandbox, "my app/target/jib-image.tar");
}

#[test]
fn as_an_extension_the_plugin_also_serves_jib_on_its_own() {
    let own =
        ours("").replacen("<configuration>", "<extensions>true</extensions><configuration>", 1);
    let sandbox = with_jib("", &own);
    assert!(!build(&sandbox, &format!("jib:buildTar {OFFLINE_JIB}"), 0).contains("<extensions>"));
    image::assert_isolated(&sandbox, "my app/target/jib-image.tar");
}

#[test]
fn an_entrypoint_of_the_users_is_refused() {
    let sandbox = with_jib("<entrypoint>/start.sh</entrypoint>", &ours(""));
    let log = build(&sandbox, &format!("compile jib:buildTar {OFFLINE_JIB}"), 1);
    assert_has(&log, &["remove Jib's entrypoint", "<allowFlat>jib</allowFlat>"]);
}

#[test]
fn a_flat_assembly_is_refused_unless_it_is_allowed() {
    let merged =
        "<descriptorRefs><descriptorRef>jar-with-dependencies</descriptorRef></descriptorRefs>";
    let sandbox = app("", &(plugin(ASSEMBLY, "", merged) + &ours("")));
    let log = build(&sandbox, "package assembly:single", 1);
    assert_has(
        &log,
        &[
            "maven-assembly-plugin:single packs the app with no isolation",
            "<allowFlat>assembly</allowFlat>",
        ],
    );
    build(&sandbox, "package assembly:single -Dassembly.skipAssembly", 0);

    let listed =
        plugin(ASSEMBLY, "", "<descriptors><descriptor>dist.xml</descriptor></descriptors>");
    for (content, settings, status) in [
        ("<dependencySets><dependencySet/></dependencySets>", "", 1),
        ("<dependencySets><dependencySet/></dependencySets>", "<allowFlat>assembly</allowFlat>", 0),
        ("<files><file><source>target/menu-1.jar</source></file></files>", "", 0),
    ] {
        let descriptor = format!(
            "<assembly><id>dist</id><formats><format>zip</format></formats>{content}</assembly>"
        );
        sandbox.write("my app/dist.xml", descriptor);
        sandbox.write("my app/pom.xml", pom("", &(listed.clone() + &ours(settings))));
        build(&sandbox, "package assembly:single", status);
    }
}

#[test]
fn the_apps_multi_release_classes_are_used() {
    let entries =
        "<archive><manifestEntries><Multi-Release>true</Multi-Release></manifestEntries></archive>";
    let jar = plugin("org.apache.maven.plugins:maven-jar-plugin:3.4.2", "", entries);
    let sandbox = app("", &(jar + &ours("<mainClass>menu.Main</mainClass>")));
    let newer = "package menu; public class Main { public static void main(String[] args) { System.out.print(11); } }";
    sandbox.write("newer/menu/Main.java", newer);
    crate::support::compiler::compile_unlinted(&sandbox.path("newer/menu/Main.java"), "");
    let class = sandbox.read("newer/menu/Main.class");
    sandbox.write("my app/src/main/resources/META-INF/versions/11/menu/Main.class", class);
    build(&sandbox, "package", 0);
    assert_eq!(run_jar(&sandbox, "menu-1.jar"), "11");
}
