//! What `build`, `sar`, `plugin` and `inspect` make of good input.

use serde_json::{Value, json};

use crate::support::jars::{self, class, text};
use crate::support::libraries;
use crate::support::process::Run;
use crate::support::sandbox::{PANDORA, PROBE_APP, Sandbox};

const PLUGINS: &str = "
[plugins.rpc]
version = '3.3'
jars = ['rpc.jar', 'netty.jar']
[plugins.own]
jars = ['own.jar']
private = true
";

fn project() -> Sandbox {
    let sandbox = Sandbox::with_probe();
    sandbox.jar(
        "rpc.jar",
        &[class("rpc.Client"), text("rpc/notes.txt", "notes"), text("logback.xml", "rpc's")],
    );
    sandbox.jar("netty.jar", &[class("netty.Channel")]);
    sandbox.jar("own.jar", &[class("own.Tool")]);
    sandbox.jar("lib/util.jar", &[class("util.Strings")]);
    sandbox.write("pandora.toml", format!("{PROBE_APP}jars = ['lib/*.jar']{PLUGINS}"));
    sandbox
}

fn files_of(sandbox: &Sandbox, archive: &str) -> Vec<String> {
    let names = jars::unzip(&sandbox.read(archive)).into_iter().map(|(name, _)| name);
    names.filter(|name| !name.ends_with('/') && !name.starts_with("io/pandora/launcher/")).collect()
}

#[test]
fn archives_have_the_documented_layout() {
    let sandbox = project();
    for command in ["build", "build --thin -o thin.jar", "sar", "plugin rpc"] {
        assert_eq!(sandbox.pandora(command).ok(), "");
    }
    let plugin = [
        "conf/export.index",
        "conf/export.properties",
        "conf/import.properties",
        "conf/plugin.properties",
        "lib/netty.jar",
        "lib/rpc.jar",
    ];
    assert_eq!(files_of(&sandbox, "rpc.plugin.jar"), plugin);
    let mut sar = ["lib/files-1.sha256", "lib/pandora-container.jar", "lib/sar.properties"]
        .map(str::to_owned)
        .to_vec();
    sar.extend(plugin.map(|name| format!("plugins/rpc/{name}")));
    assert_eq!(files_of(&sandbox, "plugins.sar"), sar);

    let (fat, thin) = (files_of(&sandbox, "app.jar"), files_of(&sandbox, "thin.jar"));
    assert_eq!(
        fat[..3],
        ["META-INF/MANIFEST.MF", "BOOT-INF/classes/probe/Main.class", "BOOT-INF/lib/util.jar"]
    );
    assert!(sar.iter().all(|name| fat.contains(&format!("PANDORA-INF/sar/{name}"))));
    assert_eq!(
        thin,
        Vec::from_iter(fat.into_iter().filter(|name| !name.contains("/plugins/rpc/")))
    );
    assert!(thin.contains(&"PANDORA-INF/sar/plugins/own/lib/own.jar".to_owned()));
}

#[test]
fn the_app_sees_the_first_jar_and_nothing_behind_it() {
    let sandbox = project();
    sandbox.pandora("build").ok();
    let seen = sandbox.java("-jar app.jar class:rpc.Client class:netty.Channel class:util.Strings text:rpc/notes.txt text:logback.xml plugins");
    assert_eq!(seen.stderr, "");
    assert_eq!(
        seen.ok(),
        "rpc.jar of plugin rpc\nmissing\nutil.jar of the app\nnotes\nmissing\n[own 0, rpc 3.3]\n"
    );
}

