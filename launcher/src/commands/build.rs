//! The commands that write an archive.

use std::path::{Path, PathBuf};

use pandora_build::config::Config;
use pandora_build::doctor::Configured;
use pandora_build::{FindJdk, LockMode, Packing, Project};
use pandora_check::{Jdk, Subject};
use pandora_sar::archive::Tree;
use pandora_sar::{Error, Result, container, output, plugin};
use pandora_supervisor::jdk;

use super::doctor;
use crate::cli::{ApiArgs, BuildArgs, PluginArgs, ProjectArgs, SarArgs, TomcatArgs};
use crate::terminal::{self, Terminal};
use crate::{jars, progress};

pub fn app(args: &BuildArgs) -> Result<()> {
    let config = Config::load(&args.project.file)?;
    let packing = if args.thin { Packing::Thin } else { Packing::Fat };
    let find_jdk = || jdk::for_link_check(args.judge.jdk.as_deref());
    let mut project = project(&config, &args.project, &args.output, &find_jdk)?;
    let built = project.app(jars::app(), packing)?;
    if !args.no_check {
        let subject = Subject::as_built(&built.app, &built.plugins);
        super::check::before_writing(subject, &args.judge, &args.project.file)?;
    }
    let patient = Configured::new(&config, &find_jdk);
    if args.strict && !doctor::tell_conflicts(&patient, &find_jdk()?)?.is_empty() {
        let message = "the app has a version conflict, so nothing was written";
        return Err(Error::new(message, "take a cure from above, or run `pandora doctor --fix`"));
    }
    write(&built.app.to_fat_jar()?, &args.output)
}

pub fn sar(args: &SarArgs) -> Result<()> {
    let mut config = Config::load(&args.project.file)?;
    config.release = args.release.clone().or(config.release);
    let sar = project(&config, &args.project, &args.output, &usual_jdk)?.sar()?;
    write(&sar.to_tree()?, &args.output)
}

pub fn plugin(args: &PluginArgs) -> Result<()> {
    let file_name = PathBuf::from(format!("{}{}", args.name, plugin::FILE_SUFFIX));
    let path = match &args.output {
        Some(folder) if folder.is_dir() => folder.join(file_name),
        Some(file) => file.clone(),
        None => file_name,
    };
    let config = Config::load(&args.project.file)?;
    let plugin = project(&config, &args.project, &path, &usual_jdk)?.plugin(&args.name)?;
    write(&plugin.to_tree()?, &path)?;
    if path.to_string_lossy().ends_with(plugin::FILE_SUFFIX) {
        let name = &args.name;
        terminal::note(&format!(
            "note: scanners skip this suffix; -o {name}.plugin.jar is scanned"
        ));
    }
    Ok(())
}

pub fn api(args: &ApiArgs) -> Result<()> {
    write(&container::api(), &args.output)
}

pub fn project<'a>(
    config: &'a Config,
    args: &ProjectArgs,
    output: &Path,
    find_jdk: FindJdk<'a>,
) -> Result<Project<'a>> {
    let mode = if args.locked { LockMode::Frozen } else { LockMode::Update };
    Project::new(config, output, mode, &Terminal, find_jdk)
}

/// For the commands that have no `--jdk`.
pub fn usual_jdk() -> Result<Jdk> {
    jdk::for_link_check(None)
}

pub fn tomcat(args: &TomcatArgs) -> Result<()> {
    write(&jars::tomcat(), &args.output)
}

pub fn write(tree: &Tree, path: &Path) -> Result<()> {
    progress::during(format!("writing {}", path.display()), || output::write_zip(tree, path))?;
    terminal::note(&format!(
        "wrote {} ({})",
        path.display(),
        terminal::size(fs_err::metadata(path)?.len())
    ));
    Ok(())
}
