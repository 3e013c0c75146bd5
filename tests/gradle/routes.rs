//! One app as a `pandora.toml`, a POM, a Gradle build and a finished jar. Each way in must give the
//! same verdict, the same cure and the same boundary.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::project::Project;
use crate::support::menu::{self, MENDED, SUMMARY, USER};
use crate::support::process::Run;
use crate::support::sandbox::{PANDORA, Sandbox};
use crate::support::{boundary, maven};

const SNAKEYAML: &str = "org.yaml:snakeyaml:2.2";

struct Treated {
    /// Without what names the build file, or is written in its syntax.
    diagnosis: Value,
    /// Its lines, in no order, since each tool keeps its own order of the class path.
    boundary: BTreeSet<String>,
}

fn treated(sandbox: &Sandbox, mut diagnosis: Value, jar: &str) -> Treated {
    assert_eq!(sandbox.java(&format!("-jar {jar}")).ok(), MENDED, "{jar}");
    for conflict in diagnosis["conflicts"].as_array_mut().unwrap() {
        // A finished jar does not say which of its libraries were declared.
        conflict["won"]["through"].take();
        conflict["declared-at"].take();
        for cure in conflict["cures"].as_array_mut().unwrap() {
            cure["lines"].take();
            cure["advice"].take();
        }
    }
    diagnosis["app"].take();
    diagnosis["diff"].take();
    diagnosis["flat"].take();
    let boundary = boundary::describe(&sandbox.read(jar)).lines().map(str::to_owned).collect();
    Treated { diagnosis, boundary }
}

fn pandora(sandbox: &Sandbox, words: &str) -> String {
    sandbox.command(PANDORA).env("MAVEN_OPTS", maven::options()).args(words.split(' ')).run().ok()
}

fn fixed(sandbox: &Sandbox, subject: &str) -> Value {
    let report = pandora(sandbox, &format!("doctor {subject} --fix=isolate --format json"));
    serde_json::from_str::<Value>(&report).unwrap()["apps"][0].take()
}

fn by_maven(sandbox: &Sandbox) -> Treated {
    sandbox.write("pom.xml", menu::pom(""));
    let diagnosis = fixed(sandbox, "pom.xml");
    maven::mvn(sandbox, ".", &["package"]).ok();
    treated(sandbox, diagnosis, "target/menu-1.jar")
}

/// Also leaves `flat.jar`, which isolates nothing.
fn by_config(sandbox: &Sandbox) -> Treated {
    let config = format!(
        "[app]\nmain-class = 'menu.Main'\nclasses = ['target/classes']\n\
         dependencies = ['{USER}:2.13.5', '{SNAKEYAML}']\n"
    );
    sandbox.write("pandora.toml", config);
    pandora(sandbox, "build -o flat.jar");
    let diagnosis = fixed(sandbox, "pandora.toml");
    pandora(sandbox, "build");
    treated(sandbox, diagnosis, "app.jar")
}

fn by_gradle(project: &Project) -> Treated {
    let sandbox = &project.sandbox;
    let settings = sandbox.read_text("settings.gradle");
    let repositories = settings.split("rootProject.name").next().unwrap();
    sandbox.write("settings.gradle", format!("{repositories}rootProject.name = 'menu'\n"));
    sandbox.write(
        "build.gradle",
        format!(
            "plugins {{ id 'io.pandora' }}\nversion = '1'\n\
             dependencies {{ implementation '{USER}:2.13.5', '{SNAKEYAML}' }}\n"
        ),
    );
    project.log_of(&["pandoraDoctor", "--fix-isolate"]);
    let diagnosis = serde_json::from_slice(&sandbox.read("build/pandora/doctor.json")).unwrap();
    project.log_of(&["pandoraJar"]);
    treated(sandbox, diagnosis, "build/libs/menu-1-pandora.jar")
}

#[test]
fn every_way_in_gives_the_same_verdict_cure_and_boundary() {
    let project = Project::of("routes", &["gradle/modules"]);
    let sandbox = &project.sandbox;
    sandbox.write_all("src", &menu::sources());

    let of_maven = by_maven(sandbox);
    assert_eq!(of_maven.diagnosis["conflicts"][0]["summary"], SUMMARY);
    assert_eq!(of_maven.diagnosis["isolate"][0], USER);
    assert!(of_maven.boundary.iter().any(|line| line.contains("hides snakeyaml-1.31.jar")));

    let by_jar = || treated(sandbox, fixed(sandbox, "flat.jar"), "flat-isolated.jar");
    for (way, other) in
        [("pandora.toml", by_config(sandbox)), ("Gradle", by_gradle(&project)), ("a jar", by_jar())]
    {
        assert_eq!(other.boundary, of_maven.boundary, "{way}");
        for (key, value) in of_maven.diagnosis.as_object().unwrap() {
            assert_eq!(&other.diagnosis[key], value, "{key} by {way}");
        }
    }
}
