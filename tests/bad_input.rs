//! Each mistake gets a short message with the place and the fix, and leaves nothing behind.

use crate::support::jars::{class, text};
use crate::support::process::Run;
use crate::support::sandbox::{PANDORA, PROBE_APP, Sandbox};
use crate::support::{files_under, jdks};

/// What follows the three lines of `PROBE_APP`, and what the message must have.
const MISTAKES: &[(&str, &[&str])] = &[
    ("jar = ['a.jar']", &["pandora.toml:4:1", "unknown key `jar`", "did you mean `jars`?"]),
    ("[plugin.p]", &["pandora.toml:4:2", "did you mean `plugins`?"]),
    (
        "[plugins.p]\njars = ['a.jar']\nexports.packages = []",
        &["pandora.toml:6:1", "did you mean `export`?"],
    ),
    (
        "[plugins.p]\njars = ['a.jar']\nexport.package = []",
        &["[plugins.p.export]", "did you mean `packages`?"],
    ),
    ("jars = 'a.jar'", &["pandora.toml:4", "must be a list"]),
    ("jars = [\"a.jar]", &["pandora.toml:4", "not valid TOML"]),
    ("jars = ['aa.jar']", &["pandora.toml:4:9", "aa.jar does not exist", "did you mean a.jar?"]),
    ("jars = ['lib/*.jar']", &["pandora.toml:4", "matches nothing"]),
    ("jars = ['probe']", &["is a folder", "`classes`"]),
    ("jars = ['cut.jar']", &["cut.jar is damaged"]),
    ("dependencies = ['guava']", &["pandora.toml:4", "group:artifact:version"]),
    ("dependencies = ['a:b:${env.HOME}</version>']", &["group:artifact:version"]),
    ("add-opens = [\"a/b\\nMain-Class: x\"]", &["module/package"]),
    ("sar = 'absent.sar'", &["the sar absent.sar does not exist"]),
    ("sar = 'a.jar'", &["a.jar has no lib/ folder"]),
    ("uses = { p = '1.0' }", &["not a minimum version", ">=1.2"]),
    ("uses = { q = '*' }", &["there is no plugin q"]),
    ("[plugins.p]", &["[plugins.p] has nothing in it"]),
    ("[plugins.'../p']\njars = ['a.jar']", &["cannot name a plugin"]),
    (
        "[plugins.p]\njars = ['a.jar']\nexport.packages = ['acme.apy']",
        &["pandora.toml:6", "matches nothing", "\"acme.api\""],
    ),
    ("[plugins.p]\njars = ['a.jar']\nexport.packages = ['acme']", &["did you mean \"acme.**\"?"]),
    (
        "[plugins.p]\njars = ['a.jar']\nexport.packages = ['acme.*']",
        &["\"acme.**\" with its subpackages"],
    ),
    (
        "[plugins.p]\njars = ['a.jar']\nexport.classes = ['acme.api.B']",
        &["export.classes", "matches nothing"],
    ),
    ("[plugins.p]\njars = ['a.jar']\nexport.jars = ['b.jar']", &["export.jars", "matches nothing"]),
    (
        "[plugins.p]\njars = ['a.jar']\nexport.resources = ['*.xml']",
        &["export.resources", "matches nothing"],
    ),
    (
        "[plugins.p]\njars = ['a.jar']\nactivator = 'acme.A'",
        &["acme.A is not in the plugin p", "acme.api.A?"],
    ),
    (
        "[plugins.p]\njars = ['a.jar']\n[plugins.q]\njars = ['a.jar']",
        &["p (", "q (", "both export acme.api.A", "priority"],
    ),
    (
        "[plugins.rpc]\njars = ['a.jar']\nrequires = ['rcp']",
        &["pandora.toml:6", "there is no plugin rcp"],
    ),
    (
        "[plugins.p]\njars = ['a.jar']\nrequires = ['q']\n[plugins.q]\njars = ['a.jar']\nrequires = ['p']",
        &["p -> q -> p"],
    ),
];

#[test]
fn config_mistakes_are_explained_and_keep_the_last_output() {
    let sandbox = Sandbox::with_probe();
    sandbox.jar("a.jar", &[class("acme.api.A")]);
    sandbox.write("cut.jar", &sandbox.read("a.jar")[..60]);
    sandbox.write("out/app.jar", "the last good build");
    let whole_files: [(&str, &[&str]); 5] = [
        ("", &["pandora.toml has no [app]"]),
        ("format = 2", &["pandora.toml:1", "newer pandora"]),
        ("[app]", &["lacks `main-class`"]),
        ("[app]\nmain_class = 'x'", &["did you mean `main-class`?"]),
        (
            "[app]\nmain-class = 'com.Main'\nclasses = ['probe']",
            &["pandora.toml:2", "did you mean probe.Main?"],
        ),
    ];
    let configs = MISTAKES.iter().map(|(rest, words)| (format!("{PROBE_APP}{rest}"), *words));
    for (config, words) in
        configs.chain(whole_files.map(|(config, words)| (config.to_owned(), words)))
    {
        sandbox.pandora_on(&config, "build -o out/app.jar").refused(words);
        assert_eq!(files_under(&sandbox.path("out")).len(), 1);
        assert_eq!(sandbox.read_text("out/app.jar"), "the last good build");
    }
    sandbox.pandora("build -f absent.toml").refused(&["absent.toml", "-f"]);
    sandbox
        .pandora_on("[plugins.rpc]\njars = ['a.jar']", "plugin rpcc")
        .refused(&["did you mean rpc?"]);
}

#[test]
fn a_failed_write_leaves_nothing() {
    let sandbox = Sandbox::with_probe();
    sandbox.write("pandora.toml", PROBE_APP);
    let script = "trap '' XFSZ; ulimit -f 16; exec \"$0\" build --no-check -o out/app.jar";
    sandbox
        .command("sh")
        .args(["-c", script, PANDORA])
        .run()
        .refused(&["cannot write out/app.jar"]);
    assert_eq!(files_under(&sandbox.path("out")).len(), 0);
}

#[test]
fn a_missing_java_is_named() {
    let sandbox = Sandbox::with_probe();
    sandbox.pandora_on(PROBE_APP, "build").ok();
    let mut run = sandbox.command(PANDORA);
    run.args(["run", "app.jar"])
        .env_remove("JAVA_HOME")
        .env("PATH", "/nowhere")
        .run()
        .refused(&["cannot run java", "JAVA_HOME"]);
}

#[test]
fn a_main_class_that_cannot_run_is_refused_at_launch() {
    let sandbox = Sandbox::with_probe();
    let (name, mut future) = class("next.Main");
    future[7] = 44 + 99;
    sandbox.write_all("probe", &[(name, future), class("probe.Empty")]);
    sandbox.pandora_on(PROBE_APP, "build --no-check").ok();
    let mains: [(&str, &[&str]); 3] = [
        ("next.Main", &["next.Main", "needs Java 99", "newer Java"]),
        ("probe.Empty", &["probe.Empty has no `public static void main"]),
        ("probe.Gone", &["cannot find probe.Gone", "main-class"]),
    ];
    for (main, words) in mains {
        sandbox.rezip("app.jar", "bad.jar", |entries| {
            let manifest = entries.iter_mut().find(|(name, _)| name.ends_with(".MF")).unwrap();
            *manifest = text(
                &manifest.0,
                &String::from_utf8_lossy(&manifest.1).replace("probe.Main", main),
            );
        });
        for jdk in jdks::all() {
            sandbox
                .java_command(jdk, "-jar bad.jar")
                .run()
                .refused(&[words, &["bad.jar"]].concat());
        }
    }
}
