//! One Gradle build, with a project for each kind of deployable.

use std::sync::LazyLock;

use crate::gradle_project::Project;
use crate::support::assert_has;
use crate::support::menu::MENDED;
use crate::support::process::Run;
use crate::{image, sources, wars};

const ROOT: &str = "
buildscript {
    repositories { gradlePluginPortal() }
    dependencies {
        classpath 'org.springframework.boot:spring-boot-gradle-plugin:3.5.7'
        classpath 'com.google.cloud.tools:jib-gradle-plugin:3.5.1'
    }
}
plugins { id 'io.pandora' apply false }
subprojects {
    apply plugin: 'io.pandora'
    dependencies {
        implementation 'com.fasterxml.jackson.dataformat:jackson-dataformat-yaml:2.13.5'
        implementation 'org.yaml:snakeyaml:2.2'
    }
    pandora {
        isolate 'com.fasterxml.jackson.dataformat:jackson-dataformat-yaml'
        if (project.name != 'web') addOpens 'java.base/java.lang'
    }
}
";

const PLAIN: &str = "
apply plugin: 'application'
application.mainClass = 'menu.Main'
dependencies { testImplementation 'junit:junit:4.13.2', 'org.testng:testng:7.10.2' }
tasks.register('testNg', Test) {
    useTestNG()
    testClassesDirs = sourceSets.test.output.classesDirs
    classpath = sourceSets.test.runtimeClasspath
}
tasks.withType(Test).configureEach { testLogging.showStandardStreams = true; systemProperty 'own', '1' }
['merged', 'allowed'].each { name ->
    tasks.register(name, Jar) {
        archiveClassifier = name
        duplicatesStrategy = 'exclude'
        from configurations.runtimeClasspath.collect { zipTree(it) }
    }
}
pandora { allowFlat 'allowed' }
";

const BOOT: &str = "
apply plugin: 'org.springframework.boot'
dependencies { implementation 'commons-io:commons-io:2.16.1' }
bootJar {
    exclude '**/commons-io-*.jar'
    eachFile { if (it.name == 'secret.properties') it.exclude() }
    from 'Procfile'
}
";

const IMAGE: &str = "
apply plugin: 'com.google.cloud.tools.jib'
jib { from.image = 'scratch'; to.image = 'menu'; container.jvmFlags = ['-Down=1'] }
";

const COVERED: &str = "
apply plugin: 'jacoco-report-aggregation'
dependencies { implementation project(':finder'); testImplementation 'junit:junit:4.13.2' }
pandora { isolate project(':finder') }
testCodeCoverageReport.reports.csv.required = true
";

fn project(name: &str) -> Project {
    let project = Project::of(name, &["gradle/modules"]);
    let sandbox = &project.sandbox;
    let unbuilt = format!("{BOOT}bootJar.enabled = false");
    let scripts = [
        ("plain", PLAIN),
        ("boot", BOOT),
        ("unbuilt", &unbuilt),
        ("image", IMAGE),
        ("web", "apply plugin: 'war'"),
        ("covered", COVERED),
        ("finder", "group = 'example'"),
    ];
    let settings = sandbox.read_text("settings.gradle");
    let mut settings = settings.split("rootProject.name").next().unwrap().to_owned();
    for (name, script) in scripts {
        settings += &format!("include '{name}'\n");
        sandbox.write(&format!("{name}/build.gradle"), script);
        if name != "finder" {
            sources::write_web_app(sandbox, name);
        }
        for file in ["Procfile", "src/main/jib/own.txt", "src/main/resources/secret.properties"] {
            sandbox.write(&format!("{name}/{file}"), "text");
        }
    }
    sandbox.write("settings.gradle", settings);
    sandbox.write("build.gradle", ROOT);
    sources::write_test(sandbox, "plain/src/test/java/menu", "FourTest", "org.junit.Test");
    sources::write_test(
        sandbox,
        "plain/src/test/java/menu",
        "NgTest",
        "org.testng.annotations.Test",
    );
    sandbox.write(
        "finder/src/main/java/finder/Finder.java",
        "package finder; public class Finder { public static void find() { java.util.ServiceLoader.load(Runnable.class); } }",
    );
    sandbox.write(
        "covered/src/test/java/FinderTest.java",
        "public class FinderTest { @org.junit.Test public void finds() { finder.Finder.find(); } }",
    );
    project
}

