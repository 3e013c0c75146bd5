//! Compiles a crate's `java/` folder from its build script, for the crate to embed.

use std::env;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{self, Command};

const NEEDS_JDK: &str = "Building Pandora needs a JDK, 11 or later. \
    Install one, then put its bin folder on PATH or set JAVA_HOME.";

/// Writes `$OUT_DIR/classes.rs`, a `&[(&str, &[u8])]` of entry names and class files.
pub fn compile_and_list() {
    if let Err(error) = run() {
        println!("cargo::error={error}");
        process::exit(0);
    }
}

fn run() -> io::Result<()> {
    println!("cargo::rerun-if-changed=java");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let classes = out.join("classes");
    if classes.exists() {
        fs::remove_dir_all(&classes)?;
    }
    fs::create_dir_all(&classes)?;
    // java/newer may call APIs added after Java 8, yet its class files must be Java 8's.
    javac("java/newer", &["-source", "8", "-target", "8"], &classes)?;
    if Path::new("java/provided").exists() {
        javac("java/provided", &["--release", "8"], &classes)?;
    }
    // Declarations that stand in for the JDK's own, or for Tomcat's, are not shipped.
    let _ = fs::remove_dir_all(classes.join("java"));
    javac("java/src", &["--release", "8"], &classes)?;
    let _ = fs::remove_dir_all(classes.join("org"));

    let mut listing = String::from("&[\n");
    for file in files_under(&classes)? {
        let name = file.strip_prefix(&classes).map_err(io::Error::other)?;
        listing += &format!("({name:?}, include_bytes!({file:?})),\n");
    }
    fs::write(out.join("classes.rs"), listing + "]")
}

fn javac(sources: &str, target: &[&str], classes: &Path) -> io::Result<()> {
    let program = env::var_os("JAVA_HOME")
        .map(|home| Path::new(&home).join("bin/javac"))
        .filter(|javac| javac.exists())
        .unwrap_or_else(|| "javac".into());
    let output = Command::new(&program)
        .args(["-encoding", "UTF-8", "-proc:none", "-nowarn"])
        .args(target)
        .args([Path::new("-cp"), classes, Path::new("-d"), classes])
        .args(files_under(Path::new(sources))?)
        .output()
        .map_err(|error| io::Error::other(format!("cannot run javac ({error}). {NEEDS_JDK}")))?;
    if output.status.success() {
        return Ok(());
    }
    for line in String::from_utf8_lossy(&output.stderr).lines().take(40) {
        println!("cargo::warning={line}");
    }
    Err(io::Error::other(format!("javac failed. {NEEDS_JDK}")))
}

fn files_under(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() {
            files.push(entry.into_path());
        }
    }
    Ok(files)
}
