//! The Maven plugin and the JUnit integration, on the projects in `tests/projects`. A run of Maven
//! takes many seconds, so there are few, and many tests read the result of each.

mod isolating;

use std::sync::LazyLock;

use crate::support::assert_has;
use crate::support::jdks;
use crate::support::maven::{link_all_but_test_projects, mvn, mvn_on};
use crate::support::process::Run;
use crate::support::sandbox::Sandbox;
use crate::support::{jars, remote, repository};

const REPORT: &str = include_str!("projects/reactor/app/src/test/resources/report.txt");
const OPENS: &str = "--add-opens=java.base/java.nio=ALL-UNNAMED";

/// A project after a run of Maven. Tests share it, so they change none of its files.
struct Built {
    sandbox: Sandbox,
    log: String,
}

static REACTOR: LazyLock<Built> = LazyLock::new(|| {
    let sandbox = Sandbox::shared("reactor");
    copy_project("reactor", &sandbox, ".");
    let log = mvn(&sandbox, ".", &["install"]).ok();
    Built { sandbox, log }
});

/// Projects that use what the reactor installed, and a module for each mistake.
static USERS: LazyLock<Built> = LazyLock::new(|| {
    LazyLock::force(&REACTOR);
    let sandbox = Sandbox::shared("users");
    copy_project("users", &sandbox, ".");
    remote::publish_oddities(&sandbox);
    MISTAKES.iter().for_each(|mistake| mistake.write(&sandbox));
    let modules: String = MISTAKES.iter().map(|m| format!("<module>{}</module>", m.name)).collect();
    sandbox.write("pom.xml", sandbox.read_text("pom.xml").replace("<!-- mistakes -->", &modules));
    let log = mvn(&sandbox, ".", &["--fail-at-end", "verify"]).stdout;
    Built { sandbox, log }
});

impl Built {
    /// The part of the log from a module's heading to the next.
    fn log_of(&self, module: &str) -> &str {
        let heading = format!("< test.pandora:{module} >");
        let (_, rest) = self.log.split_once(&heading).unwrap();
        rest.split("< test.pandora:").next().unwrap()
    }

    fn failures(&self) -> Vec<&str> {
        self.log.split("[ERROR] Failed to execute goal").skip(1).collect()
    }
}

fn copy_project(project: &str, sandbox: &Sandbox, folder: &str) {
    let files = jars::from_folder(&repository().join("tests/projects").join(project));
    sandbox.write_all(folder, &files);
}

fn names_in(sandbox: &Sandbox, jar: &str, prefix: &str) -> Vec<String> {
    let names = jars::unzip(&sandbox.read(jar)).into_iter().map(|(name, _)| name);
    let files = names.filter(|name| !name.ends_with('/'));
    files.filter_map(|name| name.strip_prefix(prefix).map(str::to_owned)).collect()
}

#[test]
fn tests_run_under_the_apps_isolation() {
    assert_has(&REACTOR.log, &["Tests run: 5, Failures: 0, Errors: 0, Skipped: 0"]);
}

#[test]
fn isolated_libraries_leave_the_app() {
    let built = &REACTOR.sandbox;
    let libraries = names_in(built, "app/target/app.jar", "BOOT-INF/lib/").join(" ");
    assert_has(
        &libraries,
        &["guava-33.4.0-jre.jar", "spring-kafka-", "slf4j-api-2", "logback-core"],
    );
    for gone in ["kafka-clients", "snappy", "zstd", "legacy", "commons-io", "billing", "container"]
    {
        assert!(!libraries.contains(gone), "{gone} is among {libraries}");
    }
}

#[test]
fn a_thin_jar_keeps_only_private_plugins() {
    let built = &REACTOR.sandbox;
    let plugins = |jar: &str| {
        let names = names_in(built, jar, "PANDORA-INF/sar/plugins/");
        let folders = names.iter().filter_map(|name| name.strip_suffix("/conf/plugin.properties"));
        folders.collect::<Vec<_>>().join(" ")
    };
    assert_eq!(plugins("app/target/app.jar"), "billing kafka-clients legacy text");
    assert_eq!(plugins("app/target/app-thin.jar"), "kafka-clients legacy");
}

#[test]
fn a_plugins_artifact_shows_only_its_api() {
    let built = &REACTOR.sandbox;
    let mut api = names_in(built, "billing/target/billing-1.0-SNAPSHOT.jar", "");
    api.retain(|name| !name.starts_with("PANDORA-INF/"));
    assert_eq!(api, ["billing/Billing.class", "billing/hidden/Base.class"]);
}

