//! One build of many modules in the Groovy DSL, on the sources of the Maven plugin's tests.

use std::sync::LazyLock;

use crate::project::{Project, assert_has, assert_lacks};
use crate::support::jdks;
use crate::support::process::Run;

const REPORT: &str = include_str!("../projects/reactor/app/src/test/resources/report.txt");
const APP: &str = "app/build/libs/app-1-pandora.jar";
const TRAVELLED: &str = "travelled/build/libs/travelled-1-pandora.jar";

pub const FOLDERS: [&str; 4] = ["reactor", "isolating", "users", "gradle/modules"];

const EVERYTHING: [&str; 15] = [
    "--configuration-cache",
    "--build-cache",
    "--parallel",
    "build",
    ":app:pandoraCheck",
    ":app:pandoraRun",
    "--args=a,b 'c d'",
    "--jvm-args=-Dword=\"e f\"",
    ":app:inIde",
    ":billing:publish",
    ":sar:pandoraSar",
    ":scm-app:pandoraJar",
    ":crossing-in-test:pandoraJar",
    ":travelled:pandoraJar",
    ":conflict:pandoraCheck",
];

/// Tests share it, so they change none of its files.
struct Built {
    project: Project,
    log: String,
    /// Of the same command, after an edit of one module and with the output of another gone.
    again: String,
}

static BUILT: LazyLock<Built> = LazyLock::new(|| {
    let project = Project::of("modules", &FOLDERS);
    let log = project.log_of(&EVERYTHING);
    fs_err::remove_dir_all(project.sandbox.path("crossing-in-test/build")).unwrap();
    let source = "scm/src/main/java/scm/Scm.java";
    project.sandbox.write(source, project.sandbox.read_text(source).replace("not found", "gone"));
    let again = project.log_of(&EVERYTHING);
    Built { project, log, again }
});

/// The same build in another folder, with mistakes in it, and with no configuration cache.
static ELSEWHERE: LazyLock<(Project, String)> = LazyLock::new(|| {
    let project = Project::of("an 'odd' [folder] 中", &FOLDERS);
    let edit = |module: &str, from: &str, to: &str| {
        let file = format!("{module}/build.gradle");
        project.sandbox.write(&file, project.sandbox.read_text(&file).replace(from, to));
    };
    edit("conflict", "\n", "\r\n");
    edit("app", "pandora {", "pandora {\n    thin = true\n    uses 'billing', '>=2'");
    edit("scm", "pandora {", "test { useJUnit() }\npandora {");
    edit("scm", "dependencies {", "dependencies {\n    testImplementation 'junit:junit:4.13.2'");
    project.sandbox.write(
        "scm/src/test/java/OldTest.java",
        "public class OldTest { @org.junit.Test public void runs() throws Exception {\
         org.junit.Assert.assertEquals(\"demo\", scm.Scm.projectName()); } }",
    );
    project.sandbox.write(
        "old-h2/build.gradle",
        "plugins { id 'io.pandora' }\npandora { plugin {} }\n\
         dependencies { implementation 'com.h2database:h2:1.4.200' }",
    );
    let cache = format!("-PbuildCache={}", BUILT.project.sandbox.path("build-cache").display());
    let tasks = ":crossing-in-test:pandoraJar :app:pandoraJar :scm:test :old-h2:assemble \
                 :conflict:pandoraDoctor --fix-isolate --continue --build-cache";
    let outcome = project.gradle(&Vec::from_iter(tasks.split_whitespace().chain([&*cache])));
    (project, outcome.stdout + &outcome.stderr)
});

#[test]
fn the_jar_runs() {
    assert_eq!(BUILT.project.output_of(APP), REPORT);
    let libraries = BUILT.project.names_in(APP, "BOOT-INF/lib/");
    assert_has(&libraries, &["guava-33.4.0-jre.jar", "spring-kafka-"]);
    assert_lacks(
        &libraries,
        &["kafka-clients", "snappy", "legacy", "commons-io", "billing", "junit"],
    );
}

#[test]
fn tests_run_isolated_with_no_set_up() {
    BUILT.project.assert_passed("app", "app.IsolationTest", 5);
    BUILT.project.assert_passed("two-versions", "both.BothTest", 1);
    BUILT.project.assert_passed("scm", "scm.ScmTest", 1);
    assert_lacks(&BUILT.log, &["runs with no isolation", "tests will run on a flat class path"]);
}

#[test]
fn pandora_run_and_an_ide_run_the_app() {
    assert_has(&BUILT.log, &["[a,b, c d] e f\n"]);
    assert_eq!(BUILT.log.matches(REPORT).count(), 2, "{}", BUILT.log);
}

/// With nothing to tell it where the notes are, as when an IDE starts the JVM itself.
#[test]
fn a_plain_launch_finds_the_notes_from_its_class_folder() {
    let path = BUILT.project.sandbox.read_text("app/build/class-path");
    let mut java = BUILT.project.sandbox.java_command(jdks::default(), "");
    java.args(["--add-opens=java.base/java.nio=ALL-UNNAMED", "-cp", &path, "app.Main"]);
    assert_eq!(java.run().ok(), REPORT);
}

#[test]
fn subprojects_give_an_app_two_versions_at_once() {
    let output = BUILT.project.output_of("two-versions/build/libs/two-versions-1-pandora.jar");
    assert_eq!(output, "H2 1.4.200 and 2.4.240\nPOI 3.17 and 5.4.1\ngrpc-context-1.3.0.jar\n");
}

