//! Has Maven read a project, by running one of Pandora's goals on it.

use std::env::consts::{ARCH, OS};
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use pandora_sar::{Error, Result, output};
use pandora_system::files::real_path;
use serde::de::DeserializeOwned;

use super::command::MavenCommand;
use crate::log::Log;

const VERSION: &str = env!("CARGO_PKG_VERSION");
const PLUGIN: &str = "io.pandora:pandora-maven-plugin";

static SOURCES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../integrations");

pub struct OwnGoal<'a> {
    pub name: &'a str,
    pub pom: &'a Path,
    /// More arguments for Maven.
    pub arguments: Vec<String>,
    pub log: &'a dyn Log,
}

impl OwnGoal<'_> {
    /// Returns what the goal has written to the file that `pandora.report` names.
    pub fn run<T: DeserializeOwned>(&self) -> Result<T> {
        let folder = real_path(output::parent_of(self.pom))?;
        let pom = folder.join(self.pom.file_name().unwrap_or_default());
        let maven = MavenCommand::in_folder(&folder, self.log)?;
        let work = tempfile::tempdir()?;
        let report = work.path().join("report.json");
        let mut arguments = vec![
            format!("{PLUGIN}:{VERSION}:{}", self.name),
            format!("-Dpandora.report={}", report.display()),
            format!("-Dpandora.binary={}", std::env::current_exe()?.display()),
        ];
        arguments.extend_from_slice(&self.arguments);

        let mut finished = maven.run(&pom, &arguments)?;
        if finished.errors().contains(&format!("Plugin {PLUGIN}:{VERSION} or one of its")) {
            install_plugin(&maven, work.path())?;
            finished = maven.run(&pom, &arguments)?;
        }
        // The modules that this one depends on may be built nowhere but in their reactor.
        if let Some(top) = top_of_reactor(&folder)
            && finished.errors().contains("resolve dependencies")
        {
            self.log.note(&format!("building the modules that it needs from {}", top.display()));
            arguments.push(format!("-Dpandora.folder={}", folder.display()));
            if let Ok(module) = folder.strip_prefix(&top)
                && folder.join("src").is_dir()
            {
                arguments
                    .extend([format!("--projects={}", module.display()), "--also-make".into()]);
            }
            let again = maven.run(&top.join("pom.xml"), &arguments)?;
            if !again.errors().contains("Could not find the selected project") {
                finished = again;
            }
        }
        let Ok(json) = fs_err::read(&report) else {
            let (label, errors) = (self.pom.display(), finished.errors());
            return Err(match finished.is_success {
                true => Error::new(
                    format!("Maven skipped Pandora's goal in {label}"),
                    "unset pandora.skip",
                ),
                false => Error::new(
                    format!("Maven failed on {label}:\n  {errors}"),
                    "make `mvn compile` pass, and run this again",
                ),
            });
        };
        Ok(serde_json::from_slice(&json).map_err(std::io::Error::from)?)
    }
}

/// The highest of the folders above that each have a POM. One folder without may lie between two.
fn top_of_reactor(module: &Path) -> Option<PathBuf> {
    let above = |folder: &PathBuf| {
        let mut nearest = folder.ancestors().skip(1).take(2);
        nearest.find(|it| it.join("pom.xml").is_file()).map(Path::to_owned)
    };
    std::iter::successors(above(&module.to_owned()), above).last()
}

/// For a machine that has the `pandora` command and no repository with the plugin.
fn install_plugin(maven: &MavenCommand, work: &Path) -> Result<()> {
    maven.log.note(&format!(
        "note: no repository has {PLUGIN}:{VERSION}, so it is installed into the local one.\n  \
         Any other machine that builds with the plugin needs it too."
    ));
    let sources = work.join("integrations");
    fs_err::create_dir(&sources)?;
    SOURCES.extract(&sources)?;
    // Maven 3 would install each POM with the variable in it.
    for entry in walkdir::WalkDir::new(&sources).max_depth(2).into_iter().flatten() {
        if entry.path().extension().is_some_and(|it| it == "xml") {
            let pom = fs_err::read_to_string(entry.path())?;
            fs_err::write(entry.path(), pom.replace("${revision}", VERSION))?;
        }
    }
    fs_err::copy(std::env::current_exe()?, work.join("pandora.exe"))?;
    maven.lend_settings_to(&sources)?;
    let platform =
        format!("{}-{}", OS.replace("macos", "osx"), ARCH.replace("aarch64", "aarch_64"));
    let arguments = [
        "install",
        "--projects=:pandora,:pandora-maven-plugin",
        "--also-make",
        &format!("-Dpandora.work={}", work.display()),
        &format!("-Dpandora.platform={platform}"),
    ];
    let finished = maven.run(&sources.join("pom.xml"), &arguments)?;
    if finished.is_success {
        return Ok(());
    }
    Err(Error::new(
        format!("Maven could not install {PLUGIN}:\n  {}", finished.errors()),
        "copy the repository of a Pandora release into yours",
    ))
}
