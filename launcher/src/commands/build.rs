//! The commands that write an archive.

use std::path::{Path, PathBuf};

use pandora_build::{Gate, Packing};
use pandora_doctor::Doctor;
use pandora_sar::archive::Tree;
use pandora_sar::plugin::{self, Plugin};
use pandora_sar::{Result, container, output};

use super::project::{self, TomlProject};
use crate::cli::{ApiArgs, BuildArgs, PluginArgs, ProjectArgs, SarArgs, TomcatArgs};
use crate::terminal::{self, Terminal};
use crate::{jars, progress};

pub fn app(args: &BuildArgs) -> Result<()> {
    let (mut project, assembler) = (TomlProject::for_build(&args.project)?, project::assembler());
    project.resolver.needs_edges = args.strict;
    let mut model = project.loader(&args.output, &assembler).app()?;
    args.judge.apply_to(&mut model.checks);
    (model.checks.skips_link_check, model.checks.is_strict) = (args.no_check, args.strict);
    let packing = if args.thin { Packing::Thin } else { Packing::Fat };
    let built = assembler.app(&model, &project.resolver, packing, &Terminal)?;
    project.save_lock()?;
    let doctor = Doctor::new(&assembler, &Terminal);
    let look_for_conflicts = || doctor.refuse_conflicts(&model, &project.resolver);
    progress::during("checking links", || {
        Gate::admit((&model, &built), &assembler, &look_for_conflicts, &Terminal)
    })?;
    write(&built.app.to_fat_jar()?, &args.output)
}

pub fn sar(args: &SarArgs) -> Result<()> {
    let (project, assembler) = (TomlProject::for_build(&args.project)?, project::assembler());
    let mut model = project.loader(&args.output, &assembler).sar()?;
    model.release = args.release.clone().or(model.release);
    let sar = assembler.sar(&model, &project.resolver, &Terminal)?;
    project.save_lock()?;
    write(&sar.to_tree()?, &args.output)
}

pub fn plugin(args: &PluginArgs) -> Result<()> {
    let file_name = PathBuf::from(format!("{}{}", args.name, plugin::FILE_SUFFIXES[0]));
    let path = match &args.output {
        Some(folder) if folder.is_dir() => folder.join(file_name),
        Some(file) => file.clone(),
        None => file_name,
    };
    write(&one_plugin(&args.project, &args.name, &path)?.to_tree()?, &path)
}

pub fn api(args: &ApiArgs) -> Result<()> {
    write(&container::api(), &args.output)
}

pub fn one_plugin(args: &ProjectArgs, name: &str, output: &Path) -> Result<Plugin> {
    let (project, assembler) = (TomlProject::for_build(args)?, project::assembler());
    let model = project.loader(output, &assembler).plugin(name)?;
    let plugin =
        assembler.plugin(&model, project.config.file.label(), &project.resolver, &Terminal)?;
    project.save_lock()?;
    Ok(plugin)
}

pub fn tomcat(args: &TomcatArgs) -> Result<()> {
    write(&pandora_build::artifact::with_container(jars::tomcat())?, &args.output)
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
