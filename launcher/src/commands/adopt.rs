//! `pandora isolate` and `pandora init`: the ways in from a build that is not ours.

use std::io::Write;

use pandora_build::{Gate, Packing};
use pandora_project::load::{IsolateArguments, archive, toml};
use pandora_sar::{Error, Result, output};

use super::{build, project};
use crate::cli::{InitArgs, IsolateArgs};
use crate::terminal::{self, Terminal};

pub fn isolate(args: &IsolateArgs) -> Result<()> {
    let arguments = IsolateArguments {
        artifacts: &args.artifacts,
        exports: &args.export,
        imports: &args.import,
        keep: &args.keep,
    };
    let mut model = arguments.apply_to(&archive::open(&args.jar)?)?;
    args.judge.apply_to(&mut model.checks);
    model.checks.skips_link_check = args.no_check;
    let (assembler, maven) = (project::assembler(), project::maven(&model.file.label())?);
    let built = assembler.app(&model, &maven, Packing::Fat, &Terminal)?;
    Gate::admit((&model, &built), &assembler, &|| Ok(None), &Terminal)?;
    build::write(&built.app.to_fat_jar()?, &args.output)
}

pub fn init(args: &InitArgs) -> Result<()> {
    let label = args.file.display();
    if args.file.symlink_metadata().is_ok() {
        return Err(Error::new(
            format!("{label} already exists"),
            "edit it, or name another file with -f",
        ));
    }
    let folder = output::parent_of(&args.file);
    let text = toml::first_config(folder, args.main_class.as_deref(), &Terminal)?;
    output::write_atomically(&args.file, |file| Ok(file.write_all(text.as_bytes())?))?;
    terminal::note(&format!("wrote {label}; `pandora build` now makes app.jar"));
    Ok(())
}
