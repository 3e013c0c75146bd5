//! The `pandora` command. Data goes to stdout; progress, warnings and errors to stderr.

mod cache;
mod cli;
mod commands;
mod terminal;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use pandora_sar::Result;

use crate::cli::{Cli, Command};

fn main() -> ExitCode {
    run(Cli::parse().command).unwrap_or_else(|error| {
        terminal::error(&error);
        ExitCode::FAILURE
    })
}

fn run(command: Command) -> Result<ExitCode> {
    match command {
        Command::Build(args) => commands::build::app(&args)?,
        Command::Sar(args) => commands::build::sar(&args)?,
        Command::Plugin(args) => commands::build::plugin(&args)?,
        Command::Api(args) => commands::build::api(&args)?,
        Command::Inspect(args) => commands::inspect::run(&args)?,
        Command::Run(args) => commands::run::run(&args)?,
        Command::Unpack(args) => commands::unpack::run(&args)?,
        Command::Cache(args) => commands::cache::run(&args)?,
        Command::Maven(args) => commands::maven::run(&args)?,
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "pandora", &mut script);
            terminal::print(&String::from_utf8_lossy(&script))?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