#[test]
fn a_sar_holds_its_plugins_and_keeps_odd_text() {
    let built = &REACTOR.sandbox;
    let sar = built.pandora("inspect --format json sar/target/sar-1.0-SNAPSHOT.sar").ok();
    let sar: serde_json::Value = serde_json::from_str(&sar).unwrap();
    assert_eq!(sar["plugins"][0]["version"], r#"2.1"\ private = true #"#);
    assert_eq!(sar["plugins"][1]["name"], "text");
}

#[test]
fn the_fat_jar_runs() {
    let built = &REACTOR.sandbox;
    let newest = jdks::all().last().filter(|jdk| jdk.version >= 17).unwrap_or(jdks::default());
    assert_eq!(built.java_command(newest, "-jar app/target/app.jar").run().ok(), REPORT);
}

#[test]
fn the_thin_jar_runs_on_the_sar() {
    let built = &REACTOR.sandbox;
    let on_sar = "-Dpandora.location=sar/target/sar-1.0-SNAPSHOT.sar -jar app/target/app-thin.jar";
    assert_eq!(built.java(on_sar).ok(), REPORT.replace("guava-19.0", "guava-20.0"));
}

/// An IDE has modules by their class folders, and runs no goal at launch.
#[test]
fn the_app_runs_in_an_ide() {
    let built = &REACTOR.sandbox;
    let libraries = built
        .read_text("app/target/class-path")
        .replace("target/legacy-1.0-SNAPSHOT.jar", "target/classes")
        .replace("target/billing-1.0-SNAPSHOT.jar", "target/classes");
    assert_has(&libraries, &["legacy/target/classes", "billing/target/classes"]);
    let plain = format!("-cp app/target/classes:{libraries}");
    built.java(&format!("{plain} app.Main")).refused(&["billing", OPENS]);
    let in_ide = built.java(&format!("{OPENS} {plain} app.Main"));
    assert_eq!((in_ide.status, &*in_ide.stdout, &*in_ide.stderr), (0, REPORT, ""));
    assert_has(&built.java(&format!("{plain} app.Report")).stderr, &["NoSuchMethodError"]);
}

#[test]
fn a_clean_reactor_runs_and_tests_offline() {
    // That build downloads what this one needs.
    LazyLock::force(&REACTOR);
    let folder = "a 'folder' [with] #odd 中";
    let clean = Sandbox::new();
    copy_project("reactor", &clean, folder);
    let local = clean.path("repository");
    link_all_but_test_projects(&local);
    let arguments = ["-Dpandora.arguments=a,b 'c d'", "-Dpandora.jvmArguments=-Dword=\"e f\""];
    let goals = ["--offline", "--projects", "app", "--also-make", "pandora:run", "test"];
    let log = mvn_on(&local, &clean, folder, &[&goals[..], &arguments].concat()).ok();
    assert_has(
        &log,
        &[&format!("{REPORT}[a,b, c d] e f\n"), "Tests run: 5, Failures: 0, Errors: 0"],
    );
}

/// A module that must fail.
struct Mistake {
    name: &'static str,
    packaging: &'static str,
    dependencies: &'static [&'static str],
    /// Our plugin's configuration.
    plugin: &'static str,
    main: &'static str,
    message: &'static [&'static str],
}

const APP: Mistake = Mistake {
    name: "",
    packaging: "jar",
    dependencies: &["test.pandora:legacy:1.0-SNAPSHOT", "com.google.guava:guava:33.4.0-jre"],
    plugin: "",
    main: "",
    message: &[],
};

