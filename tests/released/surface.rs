//! A release's commands, flags, JSON and Java API. A later one may add to them, and no more.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::in_each_release;
use crate::support::process::Run;
use crate::support::sandbox::Sandbox;
use crate::support::{files_under, jars, jdks};

/// Sentences for people, and what depends on the JDK, the process or the build. Only the type is kept.
const FREE_VALUES: [&str; 11] = [
    "advice",
    "cause",
    "entry",
    "message",
    "why",
    "classes",
    "classes-read",
    "container-changed",
    "java",
    "pid",
    "source",
];

/// Lists that may gain items.
const OPEN_LISTS: [&str; 2] = ["fixes", "processes"];

/// Where `new` loses or changes a part of `old`, the value of `key`.
fn losses(key: &str, old: &Value, new: &Value) -> Vec<String> {
    let found: Vec<String> = match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            let of_field = |(key, old): (&String, &Value)| match new.get(key) {
                Some(new) => losses(key, old, new),
                None => vec![format!("{key} is gone")],
            };
            old.iter().flat_map(of_field).collect()
        }
        (Value::Array(old), Value::Array(new)) if OPEN_LISTS.contains(&key) => {
            let is_kept = |old: &Value| new.iter().any(|new| losses("item", old, new).is_empty());
            old.iter().filter(|old| !is_kept(old)).map(|old| format!("{old} is gone")).collect()
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            old.iter().zip(new).flat_map(|(old, new)| losses("item", old, new)).collect()
        }
        (Value::String(_), Value::String(_))
        | (Value::Number(_), Value::Number(_))
        | (Value::Bool(_), Value::Bool(_))
            if FREE_VALUES.contains(&key) =>
        {
            Vec::new()
        }
        _ if old == new => Vec::new(),
        _ => vec![format!("was {old}, and is {new}")],
    };
    found.into_iter().map(|loss| format!("{key} > {loss}")).collect()
}

#[test]
fn json_keeps_its_keys_and_values() {
    in_each_release(|sandbox| {
        sandbox.pandora("sar -f project/bad-sar.toml -o bad.sar").ok();
        let launch = "-Dpandora.location=plugins.sar -jar app.jar wait";
        let mut app = sandbox.java_command(jdks::default(), launch).start();
        app.until_waiting();
        let answers = files_under(&sandbox.path("answers"));
        assert!(!answers.is_empty());
        for file in answers {
            let old: Value = serde_json::from_slice(&fs_err::read(file).unwrap()).unwrap();
            let command = old["command"].as_str().unwrap();
            let outcome = sandbox.pandora(&command.replace("{pid}", &app.id().to_string()));
            let folder = sandbox.path("").canonicalize().unwrap();
            let printed = outcome.stdout.replace(folder.to_str().unwrap(), "{folder}");
            let output = serde_json::Deserializer::from_str(&printed).into_iter::<Value>();
            let output: Vec<Value> = output.map(Result::unwrap).collect();
            let new = json!({ "command": command, "status": outcome.status, "output": output });
            let lost = losses(command, &old, &new);
            assert!(lost.is_empty(), "{lost:#?}\n{}", outcome.stderr);
        }
    });
}

#[test]
fn json_may_only_grow() {
    let old = json!({ "kind": "a", "why": "so", "jars": [1], "fixes": [{ "config": [] }] });
    let lost = |key: &str, value: Value| {
        let mut new = old.clone();
        new[key] = value;
        losses("", &old, &new).len()
    };
    assert_eq!(lost("added", json!(1)), 0);
    assert_eq!(lost("why", json!("reworded")), 0);
    assert_eq!(lost("fixes", json!([{ "config": ["new"] }, { "config": [] }])), 0);
    assert_eq!(lost("kind", json!("b")), 1);
    assert_eq!(lost("why", json!(null)), 1);
    assert_eq!(lost("jars", json!([1, 2])), 1);
    assert_eq!(lost("fixes", json!([{}])), 1);
}

/// What a command's `-h` promises a script, without the wording.
#[derive(Default)]
struct Usage {
    /// Each command, spelling of a flag, place of an argument, default, variable and choice.
    offers: BTreeSet<String>,
    /// The flags and the places of arguments that must be given.
    demands: BTreeSet<String>,
}

impl Usage {
    fn parse(help: &str) -> Self {
        let mut usage = Self::default();
        for section in help.split("\n\n") {
            let (title, body) = section.split_once(':').unwrap_or_default();
            let rows = body.lines().skip(1).map(|row| {
                let row = row.trim();
                row.split_once("  ").unwrap_or((row, ""))
            });
            for (place, (syntax, about)) in rows.enumerate() {
                match title {
                    _ if title.starts_with("Commands") => {
                        usage.offer(&format!("command {syntax}"), "");
                    }
                    "Arguments" => usage.add_argument(place, syntax, about),
                    _ => usage.add_flag(syntax, about),
                }
            }
            if title == "Usage" {
                let flags = body.split_whitespace().filter(|word| word.starts_with('-'));
                usage.demands.extend(flags.map(str::to_owned));
            }
        }
        usage
    }

