//! The edit is made where the POM really sets the version, and is the only one.

use super::*;
use crate::support::shelf::{import, managing};

const NEEDY: &str = "needy.Api.call() + extra.Api.call()";
const RAISED: &str = "mid 1.1mid 1.1";

/// The app crashes, the fix turns `from` into `to` and changes nothing else, and the app then works.
#[track_caller]
fn assert_cured(project: &Project, (from, to): (&str, &str), output: &str) -> String {
    assert_has(&project.run_flat().stderr, &["NoSuchMethodError"]);
    let before = project.0.read_text("app/pom.xml");
    let told = project.doctor(&["--fix"], 0);
    assert_eq!(
        compact(&project.0.read_text("app/pom.xml")),
        before.replacen(from, to, 1),
        "{told}"
    );
    assert_eq!(project.run_flat().ok(), output);
    assert!(told.starts_with("Recommended edit:\n\n--- pom.xml\n+++ pom.xml\n"), "{told}");
    told
}

fn parent(artifact: &str) -> String {
    format!(
        "<parent><groupId>{GROUP}</groupId><artifactId>{artifact}</artifactId><version>1</version></parent>"
    )
}

#[test]
fn a_family_is_raised_by_its_own_property() {
    let property = "<properties><v>1.0</v></properties>";
    let project = Project::with_pom(&depending("base-${v} extra-${v} needy-5.0"), property, NEEDY);
    assert_cured(&project, ("<v>1.0", "<v>1.1"), RAISED);
}

#[test]
fn a_parents_property_is_overridden_and_the_parent_is_named() {
    let project = Project::with_pom(&depending("extra needy-5.0"), &parent("platform"), NEEDY);
    let added = "<remote.version>1.1</remote.version></properties>";
    let told = assert_cured(&project, ("</properties>", added), RAISED);
    assert_has(&told, &["Chosen by:    platform 1"]);
}

#[test]
fn a_familys_bom_is_raised() {
    let project =
        Project::with_pom(&depending("extra needy-5.0"), &managing(&import("bom", "1.0")), NEEDY);
    let told = assert_cured(&project, ("<version>1.0", "<version>1.1"), RAISED);
    assert_has(&told, &["Chosen by:    bom 1.0"]);
}

#[test]
fn a_familys_bom_is_imported_ahead_of_a_wider_one() {
    let umbrella = import("umbrella", "7");
    let project = Project::with_pom(&depending("extra needy-5.0"), &managing(&umbrella), NEEDY);
    assert_cured(&project, (&umbrella, &(import("bom", "1.1") + &umbrella)), RAISED);
}

#[test]
fn a_transitive_version_is_managed() {
    let project = Project::with_pom(
        &depending("user-3.0 needy-5.0"),
        "",
        "user.Api.call() + needy.Api.call()",
    );
    let managed = managing(&depending("base-1.1")) + "<dependencies>";
    assert_cured(&project, ("<dependencies>", &managed), "old 1.1mid 1.1");
}

#[test]
fn a_jar_that_hides_another_is_excluded() {
    let project = Project::with_pom(&depending("bringer-11.0 needy-5.0"), "", "needy.Api.call()");
    let exclusion = format!(
        "11.0</version><exclusions><exclusion><groupId>{GROUP}</groupId><artifactId>copy</artifactId></exclusion></exclusions>"
    );
    assert_cured(&project, ("11.0</version>", &exclusion), "mid 1.1");
}

#[test]
fn the_broken_library_goes_to_the_first_release_built_for_the_app() {
    let project = Project::with_pom(&depending("user-3.0 base-2.0"), "", "user.Api.call()");
    let told = assert_cured(&project, ("3.0", "3.2"), "mid 2.0");
    assert_has(&told, &["upgrade user to 3.2, the first release built for base 2.0"]);
    let jars = crate::support::files_under(&project.0.path("local/test/pandora/remote/user"));
    assert_eq!(jars.iter().filter(|it| it.extension().is_some_and(|it| it == "jar")).count(), 2);
}

#[test]
fn isolation_comes_before_a_major_upgrade_unless_the_build_cannot_isolate() {
    let project = Project::with_pom(&depending("late-6.0 base-2.0"), "", "late.Api.call()");
    assert_has(&project.doctor(&[], 1), &["Fix: isolate late"]);
    let shade = "<build><plugins><plugin><artifactId>maven-shade-plugin</artifactId>\
                 <version>3.6.0</version><executions><execution><goals><goal>shade</goal></goals>\
                 </execution></executions></plugin></plugins></build>";
    let shaded = Project::with_pom(&depending("late-6.0 base-2.0"), shade, "late.Api.call()");
    assert_cured(&shaded, ("<version>6.0", "<version>7.0"), "mid 2.0");
}

#[test]
fn a_version_is_lowered_last_and_with_a_warning() {
    let project =
        Project::with_pom(&depending("leaky-8.0 base-2.0"), "", "leaky.Api.make() != null");
    let told = assert_cured(&project, ("<version>2.0", "<version>1.0"), "true");
    assert_has(&told, &["may lack security fixes"]);
}

#[test]
fn with_no_cure_the_library_is_named_and_nothing_changes() {
    let project = Project::with_pom(
        &depending("leaky-8.0 base-2.0"),
        "",
        "base.Api.fresh() + leaky.Api.make()",
    );
    let before = project.0.read("app/pom.xml");
    assert_has(
        &project.doctor(&["--fix"], 1),
        &["conflict: leaky 8.0", "No cure was found. Replace leaky"],
    );
    assert!(project.0.read("app/pom.xml") == before);
}

