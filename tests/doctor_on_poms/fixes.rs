//! Wherever a POM sets the plugin up, `--fix` makes the build package the cured app.

use std::fs::Permissions;
use std::os::unix::fs::{MetadataExt, PermissionsExt};

use super::*;
use crate::support::{boundary, files_under};

const JAR: &str = "target/menu-1.jar";

#[track_caller]
fn assert_fixed(sandbox: &Sandbox, jar: &str) {
    assert_has(
        &said(pandora(sandbox, "doctor --fix=isolate"), 0),
        &[SUMMARY, "no conflict is left"],
    );
    assert_packages_the_cured_app(sandbox, ".", jar);
}

#[test]
fn an_inherited_isolate_stays() {
    let sandbox = Sandbox::new();
    let lang = "<dependencies><dependency><groupId>org.apache.commons</groupId>\
                <artifactId>commons-lang3</artifactId><version>3.17.0</version></dependency></dependencies>";
    let isolate =
        "<configuration><isolate>org.apache.commons:commons-lang3</isolate></configuration>";
    let parent = parent_pom(&(build(&plugin(&(execution(GOALS) + isolate))) + lang));
    sandbox.write("pom.xml", &parent);
    write_menu(&sandbox, "menu", PARENT);

    pandora(&sandbox, "doctor menu --fix=isolate").ok();
    assert_eq!(sandbox.read_text("pom.xml"), parent);
    assert_packages_the_cured_app(&sandbox, "menu", "menu/target/menu-1.jar");
    let boundary = boundary::describe(&sandbox.read("menu/target/menu-1.jar"));
    assert_has(&boundary, &["plugin commons-lang3\n", "plugin jackson-dataformat-yaml\n"]);
}

#[test]
fn a_plugin_with_no_execution_gets_one() {
    assert_fixed(&project(&build(&plugin(""))), JAR);
}

#[test]
fn a_plugin_that_is_only_managed_is_declared() {
    let managed = plugin(&execution(GOALS));
    let more =
        format!("<build><pluginManagement><plugins>{managed}</plugins></pluginManagement></build>");
    assert_fixed(&project(&more), JAR);
}

#[test]
fn a_plugin_in_a_profile_counts_only_while_that_is_active() {
    for is_active in [true, false] {
        let profile = format!(
            "<profiles><profile><id>fat</id><activation><activeByDefault>{is_active}</activeByDefault>\
             </activation>{}</profile></profiles>",
            build(&plugin(&execution(GOALS)))
        );
        let sandbox = project(&profile);
        assert_fixed(&sandbox, JAR);
        assert_eq!(sandbox.read_text("pom.xml").contains(&profile), !is_active);
    }
}

/// A second build finds the first one's fat jar, and Spring Boot's plugin wraps that again. The SBOM
/// plugin changes how Maven reads a POM.
#[test]
fn beside_spring_boots_plugin_every_build_works() {
    let others = [
        ("org.springframework.boot", "spring-boot", "3.5.16", "repackage"),
        ("org.cyclonedx", "cyclonedx", "2.9.1", "makeBom"),
    ];
    let others = others.map(|(group, name, version, goal)| {
        let phase = if goal == "makeBom" { "generate-resources" } else { "package" };
        format!(
            "<plugin><groupId>{group}</groupId><artifactId>{name}-maven-plugin</artifactId>\
             <version>{version}</version>{}</plugin>",
            execution(&format!("<phase>{phase}</phase><goals><goal>{goal}</goal></goals>"))
        )
    });
    let sandbox = project(&build(&others[..1].concat()));
    assert_fixed(&sandbox, JAR);
    assert_packages_the_cured_app(&sandbox, ".", JAR);
    pandora(&project(&build(&others.concat())), "doctor --fix=isolate").ok();
}

/// The flatten plugin has Maven name a generated file as the project's POM.
#[test]
fn a_revision_and_a_build_directory_are_as_maven_reads_them() {
    let flatten = format!(
        "<plugin><groupId>org.codehaus.mojo</groupId><artifactId>flatten-maven-plugin</artifactId>\
         <version>1.6.0</version><configuration><updatePomFile>true</updatePomFile></configuration>{}</plugin>",
        execution("<phase>process-resources</phase><goals><goal>flatten</goal></goals>")
    );
    let sandbox = project("");
    let pom = menu::pom(&build(&flatten).replace("<build>", "<build><directory>out</directory>"))
        .replace("<version>1</version>", "<version>${revision}</version>")
        .replace("<properties>", "<properties><revision>7</revision>");
    sandbox.write("pom.xml", pom);
    assert_fixed(&sandbox, "out/menu-7.jar");
    assert!(!sandbox.path("target").exists());
}

#[test]
fn a_library_gets_no_goal_that_needs_a_main_class() {
    let sandbox = project("");
    let main = "src/main/java/menu/Main.java";
    sandbox.write(main, sandbox.read_text(main).replace("void main(", "void show("));
    assert_has(
        &said(pandora(&sandbox, "doctor --fix=isolate"), 0),
        &[SUMMARY, "has no main class"],
    );
    assert!(!sandbox.read_text("pom.xml").contains("repackage"));
    mvn(&sandbox, ".", &["package"]).ok();
}

#[test]
fn every_other_byte_and_the_file_itself_stay() {
    let sandbox = project("");
    let text = menu::pom("").replace("  ", "\t").replace('\n', "\r\n");
    let head = b"<?xml version='1.0' encoding='ISO-8859-1'?>\r\n<!-- caf\xe9 <build> -->\r\n";
    let before = [head, text.as_bytes()].concat();
    sandbox.write("pom.xml", &before);
    fs_err::set_permissions(sandbox.path("pom.xml"), Permissions::from_mode(0o664)).unwrap();
    let identity = || {
        let file = sandbox.path("pom.xml").metadata().unwrap();
        (file.ino(), file.uid(), file.gid(), file.mode())
    };
    let files = || {
        let mut files = files_under(&sandbox.path(""));
        files.retain(|it| {
            !["target", "cache"].iter().any(|name| it.starts_with(sandbox.path(name)))
        });
        files
    };
    let (was, files_before) = (identity(), files());

    pandora(&sandbox, "doctor --fix=isolate").ok();
    let after = sandbox.read("pom.xml");
    let (start, end) = before.split_at(before.len() - "</project>\r\n".len());
    let added = after.strip_prefix(start).and_then(|it| it.strip_suffix(end)).unwrap();
    let added = String::from_utf8(added.to_vec()).unwrap();
    assert!(added.starts_with("\t<build>\r\n\t\t<plugins>\r\n"), "{added}");
    assert_eq!((identity(), files()), (was, files_before));
}
