//! A folder of `tests/libraries`: what its `case.toml` says, and how its app is started.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::support::process::{Outcome, Run};
use crate::support::sandbox::Sandbox;
use crate::support::{jdks, kept_folder, repository, training};

/// The folder with the dependencies, classes and resources that every app has.
const COMMON: &str = "_common";

/// The folder with an `Order` that has no annotations.
const PLAIN: &str = "_plain";

/// With the hosts file, these keep a library that misses its config from reaching anything.
const JVM_OPTIONS: [&str; 12] = [
    "-Djdk.net.hosts.file=hosts",
    "-Djava.net.preferIPv4Stack=true",
    "-Daws.disableEc2Metadata=true",
    "-Dcom.amazonaws.sdk.disableEc2Metadata=true",
    "-Dliquibase.analytics.enabled=false",
    "-Dliquibase.hub.mode=off",
    "-Dorg.quartz.scheduler.skipUpdateCheck=true",
    "-Dvertx.disableDnsResolver=true",
    "-Djava.awt.headless=true",
    "-Duser.timezone=UTC",
    "-Duser.language=en",
    "-Duser.country=US",
];

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Case {
    #[serde(skip)]
    pub name: String,
    /// In this run, the common `Order` has no annotations.
    #[serde(skip)]
    pub is_plain: bool,
    /// The library uses Jackson, which those annotations force to be shared. So the case also runs without.
    #[serde(default)]
    pub also_plain: bool,
    /// The `group:artifact` of one of the dependencies.
    pub isolate: String,
    /// More libraries to isolate, each with a line of its own.
    #[serde(default)]
    pub also: Vec<String>,
    /// What the app has when nothing conflicts. `read` adds the common ones.
    pub dependencies: Vec<String>,
    #[serde(default)]
    pub add_opens: Vec<String>,
    #[serde(default)]
    jvm: Vec<String>,
    pub conflict: Option<Conflict>,
    /// Of a library that the one line does not serve: words of the exception that says so.
    pub known_crash: Option<String>,
    /// Of an app that no boundary serves: words with which the build refuses it.
    pub refusal: Option<String>,
    /// The doctor exits with 1 for the app that works.
    #[serde(default)]
    pub false_alarm: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Conflict {
    /// What the app adds, or has in another version, and what breaks a flat class path.
    dependencies: Vec<String>,
    /// Words that the broken flat run prints.
    pub symptom: String,
    /// The file names of the two versions.
    pub app_keeps: String,
    pub plugin_keeps: String,
    /// The right output of an app that works on no flat class path.
    pub stdout: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Common {
    dependencies: Vec<String>,
}

impl Case {
    pub fn read(name: &str) -> Self {
        let common: Common = read_toml(home().join(COMMON).join("dependencies.toml"));
        let mut case: Self = read_toml(home().join(name).join("case.toml"));
        case.name = name.to_owned();
        let common = not_among(&common.dependencies, &case.dependencies);
        case.dependencies = [common, case.dependencies].concat();
        case
    }

    /// A class of a later folder replaces that of an earlier one.
    pub fn source_folders(&self) -> Vec<PathBuf> {
        let plain = self.is_plain.then_some(PLAIN);
        [COMMON].into_iter().chain(plain).chain([&*self.name]).map(|it| home().join(it)).collect()
    }

    /// Names its snapshot and its work folder.
    pub fn id(&self) -> String {
        format!("{}{}", self.name, if self.is_plain { "-plain" } else { "" })
    }

    /// Where the app is built, and where all that a later run can reuse stays.
    pub fn work_folder(&self) -> PathBuf {
        kept_folder(&format!("library-cases/{}", self.id()))
    }

    /// What the isolating app declares: the conflict, and then the rest.
    pub fn app_dependencies(&self) -> Vec<String> {
        let conflicting = self.conflict.as_ref().map_or(&[][..], |it| &it.dependencies);
        [conflicting, &not_among(&self.dependencies, conflicting)].concat()
    }

    /// The file name of the isolated library.
    pub fn library_jar(&self) -> String {
        let found = self.dependencies.iter().find(|it| without_version(it) == self.isolate);
        let coordinates = found.expect("`isolate` names none of the dependencies");
        let (_group, rest) = coordinates.split_once(':').unwrap();
        format!("{}.jar", rest.replace(':', "-"))
    }

    pub fn jvm_options(&self) -> Vec<String> {
        JVM_OPTIONS.into_iter().map(str::to_owned).chain(self.jvm.clone()).collect()
    }

    /// Runs a JVM in an empty home folder, where host names resolve to loopback or to nothing.
    pub fn java(&self, arguments: &[String]) -> Outcome {
        let sandbox = Sandbox::new();
        let mut java = sandbox.java_command(jdks::default(), "");
        let options = self.confine(&mut java, &sandbox);
        java.args(options).args(arguments).run()
    }

    /// Trains the app, and starts it on the JVM's own loader. Each run has such a home.
    pub fn java_trained(&self, app: &Path) -> Outcome {
        let (first, second) = (Sandbox::new(), Sandbox::new());
        let mut train = first.train_command(jdks::default(), app.to_str().unwrap());
        let options = self.confine(&mut train, &first);
        train.args(options.iter().map(|option| format!("-J{option}")));
        let file = training::argument_file(&train.run());

        let mut java = second.java_command(jdks::default(), "");
        let options = self.confine(&mut java, &second);
        java.env("PANDORA_CACHE", first.path("cache")).args(options).arg(file).run()
    }

    /// Sets the command's environment, and returns the JVM's options.
    fn confine(&self, command: &mut Command, sandbox: &Sandbox) -> Vec<String> {
        let host = fs_err::read_to_string("/proc/sys/kernel/hostname").unwrap();
        sandbox.write("hosts", format!("127.0.0.1 localhost {host}"));
        let home = sandbox.path("");
        command.env("HOME", &home).env("AWS_EC2_METADATA_DISABLED", "true");
        command.env("NO_GCE_CHECK", "true");
        let places = ["user.home", "java.io.tmpdir"].map(|it| format!("-D{it}={}", home.display()));
        places.into_iter().chain(self.jvm_options()).collect()
    }
}

pub fn home() -> PathBuf {
    repository().join("tests/libraries")
}

fn read_toml<T: DeserializeOwned>(file: PathBuf) -> T {
    let text = fs_err::read_to_string(&file).unwrap();
    toml::from_str(&text).unwrap_or_else(|error| panic!("{}: {error}", file.display()))
}

/// The dependencies of which `others` has no version.
fn not_among(dependencies: &[String], others: &[String]) -> Vec<String> {
    let taken: Vec<&str> = others.iter().map(|it| without_version(it)).collect();
    dependencies.iter().filter(|it| !taken.contains(&without_version(it))).cloned().collect()
}

fn without_version(coordinates: &str) -> &str {
    coordinates.rsplit_once(':').unwrap().0
}
