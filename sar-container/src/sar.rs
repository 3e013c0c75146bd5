//! A sar: the container in `lib/` and the plugins in `plugins/`.

use std::collections::BTreeSet;
use std::path::Path;

use rayon::prelude::*;

use crate::archive::Tree;
use crate::digest::{Hashes, RECORD, SAR_FOLDERS};
use crate::jar::Jar;
use crate::plugin::{self, Plugin};
use crate::properties::Properties;
use crate::{Error, Result, container};

pub const DESCRIPTOR: &str = "lib/sar.properties";

const RELEASE: &str = "release";

/// Set if the build recorded the files, so that a record which is deleted is missed.
const RECORDED: &str = "recorded";

#[derive(Clone)]
pub struct Sar {
    pub origin: String,
    /// The content of `lib/`, but for the record of the files.
    pub container: Tree,
    /// In order of name.
    pub plugins: Vec<Plugin>,
}

impl Sar {
    pub fn open(path: &Path) -> Result<Self> {
        Self::read(&Self::open_tree(path)?)
    }

    /// The files of a sar that is a zip or a folder.
    pub fn open_tree(path: &Path) -> Result<Tree> {
        if !path.is_dir() {
            return Tree::open(path)?.at_sar_root();
        }
        // Other folders, such as logs, are none of our business.
        let mut tree = Tree::new(path.display().to_string());
        for folder in SAR_FOLDERS {
            if path.join(folder).exists() {
                tree.add_all(folder, Tree::from_folder(&path.join(folder))?);
            }
        }
        Ok(tree)
    }

    pub fn read(tree: &Tree) -> Result<Self> {
        Properties::read(tree, DESCRIPTOR)?;
        let mut container = tree.folder("lib/");
        container.files.remove(RECORD);
        if tree.files.contains_key(plugin::DESCRIPTOR) || !container::is_in(&container)? {
            return Err(Error::new(
                format!("{} is not a whole sar: its lib/ folder holds no container", tree.origin),
                "name a sar, not an app or a plugin; `pandora sar` builds one",
            ));
        }
        let folders = tree.folder("plugins/");
        let is_stray = |name: &&String| {
            name.ends_with(".jar")
                && plugin::stem_of(name).is_none()
                && !name.contains('/')
                && !name.starts_with('.')
        };
        if let Some(jar) = folders.files.keys().find(is_stray) {
            let message = format!("{} would be ignored", folders.label(jar));
            return Err(Error::new(
                message,
                "name a plugin NAME.plugin.jar, and remove any other jar",
            ));
        }
        let mut found = Vec::new();
        for (name, file) in Self::plugin_files(tree)? {
            found.push((name.clone(), Plugin::read(file, &name)?));
        }
        let files =
            folders.files.keys().filter(|name| !name.ends_with('/') && !name.starts_with('.'));
        let names: BTreeSet<&str> =
            files.filter_map(|name| Some(name.split_once('/')?.0)).collect();
        for name in names {
            found.push((name.to_owned(), Plugin::read(folders.folder(&format!("{name}/")), name)?));
        }
        found.sort_by(|(_, a), (_, b)| a.name.cmp(&b.name));
        if let Some([(one, plugin), (other, _)]) =
            found.windows(2).find(|pair| pair[0].1.name == pair[1].1.name)
        {
            return Err(Error::new(
                format!(
                    "{} and plugins/{other} are both the plugin {}",
                    folders.label(one),
                    plugin.name
                ),
                "remove one",
            ));
        }
        let plugins = found.into_iter().map(|(_, plugin)| plugin).collect();
        Ok(Self { origin: tree.origin.clone(), container, plugins })
    }

    /// The name and the files of each `plugins/NAME.plugin.jar`.
    pub fn plugin_files(sar: &Tree) -> Result<Vec<(String, Tree)>> {
        let folder = sar.folder("plugins/");
        let is_plugin = |name: &str| {
            plugin::stem_of(name).is_some() && !name.contains('/') && !name.starts_with('.')
        };
        let files = folder.files.iter().filter(|(name, _)| is_plugin(name));
        files
            .map(|(name, blob)| {
                Ok((
                    name.clone(),
                    Tree::from_zip(blob.bytes()?, &folder.label(name))?.at_sar_root()?,
                ))
            })
            .collect()
    }

    pub fn container_jars(&self) -> Result<Vec<Jar>> {
        let descriptor = Properties::read(&self.container, container::DESCRIPTOR)?;
        let mut tree = Tree::new(&self.origin);
        tree.add_all("lib/", self.container.clone());
        let mut jars = Jar::read_all(&tree, &Properties::default());
        for jar in jars.iter_mut().filter(|jar| container::JAR.ends_with(&format!("/{}", jar.name)))
        {
            let version = descriptor.text("container");
            jar.coordinates = version.map(|it| format!("io.pandora:pandora-container:{it}"));
        }
        Ok(jars)
    }

    pub fn release(&self) -> Result<Option<String>> {
        let descriptor = Properties::read(&self.container, container::DESCRIPTOR)?;
        Ok(descriptor.text(RELEASE).map(str::to_owned))
    }

    pub fn set_release(&mut self, name: &str) -> Result<()> {
        let mut descriptor = Properties::read(&self.container, container::DESCRIPTOR)?;
        descriptor.set(RELEASE, name);
        self.container.add(container::DESCRIPTOR, descriptor.to_blob());
        Ok(())
    }

    pub fn to_tree(&self) -> Result<Tree> {
        let mut tree = Tree::new(&self.origin);
        tree.add_all("lib/", self.container.clone());
        let mut descriptor = Properties::read(&tree, DESCRIPTOR)?;
        descriptor.set(RECORDED, true);
        tree.add(DESCRIPTOR, descriptor.to_blob());
        tree.add("plugins/", crate::blob::Blob::of([]));
        let plugins: Vec<Tree> =
            self.plugins.par_iter().map(Plugin::to_tree).collect::<Result<_>>()?;
        for (plugin, files) in self.plugins.iter().zip(plugins) {
            tree.add_all(&format!("plugins/{}/", plugin.name), files);
        }
        tree.add(format!("lib/{RECORD}"), Hashes::of_sar(&tree)?.to_blob());
        Ok(tree)
    }
}

/// The name that the build gave the sar with these files.
pub fn release_of(sar: &Tree) -> Result<Option<String>> {
    Ok(Properties::read(sar, DESCRIPTOR)?.text(RELEASE).map(str::to_owned))
}

pub(crate) fn has_record(sar: &Tree) -> Result<bool> {
    Ok(Properties::read(sar, DESCRIPTOR)?.has(RECORDED))
}

/// The error is a hint.
pub fn release_name(text: &str) -> std::result::Result<String, String> {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.+".contains(&byte);
    match (1..=200).contains(&text.len()) && text.bytes().all(is_allowed) {
        true => Ok(text.to_owned()),
        false => Err("a release's name is letters, digits, `-`, `_`, `.` and `+`".to_owned()),
    }
}
