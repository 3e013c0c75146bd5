//! From a file of facts to the goal that it names.

use std::path::Path;

use pandora_build::Assembler;
use pandora_project::Log;
use pandora_project::load::build_tool::{Facts, Goal};
use pandora_sar::Result;

use crate::module::{Module, write_json};
use crate::pipe::Pipe;
use crate::{archive_goals, doctor_goal, plan_goal, prepare_goal, step_goal};

/// If the goal fails, an event says so.
pub fn run_goal(path: &Path, assembler: &Assembler) -> Result<()> {
    let bytes = fs_err::read(path)?;
    let modules = Facts::parse_all(&bytes, path)?;
    let pipe = Pipe::default();
    if let Err(error) = perform(modules, &bytes, assembler, &pipe) {
        let fix =
            error.hint.iter().map(|hint| format!("\n  fix   {}", hint.replace('\n', "\n        ")));
        pipe.error(&format!("{error}{}", String::from_iter(fix)));
    }
    Ok(())
}

fn perform(
    mut modules: Vec<Facts>,
    as_read: &[u8],
    assembler: &Assembler,
    pipe: &Pipe,
) -> Result<()> {
    if modules[0].goal == Goal::Plan {
        plan_goal::stand_in_for_modules(&mut modules[0])?;
    }
    let tool = pipe.about(0);
    let module = || Module::new(&modules[0], &tool, assembler, pipe);
    match modules[0].goal {
        Goal::Doctor => doctor_goal::doctor(&modules, assembler, pipe),
        Goal::Plan => plan_goal::plan(&module()?, pipe),
        Goal::Prepare => prepare_goal::prepare(&module()?, as_read, pipe),
        Goal::Before => step_goal::before(&module()?, pipe),
        Goal::Package => archive_goals::package(&module()?, pipe),
        Goal::Run => archive_goals::run(&module()?, pipe),
        Goal::Check => archive_goals::check(&module()?),
        Goal::Plugin => archive_goals::plugin(&module()?),
        Goal::Sar => archive_goals::sar(&module()?),
        Goal::Dependencies => {
            let graph = module()?.resolver.flat()?;
            let all = graph.packed().map(|node| &node.coordinates);
            write_json(
                modules[0].archive()?,
                &Vec::from_iter(all.filter(|it| it.is_on_class_path())),
            )
        }
    }
}
