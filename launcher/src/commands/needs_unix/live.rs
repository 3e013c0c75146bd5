//! Stands for the live view on Windows, which has no `/proc` to find JVMs in.

use pandora_sar::{Error, Result};

use crate::cli::{PsArgs, StatusArgs};

fn refuse() -> Result<()> {
    Err(Error::new(
        "the live view needs Linux",
        "start the app with -Dpandora.verbose, or ask `pandora explain`",
    ))
}

pub fn ps(_: &PsArgs) -> Result<()> {
    refuse()
}

pub fn status(_: &StatusArgs) -> Result<()> {
    refuse()
}