/// Both apps inherit the version, and one gets it through a module.
#[test]
fn a_reactors_parent_is_edited_once() {
    let project = Project::new();
    let modules = ["one", "two", "shared"].map(|it| format!("<module>{it}</module>")).concat();
    let top = format!(
        "<packaging>pom</packaging><modules>{modules}</modules><properties><v>1.0</v></properties>{}",
        managing(&depending("base-${v}"))
    );
    project.0.write("app/pom.xml", pom("top", &top));
    for (name, needs) in [("one", "needy-5.0"), ("two", "shared-1"), ("shared", "base needy-5.0")] {
        let more = format!("{}<dependencies>{}</dependencies>", parent("top"), depending(needs));
        project.0.write(&format!("app/{name}/pom.xml"), remote::pom(name, "1", &more));
        let source = if name == "shared" {
            "class Shared {}".to_owned()
        } else {
            shelf::main_class("needy.Api.call()")
        };
        project.0.write(&format!("app/{name}/src/main/java/Main.java"), source);
    }
    assert_eq!(project.doctor(&["--fix"], 0).matches("no conflict is left").count(), 2);
    assert_eq!(project.0.read_text("app/pom.xml"), pom("top", &top.replace("<v>1.0", "<v>1.1")));
    project.doctor(&[], 0);
}

/// Each app has a conflict of its own, so the command passes only with both cures.
#[test]
fn one_command_proves_the_cures_of_two_apps() {
    let project = Project::new();
    let top =
        "<packaging>pom</packaging><modules><module>one</module><module>two</module></modules>";
    project.0.write("app/pom.xml", pom("top", top));
    for name in ["one", "two"] {
        let needs = depending("user-3.0 base-2.0");
        let more = format!("{}<dependencies>{needs}</dependencies>", parent("top"));
        project.0.write(&format!("app/{name}/pom.xml"), remote::pom(name, "1", &more));
        let source = shelf::main_class("user.Api.call()");
        project.0.write(&format!("app/{name}/src/main/java/app/Main.java"), source);
    }
    project.doctor(&["--run", "! grep -q '>3.0<' one/pom.xml two/pom.xml", "--fix"], 0);
    for name in ["one", "two"] {
        assert_has(&project.0.read_text(&format!("app/{name}/pom.xml")), &[">3.2<"]);
    }
}

#[test]
fn an_accepted_conflict_passes_from_then_on() {
    let project = Project::with_pom(&depending("leaky-8.0 base-2.0"), "", "leaky.Api.make()");
    project.doctor(&["--accept"], 0);
    assert_has(&project.0.read_text("app/pandora.baseline"), &["base.Api.old()"]);
    assert_has(&project.doctor(&[], 0), &["no conflict"]);
}

#[test]
fn an_edit_that_the_command_line_overrules_is_taken_back() {
    let project = Project::with_pom(
        &depending("base-${v} needy-5.0"),
        "<properties><v>1.0</v></properties>",
        "needy.Api.call()",
    );
    let before = project.0.read("app/pom.xml");
    assert_has(&project.doctor(&["--fix", "--", "-Dv=1.0"], 1), &["something else sets it"]);
    assert!(project.0.read("app/pom.xml") == before);
}

#[test]
fn the_goal_writes_the_page_and_sarif_with_the_dependencys_line() {
    let project = Project::with_pom(
        &depending("base-2.0 user-3.0").replace("<dependency>", "\n<dependency>"),
        "",
        "user.Api.call()",
    );
    let goal = concat!("io.pandora:pandora-maven-plugin:", env!("CARGO_PKG_VERSION"), ":doctor");
    assert_eq!(project.command("mvn").args(["-B", goal]).run().status, 1);
    let page = project.0.read_text("app/target/pandora/doctor.html");
    assert!(page.find("Recommended edit").unwrap() < page.find("<h2>Conflicts").unwrap());
    assert_has(&page, &["<ins>+", "<details><summary>2 calls"]);
    let sarif: serde_json::Value =
        serde_json::from_slice(&project.0.read("app/target/pandora/doctor.sarif")).unwrap();
    let (run, rule) = (&sarif["runs"][0], &sarif["runs"][0]["tool"]["driver"]["rules"][0]);
    let place = &run["results"][0]["locations"][0]["physicalLocation"];
    assert_eq!(
        (place["artifactLocation"]["uri"].as_str(), place["region"]["startLine"].as_u64()),
        (Some("pom.xml"), Some(3))
    );
    assert!(run["results"][0]["partialFingerprints"]["primaryLocationLineHash"].is_string());
    assert!(
        ["shortDescription", "fullDescription", "help"]
            .iter()
            .all(|it| rule[it]["text"].is_string())
    );
}

#[test]
fn a_module_with_no_entry_point_is_not_passed() {
    let project = Project::with_pom(&depending("plain-14.0"), "", "plain.Api.call()");
    let main = "app/src/main/java/app/Main.java";
    project.0.write(main, project.0.read_text(main).replace("void main", "void handle"));
    let told = project.doctor(&[], 2);
    assert!(told.contains("no main class") && !told.contains("no conflict"), "{told}");
}
