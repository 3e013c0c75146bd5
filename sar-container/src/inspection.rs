//! For looking at an archive whose kind is not known: what it is, and what a plugin shows of itself.

use std::collections::BTreeSet;
use std::path::Path;

use crate::app::{self, App};
use crate::archive::Tree;
use crate::plugin::{self, Plugin};
use crate::sar::Sar;
use crate::{Error, Result, manifest};

pub enum Opened {
    App(Box<App>),
    Sar(Sar),
    Plugin(Box<Plugin>),
}

impl Opened {
    /// Takes a zip or a folder.
    pub fn open(path: &Path) -> Result<Self> {
        let tree = if !path.is_dir() || App::is_in(path) {
            App::open_tree(path)?
        } else if path.join(plugin::DESCRIPTOR).exists() {
            Tree::open(path)?
        } else {
            return Sar::open(path).map(Self::Sar);
        };
        if tree.files.contains_key(app::DESCRIPTOR) {
            return Ok(Self::App(Box::new(App::read(&tree)?)));
        }
        let Some(root) = tree.at_sar_root().ok().filter(|_| !is_ordinary_jar(&tree)) else {
            let message = format!("{} is not a Pandora app, sar or plugin", path.display());
            return Err(Error::new(message, "`inspect --find LIBRARY` searches any jar"));
        };
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if root.files.contains_key(plugin::DESCRIPTOR) || plugin::stem_of(&name).is_some() {
            return Ok(Self::Plugin(Box::new(Plugin::read(root, &name)?)));
        }
        Sar::read(&root).map(Self::Sar)
    }
}

/// A Spring Boot jar has a `lib/` too, and must not be taken for a sar.
fn is_ordinary_jar(tree: &Tree) -> bool {
    let has_classes = tree.files.keys().any(|name| name.ends_with(".class"));
    has_classes && tree.files.contains_key(manifest::PATH)
}

/// The packages from which the export rules take at least one class, sorted and with dots.
pub fn exported_packages(plugin: &Plugin) -> Result<Vec<String>> {
    let mut exported = BTreeSet::new();
    for jar in &plugin.jars {
        for package in &jar.contents()?.packages {
            if plugin.exports.touches_package(jar, package) {
                exported.insert(package.replace('/', "."));
            }
        }
    }
    Ok(Vec::from_iter(exported))
}