const MISTAKES: &[Mistake] = &[
    Mistake {
        name: "hidden",
        dependencies: &["test.pandora:starter:1.0-SNAPSHOT"],
        main: "new billing.Billing(); com.google.common.base.Strings.repeat(\"\", 1);",
        message: &["package com.google.common.base does not exist"],
        ..APP
    },
    Mistake {
        name: "unexported",
        dependencies: &[
            "test.pandora:starter:1.0-SNAPSHOT",
            "com.google.guava:guava:19.0:provided",
        ],
        plugin: "<includeProvided>false</includeProvided>",
        main: "com.google.common.base.Strings.repeat(\"\", 1);",
        message: &["repackage (default)", "NoClassDefFoundError", "plugin billing"],
        ..APP
    },
    Mistake {
        name: "unknown",
        plugin: "<isolate>test:legacy</isolate>",
        message: &["unknown/pom.xml", "Did you mean test.pandora:legacy?"],
        ..APP
    },
    Mistake {
        name: "versioned",
        plugin: "<isolate>test.pandora:legacy:1</isolate>",
        message: &["Write group:artifact, with no version"],
        ..APP
    },
    Mistake {
        name: "bad-override",
        plugin: "<override>guava</override>",
        message: &["<override> cannot hold \"guava\""],
        ..APP
    },
    Mistake {
        name: "misspelled",
        plugin: "<isolates>test.pandora:legacy</isolates>",
        message: &["misspelled/pom.xml", "<isolates> is no setting", "Did you mean <isolate>?"],
        ..APP
    },
    Mistake {
        name: "misspelled-list",
        plugin: "<isolate><dependency><artifact>test.pandora:legacy</artifact>\
                 <exportPackage>a</exportPackage></dependency></isolate>",
        message: &["<exportPackage> is no setting of <isolate>", "Did you mean <exportPackages>?"],
        ..APP
    },
    Mistake {
        name: "no-main",
        plugin: "<mainClass>Mian</mainClass>",
        message: &["no-main/pom.xml, for <mainClass>", "did you mean Main?"],
        ..APP
    },
    Mistake {
        name: "leaking",
        packaging: "pandora-plugin",
        message: &["test.pandora:legacy would reach", "<optional>true</optional>"],
        ..APP
    },
    Mistake {
        name: "strict",
        plugin: "<strict>true</strict>",
        main: "legacy.Legacy.describe();",
        message: &["1 conflict found", "nothing was written"],
        ..APP
    },
    Mistake {
        name: "bad-upgrade",
        dependencies: &["test.pandora:billing:1.0-SNAPSHOT"],
        plugin: "<location>test.pandora:too-old:1</location>",
        main: "org.apache.commons.text.WordUtils.capitalize(\"a\");",
        message: &["check (default)", "NoClassDefFoundError", "WordUtils"],
        ..APP
    },
];

impl Mistake {
    fn write(&self, sandbox: &Sandbox) {
        let Self { name, packaging, plugin, main, .. } = self;
        let dependency = |coordinates: &&str| {
            let tags =
                ["groupId", "artifactId", "version", "scope"].iter().zip(coordinates.split(':'));
            let fields: String = tags.map(|(tag, text)| format!("<{tag}>{text}</{tag}>")).collect();
            format!("<dependency>{fields}</dependency>")
        };
        let dependencies: String = self.dependencies.iter().map(dependency).collect();
        let pom = format!(
            "<project><modelVersion>4.0.0</modelVersion><parent><groupId>test.pandora</groupId>
             <artifactId>users</artifactId><version>1</version></parent>
             <artifactId>{name}</artifactId><packaging>{packaging}</packaging>
             <dependencies>{dependencies}</dependencies>
             <build><plugins><plugin><groupId>io.pandora</groupId>
             <artifactId>pandora-maven-plugin</artifactId><configuration>{plugin}</configuration>
             <executions><execution><goals><goal>repackage</goal><goal>check</goal></goals>
             </execution></executions></plugin></plugins></build></project>"
        );
        sandbox.write(&format!("{name}/pom.xml"), pom);
        let source =
            format!("public class Main {{ public static void main(String[] a) {{ {main} }} }}");
        sandbox.write(&format!("{name}/src/main/java/Main.java"), source);
    }
}

mod mistakes {
    use super::{MISTAKES, USERS, assert_has};
    use crate::support::named::a_test_for_each;

    fn is_named_by_the_build(name: &str) {
        let mistake = MISTAKES.iter().find(|mistake| mistake.name == name).unwrap();
        let own = format!(" on project {name}:");
        let failure = USERS.failures().into_iter().find(|failure| failure.contains(&own));
        let failure = failure.unwrap_or_else(|| panic!("no failure{own}\n{}", USERS.log));
        assert_has(failure, mistake.message);
    }

    a_test_for_each!(
        is_named_by_the_build, MISTAKES.iter().map(|mistake| mistake.name);
        hidden, unexported, unknown, versioned, bad_override, misspelled, misspelled_list, no_main,
        leaking, strict, bad_upgrade,
    );
}

#[test]
fn only_the_mistakes_fail() {
    assert_eq!(USERS.failures().len(), MISTAKES.len(), "{}", USERS.log);
}

const ON_SAR: &str = "on-sar/target/on-sar-1.jar";

#[test]
fn another_project_tests_and_runs_on_the_installed_artifacts() {
    assert_has(&USERS.log, &["Tests run: 1, Failures: 0, Errors: 0, Skipped: 0"]);
    assert_eq!(USERS.sandbox.java(&format!("-jar {ON_SAR}")).ok(), "Billing{guava-19.0.jar}\n");
}

#[test]
fn a_file_that_the_jar_excludes_is_not_packed() {
    let classes = names_in(&USERS.sandbox, ON_SAR, "BOOT-INF/classes/");
    assert!(!classes.contains(&"local.properties".to_owned()));
}

