use super::*;
use crate::support::jdks;
use crate::support::process::Run;
use crate::support::sandbox::PANDORA;

const HIDDEN_MONEY: &str = r#"error: java.lang.NoClassDefFoundError: money/Money
  in    app.Main.main(java.lang.String[]) [classes, app]
  why   it is in money-1.jar of plugin billing, hidden from the app
  from  the main class
  fix   let the app use money-1.jar of plugin billing
          [plugins.billing]
          export.jars = ["billing.jar"]
          export.packages = ["money"]
  or    add a jar that has money.Money to the app
  key   missing-class money.Money from app.Main.main(java.lang.String[]) in app
"#;

#[test]
fn a_hidden_class_stops_the_build_and_the_printed_lines_mend_it() {
    let sandbox = with_billing();
    compile_main(
        &sandbox,
        "app",
        &["billing", "money-1"],
        "System.out.println(billing.Billing.total().unit() != null);",
    );
    let config = format!("{APP}{BILLING}");
    let stopped = sandbox.pandora_on(&config, "build");
    assert_eq!((stopped.status, stopped.stdout.as_str()), (1, ""));
    assert_has(&stopped.stderr, &[HIDDEN_MONEY, "nothing was written"]);
    assert!(!sandbox.path("app.jar").exists());

    sandbox.pandora("build --no-check").ok();
    for jdk in jdks::all() {
        let checked =
            sandbox.command(PANDORA).args(["check", "app.jar", "--jdk"]).arg(&jdk.home).run();
        assert_eq!((checked.status, checked.stderr.as_str()), (1, ""));
        assert_has(
            &checked.stdout,
            &[HIDDEN_MONEY, &format!("1 error, 0 warnings (Java {},", jdk.version)],
        );
        assert_has(
            &sandbox.java_command(jdk, "-jar app.jar").run().stderr,
            &["NoClassDefFoundError: money/Money"],
        );
    }

    let report = json(sandbox.pandora("check app.jar --format json"), 1);
    let lines = report["findings"][0]["fixes"][0]["config"].as_array().unwrap();
    let lines: Vec<&str> = lines.iter().skip(1).map(text).collect();
    sandbox.pandora_on(&(config + &lines.join("\n")), "build").ok();
    assert_eq!(sandbox.java("-jar app.jar").ok(), "true\n");
}

#[test]
fn a_type_with_a_copy_on_each_side_violates_a_constraint() {
    let sandbox = with_billing();
    compile_main(&sandbox, "app", &["billing", "money-2"], PRINT_UNIT);
    sandbox.pandora_on(&format!("{APP}jars = ['money-2.jar']\n{BILLING}"), "build --no-check").ok();
    let report = json(sandbox.pandora("check app.jar --format json"), 1);
    assert_eq!(kinds(&report), ["error loader-constraint"]);
    let finding = &report["findings"][0];
    assert_eq!(finding["fixes"][0]["config"][1], "import.packages = [\"money\"]");
    assert_eq!(finding["fixes"][1]["config"][2], "export.packages = [\"money\"]");
    assert_has(
        &sandbox.java("-jar app.jar").stderr,
        &[text(&finding["throws"]), "loader constraint"],
    );
}

#[test]
fn breaks_inside_one_loader_are_warnings() {
    let sandbox = with_billing();
    let report =
        "public class @ { public static int cents() { return new money.Money().cents(); } }";
    compile(&sandbox, "report-3", &["money-2"], &[("report.Report", report)]);
    let body = "if (args.length > 0) { billing.Billing.total(); } System.out.println(report.Report.cents());";
    compile_main(&sandbox, "app", &["report-3", "billing", "money-1"], body);
    let built =
        sandbox.pandora_on(&format!("{APP}jars = ['report-3.jar', 'money-1.jar']"), "build");
    assert_has(&built.stderr, &["warning: java.lang.NoSuchMethodError", "wrote app.jar"]);

    let report = json(sandbox.pandora("check app.jar --format json"), 0);
    assert_eq!(kinds(&report), ["warning missing-class", "warning missing-method"]);
    let finding = &report["findings"][1];
    assert_eq!(finding["path"][0]["class"], "app.Main");
    assert_eq!(finding["caller"]["jar"], "report-3.jar");
    assert_eq!(finding["fixes"][0]["config"][0], "[plugins.report]");
    assert_has(
        &sandbox.java("-cp app:report-3.jar:money-1.jar app.Main").stderr,
        &["NoSuchMethodError"],
    );
}

