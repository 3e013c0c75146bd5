//! Opens each resolved artifact once. The doctor assembles an app many times from the same jars.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

use pandora_sar::archive::Tree;
use pandora_sar::blob::Blob;
use pandora_sar::jar::Jar;
use pandora_sar::{Result, output};

use crate::coordinates::Coordinates;
use crate::graph::Node;

#[derive(Default)]
pub struct JarCache(RefCell<HashMap<(PathBuf, String), Jar>>);

impl JarCache {
    /// Of those nodes that hold code.
    pub fn jars_of<'a>(&self, nodes: impl IntoIterator<Item = &'a Node>) -> Result<Vec<Jar>> {
        nodes.into_iter().filter_map(|it| Some(self.open(it.code()?, &it.coordinates))).collect()
    }

    /// A folder is a module of this build that is compiled but not yet packaged.
    pub fn open(&self, path: &Path, coordinates: &Coordinates) -> Result<Jar> {
        let key = (path.to_owned(), coordinates.to_string());
        if let Some(known) = self.0.borrow().get(&key) {
            return Ok(known.clone());
        }
        let mut jar = jar_at(path);
        let floating = coordinates.floating();
        let is_in_a_repository =
            output::parent_of(path).ends_with(output::parent_of(&coordinates.repository_path()));
        // A snapshot's file may be named after its build, which would hide that it is one.
        if path.is_dir() || floating.is_snapshot() && is_in_a_repository {
            jar.name = jar_at(&floating.repository_path()).name;
        }
        if path.is_dir() {
            jar.blob = output::zip_in_memory(&Tree::from_folder(path)?)?;
        }
        jar.coordinates = Some(key.1.clone());
        self.0.borrow_mut().insert(key, jar.clone());
        Ok(jar)
    }
}

pub fn jar_at(path: &Path) -> Jar {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let label = path.strip_prefix(".").unwrap_or(path).display().to_string();
    Jar::new(name, Blob::File(path.to_owned()), label)
}
