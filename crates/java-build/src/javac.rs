//! Runs javac as often as asked, in one JVM.

use std::env::{self, consts::EXE_EXTENSION};
use std::ffi::OsString;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::files_under;

const NEEDS_JDK: &str = "Building Pandora needs a JDK, 11 or later. \
    Install one, then put its bin folder on PATH or set JAVA_HOME.";

/// The JDK that sources may call. Class files are Java 8's either way.
pub enum Api {
    Java8,
    OfThisJdk,
}

/// Runs of javac, in order. A run sees only its own sources and the class path that it is given.
#[derive(Default)]
pub struct Batch {
    arguments: Vec<OsString>,
}

impl Batch {
    pub fn add(
        &mut self,
        sources: &Path,
        api: Api,
        class_path: &[PathBuf],
        classes: &Path,
    ) -> io::Result<()> {
        let target: &[&str] = match api {
            Api::Java8 => &["--release", "8"],
            Api::OfThisJdk => &["-source", "8", "-target", "8"],
        };
        let options = ["-encoding", "UTF-8", "-proc:none", "-nowarn"].iter().chain(target);
        let class_path = env::join_paths(class_path).map_err(io::Error::other)?;
        self.arguments.extend(options.map(OsString::from));
        self.arguments.extend(["-cp".into(), class_path, "-d".into(), classes.into()]);
        self.arguments.extend(files_under(sources)?.into_iter().map(OsString::from));
        self.arguments.push(";".into());
        Ok(())
    }

    pub fn run(self, scratch: &Path) -> io::Result<()> {
        // From Java 22 on, `java` runs a source file only from the folder of its package.
        let package = scratch.join("driver/io/pandora/build");
        fs::create_dir_all(&package)?;
        let driver = package.join("Javacs.java");
        fs::write(&driver, include_str!("../java/Javacs.java"))?;
        let output = Command::new(java())
            .args(["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"])
            .arg(driver)
            .args(self.arguments)
            .output()
            .map_err(|error| io::Error::other(format!("cannot run java ({error}). {NEEDS_JDK}")))?;
        if output.status.success() {
            return Ok(());
        }
        for line in String::from_utf8_lossy(&output.stderr).lines().take(40) {
            println!("cargo::warning={line}");
        }
        Err(io::Error::other(format!("javac failed. {NEEDS_JDK}")))
    }
}

/// The `java` beside a `javac`, since the first one on PATH may be a JRE's.
pub fn java() -> PathBuf {
    let home = env::var_os("JAVA_HOME").map(|home| Path::new(&home).join("bin"));
    let path = env::var_os("PATH").unwrap_or_default();
    let mut javacs = home
        .into_iter()
        .chain(env::split_paths(&path))
        .map(|bin| bin.join("javac").with_extension(EXE_EXTENSION));
    let javac = javacs.find_map(|javac| javac.canonicalize().ok());
    let beside = javac.map(|it| it.with_file_name("java").with_extension(EXE_EXTENSION));
    beside.filter(|java| java.exists()).unwrap_or_else(|| "java".into())
}
