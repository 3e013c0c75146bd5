//! The layout of a folder of trainings, as far as pruning needs it. An unpacked app has one too.

use std::fs::DirEntry;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub const FOLDER: &str = pandora_sar::app::TRAINING;

/// The one subfolder that is no training. It holds the jars that trained apps start from.
pub const LAUNCHERS: &str = "launchers";

/// The file that names a training's app. A draft lacks it.
pub const ORIGIN: &str = "origin";

pub fn is_draft(folder: &Path) -> bool {
    !folder.join(ORIGIN).exists()
}

/// The trainings and drafts in `home`, each with its age, newest first.
pub fn all_in(home: &Path) -> Vec<(PathBuf, Duration)> {
    let entries = home.read_dir().into_iter().flatten().flatten();
    let folders = entries.filter(|it| it.path().is_dir() && it.file_name() != LAUNCHERS);
    let mut all = Vec::from_iter(folders.filter_map(with_age));
    all.sort_by_key(|(_, age)| *age);
    all
}

fn with_age(entry: DirEntry) -> Option<(PathBuf, Duration)> {
    let written = entry.metadata().and_then(|it| it.modified()).ok()?;
    Some((entry.path(), written.elapsed().unwrap_or_default()))
}
