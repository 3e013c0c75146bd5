//! `pandora verify`.

use pandora_project::Log;
use pandora_sar::verification::{self, Difference, Verified};
use pandora_sar::{Error, Result};
use serde_json::json;

use crate::cli::{Format, VerifyArgs};
use crate::terminal::{self, Terminal, count};

pub fn run(args: &VerifyArgs) -> Result<()> {
    let Verified { digest, release, differences } = verification::archive(&args.archive)?;
    let archive = args.archive.display();
    match args.format {
        Format::Text => terminal::print(&format!("{digest}\n"))?,
        Format::Json => {
            let row = |it: &Difference| json!({ "file": it.file, "change": it.change.name() });
            let rows = differences.as_ref().map(|all| Vec::from_iter(all.iter().map(row)));
            let digest = digest.to_string();
            let answer =
                json!({ "format": 1, "digest": digest, "release": release, "differences": rows });
            terminal::print_json(&answer)?;
        }
    }
    let Some(differences) = differences else {
        Terminal.warning(&format!("the build of {archive} recorded no files to compare with"));
        return Ok(());
    };
    if differences.is_empty() {
        return Ok(());
    }
    differences.iter().for_each(|it| terminal::note(&it.to_string()));
    Err(Error::new(
        format!("{archive} differs from its build in {}", count(differences.len(), "file")),
        "copy or build it again.\nIf a change to the sar is intended, pin the digest that it has now",
    ))
}
