//! `pandora sbom`.

use pandora_build::sbom;
use pandora_sar::Result;

use crate::cli::SbomArgs;
use crate::terminal::{self, Terminal};

pub fn run(args: &SbomArgs) -> Result<()> {
    terminal::print_json(&sbom::of_archive(&args.archive, args.location.as_deref(), &Terminal)?)
}
