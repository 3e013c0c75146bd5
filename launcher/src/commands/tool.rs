//! The hidden commands of the build plugins, their install script and pandora-boot. A plugin only
//! ever calls the binary of its own release. Any pandora-boot may call `derive`, so that stays.

use pandora_build::artifact;
use pandora_sar::{Result, output};

use super::{build, project};
use crate::cli::{ProjectArgs, ToolArgs, ToolCommand};
use crate::jars;

pub fn run(args: &ToolArgs) -> Result<()> {
    match &args.command {
        ToolCommand::Goal { facts } => pandora_goals::run_goal(facts, &project::assembler()),
        ToolCommand::Derive { facts } => pandora_goals::derive(facts, &project::assembler()),
        ToolCommand::Plugin { name, config, jar } => {
            let project = ProjectArgs { file: config.clone(), locked: false };
            output::write_zip(&artifact::of_plugin(&build::one_plugin(&project, name, jar)?)?, jar)
        }
        ToolCommand::Runtime { folder } => {
            output::write_folder(&artifact::of_container()?, &folder.join("pandora-container"))?;
            output::write_folder(&jars::boot(), &folder.join("pandora-boot"))
        }
    }
}