#[test]
fn activators_and_providers_are_walked_but_dead_and_guarded_code_is_not() {
    let sandbox = with_billing();
    sandbox.api_jar();
    compile(
        &sandbox,
        "host",
        &[],
        &[("host.Log", "public class @ { public static void line() {} }")],
    );
    let start = "public class @ implements io.pandora.api.PluginActivator {
        @Override public void start(io.pandora.api.PluginContext context) { host.Log.line(); } }";
    let job =
        "public class @ implements spi.Job { @Override public void run() { host.Log.line(); } }";
    let guarded = "public class @ { public static void go() {
        try { host.Log.line(); } catch (NoClassDefFoundError e) { System.out.println(\"alone\"); } }
        public static void dead() { host.Log.line(); } }";
    sandbox.write("sources/jobs/META-INF/services/spi.Job", "impl.Nightly # the only one\r\n");
    let sources = [
        ("spi.Job", "public interface @ { void run(); }"),
        ("spi.Guarded", guarded),
        ("impl.Nightly", job),
        ("impl.Start", start),
    ];
    compile(&sandbox, "jobs", &["host", "pandora-api.jar"], &sources);
    let config = format!(
        "{APP}jars = ['host.jar']\n[plugins.jobs]\njars = ['jobs.jar']\nexport.packages = ['spi']\n"
    );
    let entries = |more: &str| -> Vec<String> {
        let report: Value = serde_json::from_str(
            &sandbox.pandora_on(&format!("{config}{more}"), "check --format json").stdout,
        )
        .unwrap();
        report["findings"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| text(&it["caller"]["class"]).to_owned())
            .collect()
    };

    compile_main(&sandbox, "app", &["jobs"], "spi.Guarded.go();");
    assert_eq!(entries(""), [""; 0]);
    assert_eq!(entries("activator = 'impl.Start'"), ["impl.Start"]);
    compile_main(
        &sandbox,
        "app",
        &["jobs"],
        "for (spi.Job job : java.util.ServiceLoader.load(spi.Job.class)) { job.run(); }",
    );
    assert_eq!(entries(""), ["impl.Nightly"]);
}

#[test]
fn the_target_jdk_decides_what_is_too_new() {
    let sandbox = Sandbox::new();
    compile_main(&sandbox, "app", &[], "System.out.println(args.length);");
    let mut class = sandbox.read("app/app/Main.class");
    class[7] = 44 + 17;
    sandbox.write("app/app/Main.class", class);
    sandbox.pandora_on(APP, "build").ok();
    for jdk in jdks::all() {
        let checked =
            sandbox.command(PANDORA).args(["check", "app.jar", "--jdk"]).arg(&jdk.home).run();
        assert_eq!(checked.status, sandbox.java_command(jdk, "-jar app.jar").run().status);
        assert_eq!(checked.stdout.contains("needs Java 17"), jdk.version < 17);
    }
}

/// As on macOS and under asdf or jenv, the `java` on `PATH` lies in no JDK.
#[test]
fn the_jdk_behind_a_stub_is_found() {
    use std::os::unix::fs::PermissionsExt;

    let sandbox = Sandbox::new();
    compile_main(&sandbox, "app", &[], "");
    sandbox.pandora_on(APP, "build").ok();
    for jdk in jdks::all() {
        let stub = format!("#!/bin/sh\nexec '{}' \"$@\"\n", jdk.tool("java").display());
        sandbox.write("shims/java", stub);
        let runnable = std::fs::Permissions::from_mode(0o755);
        fs_err::set_permissions(sandbox.path("shims/java"), runnable).unwrap();
        let mut check = sandbox.command(PANDORA);
        check.env_remove("JAVA_HOME").env("PATH", sandbox.path("shims"));
        let checked = check.args(["check", "app.jar"]).run();
        let told = checked.stderr.clone() + &checked.ok();
        assert!(told.contains(&format!("Java {}", jdk.version)), "{told}");
    }
}

