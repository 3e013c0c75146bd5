//! The doctor judges the app that the build would package, or says that it cannot.

use super::*;
use crate::support::{jdks, libraries};

#[test]
fn an_executions_own_isolate_counts() {
    let settings = format!("{GOALS}<configuration><isolate>{USER}</isolate></configuration>");
    let sandbox = project(&build(&plugin(&execution(&settings))));
    assert_has(&pandora(&sandbox, "doctor").ok(), &["no conflict found"]);
    assert_packages_the_cured_app(&sandbox, ".", "target/menu-1.jar");
}

#[test]
fn an_isolate_that_no_goal_carries_out_cures_nothing() {
    let settings =
        |more: &str| format!("<configuration><isolate>{USER}</isolate>{more}</configuration>");
    let setups = [
        build(&plugin(&settings(""))),
        build(&plugin(&(settings("<skip>true</skip>") + &execution(GOALS)))),
        build(&plugin(&(settings("") + &execution(&format!("<phase>verify</phase>{GOALS}"))))),
    ];
    for setup in setups {
        assert_has(&said(pandora(&project(&setup), "doctor"), 1), &[SUMMARY]);
    }
}

#[test]
fn the_apps_group_id_does_not_make_a_library_its_own_code() {
    let sandbox = project("");
    sandbox.write("pom.xml", menu::pom("").replace(">example<", ">org.yaml<"));
    pandora(&sandbox, "doctor --fix=isolate").ok();
    assert_packages_the_cured_app(&sandbox, ".", "target/menu-1.jar");
}

#[test]
fn a_project_with_no_code_is_not_passed() {
    let sandbox = Sandbox::new();
    sandbox.write("pom.xml", menu::pom(""));
    assert_has(&said(pandora(&sandbox, "doctor"), 2), &["could not judge pom.xml"]);
    assert_has(&said(mvn(&sandbox, ".", &[GOAL]), 1), &["could not judge"]);
}

#[test]
fn one_baseline_serves_the_doctor_and_a_strict_build() {
    let sandbox = project(&build(&plugin(&execution(GOALS))));
    let report = pandora(&sandbox, "doctor --format json").stdout;
    let report: serde_json::Value = serde_json::from_str(&report).unwrap();
    let keys = report["apps"][0]["conflicts"][0]["findings"].as_array().unwrap();
    assert_has(&said(mvn(&sandbox, ".", &["package", "-Dpandora.strict"]), 1), &[SUMMARY]);

    let lines = keys.iter().map(|key| format!("  Key:    {}\n", key.as_str().unwrap()));
    sandbox.write("pandora.baseline", String::from_iter(lines));
    pandora(&sandbox, "doctor").ok();
    mvn(&sandbox, ".", &["package", "-Dpandora.strict"]).ok();
    pandora(&sandbox, "check target/menu-1.jar --strict --baseline pandora.baseline").ok();
}

#[test]
fn a_trace_on_standard_input_reaches_the_goal() {
    let sandbox = project("");
    mvn(&sandbox, ".", &["compile"]).ok();
    let jars = libraries::named("yaml-conflict").unwrap();
    let path = crate::support::class_path(&[&[sandbox.path("target/classes")], jars].concat());
    let crash = sandbox.java_command(jdks::default(), "-cp").args([&path, "menu.Main"]).run();
    sandbox.write("crash.txt", crash.stderr);
    let mut shell = sandbox.command("sh");
    shell.env("MAVEN_OPTS", maven::options());
    let outcome = shell.args(["-c", "exec \"$0\" doctor --error - <crash.txt", PANDORA]).run();
    assert_has(&said(outcome, 1), &[SUMMARY]);
}

#[test]
fn the_compilers_toolchain_is_the_jdk_that_the_app_is_judged_on() {
    let jdk =
        jdks::all().iter().find(|jdk| jdk.version == 21).expect("PANDORA_TEST_JDKS has no 21");
    let compiler = "<plugin><artifactId>maven-compiler-plugin</artifactId><version>3.13.0</version>\
                    <configuration><release>21</release><jdkToolchain><version>21</version>\
                    </jdkToolchain></configuration></plugin>";
    let sandbox = project(&build(compiler));
    sandbox.write(
        "chains.xml",
        format!(
            "<toolchains><toolchain><type>jdk</type><provides><version>21</version></provides>\
             <configuration><jdkHome>{}</jdkHome></configuration></toolchain></toolchains>",
            jdk.home.display()
        ),
    );
    assert_has(
        &said(pandora(&sandbox, "doctor --fix=isolate -- -t chains.xml"), 0),
        &["(Java 21, "],
    );
    mvn(&sandbox, ".", &["-t", "chains.xml", "package"]).ok();
    assert_eq!(sandbox.java_command(jdk, "-jar target/menu-1.jar").run().ok(), MENDED);
}
