//! Lets a sar's Maven coordinates stand wherever a command takes its path.

use std::path::{Path, PathBuf};

use pandora_project::{Coordinates, Resolver};
use pandora_sar::{Error, Result};
use pandora_supervisor::environment;

use crate::cli::{Command, RunArgs};
use crate::commands::project;
use crate::progress;

/// Replaces each by the path of its file, which Maven fetches if need be.
pub fn resolve(command: &mut Command) -> Result<()> {
    for path in sar_paths(command) {
        if let Some(sar) = coordinates_in(path) {
            let maven = project::maven("the command line")?;
            let found = progress::during(format!("fetching {sar}"), || {
                maven.look_up(std::slice::from_ref(&sar))
            });
            let file = found?.remove(0).required()?.nodes.into_iter().find_map(|node| node.path);
            *path = file.ok_or_else(|| Error::plain(format!("Maven gave no file for {sar}")))?;
        }
    }
    Ok(())
}

/// A file of that name comes first.
fn coordinates_in(path: &Path) -> Option<Coordinates> {
    Coordinates::of_sar(path.to_str()?).ok().filter(|_| !path.exists())
}

fn sar_paths(command: &mut Command) -> Vec<&mut PathBuf> {
    match command {
        Command::Inspect(args) => args.archives.iter_mut().chain(&mut args.location).collect(),
        Command::Verify(args) => vec![&mut args.archive],
        Command::Sbom(args) => [&mut args.archive].into_iter().chain(&mut args.location).collect(),
        Command::Check(args) => Vec::from_iter(&mut args.location),
        Command::Explain(args) => Vec::from_iter(&mut args.location),
        Command::Diff(args) => vec![&mut args.old, &mut args.new],
        Command::Run(args) => sar_of_launch(args),
        Command::Train(args) => sar_of_launch(&mut args.run),
        Command::Unpack(args) => Vec::from_iter(&mut args.location),
        Command::Host(args) => vec![&mut args.location],
        Command::Reload(args) => Vec::from_iter(&mut args.from),
        _ => Vec::new(),
    }
}

/// The JVM reads the variable by itself, but takes only a path there.
fn sar_of_launch(args: &mut RunArgs) -> Vec<&mut PathBuf> {
    let mut options = args.jvm_options.iter().filter_map(|it| it.to_str());
    if args.location.is_none() && !options.any(|it| it.starts_with("-Dpandora.location=")) {
        let variable = environment::path_in("PANDORA_LOCATION");
        args.location = variable.filter(|it| coordinates_in(it).is_some());
    }
    Vec::from_iter(&mut args.location)
}