#[test]
fn tests_change_no_version() {
    let jar = "crossing-in-test/build/libs/crossing-in-test-1-pandora.jar";
    assert_eq!(BUILT.project.output_of(jar), "io.minio.MinioClient\n");
    assert_lacks(&BUILT.project.names_in(jar, "BOOT-INF/lib/"), &["minio", "jackson"]);
    assert_has(&BUILT.project.names_in(jar, "BOOT-INF/lib/"), &["okhttp-3.14.9.jar"]);
    BUILT.project.assert_passed("crossing-in-test", "tested.CrossingTest", 1);
}

#[test]
fn a_subprojects_isolate_travels_to_the_app() {
    assert_eq!(BUILT.project.output_of(TRAVELLED), "Legacy{guava-16.0.1.jar}\n");
    let reasons = "PANDORA-INF/sar/plugins/legacy/conf/reasons.properties";
    assert_has(&BUILT.project.text_in(TRAVELLED, reasons), &["the config keeps it in the plugin"]);
}

#[test]
fn the_projects_rules_still_choose_the_apps_versions() {
    assert_has(&BUILT.project.names_in(TRAVELLED, "BOOT-INF/lib/"), &["failureaccess-1.0.1.jar"]);
}

#[test]
fn the_jar_has_the_plain_jars_manifest_and_a_file_that_a_task_made() {
    let manifest = BUILT.project.text_in(TRAVELLED, "META-INF/MANIFEST.MF");
    assert_has(&manifest, &["Add-Opens: java.base/java.util"]);
    assert_has(&BUILT.project.names_in(TRAVELLED, "BOOT-INF/lib/"), &["notes.jar"]);
}

#[test]
fn a_plugin_is_published_with_its_api_and_without_its_private_jars() {
    let published = "billing/build/repository/test/pandora/billing/1/billing-1";
    let mut api = BUILT.project.files_in(&format!("{published}.jar"), "");
    api.retain(|name, _| !name.starts_with("PANDORA-INF/"));
    assert_eq!(Vec::from_iter(api.keys()), ["billing/Billing.class", "billing/hidden/Base.class"]);
    let pom = BUILT.project.sandbox.read_text(&format!("{published}.pom"));
    assert_has(&pom, &["<artifactId>text</artifactId>"]);
    assert_lacks(&pom, &["guava"]);
}

#[test]
fn a_thin_jar_runs_on_a_patched_sar() {
    let (project, _) = &*ELSEWHERE;
    assert_lacks(&project.names_in(APP, "PANDORA-INF/sar/plugins/"), &["billing/"]);
    let sar = BUILT.project.sandbox.path("sar/build/libs/sar-1.sar");
    let mut java = project.sandbox.java_command(jdks::default(), "");
    java.arg(format!("-Dpandora.location={}", sar.display())).args(["-jar", APP]);
    assert_eq!(java.run().ok(), REPORT.replace("guava-19.0", "guava-20.0"));
}

#[test]
fn an_override_follows_a_relocation() {
    let jars = BUILT.project.names_in("sar/build/libs/sar-1.sar", "plugins/driver/lib/");
    assert_has(&jars, &["mysql-connector-j-8.0.33.jar"]);
    assert_lacks(&format!("{jars}{}", BUILT.log), &["8.0.28", "matches no jar"]);
}

#[test]
fn a_second_build_does_only_what_has_changed() {
    assert_has(
        &BUILT.again,
        &[
            "Configuration cache entry reused",
            ":app:pandoraJar UP-TO-DATE",
            ":app:test UP-TO-DATE",
            ":billing:pandoraPluginJar UP-TO-DATE",
            ":crossing-in-test:pandoraJar FROM-CACHE",
        ],
    );
    let edited = BUILT.project.output_of("scm-app/build/libs/scm-app-1-pandora.jar");
    assert_eq!(edited, "demo\ngone\n");
}

#[test]
fn the_build_cache_serves_another_checkout_unless_a_setting_differs() {
    assert_has(&ELSEWHERE.1, &[":crossing-in-test:pandoraJar FROM-CACHE", ":app:pandoraJar\n"]);
}

#[test]
fn a_librarys_junit_4_tests_run_isolated() {
    ELSEWHERE.0.assert_passed("scm", "OldTest", 1);
}

#[test]
fn a_fix_is_shown_as_gradle_lines() {
    assert_has(&BUILT.log, &[r#"pandora { isolate("test.pandora:legacy") }"#]);
    assert_has(&ELSEWHERE.1, &["com.h2database:h2 would reach", r#"inPlugin("com.h2database:h2:"#]);
    assert_lacks(&format!("{}{}", BUILT.log, ELSEWHERE.1), &["<isolate>", "mvn ", "[plugins."]);
}

#[test]
fn the_doctors_fix_cures_the_app_and_a_wrong_name_is_refused() {
    let (project, log) = &*ELSEWHERE;
    let fixed = project.sandbox.read_text("conflict/build.gradle");
    let line = "}\r\n\r\npandora { isolate(\"test.pandora:legacy\") }\r\n";
    assert!(fixed.ends_with(line), "{fixed}{log}");
    project.log_of(&[":conflict:pandoraJar", "-Ppandora.strict", "--configuration-cache"]);
    let output = project.output_of("conflict/build/libs/conflict-1-pandora.jar");
    assert_eq!(output, "Legacy{guava-16.0.1.jar}\n");

    project.sandbox.write("conflict/build.gradle", fixed.replace("test.pandora:", "test:"));
    let refusal = project.gradle(&[":conflict:classes"]);
    assert_eq!(refusal.status, 1);
    assert_has(&refusal.stderr, &["conflict/build.gradle", "Did you mean test.pandora:legacy?"]);
}
