//! A Spring Boot service and a Kotlin app in the Kotlin DSL, and Gradle beside Maven.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::modules;
use crate::project::{Project, assert_has, assert_lacks};
use crate::support::maven::mvn;
use crate::support::process::Run;

const SERVICE: &str = "service/build/libs/service-1-pandora.jar";
const SERVED: &str = "service: 1 note, UP, H2 isolated\n";

static BY_MAVEN: LazyLock<Project> = LazyLock::new(|| {
    let project = Project::of("by-maven", &["reactor"]);
    mvn(&project.sandbox, ".", &["install"]).ok();
    project
});

static BUILT: LazyLock<(Project, String)> = LazyLock::new(|| {
    LazyLock::force(&BY_MAVEN);
    let project = Project::of("apps", &["gradle/apps"]);
    let log = project.log_of(&["--configuration-cache", "build", ":service:pandoraRun"]);
    (project, log)
});

#[test]
fn a_boot_service_passes_its_tests_isolated() {
    BUILT.0.assert_passed("service", "notes.ServiceTest", 1);
}

#[test]
fn a_boot_service_runs_from_the_layers_of_its_jar() {
    let sandbox = &BUILT.0.sandbox;
    sandbox.write("application.jar", sandbox.read(SERVICE));
    sandbox.java("-Djarmode=tools -jar application.jar extract --layers --destination layers").ok();
    for layer in ["dependencies", "spring-boot-loader", "snapshot-dependencies", "application"] {
        sandbox.command("cp").args(["-a", &format!("layers/{layer}/."), "image"]).run().ok();
    }
    assert_eq!(BUILT.0.output_of("image/application.jar"), format!("{SERVED}DevTools: false\n"));
}

#[test]
fn a_developers_run_has_dev_tools() {
    assert_has(&BUILT.1, &[SERVED, "DevTools: true\n"]);
}

#[test]
fn boots_jar_is_isolated_and_keeps_what_boot_packed() {
    let (project, log) = &*BUILT;
    let boots = "service/build/libs/service-1.jar";
    let names = project.names_in(boots, "");
    assert_eq!(names, project.names_in(SERVICE, ""));
    assert_has(&names, &["build.gradle.kts", "PANDORA-INF/sar/plugins/h2/lib/h2-"]);
    assert_lacks(&names, &["local.properties", "commons-io", "BOOT-INF/lib/h2-"]);
    let manifest = project.text_in(boots, "META-INF/MANIFEST.MF");
    assert_has(&manifest, &["Add-Opens: java.base/java.util", "Implementation-Version: 1"]);
    assert_has(log, &["four usual layers"]);
}

#[test]
fn a_kotlin_app_compiles_against_its_own_versions_and_uses_what_maven_built() {
    let jar = "in-kotlin/build/libs/in-kotlin-pandora.jar";
    let seen = "Billing{guava-19.0.jar}, Legacy{guava-16.0.1.jar}, MinioClient, 2\n";
    assert_eq!(BUILT.0.output_of(jar), seen);
    BUILT.0.assert_passed("in-kotlin", "kt.ReportTest", 1);
    assert_has(&BUILT.0.names_in(jar, "BOOT-INF/lib/"), &["okhttp-3.14.9.jar"]);
    let private = BUILT.0.names_in(jar, "PANDORA-INF/sar/plugins/minio/lib/");
    assert_has(&private, &["okhttp-4", "snappy-java-1.1.10.7.jar"]);
}

/// The jars on each side, and every line of each plugin's exports and imports.
fn boundary(project: &Project, jar: &str) -> BTreeMap<String, String> {
    // The modules have another version in the Maven project.
    let as_released = |text: &str| text.replace("1.0-SNAPSHOT", "1");
    let mut files = project.files_in(jar, "");
    files.retain(|name, _| name.starts_with("BOOT-INF/lib/") || name.contains("/sar/plugins/"));
    let entry = |(name, bytes): (&String, &Vec<u8>)| {
        let is_rule = name.ends_with("export.properties") || name.ends_with("import.properties");
        let text = if is_rule { String::from_utf8_lossy(bytes) } else { "".into() };
        (as_released(name), as_released(&text))
    };
    files.iter().map(entry).collect()
}

#[test]
fn maven_and_gradle_draw_one_boundary() {
    let by_gradle = Project::of("by-gradle", &modules::FOLDERS);
    by_gradle.log_of(&[":app:pandoraJar"]);
    assert_eq!(
        boundary(&by_gradle, "app/build/libs/app-1-pandora.jar"),
        boundary(&BY_MAVEN, "app/target/app.jar")
    );
}
