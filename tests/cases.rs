//! Runs the folders of `tests/cases`. Each is a `case.toml`, which is a `pandora.toml` with a
//! `[test]` table, and the sources of its jars. docs/testing.md describes the keys.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::{Table, Value};

use crate::support::compiler::Module;
use crate::support::jdks::{self, Jdk};
use crate::support::named::{a_test_for_each, assert_all_listed};
use crate::support::process::{Outcome, Run};
use crate::support::sandbox::{PANDORA, Sandbox};
use crate::support::{jars, libraries, repository, training, wine};

/// A module for each group, with a test for each of its folders. `_` stands for `-`.
macro_rules! groups {
    ($($(#[$doc:meta])* $group:ident { $($case:ident,)+ })+) => {
        $(
            $(#[$doc])*
            mod $group {
                use super::*;

                fn run(case: &str) {
                    Case::run(&cases().join(stringify!($group)).join(case));
                }

                a_test_for_each!(run, folders_in(&cases().join(stringify!($group))); $($case),+);
            }
        )+

        #[test]
        fn each_group_has_tests() {
            assert_all_listed(folders_in(&cases()), &[$(stringify!($group)),+], file!());
        }
    };
}

groups! {
    /// The context loader, and discovery through it.
    context {
        by_name_and_cast,
        call_forms,
        common_pool,
        common_pool_own_factory,
        deserializers,
        dubbo_extension,
        exported_spi,
        factories,
        jackson_modules,
        jdbc,
        kryo_fallback,
        lazy_executor,
        loader_ancestry,
        log4j1_appender,
        private_service,
        proxies,
        system_resources,
        tomcat_request,
    }
    /// Behaving like a class path.
    flat {
        agent_boot_path,
        agent_jacoco,
        agent_opentelemetry,
        code_source,
        initializer_throws,
        instance_main,
        jar_order,
        jdk_modules,
        jvm_singletons,
        main_throws,
        no_leaks,
        opens_and_jni,
        resource_names,
        sealing_and_versions,
        signed_and_multi_release,
        spring_scan,
        system_loader,
        threads,
        virtual_threads,
    }
    /// Open plugins, which behave as on a flat class path but for their own versions.
    open {
        app_classes,
        generated_classes,
        hidden_copies,
        jdbc,
        resources,
        scanner,
        threads,
    }
    /// One type in two loaders.
    types {
        generated_subclass,
        hidden_class,
        javax,
        log4j2_imported,
        log4j2_private,
        slf4j_bridged,
        slf4j_private,
        slf4j_shared,
        split_package,
        two_copies_advice,
    }
}

fn cases() -> PathBuf {
    repository().join("tests/cases")
}

fn folders_in(folder: &Path) -> Vec<String> {
    let entries = fs_err::read_dir(folder).unwrap().flatten();
    let folders = entries.filter(|entry| entry.path().is_dir());
    folders.map(|entry| entry.file_name().into_string().unwrap()).collect()
}

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct Test {
    /// Each is one launch; none means one with no arguments.
    runs: Vec<String>,
    jvm: Vec<String>,
    stdout: Option<String>,
    stderr_has: Vec<String>,
    status: i32,
    flat: Option<Flat>,
    /// Folders to make jars of that no loader lists, such as agents.
    extra: Vec<String>,
    sign: Vec<String>,
    release: Option<u32>,
    from_java: u32,
    every_mode: bool,
    /// It is about what only Pandora's own loader does, and the JVM's does not.
    differs_when_trained: bool,
    /// Text that only a trained start prints, and what every other prints in its place.
    when_trained: BTreeMap<String, String>,
    /// The app is broken on purpose.
    no_check: bool,
    /// By a descriptor's path under `plugins/`, lines that only `isolate` would write.
    descriptors: BTreeMap<String, String>,
}

/// What must be the same as on `java -cp`, besides the exit status.
#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "kebab-case")]
enum Flat {
    Stdout,
    StdoutAndStderr,
}

struct Case {
    folder: PathBuf,
    sandbox: Sandbox,
    test: Test,
    /// Each name in the case, and the jars that it stands for.
    jars: BTreeMap<String, Vec<PathBuf>>,
    flat: Vec<PathBuf>,
}

impl Case {
    fn run(folder: &Path) {
        let mut config: Table =
            fs_err::read_to_string(folder.join("case.toml")).unwrap().parse().unwrap();
        let test: Test = config.remove("test").unwrap().try_into().unwrap();
        assert!(test.stdout.is_some() || test.flat.is_some(), "{folder:?} expects nothing");
        let oldest = test.from_java.max(test.release.unwrap_or(0));
        let jdks: Vec<&Jdk> = jdks::all().iter().filter(|jdk| jdk.version >= oldest).collect();
        if jdks.is_empty() {
            assert!(std::env::var_os("CI").is_none(), "{folder:?} needs JDK {oldest}");
            return jdks::say(&format!(
                "{} is about JDK {oldest}, which was not found",
                folder.display()
            ));
        }
        let mut case = Self {
            folder: folder.to_owned(),
            sandbox: Sandbox::new(),
            test,
            jars: BTreeMap::new(),
            flat: Vec::new(),
        };
        // The check must know a JDK that can run the case.
        case.build(
            config,
            if oldest > jdks::default().version { jdks[0] } else { jdks::default() },
        );
        for jdk in jdks {
            for args in case
                .test
                .runs
                .iter()
                .map(String::as_str)
                .chain(case.test.runs.is_empty().then_some(""))
            {
                case.launch(jdk, args);
            }
        }
    }

    fn build(&mut self, mut config: Table, jdk: &Jdk) {
        let app = config.entry("app").or_insert(Table::new().into()).as_table_mut().unwrap();
        app.entry("main-class").or_insert("app.Main".into());
        app.entry("classes").or_insert(vec!["app"].into());
        let mut lists = vec![[names(app, "classes"), names(app, "jars")].concat()];
        let plugins =
            config.get("plugins").and_then(Value::as_table).into_iter().flat_map(Table::values);
        lists.extend(plugins.map(|plugin| names(plugin.as_table().unwrap(), "jars")));
        let loaded = lists.concat();
        lists.push(self.test.extra.clone());
        let api = self.sandbox.api_jar();
        for list in &lists {
            for name in list {
                if !self.jars.contains_key(name) {
                    let jars = self.make(name, &[list.clone(), lists.concat()].concat(), &api);
                    self.jars.insert(name.clone(), jars);
                }
            }
        }
        let classes = names(config["app"].as_table().unwrap(), "classes");
        for name in loaded {
            let entries = if classes.contains(&name) {
                vec![self.sandbox.path(name)]
            } else {
                self.jars[&name].clone()
            };
            self.flat.extend(
                entries.into_iter().filter(|entry| !self.flat.contains(entry)).collect::<Vec<_>>(),
            );
        }
        self.expand(config["app"].as_table_mut().unwrap());
        for (_, plugin) in
            config.get_mut("plugins").and_then(Value::as_table_mut).into_iter().flatten()
        {
            self.expand(plugin.as_table_mut().unwrap());
        }
        let check = match self.test.no_check {
            true => "--no-check".to_owned(),
            false => format!("--jdk {}", jdk.home.display()),
        };
        let built = self.sandbox.pandora_on(&config.to_string(), &format!("build {check}"));
        assert_eq!(built.status, 0, "{:?}\n{}{}", self.folder, built.stdout, built.stderr);
        self.add_to_descriptors("app.jar");
        if self.test.every_mode {
            for command in
                ["sar", &format!("build --thin -o thin.jar {check}"), "unpack app.jar -o unpacked"]
            {
                self.sandbox.pandora(command).ok();
            }
            self.add_to_descriptors("thin.jar");
        }
    }

    fn add_to_descriptors(&self, archive: &str) {
        for (path, lines) in &self.test.descriptors {
            self.sandbox.add_lines(archive, &format!("plugins/{path}"), lines);
        }
    }

    /// Compiles a folder against everything in the case, its own loader's list first.
    fn make(&self, name: &str, visible: &[String], api: &Path) -> Vec<PathBuf> {
        let folder = self.folder.join(name);
        if !folder.is_dir() {
            return libraries::named(name)
                .unwrap_or_else(|| panic!("{folder:?} is no folder or library"))
                .to_vec();
        }
        let neighbours: Vec<PathBuf> = visible.iter().map(|name| self.folder.join(name)).collect();
        let mut libraries: Vec<PathBuf> =
            visible.iter().filter_map(|name| libraries::named(name)).flatten().cloned().collect();
        libraries.push(api.to_owned());
        let release = self.test.release.unwrap_or(8);
        Module { folder: &folder, neighbours: &neighbours, libraries: &libraries, release }
            .build(&self.sandbox.path(name));
        let jar = format!("{name}.jar");
        self.sandbox.jar(&jar, &jars::from_folder(&self.sandbox.path(name)));
        if self.test.sign.iter().any(|signed| signed == name) {
            let tool = |name: &str, words: &str| {
                let store = ["-keystore", "keys", "-storepass", "secret"];
                self.sandbox
                    .command(jdks::default().tool(name))
                    .args(store)
                    .args(words.split(' '))
                    .run()
                    .ok()
            };
            tool(
                "keytool",
                &format!("-genkeypair -keyalg RSA -keysize 2048 -alias {name} -dname CN={name}"),
            );
            tool("jarsigner", &format!("{jar} {name}"));
        }
        vec![self.sandbox.path(jar)]
    }

    fn expand(&self, table: &mut Table) {
        let paths = names(table, "jars").into_iter().flat_map(|name| &self.jars[&name]);
        let paths: Vec<&str> = paths.map(|path| path.to_str().unwrap()).collect();
        table.insert("jars".to_owned(), paths.into());
    }

    fn launch(&self, jdk: &Jdk, args: &str) {
        let with_paths = |option: &String| {
            let replace = |text: String, (name, jars): (&String, &Vec<PathBuf>)| {
                text.replace(&format!("{{{name}}}"), &jdk.class_path(jars))
            };
            self.jars.iter().fold(option.clone(), replace)
        };
        let options: Vec<String> = self.test.jvm.iter().map(with_paths).collect();
        let java = |launch: &[&str]| {
            self.sandbox
                .java_command(jdk, "")
                .args(&options)
                .args(launch)
                .args(args.split_whitespace())
                .run()
        };
        let mut outcomes = vec![("java -jar", java(&["-jar", "app.jar"]))];
        if self.test.every_mode {
            outcomes.push(("unpacked", java(&["-jar", "unpacked/app.jar"])));
            outcomes.push(("thin", java(&["-Dpandora.location=plugins.sar", "-jar", "thin.jar"])));
            outcomes.push((
                "folder sar",
                java(&["-Dpandora.location=unpacked/sar", "-jar", "thin.jar"]),
            ));
            let mut run = self.sandbox.command(PANDORA);
            run.env("JAVA_HOME", &jdk.home)
                .env("PANDORA_CACHE", "run-cache")
                .args(["run", "app.jar"]);
            run.args(options.iter().map(|option| format!("-J{option}")))
                .arg("--")
                .args(args.split_whitespace());
            outcomes.push(("pandora run", run.run()));
        }
        let may_train = self.test.every_mode || training::is_thorough();
        if may_train && training::is_wanted_on(jdk) && !self.test.differs_when_trained {
            let mut outcome = java(&[&self.train(jdk, &options, args)]);
            outcome.stdout = self.as_if_untrained(&outcome.stdout);
            outcomes.push(("trained", outcome));
        }
        let flat = self
            .test
            .flat
            .as_ref()
            .map(|_| java(&["-cp", &jdk.class_path(&self.flat), "app.Main"]));
        for (mode, outcome) in outcomes {
            let context =
                format!("{} {args} on JDK {}, {mode}", self.folder.display(), jdk.version);
            self.judge(
                &outcome,
                flat.as_ref(),
                &format!("{context}\n{}{}", outcome.stdout, outcome.stderr),
            );
        }
    }

    /// Returns the `@file` that starts the app on the JVM's own loader.
    fn train(&self, jdk: &Jdk, options: &[String], args: &str) -> String {
        let mut train = self.sandbox.train_command(jdk, "trained.jar");
        let rules_out_archive = |it: &String| {
            ["-javaagent", "-Xboot", "-Djava.system"].iter().any(|s| it.starts_with(s))
        };
        let app = self.sandbox.read("app.jar");
        if self.test.status == 0 && !options.iter().any(rules_out_archive) {
            self.sandbox.write("trained.jar", &app);
            train.args(options.iter().map(|option| format!("-J{option}")));
            return training::argument_file(&train.arg("--").args(args.split_whitespace()).run());
        }
        // Such a run cannot be a training, so javac runs in its place, among the same jars.
        self.sandbox.rezip("app.jar", "trained.jar", |entries| {
            let (_, manifest) = entries.iter_mut().find(|it| it.0.ends_with(".MF")).unwrap();
            let text = String::from_utf8_lossy(manifest);
            *manifest = text.replace(": app.Main", ": com.sun.tools.javac.Main").into_bytes();
        });
        let file = training::argument_file(&train.args(["--", "--version"]).run());
        self.sandbox.write("trained.jar", app);
        file
    }

    /// The JVM's own loader has a name of its own, and shows the launcher's classes.
    fn as_if_untrained(&self, stdout: &str) -> String {
        let mut parts = stdout.split("jdk.internal.loader.ClassLoaders$AppClassLoader@");
        let mut text = parts.next().unwrap().to_owned();
        for rest in parts {
            text = text + "the app" + rest.trim_start_matches(|it: char| it.is_ascii_hexdigit());
        }
        self.test.when_trained.iter().fold(text, |text, (from, to)| text.replace(from, to))
    }

    fn judge(&self, outcome: &Outcome, flat: Option<&Outcome>, context: &str) {
        assert_eq!(outcome.status, self.test.status, "{context}");
        if let Some(stdout) = &self.test.stdout {
            assert_eq!(&outcome.stdout, stdout, "{context}");
        }
        for words in &self.test.stderr_has {
            assert!(outcome.stderr.contains(words), "{words:?} is missing: {context}");
        }
        if let Some(flat) = flat {
            assert_eq!(
                (outcome.status, &outcome.stdout),
                (flat.status, &flat.stdout),
                "not flat: {context}"
            );
            if self.test.flat == Some(Flat::StdoutAndStderr) {
                // On Windows, `java` itself may print these words late, from a buffer of its own.
                let late = if wine::is_on() { "Exception in thread \"main\" " } else { "" };
                let [ours, theirs] = [outcome, flat].map(|it| it.stderr.replace(late, ""));
                assert_eq!(ours, theirs, "not flat: {context}");
            }
        }
    }
}

fn names(table: &Table, key: &str) -> Vec<String> {
    table.get(key).map_or_else(Vec::new, |list| list.clone().try_into().unwrap())
}