#[test]
fn output_depends_on_content_alone() {
    let (first, second) = (project(), project());
    for file in ["rpc.jar", "probe/probe/Main.class"] {
        std::fs::File::open(second.path(file))
            .unwrap()
            .set_modified(std::time::UNIX_EPOCH)
            .unwrap();
    }
    let saved_on_windows =
        format!("\u{feff}\r\n{}", second.read_text("pandora.toml").replace('\n', "  \r\n"));
    second.write("pandora.toml", saved_on_windows);
    for (command, output) in
        [("build", "app.jar"), ("sar", "plugins.sar"), ("plugin rpc", "rpc.plugin.jar")]
    {
        first.pandora(command).ok();
        let mut elsewhere = second.command(PANDORA);
        elsewhere.current_dir("/").env("TZ", "Asia/Kathmandu").args(command.split(' '));
        elsewhere
            .arg("-f")
            .arg(second.path("pandora.toml"))
            .arg("-o")
            .arg(second.path(output))
            .run()
            .ok();
        assert!(first.read(output) == second.read(output), "{output} differs");
    }
}

#[test]
fn two_jars_may_share_a_file_name() {
    let sandbox = Sandbox::with_probe();
    sandbox.jar("z/util.jar", &[class("z.Z"), text("p/which", "z")]);
    sandbox.jar("a/util.jar", &[class("a.A"), text("p/which", "a")]);
    let both = "jars = ['z/util.jar', 'a/util.jar']\n";
    for config in [
        format!("{PROBE_APP}{both}"),
        format!("{PROBE_APP}[plugins.p]\n{both}export.packages = ['a', 'z', 'p']"),
    ] {
        sandbox.pandora_on(&config, "build").ok();
        sandbox.pandora("unpack app.jar -o out").ok();
        for jar in ["app.jar", "out/app.jar"] {
            let seen = sandbox.java(&format!("-jar {jar} text:p/which class:z.Z class:a.A")).ok();
            assert!(seen.starts_with("z\n") && seen.matches("util.jar of").count() == 2, "{seen}");
        }
    }
}

#[test]
fn a_glob_never_takes_the_last_output() {
    let sandbox = project();
    sandbox.pandora("build -o lib/app.jar").ok();
    let first = sandbox.read("lib/app.jar");
    sandbox.pandora("build -o lib/app.jar").ok();
    assert!(first == sandbox.read("lib/app.jar"));
    sandbox.pandora("build -o rpc.jar").refused(&["rpc.jar is also the output"]);
}

#[test]
fn a_plugin_file_works_among_dependencies_and_dropped_into_a_sar() {
    let sandbox = project();
    sandbox.pandora("plugin rpc").ok();
    for key in ["jars", "dependencies"] {
        sandbox.pandora_on(&format!("{PROBE_APP}{key} = ['rpc.plugin.jar']"), "build").ok();
        assert_eq!(
            sandbox.java("-jar app.jar class:rpc.Client class:netty.Channel").ok(),
            "rpc.jar of plugin rpc\nmissing\n"
        );
    }
    sandbox.pandora("build --thin").ok();
    sandbox.pandora_on("[plugins.other]\njars = ['own.jar']", "sar").ok();
    sandbox.rezip("plugins.sar", "plugins.sar", |entries| {
        entries.push(("plugins/rpc.plugin.jar".into(), sandbox.read("rpc.plugin.jar")))
    });
    sandbox.write_all("folder", &jars::unzip(&sandbox.read("plugins.sar")));
    for sar in ["plugins.sar", "folder"] {
        assert_eq!(
            sandbox.java(&format!("-Dpandora.location={sar} -jar app.jar plugins")).ok(),
            "[rpc 3.3]\n"
        );
        assert!(sandbox.pandora(&format!("inspect {sar}")).ok().contains("plugin rpc 3.3"));
    }
}

