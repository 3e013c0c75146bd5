//! What a POM says of versions and exclusions also holds below an isolated library.

use super::*;
use crate::support::boundary;

const SNAKEYAML: &str = "<groupId>org.yaml</groupId><artifactId>snakeyaml</artifactId>";

/// The app uses only Jackson, and has this in its `dependencyManagement`.
fn packaged(managed: &str, other_plugins: &str, statement: &str) -> (Sandbox, Outcome) {
    let sandbox = Sandbox::new();
    let ours = plugin(&format!(
        "<configuration><isolate>{USER}</isolate></configuration>{}",
        execution(GOALS)
    ));
    let more = format!(
        "<dependencyManagement><dependencies>{managed}</dependencies></dependencyManagement>{}",
        build(&format!("{other_plugins}{ours}"))
    );
    let pom = menu::pom(&more);
    let (start, end) = (pom.find("</dependency>").unwrap(), pom.find("</dependencies>").unwrap());
    sandbox.write("pom.xml", format!("{}</dependency>{}", &pom[..start], &pom[end..]));
    sandbox.write(
        "src/main/java/Main.java",
        format!("public class Main {{ public static void main(String[] words) throws Exception {{ {statement} \
         System.out.print(new com.fasterxml.jackson.dataformat.yaml.YAMLMapper().readTree(\"tea: 3\")); }} }}"),
    );
    let outcome = mvn(&sandbox, ".", &["package"]);
    (sandbox, outcome)
}

fn pinned(version: &str, statement: &str) -> (String, String) {
    let (sandbox, outcome) = packaged(
        &format!("<dependency>{SNAKEYAML}<version>{version}</version></dependency>"),
        "",
        statement,
    );
    let log = outcome.ok();
    assert_eq!(sandbox.java("-jar target/menu-1.jar").ok(), r#"{"tea":3}"#);
    (boundary::describe(&sandbox.read("target/menu-1.jar")), log)
}

#[test]
fn a_pin_that_links_reaches_the_plugin() {
    let (boundary, log) = pinned("1.33", "");
    assert!(
        boundary.contains("snakeyaml-1.33.jar") && !boundary.contains("snakeyaml-1.31"),
        "{boundary}"
    );
    assert_has(&log, &["nothing had to be kept apart"]);
}

#[test]
fn a_pin_that_does_not_link_is_a_warning_that_names_the_method() {
    let (_, log) = pinned("2.2", "");
    let warning =
        "[WARNING] the plugin jackson-dataformat-yaml holds snakeyaml-1.31.jar, which is older";
    assert_has(&log, &[warning, "cannot link to"]);
}

#[test]
fn the_apps_own_code_keeps_a_pinned_version_that_only_the_library_brings() {
    let (boundary, _) =
        pinned("2.2", "new org.yaml.snakeyaml.LoaderOptions().setTagInspector(tag -> false);");
    assert_has(&boundary, &["hides snakeyaml-1.31.jar", "has snakeyaml-2.2.jar"]);
}

#[test]
fn an_exclusion_that_the_library_cannot_do_without_fails_the_build() {
    let boot = format!(
        "<plugin><groupId>org.springframework.boot</groupId><artifactId>spring-boot-maven-plugin</artifactId>\
         <version>3.5.16</version><configuration><excludes><exclude>{SNAKEYAML}</exclude></excludes>\
         </configuration></plugin>"
    );
    let (_, outcome) = packaged("", &boot, "");
    assert_has(&said(outcome, 1), &["the build excludes org.yaml:snakeyaml, which it needs"]);
}
