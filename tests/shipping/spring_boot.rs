//! Spring Boot's Maven plugin beside ours, with nothing switched off.

use crate::maven::{app, build, dependency, ours, plugin, run_jar};
use crate::support::menu::MENDED;
use crate::support::sandbox::Sandbox;
use crate::support::{assert_has, jars};

const BOOT: &str = "org.springframework.boot:spring-boot-maven-plugin:3.5.7";

#[test]
fn the_jar_that_repackage_leaves_is_isolated_in_either_order() {
    let unwanted = dependency("commons-io:commons-io:2.16.1", "");
    let boot = plugin(
        BOOT,
        "repackage",
        "<executable>true</executable><excludeGroupIds>commons-io</excludeGroupIds>",
    );
    for plugins in [boot.clone() + &ours(""), ours("") + &boot] {
        let sandbox = app(&unwanted, &plugins);
        for goals in ["package", "package spring-boot:repackage"] {
            build(&sandbox, goals, 0);
            assert_eq!(run_jar(&sandbox, "menu-1.jar"), MENDED);
            let jar = sandbox.read("copy.jar");
            assert!(jar.starts_with(b"#!/bin/bash"));
            assert!(jars::unzip(&jar).iter().all(|(name, _)| !name.contains("commons-io")));
        }
    }
}

#[test]
fn a_jar_under_boots_classifier_is_isolated_and_other_ways_to_pack_are_refused() {
    let boot = plugin(BOOT, "repackage", "<classifier>exec</classifier>");
    let sandbox = app("", &(boot.clone() + &ours("")));
    let log = build(&sandbox, "package spring-boot:build-image-no-fork", 1);
    assert_has(&log, &["build-image-no-fork packs the app with no isolation", "pack build"]);
    assert_eq!(run_jar(&sandbox, "menu-1-exec.jar"), MENDED);
    let plain = jars::unzip(&sandbox.read("my app/target/menu-1.jar"));
    assert!(plain.iter().any(|(name, _)| name == "menu/Main.class"));
    let log = build(&sandbox, "compile jar:jar spring-boot:repackage", 1);
    assert_has(&log, &["packs the app with no isolation", "run `mvn package`"]);

    let sandbox = app("", &(boot + &ours("").replace("<goal>repackage</goal>", "")));
    assert_has(&build(&sandbox, "package", 1), &["add the goal repackage"]);
}

#[test]
fn boots_run_is_isolated() {
    let sandbox = app("", &(plugin(BOOT, "", "") + &ours("")));
    assert_has(
        &build(&sandbox, "spring-boot:run -Dspring-boot.run.jvmArguments=-Down=1", 0),
        &[MENDED],
    );
}

#[test]
fn aot_classes_and_generated_proxies_go_with_the_isolated_starter() {
    let sandbox = Sandbox::new();
    let module = |name: &str, body: &str| {
        let pom = format!(
            "<project><modelVersion>4.0.0</modelVersion><parent><groupId>org.springframework.boot</groupId>\
             <artifactId>spring-boot-starter-parent</artifactId><version>3.5.7</version><relativePath/></parent>\
             <groupId>example</groupId><artifactId>{}</artifactId><version>1</version>{body}</project>",
            name.replace('.', "all")
        );
        sandbox.write(&format!("my app/{name}/pom.xml"), pom);
    };
    module(
        ".",
        "<packaging>pom</packaging><modules><module>starter</module><module>web</module></modules>",
    );
    let boot = dependency("org.springframework.boot:spring-boot-starter", "");
    module("starter", &format!("<dependencies>{boot}</dependencies>"));
    let isolating = ours("").replace(crate::support::menu::USER, "example:starter");
    let isolating = isolating.replace("<addOpens>java.base/java.lang</addOpens>", "");
    let (starter, aot) = (dependency("example:starter:1", ""), plugin(BOOT, "process-aot", ""));
    let run =
        "<execution><id>run</id><phase>package</phase><goals><goal>run</goal></goals></execution>";
    let aot = aot.replace("</executions>", &format!("{run}</executions>"));
    module(
        "web",
        &format!(
            "<dependencies>{boot}{starter}</dependencies><build><plugins>{aot}{isolating}</plugins></build>"
        ),
    );
    sandbox.write(
        "my app/starter/src/main/java/vendor/Setup.java",
        "package vendor; @org.springframework.boot.autoconfigure.AutoConfiguration public class Setup {
           @org.springframework.context.annotation.Bean StringBuilder loader() {
             return new StringBuilder(\"made in \" + Setup.class.getClassLoader()); } }",
    );
    let list = "META-INF/spring/org.springframework.boot.autoconfigure.AutoConfiguration.imports";
    sandbox.write(&format!("my app/starter/src/main/resources/{list}"), "vendor.Setup");
    sandbox.write(
        "my app/web/src/main/java/web/Main.java",
        "package web; @org.springframework.boot.autoconfigure.SpringBootApplication public class Main {
           @org.springframework.context.annotation.Bean @org.springframework.context.annotation.Scope(
             proxyMode = org.springframework.context.annotation.ScopedProxyMode.TARGET_CLASS)
           Cart cart() { return new Cart(); }
           public static class Cart {}
           public static void main(String[] args) { System.out.println(
             org.springframework.boot.SpringApplication.run(Main.class).getBean(StringBuilder.class)); } }",
    );
    let log = build(&sandbox, "package", 0);
    assert!(!log.contains("NoSuchMethodError"), "{log}");
    assert_has(&log, &["made in plugin starter"]);
    sandbox.write("web.jar", sandbox.read("my app/web/target/web-1.jar"));
    let printed = sandbox.java("-Dspring.aot.enabled=true -jar web.jar").ok();
    assert_has(&printed, &["AOT-processed", "made in plugin starter"]);
}
