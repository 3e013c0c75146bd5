//! A folder to work in, with a cache of its own, and the commands that run there.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use super::compiler::Module;
use super::jars::{self, Entries};
use super::jdks::{self, Jdk};
use super::process::{Outcome, Run};
use super::{kept_folder, repository, wine};

/// These only make short runs cheaper.
const CHEAP_RUN: [&str; 3] = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData"];

pub const PANDORA: &str = env!("CARGO_BIN_EXE_pandora");

/// The start of a config whose app is `tests/fixtures/probe`.
pub const PROBE_APP: &str = "[app]\nmain-class = 'probe.Main'\nclasses = ['probe']\n";

pub struct Sandbox {
    folder: tempfile::TempDir,
}

impl Sandbox {
    pub fn new() -> Self {
        Self { folder: tempfile::Builder::new().prefix("pandora-test-").tempdir().unwrap() }
    }

    /// For a `static`, which is never dropped. The next run removes it.
    pub fn shared(name: &str) -> Self {
        fs_err::remove_dir_all(kept_folder(name)).unwrap();
        Self {
            folder: tempfile::Builder::new().prefix("run-").tempdir_in(kept_folder(name)).unwrap(),
        }
    }

    /// With the probe app's classes in `probe/`.
    pub fn with_probe() -> Self {
        static PROBE: LazyLock<Entries> = LazyLock::new(|| Sandbox::new().fixture("probe"));
        let sandbox = Self::new();
        sandbox.write_all("probe", &PROBE);
        sandbox
    }

    /// Compiles a folder of `tests/fixtures`.
    pub fn fixture(&self, name: &str) -> Entries {
        self.fixture_on(name, &[])
    }

    pub fn fixture_on(&self, name: &str, libraries: &[PathBuf]) -> Entries {
        let libraries = &[libraries, &[self.api_jar()]].concat();
        let folder = repository().join("tests/fixtures").join(name);
        let out = self.path(format!("fixtures/{name}"));
        Module { folder: &folder, neighbours: &[], libraries, release: 8 }.build(&out);
        jars::from_folder(&out)
    }

    pub fn api_jar(&self) -> PathBuf {
        self.pandora("api").ok();
        self.path("pandora-api.jar")
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        assert!(name.as_ref().is_relative(), "{:?} is outside the sandbox", name.as_ref());
        self.folder.path().join(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs_err::read(self.path(name)).unwrap()
    }

    pub fn read_text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs_err::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs_err::write(self.path(name), content).unwrap();
    }

    pub fn write_all(&self, folder: &str, entries: &[(String, Vec<u8>)]) {
        for (name, content) in entries.iter().filter(|(name, _)| !name.ends_with('/')) {
            self.write(&format!("./{folder}/{name}"), content);
        }
    }

    pub fn jar(&self, name: &str, entries: &[(String, Vec<u8>)]) {
        self.write(name, jars::zip(entries));
    }

    /// Re-zips an archive with changes.
    pub fn rezip(&self, from: &str, to: &str, change: impl FnOnce(&mut Entries)) {
        let mut entries = jars::unzip(&self.read(from));
        change(&mut entries);
        self.jar(to, &entries);
    }

    /// Appends lines to the archive's entry whose name ends so.
    pub fn add_lines(&self, archive: &str, entry: &str, lines: &str) {
        self.rezip(archive, archive, |entries| {
            let found = entries.iter_mut().find(|(name, _)| name.ends_with(entry));
            let (_, content) = found.unwrap_or_else(|| panic!("{archive} has no {entry}"));
            content.extend(lines.bytes().chain([b'\n']));
        });
    }

    pub fn command(&self, program: impl AsRef<Path>) -> Command {
        let is_ours = wine::is_on() && program.as_ref() == Path::new(PANDORA);
        let program = if is_ours { wine::binary() } else { program.as_ref().to_owned() };
        if !wine::runs(&program) {
            return self.native_command(program);
        }
        let mut command = self.native_command("wine");
        command.arg(program).env("JAVA_HOME", wine::path_of(&wine::jdk()));
        command.env("PANDORA_CACHE", wine::path_of(&self.path("cache")));
        command
    }

    /// A program of this machine's own system, also where the tests are of Windows.
    pub fn native_command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command.env_remove("PANDORA_DIGEST");
        for variable in ["PANDORA_LOCATION", "XDG_CACHE_HOME", "JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS"]
        {
            command.env_remove(variable);
        }
        command.current_dir(self.path("")).env("PANDORA_CACHE", self.path("cache"));
        command.env("JAVA_HOME", &jdks::default().home).env("LC_ALL", "C.UTF-8");
        command
    }

    /// The words are split at spaces.
    pub fn pandora(&self, words: &str) -> Outcome {
        self.command(PANDORA).args(words.split_whitespace()).run()
    }

    /// As [`Self::pandora`], with this JDK as `JAVA_HOME`.
    pub fn pandora_with(&self, jdk: &Jdk, words: &str) -> Outcome {
        self.command(PANDORA).env("JAVA_HOME", &jdk.home).args(words.split_whitespace()).run()
    }

    /// Writes `pandora.toml` and runs a command on it.
    pub fn pandora_on(&self, config: &str, words: &str) -> Outcome {
        self.write("pandora.toml", config);
        self.pandora(words)
    }

    pub fn java_command(&self, jdk: &Jdk, words: &str) -> Command {
        let mut command = self.command(jdk.tool("java"));
        command.args(CHEAP_RUN).args(words.split_whitespace());
        command
    }

    /// `pandora train`, with the JVM options of [`Self::java_command`].
    pub fn train_command(&self, jdk: &Jdk, app: &str) -> Command {
        let mut command = self.command(PANDORA);
        command.env("JAVA_HOME", &jdk.home).args(["train", app]);
        command.args(CHEAP_RUN.map(|option| format!("-J{option}")));
        command
    }

    pub fn java(&self, words: &str) -> Outcome {
        self.java_command(jdks::default(), words).run()
    }
}