#[test]
fn an_app_takes_what_it_uses_from_a_ready_sar() {
    let sandbox = project();
    let sar = "[plugins.rpc]\nversion = '3.3'\njars = ['rpc.jar']\nrequires = ['net']\n\
               [plugins.net]\njars = ['netty.jar']\n[plugins.unused]\njars = ['own.jar']";
    sandbox.pandora_on(sar, "sar").ok();
    for (uses, active) in [
        ("", "[net 0, rpc 3.3, unused 0]\n"),
        ("uses = { rpc = '>=3.1' }", "[net 0, rpc 3.3]\n"),
        ("uses = {}", "[]\n"),
    ] {
        sandbox.pandora_on(&format!("{PROBE_APP}sar = 'plugins.sar'\n{uses}"), "build").ok();
        assert_eq!(sandbox.java("-jar app.jar plugins").ok(), active);
        assert_eq!(
            sandbox.java("-Dpandora.location=plugins.sar -jar app.jar plugins").ok(),
            active
        );
    }
    let too_new = format!("{PROBE_APP}sar = 'plugins.sar'\nuses = {{ rpc = '>=3.10' }}");
    sandbox.pandora_on(&too_new, "build").refused(&["plugins.sar", "rpc 3.3", "3.10"]);
}

#[test]
fn inspect_shows_each_kind_of_archive() {
    let sandbox = project();
    for command in ["build", "sar", "plugin rpc", "unpack app.jar -o out"] {
        sandbox.pandora(command).ok();
    }
    let plugin = "
plugin rpc 3.3
  jars             rpc.jar (1 kB)
                   netty.jar (1 kB)
  export.jars      rpc.jar
  app sees         rpc
  import.packages  org.slf4j.**
";
    for (archive, kind) in [
        ("app.jar", "app"),
        ("out", "app"),
        ("plugins.sar", "sar"),
        ("out/sar", "sar"),
        ("rpc.plugin.jar", "plugin"),
    ] {
        let shown = sandbox.pandora(&format!("inspect {archive}")).ok();
        assert!(
            shown.starts_with(&format!("{archive}: {kind}\n")) && shown.ends_with(plugin),
            "{shown}"
        );
        let data: Value = serde_json::from_str(
            &sandbox.pandora(&format!("inspect --format json {archive}")).ok(),
        )
        .unwrap();
        let rpc = data["plugins"].as_array().unwrap().last().unwrap();
        assert_eq!(
            (&data["kind"], &rpc["version"], &rpc["export"]["jars"]),
            (&json!(kind), &json!("3.3"), &json!(["rpc.jar"]))
        );
    }
    sandbox.pandora("inspect rpc.jar").refused(&["rpc.jar is not a Pandora app"]);
}

#[test]
fn find_lists_renamed_merged_and_nested_copies() {
    let sandbox = project();
    let core = fs_err::read(&libraries::named("log4j2-old").unwrap()[0]).unwrap();
    sandbox.write("lib/renamed.jar", &core);
    sandbox.rezip("lib/renamed.jar", "netty.jar", |entries| {
        entries.retain(|(name, _)| name.starts_with("META-INF/maven/"))
    });
    sandbox.jar("own.jar", &[class("own.Tool"), ("libs/inner.jar".into(), core)]);
    sandbox.pandora("build --no-check").ok();
    sandbox.pandora("sar").ok();
    let places = [
        "app.jar: BOOT-INF/lib/renamed.jar",
        "app.jar: PANDORA-INF/sar/plugins/own/lib/own.jar!/libs/inner.jar",
        "app.jar: PANDORA-INF/sar/plugins/rpc/lib/netty.jar",
        "plugins.sar: plugins/rpc/lib/netty.jar",
    ];
    let expected = places
        .map(|place| format!("{place}  org.apache.logging.log4j:log4j-core:2.17.1\n"))
        .concat();
    assert_eq!(sandbox.pandora("inspect --find log4j-core app.jar plugins.sar").ok(), expected);
    let partly = sandbox.pandora("inspect --find log4j-core absent.jar app.jar plugins.sar");
    assert_eq!((partly.status, partly.stdout), (1, expected));
}

#[test]
fn completions_name_the_commands() {
    for shell in ["bash", "zsh", "fish"] {
        assert!(Sandbox::new().pandora(&format!("completions {shell}")).ok().contains("unpack"));
    }
}