#[test]
fn split_packages_and_hidden_versions_are_warnings() {
    let sandbox = with_billing();
    compile_main(&sandbox, "app", &[], "");
    sandbox.jar("extra.jar", &[jars::class("billing.Extra")]);
    let exports = "export.packages = ['billing', 'money', 'unit']";
    let check = |jars: &str| {
        json(
            sandbox.pandora_on(
                &format!("{APP}jars = [{jars}]\n{BILLING}{exports}"),
                "check --format json",
            ),
            0,
        )
    };
    assert_eq!(kinds(&check("'money-1.jar'")), [""; 0], "the same version is no news");
    let report = check("'money-2.jar', 'extra.jar'");
    assert_eq!(report["findings"][0]["key"], "hidden-version money by plugin billing");
    assert_eq!(report["findings"][1]["key"], "split-package billing");
    assert_eq!(kinds(&report).len(), 2);
}

#[test]
fn a_baseline_accepts_known_findings_only() {
    let sandbox = with_billing();
    compile_main(
        &sandbox,
        "app",
        &["billing", "money-1"],
        "System.out.println(new money.Money().unit() != null);",
    );
    sandbox.pandora_on(&format!("{APP}{BILLING}"), "check --accept").ok();
    let written = sandbox.read_text("pandora.baseline");
    let as_saved = format!(
        "\u{feff}{}\r\n\r\n# Looked at.\r\n",
        written.replace('\n', "  \r\n ").replace(" from ", "  from ")
    );
    sandbox.write("pandora.baseline", as_saved);
    sandbox.pandora("build").ok();
    assert_has(&sandbox.pandora("check app.jar").ok(), &["0 errors", "1 accepted"]);

    // Neither a jar's name nor other code is part of a key.
    sandbox.write("money-1.1.jar", sandbox.read("money-1.jar"));
    compile_main(
        &sandbox,
        "app",
        &["billing", "money-1"],
        "\n\nSystem.out.println(new money.Money().unit().name());",
    );
    let report = json(
        sandbox.pandora_on(
            &format!("{APP}{}", BILLING.replace("-1.", "-1.1.")),
            "check --format json",
        ),
        1,
    );
    assert_eq!((kinds(&report).len(), &report["accepted"]), (1, &Value::from(1)));
    sandbox.pandora("check --accept").ok();
    assert_has(
        &sandbox.read_text("pandora.baseline"),
        &["# Looked at.", "unit.Unit", "money.Money"],
    );

    sandbox.write("next", "format = 2\n");
    sandbox.pandora("check app.jar --baseline next").refused(&["next", "format 2"]);
    sandbox.pandora("build --baseline absent").refused(&["absent", "--accept"]);
}

#[test]
fn a_launch_that_would_be_refused_is_an_error() {
    let sandbox = with_billing();
    compile_main(&sandbox, "app", &[], "");
    let at = |version: &str| format!("{BILLING}version = '{version}'\n");
    sandbox
        .pandora_on(&format!("{APP}uses = {{ billing = '>=2' }}\n{}", at("3")), "build --thin")
        .ok();
    for (sar, expected) in [
        (at("4"), &[][..]),
        (at("2"), &["warning rollback"]),
        (at("1"), &["error launch-refused"]),
        (at("3").replace("s.billing", "s.other"), &["error launch-refused"]),
        (at("3") + "add-opens = ['java.base/java.nio']", &["error missing-add-opens"]),
    ] {
        sandbox.pandora_on(&sar, "sar").ok();
        let launch = sandbox.java("-Dpandora.location=plugins.sar -jar app.jar");
        let report = json(
            sandbox.pandora("check app.jar --location plugins.sar --format json"),
            launch.status,
        );
        assert_eq!(kinds(&report), expected);
    }
}

#[test]
fn what_cannot_be_checked_exits_with_2() {
    let sandbox = with_billing();
    compile_main(&sandbox, "app", &[], "");
    sandbox.pandora_on(&format!("{APP}{BILLING}"), "build --thin").ok();
    sandbox.write("cut.jar", &sandbox.read("app.jar")[..900]);
    for (command, words) in [
        ("check app.jar", &["billing", "--location"][..]),
        ("check absent.jar", &["absent.jar"]),
        ("check cut.jar", &["cut.jar", "damaged"]),
        ("check billing.jar", &["not a Pandora app"]),
        ("check app.jar --jdk app", &["app is no JDK"]),
        ("check app.jar --location absent.sar", &["absent.sar"]),
        ("explain app.jar billing.Billing", &["--location"]),
        ("diff app.jar billing.jar", &["sar"]),
    ] {
        let outcome = sandbox.pandora(command);
        assert_eq!(outcome.status, 2, "{command}");
        outcome.refused(words);
    }
    let without_java =
        sandbox.command(PANDORA).arg("build").env_remove("JAVA_HOME").env("PATH", "").run();
    without_java.refused(&["needs a JDK", "--no-check"]);
}

