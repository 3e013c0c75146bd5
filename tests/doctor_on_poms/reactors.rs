//! Projects of several modules, by the command and by the goal.

use super::*;

/// It has never heard of Pandora. The library that breaks comes by way of a module.
fn reactor() -> Sandbox {
    let sandbox = Sandbox::new();
    let pom = menu::pom("");
    let (start, end) = (pom.find("<dependency>").unwrap(), pom.find("</dependency>").unwrap());
    let module = "<dependency><groupId>example</groupId><artifactId>formats</artifactId>\
                  <version>1</version>";
    let app = format!("{}{module}{}", &pom[..start], &pom[end..]);
    sandbox.write("menu/pom.xml", app.replace('\n', "\r\n"));
    sandbox.write_all("menu/src", &menu::sources());
    let head = pom[..end].replace(">menu<", ">formats<");
    sandbox.write("formats/pom.xml", head + "</dependency></dependencies></project>");
    sandbox
        .write("formats/src/main/java/formats/Formats.java", "package formats; class Formats {}");
    sandbox.write(
        "pom.xml",
        parent_pom("<modules><module>formats</module><module>menu</module></modules>"),
    );
    sandbox
}

#[track_caller]
fn assert_mended_by_added_lines(sandbox: &Sandbox) {
    let (before, after) = (reactor(), sandbox.read_text("menu/pom.xml"));
    let (start, end) = (after.find("  <build>").unwrap(), after.find("</build>\r\n").unwrap());
    let rest = after[..start].to_owned() + after[end..].strip_prefix("</build>\r\n").unwrap();
    assert_eq!(rest, before.read_text("menu/pom.xml"));
    assert_eq!(sandbox.read("formats/pom.xml"), before.read("formats/pom.xml"));
    assert_packages_the_cured_app(sandbox, ".", "menu/target/menu-1.jar");
}

#[test]
fn the_goal_mends_a_reactor() {
    let sandbox = reactor();
    let log = said(mvn(&sandbox, ".", &[GOAL]), 1);
    assert_has(&log, &["doctor: judging", SUMMARY, "+++ formats/pom.xml"]);
    assert!(!log.contains("formats/pom.xml: "), "a library is judged as part of its app:\n{log}");
    mvn(&sandbox, ".", &[GOAL, "-Dpandora.fix=isolate"]).ok();
    assert_mended_by_added_lines(&sandbox);
}

#[test]
fn the_command_mends_a_reactor() {
    let sandbox = reactor();
    let report = pandora(&sandbox, "doctor --fix=isolate").ok();
    assert_has(&report, &[SUMMARY, "> example:formats:1\n", "<isolate>"]);
    assert_mended_by_added_lines(&sandbox);
}

#[test]
fn the_command_mends_a_module_from_its_own_folder() {
    let sandbox = reactor();
    command(&sandbox, "doctor --fix=isolate").current_dir(sandbox.path("menu")).run().ok();
    assert_mended_by_added_lines(&sandbox);
}

#[test]
fn an_app_that_another_module_depends_on_has_a_verdict_of_its_own() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "pom.xml",
        parent_pom("<modules><module>menu</module><module>tool</module></modules>"),
    );
    let jar = "<plugin><artifactId>maven-jar-plugin</artifactId><version>3.4.2</version>\
               <configuration><archive><manifest><mainClass>menu.Main</mainClass></manifest>\
               </archive></configuration></plugin>";
    write_menu(&sandbox, "menu", &build(jar));
    let head = menu::pom("").split("<dependencies>").next().unwrap().replace(">menu<", ">tool<");
    let menu = "<dependency><groupId>example</groupId><artifactId>menu</artifactId>\
                <version>1</version></dependency>";
    sandbox.write("tool/pom.xml", format!("{head}<dependencies>{menu}</dependencies></project>"));
    sandbox.write(
        "tool/src/main/java/Tool.java",
        "public class Tool { public static void main(String[] words) { \
         System.out.println(menu.Main.class.getName()); } }",
    );
    let report = said(pandora(&sandbox, "doctor"), 1);
    assert_has(&report, &["menu/pom.xml: 1 conflict", "tool/pom.xml: "]);
    pandora(&sandbox, "doctor --fix=isolate").ok();
    assert_packages_the_cured_app(&sandbox, ".", "menu/target/menu-1-exec.jar");
}
