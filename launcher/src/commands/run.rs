//! `pandora run` and `pandora train`.

use pandora_sar::Result;
use pandora_supervisor::Events;
use pandora_supervisor::launch::LaunchRequest;
use pandora_supervisor::training::{self, ArchiveOutcome, Until};
use pandora_system::processes::shell_word;

use crate::cli::{RunArgs, TrainArgs};
use crate::jars;
use crate::terminal::{self, Terminal};

pub fn run(args: &RunArgs) -> Result<()> {
    let Err(error) = pandora_supervisor::run::exec(&request(args), &Terminal);
    Err(error)
}

pub fn train(args: &TrainArgs) -> Result<()> {
    let until = Until {
        port: args.until_port,
        requests: args.request.clone(),
        log: args.until_log.clone(),
        spring_refresh: args.until_refresh,
        timeout_seconds: args.timeout,
    };
    let kept = training::train(&request(&args.run), &until, &jars::start(), &Terminal)?;
    let mut what = "the hot classes".to_owned();
    match kept.archive {
        ArchiveOutcome::Made { kind, bytes } => {
            what += &format!(" and {kind} ({})", terminal::size(bytes));
        }
        ArchiveOutcome::JdkTooOld => {}
        ArchiveOutcome::NotMade => Terminal.warning(
            "the JVM made no class archive; if the JDK lacks its default one, run `java -Xshare:dump`",
        ),
        ArchiveOutcome::Failed(problem) => Terminal.warning(&format!(
            "{problem}\n  fix   to get a class archive, train with -J-Dpandora.jvm-loader=false"
        )),
        ArchiveOutcome::RuledOutByOptions => {
            Terminal.warning("no class archive goes with an agent, or with these JVM options");
        }
    }
    terminal::note(&match kept.objection {
        None => "the JVM's own loader defines the app's classes".to_owned(),
        Some(objection) => format!("the JVM's own loader is not used: {objection}"),
    });
    if let Some(file) = kept.aot_argument_file {
        let file = file.display();
        terminal::note(&format!("wrote {file}, the fastest argument file, for JDK 25 or later"));
    }
    terminal::note(&format!("kept {what}; `pandora run` now uses them"));
    if let Some(file) = kept.argument_file {
        let file = shell_word(&format!("@{}", file.display()));
        terminal::note(&format!("or start it with: java [OPTION]... {file} [ARGS]"));
    }
    Ok(())
}

fn request(args: &RunArgs) -> LaunchRequest {
    LaunchRequest {
        app: args.jar.clone(),
        location: args.location.clone(),
        jvm_options: args.jvm_options.clone(),
        app_args: args.args.clone(),
    }
}
