//! The `pandora` command. Data goes to stdout; progress, warnings and errors to stderr.

#![cfg_attr(not(unix), expect(dead_code, reason = "the host and the live view use the rest"))]

mod cli;
mod commands;
mod jars;
mod progress;
mod sar_names;
mod terminal;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches};
use pandora_sar::Result;

use crate::cli::{Cli, Command, DiffArgs, InspectArgs};

fn main() -> ExitCode {
    let matches = cli::with_groups(Cli::command()).try_get_matches();
    let parsed = matches.and_then(|it| Cli::from_arg_matches(&it));
    let command = parsed.unwrap_or_else(|error| cli::with_jvm_tip(error).exit()).command;
    // For these, 1 is an answer.
    let is_judge = matches!(
        command,
        Command::Doctor(_) | Command::Check(_) | Command::Explain(_) | Command::Diff(_)
    );
    let outcome = match doing(&command) {
        Some(label) => progress::during(label, || run(command)),
        None => run(command),
    };
    outcome.unwrap_or_else(|error| {
        terminal::error(&error);
        ExitCode::from(if is_judge { 2 } else { 1 })
    })
}

/// `None` for the commands that are quick, or leave the terminal to an app.
fn doing(command: &Command) -> Option<&'static str> {
    Some(match command {
        Command::Build(_) | Command::Sar(_) | Command::Plugin(_) => "resolving and reading jars",
        Command::Isolate(_) => "working out the boundary",
        Command::Check(_) => "checking links",
        Command::Doctor(_) => "looking for conflicts",
        Command::Diff(_) => "comparing the sars",
        Command::Init(_) | Command::Inspect(_) | Command::Explain(_) => "reading jars",
        Command::Verify(_) | Command::Sbom(_) => "hashing files",
        Command::Unpack(_) => "unpacking",
        Command::Deploy(_) | Command::Undeploy(_) | Command::Reload(_) => "waiting for the host",
        _ => return None,
    })
}

fn run(mut command: Command) -> Result<ExitCode> {
    if let Command::Diff(DiffArgs { apps: paths, .. })
    | Command::Inspect(InspectArgs { archives: paths, .. }) = &mut command
    {
        *paths = paths.drain(..).flat_map(pandora_system::files::named_by).collect();
    }
    sar_names::resolve(&mut command)?;
    match command {
        Command::Init(args) => commands::adopt::init(&args)?,
        Command::Isolate(args) => commands::adopt::isolate(&args)?,
        Command::Build(args) => commands::build::app(&args)?,
        Command::Sar(args) => commands::build::sar(&args)?,
        Command::Plugin(args) => commands::build::plugin(&args)?,
        Command::Api(args) => commands::build::api(&args)?,
        Command::Inspect(args) => commands::inspect::run(&args)?,
        Command::Verify(args) => commands::verify::run(&args)?,
        Command::Sbom(args) => commands::sbom::run(&args)?,
        Command::Check(args) => return commands::check::run(&args),
        Command::Doctor(args) => return commands::doctor::run(&args),
        Command::Explain(args) => return commands::explain::run(&args),
        Command::Diff(args) => return commands::diff::run(&args),
        Command::Run(args) => commands::run::run(&args)?,
        Command::Train(args) => commands::run::train(&args)?,
        Command::Unpack(args) => commands::unpack::run(&args)?,
        Command::Ps(args) => commands::live::ps(&args)?,
        Command::Status(args) => commands::live::status(&args)?,
        Command::Host(args) => return commands::host::host(&args),
        Command::Deploy(args) => commands::host::deploy(&args)?,
        Command::Undeploy(args) => commands::host::undeploy(&args)?,
        Command::Reload(args) => commands::host::reload(&args)?,
        Command::Tomcat(args) => commands::build::tomcat(&args)?,
        Command::Cache(args) => commands::cache::run(&args)?,
        Command::Tool(args) => commands::tool::run(&args)?,
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "pandora", &mut script);
            terminal::print(&String::from_utf8_lossy(&script))?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
