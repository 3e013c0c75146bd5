//! Reads and writes an app in either of its forms: a jar or a WAR.

use std::path::Path;

use crate::app::{self, App};
use crate::archive::Tree;
use crate::{Result, war};

impl App {
    /// Takes a fat jar, an unpacked folder, the jar in one, or a WAR.
    pub fn open(path: &Path) -> Result<Self> {
        let tree =
            if path.join("WEB-INF").is_dir() { Tree::open(path) } else { Self::open_tree(path) }?;
        let is_war = tree.holds("WEB-INF") && !tree.files.contains_key(app::DESCRIPTOR);
        if is_war { war::read(&tree) } else { Self::read(&tree) }
    }

    pub fn to_archive(&self) -> Result<Tree> {
        if self.is_war() { war::write(self) } else { self.to_fat_jar() }
    }
}