#[test]
fn an_activator_that_cannot_be_started_is_an_error() {
    let sandbox = Sandbox::new();
    sandbox.pandora("api").ok();
    compile_main(&sandbox, "app", &[], "");
    let base = "public abstract class @ implements io.pandora.api.PluginActivator {
        @Override public void start(io.pandora.api.PluginContext context) {} }";
    let classes = [
        ("p.Base", base),
        ("p.Good", "public class @ extends Base {}"),
        ("p.Shy", "class @ extends Base {}"),
        ("p.Other", "public class @ {}"),
    ];
    compile(&sandbox, "p", &["pandora-api.jar"], &classes);
    for (class, status) in [("p.Good", 0), ("p.Base", 1), ("p.Shy", 1), ("p.Other", 1)] {
        let config = format!("{APP}[plugins.p]\njars = ['p.jar']\nactivator = '{class}'");
        sandbox.pandora_on(&config, "build --no-check").ok();
        let statuses =
            [sandbox.pandora("check app.jar").status, sandbox.java("-jar app.jar").status];
        assert_eq!(statuses, [status; 2], "{class}");
    }
}

#[test]
fn a_patched_jar_beside_the_old_one_is_a_warning() {
    let sandbox = with_billing();
    compile_main(&sandbox, "app", &[], "");
    let config = format!("{APP}[plugins.p]\njars = ['billing.jar', 'money-1.jar', 'money-2.jar']");
    let report = json(sandbox.pandora_on(&config, "check --format json"), 0);
    assert_eq!(kinds(&report), ["warning two-versions"]);
    assert_has(text(&report["findings"][0]["message"]), &["runs money-1.jar"]);
}

#[test]
fn a_preview_class_loads_on_its_own_release_alone() {
    let sandbox = Sandbox::new();
    compile_main(&sandbox, "app", &[], "");
    let mut class = sandbox.read("app/app/Main.class");
    let java_12_with_previews = [0xff, 0xff, 0, 56];
    class[4..8].copy_from_slice(&java_12_with_previews);
    sandbox.write("app/app/Main.class", class);
    sandbox.pandora_on(APP, "build --no-check").ok();
    assert_has(&sandbox.java("--enable-preview -jar app.jar").stderr, &["preview"]);
    let checked = sandbox.pandora("check app.jar");
    assert_eq!(checked.status, 1);
    assert_has(&checked.stdout, &["UnsupportedClassVersionError", "preview features"]);
}

#[test]
fn a_package_that_the_manifest_exports_may_be_used() {
    let sandbox = Sandbox::new();
    let main = "public class Main { public static void main(String[] args) {
        System.out.println(sun.security.x509.X500Name.class.getSimpleName()); } }";
    sandbox.write("app/Main.java", main);
    let package = "java.base/sun.security.x509";
    let mut javac = sandbox.command(jdks::default().tool("javac"));
    javac.args([&format!("--add-exports={package}=ALL-UNNAMED"), "app/Main.java"]).run().ok();
    sandbox.pandora_on(&APP.replace("app.Main", "Main"), "build --no-check").ok();
    assert_has(&sandbox.pandora("check app.jar").stdout, &["IllegalAccessError"]);
    sandbox.rezip("app.jar", "app.jar", |entries| {
        let manifest = entries.iter_mut().find(|(name, _)| name == "META-INF/MANIFEST.MF").unwrap();
        manifest.1.splice(..0, format!("Add-Exports: {package}\r\n").into_bytes());
    });
    assert_eq!(sandbox.java("-jar app.jar").ok(), "X500Name\n");
    assert_has(&sandbox.pandora("check app.jar").ok(), &["0 errors, 0 warnings"]);
}