#[test]
fn a_sar_below_the_apps_minimum_is_refused() {
    let users = &USERS.sandbox;
    users.write("old.toml", "[plugins.text]\nversion = '0.1'\nclasses = ['on-sar/target/classes']");
    users.pandora("sar -f old.toml").ok();
    let on_old_sar = users.java(&format!("-Dpandora.location=plugins.sar -jar {ON_SAR}"));
    on_old_sar.refused(&["text 0.1", "needs 0.9 or later"]);
}

#[test]
fn maven_builds_from_a_pandora_toml() {
    let shown = USERS.sandbox.pandora("inspect from-toml/target/from-toml-1.jar").ok();
    assert_has(&shown, &["notes 7"]);
}

#[test]
fn a_modules_isolate_travels_through_a_repository() {
    let jar = "travelled/target/travelled-1.jar";
    assert_eq!(USERS.sandbox.java(&format!("-jar {jar}")).ok(), "Legacy{guava-16.0.1.jar}\n");
    let libraries = names_in(&USERS.sandbox, jar, "BOOT-INF/lib/");
    assert!(libraries.contains(&"guava-33.4.0-jre.jar".to_owned()), "{libraries:?}");
}

#[test]
fn an_isolated_dependency_takes_exports_and_imports() {
    let jar = "way-out/target/way-out-1.jar";
    let classes = ["input.NullReader", "output.NullWriter", "IOUtils"];
    let names = classes.map(|class| format!("org.apache.commons.io.{class}")).join(" ");
    let loaded = USERS.sandbox.java(&format!("-jar {jar} {names}")).ok();
    assert_eq!(loaded, "NullReader\nNullWriter\nhidden\n");
    assert_has(&USERS.sandbox.pandora(&format!("inspect {jar}")).ok(), &["wayout"]);
}

/// The module says `keep`, and the app names the same dependency with lists of its own.
#[test]
fn a_modules_settings_join_the_apps() {
    let files = jars::unzip(&USERS.sandbox.read("way-out/target/way-out-1.jar"));
    let reasons = files.iter().find(|(name, _)| name.ends_with("legacy/conf/reasons.properties"));
    let reasons = String::from_utf8_lossy(&reasons.unwrap().1);
    assert_has(&reasons, &["guava-16.0.1.jar=the config keeps it in the plugin"]);
}

#[test]
fn a_wrapper_may_depend_on_a_ready_plugin() {
    let output = USERS.sandbox.java("-jar on-wrapper/target/on-wrapper-1.jar").ok();
    assert_eq!(output, "Billing{guava-19.0.jar}\nLegacy{guava-16.0.1.jar}\n");
}

#[test]
fn a_compiler_that_saw_other_versions_is_told_the_line() {
    let other = "commons-io:commons-io:2.16.1, in place of 2.11.0";
    assert_has(USERS.log_of("travelled"), &[other, "add the goal", "<goal>prepare</goal>"]);
    assert_has(
        USERS.log_of("late-prepare"),
        &[other, "remove this", "<phase>process-classes</phase>"],
    );
    assert!(!REACTOR.log.contains("the compiler saw"), "{}", REACTOR.log);
}

#[test]
fn a_fix_is_shown_as_pom_lines() {
    assert_has(USERS.log_of("conflict"), &["<isolate>test.pandora:legacy</isolate>"]);
    let export = "<exportPackages>com.google.common.base</exportPackages>";
    assert_has(&USERS.log, &["where the plugin billing is built", export]);
    for toml in ["[plugins.", "export.packages", "target/pandora/pandora.toml"] {
        assert!(!USERS.log.contains(toml), "{toml} is in:\n{}", USERS.log);
    }
}

const ODD: &str = "odd/target/odd-1.jar";

#[test]
fn the_manifests_agent_runs_and_a_pinned_snapshot_keeps_its_build() {
    let seen = USERS.sandbox.java(&format!("-jar {ODD} pinned/version.txt")).ok();
    assert_eq!(seen, format!("agent true\n{}\n", remote::FIRST_BUILD));
}

#[test]
fn an_override_follows_a_relocation_and_only_class_path_jars_are_packed() {
    let mut packed = names_in(&USERS.sandbox, ODD, "PANDORA-INF/sar/plugins/");
    packed.retain(|name| name.contains("/lib/"));
    let jars =
        ["before/lib/after-2.jar", "bound/lib/bound-1.jar", "pinned/lib/pinned-1-SNAPSHOT.jar"];
    assert_eq!(packed, jars);
    let own = names_in(&USERS.sandbox, ODD, "BOOT-INF/lib/");
    assert_eq!(own, ["annotations-13.0.jar", "kotlin-stdlib-1.9.25.jar"]);
}

#[test]
fn kotlins_assertions_work_under_isolation() {
    assert_has(USERS.log_of("odd"), &["Tests run: 2, Failures: 0, Errors: 0, Skipped: 0"]);
}
