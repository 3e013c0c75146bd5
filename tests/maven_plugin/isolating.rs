//! The same boundary for the compiler, tests, the jar and an IDE, on `tests/projects/isolating`.

use std::sync::LazyLock;

use super::{Built, REACTOR, assert_has, copy_project, names_in};
use crate::support::maven::mvn;
use crate::support::process::Run;
use crate::support::sandbox::Sandbox;
use crate::support::{boundary, jdks, repository};

const BOTH_VERSIONS: &str = "H2 1.4.200 and 2.4.240\nPOI 3.17 and 5.4.1\ngrpc-context-1.3.0.jar\n";
const ONE_TEST_PASSED: &str = "Tests run: 1, Failures: 0, Errors: 0, Skipped: 0";

static PROJECT: LazyLock<Built> = LazyLock::new(|| {
    // Two builds must not download one file at once.
    LazyLock::force(&REACTOR);
    let sandbox = Sandbox::shared("isolating");
    copy_project("isolating", &sandbox, ".");
    let log = mvn(&sandbox, ".", &["--fail-at-end", "package"]).stdout;
    Built { sandbox, log }
});

fn output_of(module: &str) -> String {
    let jar = format!("{module}/target/{module}-1.jar");
    assert!(PROJECT.sandbox.path(format!("{jar}.original")).exists(), "{}", PROJECT.log);
    PROJECT.sandbox.java(&format!("-jar {jar}")).ok()
}

/// The flat graph, with modules by their class folders.
fn class_path_in_ide(module: &str) -> String {
    let mut libraries = PROJECT.sandbox.read_text(&format!("{module}/target/class-path"));
    for other in ["old-h2", "old-poi", "old-rpc", "texts"] {
        libraries = libraries.replace(&format!("target/{other}-1.jar"), "target/classes");
    }
    format!("{module}/target/classes:{libraries}")
}

#[test]
fn wrappers_give_an_app_two_versions_at_once() {
    assert_eq!(output_of("two-versions"), BOTH_VERSIONS);
}

#[test]
fn tests_see_both_versions() {
    assert_has(PROJECT.log_of("two-versions"), &[ONE_TEST_PASSED]);
}

#[test]
fn a_wrapper_that_is_listed_first_chooses_no_version_for_the_app() {
    let jar = "two-versions/target/two-versions-1.jar";
    let libraries = names_in(&PROJECT.sandbox, jar, "BOOT-INF/lib/").join(" ");
    assert_has(&libraries, &["poi-5.4.1.jar", "grpc-context-1.55.1.jar"]);
    assert!(!libraries.contains("3.17.jar") && !libraries.contains("context-1.3.0"), "{libraries}");
}

#[test]
fn an_ide_gets_the_apps_own_versions_that_its_class_path_lacks() {
    let path = class_path_in_ide("two-versions");
    assert!(path.contains("poi-3.17.jar") && !path.contains("poi-5.4.1.jar"), "{path}");
    assert_eq!(PROJECT.sandbox.java(&format!("-cp {path} both.Main")).ok(), BOTH_VERSIONS);
}

#[test]
fn a_released_pandora_boot_refuses_notes_that_it_cannot_follow() {
    let released = repository().join("tests/released/0.1.0/pandora-boot.jar");
    let path = format!("{}:{}", released.display(), class_path_in_ide("two-versions"));
    let mut command = PROJECT.sandbox.java_command(jdks::default(), "");
    command.args(["-cp", &path, "both.Main"]).run().refused(&["format 2", "newer pandora-boot"]);
}

#[test]
fn a_library_compiles_and_tests_against_what_its_isolated_client_asks_for() {
    assert_has(PROJECT.log_of("scm"), &[ONE_TEST_PASSED]);
}

#[test]
fn a_modules_isolate_travels_in_a_reactor() {
    assert_eq!(output_of("scm-app"), "demo\nnot found\n");
}

#[test]
fn tests_see_more_exports_and_do_not_change_the_jar() {
    assert_has(PROJECT.log_of("crossing-in-test"), &[ONE_TEST_PASSED]);
    assert_eq!(output_of("crossing-in-test"), "io.minio.MinioClient\n");
    let jar = PROJECT.sandbox.read("crossing-in-test/target/crossing-in-test-1.jar");
    assert_has(&boundary::describe(&jar), &["hides commons-compress", "has okhttp-3.14.9.jar"]);
}

#[test]
fn a_declared_version_that_must_change_is_refused_with_the_line_although_errors_are_caught() {
    let failures = PROJECT.failures();
    let refusal =
        failures.iter().find(|it| it.contains("on project crossing-in-catch")).expect(&PROJECT.log);
    assert_has(
        refusal,
        &["must be one copy", "declares okhttp-3.14.9.jar", "<version>4.12.0</version>"],
    );
}

/// No other test reads the modules `edited` and `texts`.
#[test]
fn an_ide_follows_edits_with_no_run_of_maven() {
    let project = &PROJECT.sandbox;
    let path = class_path_in_ide("edited");
    let launch = || project.java_command(jdks::default(), &format!("-cp {path} edited.Main"));
    let edit = |module: &str, class: &str, from: &str, to: &str| {
        let source = format!("{module}/src/main/java/{module}/{class}.java");
        project.write(&source, project.read_text(&source).replace(from, to));
        let mut javac = project.command(jdks::default().tool("javac"));
        javac.args(["-cp", &path, "-d", &format!("{module}/target/classes"), &source]).run().ok();
    };
    let derived_at = || {
        let plugins = project.path("edited/target/pandora/plugins.jar");
        fs_err::metadata(plugins).unwrap().modified().unwrap()
    };
    assert_eq!(launch().run().ok(), "notes\n");
    let first = derived_at();
    assert_eq!(launch().run().ok(), "notes\n");
    assert_eq!(derived_at(), first);

    // Only Maven can follow an edit of the POM. A new time alone, as from a checkout, is no edit.
    let pom = project.read_text("edited/pom.xml");
    project.write("edited/pom.xml", pom.replace("</project>", "<name>new</name></project>"));
    launch().run().refused(&["pandora:prepare has not run", "mvn process-classes"]);
    project.write("edited/pom.xml", pom);
    assert_eq!(launch().run().ok(), "notes\n");

    // The app comes to use what was the library's alone, and the library changes too.
    let more = "org.apache.commons.io.FilenameUtils.getExtension(\"a.b\") + Texts.stem";
    edit("edited", "Main", "Texts.stem", more);
    edit("texts", "Texts", "getBaseName", "getName");
    let at_once = [launch().start(), launch().start(), launch().start()];
    for outcome in at_once.map(|running| running.finish()) {
        assert_eq!((outcome.status, &*outcome.stdout, &*outcome.stderr), (0, "bnotes.txt\n", ""));
    }

    project.write("edited/target/pandora/classpath.json", "{");
    launch().run().refused(&["cannot isolate", "classpath.json is damaged"]);
}