    fn add_argument(&mut self, place: usize, syntax: &str, about: &str) {
        let name = format!("argument {place}");
        self.offer(&name, about);
        if syntax.ends_with("...") {
            self.offers.insert(format!("{name} repeats"));
        }
        if syntax.starts_with('<') {
            self.demands.insert(name);
        }
    }

    fn add_flag(&mut self, syntax: &str, about: &str) {
        // A flag whose value is optional can still stand alone.
        let syntax = syntax.split("[=").next().unwrap_or(syntax);
        let value = if syntax.contains('<') { " VALUE" } else { "" };
        for spelling in syntax.split([',', ' ']).filter(|word| word.starts_with('-')) {
            self.offer(&format!("{spelling}{value}"), about);
        }
    }

    fn offer(&mut self, name: &str, about: &str) {
        self.offers.insert(name.to_owned());
        for note in about.split('[').skip(1) {
            let note = note.split(']').next().unwrap();
            let facts: Vec<&str> = match note.split_once(": ") {
                // A default of several words is a description.
                Some(("default", value)) if !value.contains(' ') => vec![note],
                Some(("env", _)) => note.split('=').take(1).collect(),
                Some(("possible values", values)) => values.split(", ").collect(),
                _ => Vec::new(),
            };
            self.offers.extend(facts.iter().map(|fact| format!("{name} [{fact}]")));
        }
    }

    fn losses_in(&self, new: &Self) -> Vec<String> {
        let gone = self.offers.difference(&new.offers).map(|offer| format!("{offer} is gone"));
        let demanded = new.demands.difference(&self.demands).map(|it| format!("{it} is required"));
        gone.chain(demanded).collect()
    }
}

#[test]
fn commands_keep_their_flags() {
    in_each_release(|sandbox| {
        let pages = files_under(&sandbox.path("help"));
        assert!(!pages.is_empty());
        for page in pages {
            // The changelog has the upgrade step for this default.
            let old =
                fs_err::read_to_string(page).unwrap().replace("NAME.jar.plugin", "NAME.plugin.jar");
            let usage = old.lines().find_map(|line| line.strip_prefix("Usage: pandora")).unwrap();
            let command = usage.split(['[', '<']).next().unwrap().split(" -").next().unwrap();
            let new = sandbox.pandora(&format!("{command} -h")).ok();
            let lost = Usage::parse(&old).losses_in(&Usage::parse(&new));
            assert!(lost.is_empty(), "pandora{command}: {lost:#?}");
        }
    });
}

#[test]
fn flags_may_only_grow() {
    let old = "Does it\n\nUsage: pandora do [OPTIONS] [JAR]...\n\nArguments:\n  [JAR]...  Apps\n\n\
               Options:\n  -f, --file <FILE>  Which [env: F=] [default: a] [possible values: a, b]\n";
    let lost = |from: &str, to: &str| {
        Usage::parse(old).losses_in(&Usage::parse(&old.replace(from, to))).len()
    };
    for (from, to) in [("Which", "What"), ("a, b", "a, b, c"), ("Options:", "Options:\n  --new")] {
        assert_eq!(lost(from, to), 0, "{to}");
    }
    for (from, to) in [
        ("-f, ", ""),
        ("--file", "--config"),
        (" <FILE>", ""),
        (" <FILE>", "[=<FILE>]"),
        ("F=", "G="),
        ("default: a", "default: b"),
        ("a, b", "a"),
        ("[JAR]", "<JAR>"),
        ("...", ""),
        ("[OPTIONS]", "--file <FILE>"),
    ] {
        assert_ne!(lost(from, to), 0, "{from} to {to}");
    }
}

/// Each public class and member that users compile against, as `javap` prints it.
fn java_api(sandbox: &Sandbox, api_jar: &str, boot: &str) -> BTreeSet<String> {
    let entries = jars::unzip(&sandbox.read(api_jar));
    let classes = entries.iter().filter_map(|(name, _)| name.strip_suffix(".class"));
    let mut javap = sandbox.command(jdks::default().tool("javap"));
    javap.args(["-public", "-cp", &format!("{api_jar}:{boot}")]);
    javap.args(classes.filter(|name| name.starts_with("io/pandora/api/")));
    let listing = javap.arg("io.pandora.launcher.PandoraBootstrap").run().ok();

    let mut members = BTreeSet::new();
    let mut class = "";
    for line in listing.lines().filter(|line| line.contains("public ")) {
        if line.ends_with('{') {
            class = line;
        }
        members.insert(format!("{class}{line}"));
    }
    members
}

#[test]
fn the_java_api_keeps_its_members() {
    in_each_release(|sandbox| {
        sandbox.pandora("api -o new-api.jar").ok();
        sandbox.pandora("tool runtime runtime").ok();
        let old = java_api(sandbox, "pandora-api.jar", "pandora-boot.jar");
        let new = java_api(sandbox, "new-api.jar", "runtime/pandora-boot");
        assert!(old.iter().any(|member| member.contains(" publish(")), "{old:#?}");
        let gone = Vec::from_iter(old.difference(&new));
        assert!(gone.is_empty(), "{gone:#?}");

        // Users implement it, so a new abstract method would break them.
        let is_duty = |member: &&String| member.contains("PluginActivator {  public abstract");
        let duties = Vec::from_iter(new.difference(&old).filter(is_duty));
        assert!(duties.is_empty(), "{duties:#?}");
    });
}
