//! `pandora run`: `java -jar`, with the unpacking done before the JVM starts.

use std::env;
use std::ffi::OsString;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use pandora_sar::app::{self, App};
use pandora_sar::archive::Tree;
use pandora_sar::sar::Sar;
use pandora_sar::{Error, Result};

use crate::cache::{Cache, Place};
use crate::cli::RunArgs;

pub fn run(args: &RunArgs) -> Result<()> {
    let jar = if args.jar.is_dir() { args.jar.join("app.jar") } else { args.jar.clone() };
    let location =
        args.location.clone().or_else(|| setting(args, "pandora.location", "PANDORA_LOCATION"));
    let archives = zipped_archives(&jar, location.as_deref())?;
    if !archives.is_empty() {
        let chosen = setting(args, "pandora.cache", "PANDORA_CACHE");
        // If no place works, the launcher meets the same failure and words it.
        let _ = Place::candidates(chosen, property(args, "java.io.tmpdir")).iter().any(|place| {
            Cache::create(place).and_then(|cache| cache.unpack_all(&archives)).is_ok()
        });
    }
    let java = java();
    let mut command = Command::new(&java);
    command.args(&args.jvm_options);
    if let Some(location) = &args.location {
        command.arg(
            [OsString::from("-Dpandora.location="), location.into()]
                .into_iter()
                .collect::<OsString>(),
        );
    }
    let error = command.arg("-jar").arg(&jar).args(&args.args).exec();
    Err(Error::new(
        format!("cannot run {}: {error}", java.display()),
        "install Java 8 or later, and set JAVA_HOME to it or put `java` on PATH",
    ))
}

/// The archives that the launcher would unpack, as it would see them.
fn zipped_archives(jar: &Path, location: Option<&Path>) -> Result<Vec<Tree>> {
    let mut archives = Vec::new();
    let tree = Tree::open(jar)?;
    let mut sars = vec![tree.folder("PANDORA-INF/sar/")];
    if !App::is_unpacked(&tree)? {
        if !tree.files.contains_key(app::DESCRIPTOR) {
            App::read(&tree)?;
        }
        archives.push(tree.app_payload());
    }
    if let Some(location) = location {
        let hint = "point --location or PANDORA_LOCATION at a sar (a zip or a folder)";
        let sar = Sar::open_tree(location).map_err(|error| Error::new(error.message, hint))?;
        archives.extend(location.is_file().then(|| sar.clone()));
        sars.push(sar);
    }
    for sar in &sars {
        archives.extend(Sar::plugin_files(sar)?.into_iter().map(|(_, files)| files));
    }
    Ok(archives)
}

fn property(args: &RunArgs, name: &str) -> Option<PathBuf> {
    let prefix = format!("-D{name}=");
    let value =
        args.jvm_options.iter().rev().find_map(|option| option.to_str()?.strip_prefix(&prefix));
    value.filter(|value| !value.is_empty()).map(PathBuf::from)
}

fn setting(args: &RunArgs, name: &str, variable: &str) -> Option<PathBuf> {
    property(args, name).or_else(|| crate::cache::path_from_env(variable))
}

fn java() -> PathBuf {
    match env::var_os("JAVA_HOME").filter(|home| !home.is_empty()) {
        Some(home) => Path::new(&home).join("bin/java"),
        None => "java".into(),
    }
}
