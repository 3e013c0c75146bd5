//! The JDKs to test on: those in `PANDORA_TEST_JDKS`, or else all that can be found.

use std::collections::BTreeMap;
use std::env;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use super::process::Run;
use super::wine;

pub struct Jdk {
    pub version: u32,
    pub home: PathBuf,
}

impl Jdk {
    pub fn tool(&self, name: &str) -> PathBuf {
        let tool = self.home.join("bin").join(name);
        if tool.with_extension("exe").exists() { tool.with_extension("exe") } else { tool }
    }

    pub fn class_path(&self, entries: &[PathBuf]) -> String {
        match wine::runs(&self.tool("java")) {
            true => Vec::from_iter(entries.iter().map(|it| wine::path_of(it))).join(";"),
            false => super::class_path(entries),
        }
    }

    fn for_windows() -> Self {
        let release = fs_err::read_to_string(wine::jdk().join("release")).unwrap();
        let version = release.split("JAVA_VERSION=\"").nth(1).unwrap().split(['.', '"']).next();
        Self { version: version.unwrap().parse().unwrap(), home: wine::jdk() }
    }

    fn probe(java: &Path) -> Option<Self> {
        let java = java.canonicalize().ok()?;
        let settings =
            Command::new(&java).args(["-XshowSettings:properties", "-version"]).run().stderr;
        let version = settings
            .lines()
            .find_map(|line| line.trim().strip_prefix("java.specification.version = "))?;
        let home = java.ancestors().skip(2).take(2).find(|home| home.join("bin/javac").exists())?;
        Some(Self {
            version: version.trim_start_matches("1.").parse().ok()?,
            home: home.to_owned(),
        })
    }
}

/// The JDK on `PATH`, which compiles fixtures and runs the tests that do not depend on a version.
pub fn default() -> &'static Jdk {
    static DEFAULT: LazyLock<Jdk> = LazyLock::new(|| {
        let path = env::var_os("PATH").unwrap();
        let found = env::split_paths(&path).find_map(|folder| Jdk::probe(&folder.join("java")));
        found.expect("the tests need a JDK on PATH")
    });
    &DEFAULT
}

/// One JDK of each version, oldest first.
pub fn all() -> &'static [Jdk] {
    static ALL: LazyLock<Vec<Jdk>> = LazyLock::new(|| {
        let probe = |home: PathBuf| Jdk::probe(&home.join("bin/java"));
        let jdks: Vec<Jdk> = match env::var_os("PANDORA_TEST_JDKS") {
            _ if wine::is_on() => vec![Jdk::for_windows()],
            Some(homes) => env::split_paths(&homes)
                .map(|home| probe(home.clone()).unwrap_or_else(|| panic!("{home:?} is no JDK")))
                .collect(),
            None => installed().into_iter().filter_map(probe).collect(),
        };
        let jdks: BTreeMap<u32, Jdk> = jdks.into_iter().map(|jdk| (jdk.version, jdk)).collect();
        say(&format!("testing on JDK {:?}", jdks.keys()));
        jdks.into_values().collect()
    });
    &ALL
}

/// Writes past the test runner's capture, so that a run always says what it covered.
pub fn say(line: &str) {
    std::io::stderr().write_all(format!("{line}\n").as_bytes()).unwrap();
}

fn installed() -> Vec<PathBuf> {
    let home = env::home_dir().unwrap_or_default();
    let parents =
        ["/usr/lib/jvm", "/Library/Java/JavaVirtualMachines"].map(PathBuf::from).into_iter();
    let parents =
        parents.chain([".sdkman/candidates/java", ".jdks"].map(|folder| home.join(folder)));
    let children = parents.flat_map(|parent| parent.read_dir().into_iter().flatten().flatten());
    let homes = children.flat_map(|child| [child.path(), child.path().join("Contents/Home")]);
    homes
        .chain(env::var_os("JAVA_HOME").map(PathBuf::from))
        .chain([default().home.clone()])
        .collect()
}
