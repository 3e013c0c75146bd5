//! `pandora unpack`: an app in folders, one for each image layer.

use pandora_build::sbom;
use pandora_project::Log;
use pandora_sar::app::App;
use pandora_sar::archive::Tree;
use pandora_sar::sar::Sar;
use pandora_sar::verification::{self, Verified};
use pandora_sar::{Result, selection, unpacked_folder};
use pandora_supervisor::training;
use pandora_system::processes::shell_word;

use crate::cli::UnpackArgs;
use crate::terminal::{self, Terminal};

pub fn run(args: &UnpackArgs) -> Result<()> {
    let files = App::open_tree(&args.jar)?;
    let mut app = App::read(&files)?;
    warn_of_patches(&files, verification::of_app(&files)?);
    if let Some(location) = &args.location {
        let sar = Sar::open_tree(location)?;
        warn_of_patches(&sar, verification::of_sar(&sar)?);
        unpacked_folder::bundle_from(&mut app, Sar::read(&sar)?, &|line| Terminal.warning(line))?;
        let own_jars = app.jars.clone();
        sbom::complete(&mut app, &own_jars, &Terminal)?;
    }
    unpacked_folder::replace_folder(&app.to_unpacked()?, &args.output)?;
    training::remove_if_copied(&args.output)?;
    let sar = if selection::select(&app, None).is_ok() { "" } else { " -Dpandora.location=SAR" };
    terminal::note(&format!(
        "wrote {0}; run it with java{sar} -jar {1}",
        args.output.display(),
        shell_word(&args.output.join("app.jar").to_string_lossy())
    ));
    Ok(())
}

/// The folder gets a record of its own, in which these no longer show.
fn warn_of_patches(archive: &Tree, verified: Verified) {
    for difference in verified.differences.iter().flatten() {
        Terminal.warning(&format!("{}: {difference} after the build", archive.origin));
    }
}
