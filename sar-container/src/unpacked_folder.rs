//! Writes an app as a folder that runs with no cache.

use std::path::Path;

use crate::app::{self, App};
use crate::archive::Tree;
use crate::claim::{self, ClaimedFolder};
use crate::jar::NEWEST_JAVA;
use crate::lookup::{ClassPath, Lookup};
use crate::sar::Sar;
use crate::{Error, Result, names, output, selection};

const DRAFT: &str = ".pandora-unpack-";

/// Gives the app the container and the plugins that a launch on this sar would. Refuses what that
/// launch would refuse.
pub fn bundle_from(app: &mut App, sar: Sar, warn: &dyn Fn(&str)) -> Result<()> {
    let selection = selection::select(app, Some(&sar))?;
    for (_, rollback) in &selection.rollbacks {
        warn(rollback);
    }
    let class_path = ClassPath::new(Some(&app.classes), &app.jars, NEWEST_JAVA)?;
    Lookup::new(class_path, &selection.plugins)?.refuse_ties()?;
    app.provide_for(&selection.plugins);
    app.bundled = Sar { plugins: selection.plugins, ..sar };
    Ok(())
}

/// Writes aside and renames. An existing folder stays itself, since it may be a mount point.
pub fn replace_folder(tree: &Tree, folder: &Path) -> Result<()> {
    let draft_in = |parent: &Path| {
        ClaimedFolder::create(parent, DRAFT).map_err(|error| {
            Error::new(
                format!("cannot write in {}: {}", parent.display(), error.kind()),
                "name a writable folder with -o",
            )
        })
    };
    claim::remove_abandoned(output::parent_of(folder), |name| name.starts_with(DRAFT));
    if !folder.exists() {
        fs_err::create_dir_all(output::parent_of(folder))?;
        let draft = draft_in(output::parent_of(folder))?;
        output::write_folder(tree, draft.path())?;
        return Ok(fs_err::rename(draft.path(), folder)?);
    }
    if !may_replace(folder)? {
        let message =
            format!("{} is not empty, and `pandora unpack` did not write it", folder.display());
        return Err(Error::new(message, "name a new or empty folder with -o"));
    }
    let (draft, replaced) = (draft_in(folder)?, draft_in(folder)?);
    claim::remove_abandoned(folder, |name| name.starts_with(DRAFT));
    output::write_folder(tree, draft.path())?;
    // The jar goes first and comes last, so that a mix of old and new can never be launched.
    for part in parts().rev().filter(|part| folder.join(part).symlink_metadata().is_ok()) {
        fs_err::rename(folder.join(part), replaced.path().join(part))?;
    }
    for part in parts() {
        fs_err::rename(draft.path().join(part), folder.join(part))?;
    }
    Ok(())
}

fn parts() -> impl DoubleEndedIterator<Item = &'static str> {
    app::PARTS.iter().map(|(_, beside)| names::without_slash(beside)).chain(["app.jar"])
}

/// Whether it is empty, holds an unpacked app, or holds only what a killed unpacking has left.
fn may_replace(folder: &Path) -> Result<bool> {
    let jar = Tree::open(&folder.join("app.jar"));
    if let Ok(jar) = jar {
        return Ok(App::is_unpacked(&jar).unwrap_or(false));
    }
    let entries = fs_err::read_dir(folder)?.flatten();
    let names = Vec::from_iter(entries.map(|it| it.file_name().to_string_lossy().into_owned()));
    let is_draft = |name: &String| name.starts_with(DRAFT);
    let is_ours = |name: &String| {
        is_draft(name) || name == app::TRAINING || parts().any(|part| part == name.as_str())
    };
    Ok(names.is_empty() || (names.iter().any(is_draft) && names.iter().all(is_ours)))
}