const TASKS: &str = ":plain:test :plain:testNg :plain:run :plain:installDist :plain:distTar :plain:allowed \
    :boot:bootJar :boot:pandoraJar :boot:bootRun :unbuilt:pandoraJar :web:war \
    :covered:testCodeCoverageReport --configuration-cache";

static BUILT: LazyLock<(Project, String)> = LazyLock::new(|| {
    let project = project("shipping");
    let log = project.log_of(&Vec::from_iter(TASKS.split_whitespace()));
    (project, log)
});

#[test]
fn every_test_task_and_run_is_isolated() {
    assert_has(&BUILT.1, &["FourTest has 1", "NgTest has 1"]);
    assert_eq!(BUILT.1.matches(MENDED).count(), 2, "{}", BUILT.1);
}

#[test]
fn the_distribution_starts_the_isolated_jar() {
    let sandbox = &BUILT.0.sandbox;
    let script = sandbox.path("plain/build/install/plain/bin/plain");
    assert_eq!(sandbox.command(&script).run().ok(), MENDED);
    assert_has(&fs_err::read_to_string(script).unwrap(), &["--add-opens=java.base/java.lang"]);
    assert_eq!(fs_err::read_dir(sandbox.path("plain/build/install/plain/lib")).unwrap().count(), 1);
}

#[test]
fn boots_jar_is_isolated_and_has_what_boot_packed() {
    let project = &BUILT.0;
    for jar in [
        "boot/build/libs/boot.jar",
        "boot/build/libs/boot-pandora.jar",
        "unbuilt/build/libs/unbuilt-pandora.jar",
    ] {
        assert_eq!(project.output_of(jar), MENDED);
        let names = project.names_in(jar, "");
        assert!(!names.contains("secret") && !names.contains("commons-io"), "{names}");
        assert_has(&names, &[" Procfile", "BOOT-INF/classes/Procfile"]);
    }
}

#[test]
fn the_war_runs_on_tomcat() {
    wars::assert_works_on_tomcat(&BUILT.0.sandbox.read("web/build/libs/web.war"));
}

#[test]
fn a_redirected_class_has_its_coverage() {
    let report = "covered/build/reports/jacoco/testCodeCoverageReport/testCodeCoverageReport.csv";
    assert_has(&BUILT.0.sandbox.read_text(report), &["finder,Finder,3,4,"]);
}

#[test]
fn jibs_image_is_isolated_and_a_merged_jar_is_refused() {
    let project = project("image");
    let offline = [
        "-Djib.disableUpdateChecks=true",
        "-Djib.useOnlyProjectCache=true",
        "-Djib.configDirectory=jib",
    ];
    // Jib's own tasks use what Gradle has deprecated.
    let outcome = project.gradle_with_warnings(
        &[&[":image:jibBuildTar", ":plain:merged", "--continue"], &offline[..]].concat(),
    );
    assert_has(
        &outcome.stderr,
        &[
            ":plain:merged packs jackson-dataformat-yaml-2.13.5.jar with no isolation",
            "allowFlat(\"merged\")",
        ],
    );
    assert!(!project.sandbox.path("plain/build/libs/plain-merged.jar").exists());
    assert!(!outcome.stderr.contains("':image:"), "{}", outcome.stderr);
    image::assert_isolated(&project.sandbox, "image/build/jib-image.tar");
}

#[test]
fn verification_metadata_has_all_that_the_plugin_resolves() {
    let project = project("verified");
    project.gradle_with_warnings(&["--write-verification-metadata", "sha256", "help"]).ok();
    project.log_of(&[":plain:test", ":plain:pandoraJar"]);
}
