//! `pandora run`: `java -jar`, with the unpacking done before the JVM starts, and any training.

use std::os::unix::process::CommandExt;

use pandora_sar::Result;

use crate::cli::RunArgs;
use crate::launch::{self, Launch};
use crate::terminal;
use crate::training::Store;

pub fn run(args: &RunArgs) -> Result<()> {
    let launch = Launch::open(args)?;
    // If no cache works, the launcher meets the same failure and words it.
    let cache = launch.unpack().unwrap_or_default();
    let trained = Store::of(&launch, cache.as_ref()).and_then(|store| store.find(&launch));
    if args.jvm_options.iter().any(|it| it == "-Dpandora.verbose") {
        let which = if trained.is_some() { "a" } else { "no" };
        terminal::note(&format!("pandora: {which} training fits this JDK, app and sar"));
    }
    let mut command = match trained {
        Some(trained) => launch.command(&trained.options, &trained.launcher),
        None if cache.is_some_and(|it| it.has_grown) => {
            launch.command(&["-Dio.pandora.cold".into()], &launch.jar)
        }
        None => launch.command(&[], &launch.jar),
    };
    Err(launch::cannot_run(command.exec()))
}
