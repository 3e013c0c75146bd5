use std::collections::BTreeMap;

use super::*;

fn archive(root: &str, manifest: &str) -> Entries {
    let mut entries = vec![jars::text("META-INF/MANIFEST.MF", manifest)];
    let classes = CLASSES.iter().cloned();
    entries.extend(classes.map(|(name, bytes)| (format!("{root}/classes/{name}"), bytes)));
    for jar in flat_jars() {
        let name = format!("{root}/lib/{}", jar.file_name().unwrap().display());
        entries.push((name, fs_err::read(jar).unwrap()));
    }
    entries
}

fn boot_jar() -> Sandbox {
    let sandbox = Sandbox::new();
    let manifest = "Main-Class: org.springframework.boot.loader.launch.JarLauncher\n\
                    Start-Class: menu.Main\n";
    sandbox.jar("menu.jar", &archive("BOOT-INF", manifest));
    sandbox
}

#[test]
fn a_spring_boot_jar_is_converted() {
    let sandbox = boot_jar();
    let before = sandbox.read("menu.jar");
    let report = conflicting(pandora(&sandbox, "doctor menu.jar"));
    assert_has(&report, &[SUMMARY, &format!("pandora isolate menu.jar {USER}")]);

    pandora(&sandbox, "doctor menu.jar --fix").ok();
    assert!(sandbox.read("menu.jar") == before);
    assert_eq!(sandbox.java("-jar menu-isolated.jar").ok(), MENDED);
    pandora(&sandbox, "doctor menu-isolated.jar").ok();
}

#[test]
fn a_conversion_takes_exports_imports_and_keeps() {
    let sandbox = boot_jar();
    let settings = format!(
        "--import {USER}=menu --export org.yaml.snakeyaml.external.biz.** --keep org.yaml:snakeyaml"
    );
    pandora(&sandbox, &format!("isolate menu.jar {USER} {settings} -o out.jar")).ok();
    assert_eq!(sandbox.java("-jar out.jar").ok(), MENDED);
    let plugin = &json(sandbox.pandora("inspect --format json out.jar"), 0)["plugins"][0];
    assert_has(&plugin["import"].to_string(), &["\"menu\""]);
    assert_has(&plugin["export"].to_string(), &["external.biz"]);
    let told = sandbox.pandora("explain out.jar org.yaml:snakeyaml").ok();
    assert_has(&told, &["keeps it in the plugin"]);
}

#[test]
fn the_page_of_a_built_app_shows_its_conflict() {
    let sandbox = Sandbox::new();
    sandbox.write_all("classes", &CLASSES);
    let jars = Vec::from_iter(flat_jars().iter().map(|jar| jar.to_str().unwrap()));
    let config = format!("[app]\nmain-class = 'menu.Main'\nclasses = ['classes']\njars = {jars:?}");
    sandbox.pandora_on(&config, "build").ok();
    pandora(&sandbox, "inspect app.jar --html app.html").ok();
    assert_has(&sandbox.read_text("app.html"), &["1 conflict, 0 errors", SUMMARY]);
}

#[test]
fn a_war_is_judged_and_left_as_it_is() {
    let sandbox = Sandbox::new();
    sandbox.jar("menu.war", &archive("WEB-INF", "Manifest-Version: 1.0\n"));
    let api = fs_err::read(&libraries::named("tomcat").unwrap()[0]).unwrap();
    sandbox.write("tomcat/lib/servlet-api.jar", api);
    let outcome = pandora(&sandbox, "doctor menu.war --tomcat tomcat --fix");
    assert_has(&outcome.stderr, &["is a finished WAR", "run the doctor in its project"]);
    let report = conflicting(outcome);
    assert_has(&report, &[SUMMARY, "isolate jackson-dataformat-yaml where the app is built"]);

    let library = "com.fasterxml.jackson.dataformat:jackson-dataformat-yaml:2.13.5";
    let exports = "export.jars = ['jackson-*']";
    sandbox
        .write("pandora.toml", format!("[plugins.yaml]\ndependencies = ['{library}']\n{exports}"));
    pandora(&sandbox, "sar").ok();
    let checked = sandbox.pandora("check menu.war --tomcat tomcat --location plugins.sar").ok();
    assert!(!checked.contains("NoSuchMethodError"), "{checked}");
}

#[test]
fn a_jar_with_a_class_path_is_judged_and_converted() {
    let sandbox = Sandbox::new();
    let mut names = Vec::new();
    for jar in flat_jars() {
        names.push(format!("lib/{}", jar.file_name().unwrap().display()));
        sandbox.write(names.last().unwrap(), fs_err::read(jar).unwrap());
    }
    let manifest = format!("Main-Class: menu.Main\nClass-Path: {}\n", names.join("\n  "));
    sandbox.jar(
        "menu.jar",
        &[&[jars::text("META-INF/MANIFEST.MF", &manifest)], &CLASSES[..]].concat(),
    );
    assert_has(&sandbox.java("-jar menu.jar").stderr, &["NoSuchMethodError"]);
    assert_has(&pandora(&sandbox, "doctor menu.jar --fix").ok(), &[SUMMARY]);
    assert_eq!(sandbox.java("-jar menu-isolated.jar").ok(), MENDED);
}

#[test]
fn a_shaded_jar_is_judged() {
    let sandbox = Sandbox::new();
    let libraries = flat_jars().iter().flat_map(|jar| jars::unzip(&fs_err::read(jar).unwrap()));
    let mut merged = BTreeMap::from_iter(libraries.chain(CLASSES.iter().cloned()));
    merged.extend([jars::text("META-INF/MANIFEST.MF", "Main-Class: menu.Main\n")]);
    sandbox.jar("menu.jar", &Vec::from_iter(merged));
    assert_has(&sandbox.java("-jar menu.jar").stderr, &["NoSuchMethodError"]);
    assert_has(
        &conflicting(pandora(&sandbox, "doctor menu.jar")),
        &["NoSuchMethodError", "ParserImpl"],
    );
}
