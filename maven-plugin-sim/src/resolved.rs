//! An artifact that Maven has put in its local repository.

use std::path::{Path, PathBuf};

use pandora_sar::archive::Tree;
use pandora_sar::blob::Blob;
use pandora_sar::jar::Jar;
use pandora_sar::{Result, output};

use crate::coordinates::Coordinates;

#[derive(Clone)]
pub struct Artifact {
    pub coordinates: Coordinates,
    pub path: PathBuf,
    /// It is a module of the same build, or of the project's own group.
    pub is_own: bool,
}

impl Artifact {
    /// A folder is a module of the same build that is compiled but not yet packaged.
    pub fn jar(&self) -> Result<Jar> {
        let mut jar = jar_at(&self.path);
        let floating = self.coordinates.floating();
        // A snapshot's file may be named after its build, which would hide that it is one.
        if self.path.is_dir() || floating.is_snapshot() && self.is_in_a_repository() {
            jar.name = jar_at(&floating.repository_path()).name;
        }
        if self.path.is_dir() {
            jar.blob = output::zip_in_memory(&Tree::from_folder(&self.path)?)?;
        }
        jar.coordinates = Some(self.coordinates.to_string());
        Ok(jar)
    }

    fn is_in_a_repository(&self) -> bool {
        output::parent_of(&self.path)
            .ends_with(output::parent_of(&self.coordinates.repository_path()))
    }
}

pub fn jar_at(path: &Path) -> Jar {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let label = path.strip_prefix(".").unwrap_or(path).display().to_string();
    Jar::new(name, Blob::File(path.to_owned()), label)
}
