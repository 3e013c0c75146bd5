//! What one class loader is made of, with ready plugins told apart from libraries.

use std::collections::BTreeSet;
use std::path::Path;

use pandora_sar::archive::Tree;
use pandora_sar::jar::{Jar, NEWEST_JAVA};
use pandora_sar::plugin::{self, Plugin};
use pandora_sar::properties::Properties;
use pandora_sar::{Result, output};
use rayon::prelude::*;

/// The file that marks a Maven artifact as a carrier of plugins or of the container.
pub const CARRIER_MARK: &str = "PANDORA-INF/artifact.properties";
pub const CARRIED_CONTAINER: &str = "PANDORA-INF/sar/lib/";
pub const CARRIED_PLUGINS: &str = "PANDORA-INF/sar/plugins/";

#[derive(Clone, Default)]
pub struct Contents {
    pub classes: Tree,
    pub jars: Vec<Jar>,
    pub ready: Ready,
}

/// The parts of a sar that were built elsewhere.
#[derive(Clone, Default)]
pub struct Ready {
    pub plugins: Vec<Plugin>,
    /// The names of the plugins that came as Maven artifacts, which a plain class path has too.
    pub on_class_path: Vec<String>,
    /// A sar's `lib/`.
    pub container: Option<Tree>,
    /// The jars that all these came in.
    pub carriers: Vec<Jar>,
}

impl Contents {
    /// The first folder's copy of a file wins. Later copies, such as a second service file, go
    /// into a jar, so that `getResources` still finds them all.
    pub fn add_classes(&mut self, folder: Tree, position: usize) -> Result<()> {
        let mut shadowed = Tree::default();
        for (name, blob) in folder.files {
            let is_taken = self.classes.files.contains_key(&name) && !name.ends_with('/');
            if is_taken { &mut shadowed } else { &mut self.classes }.add(name, blob);
        }
        if !shadowed.files.is_empty() {
            let name = format!("shadowed-classes-{}.jar", position + 1);
            self.jars.push(Jar::new(name, output::zip_in_memory(&shadowed)?, folder.origin));
        }
        Ok(())
    }

    pub fn of_folders<'a>(folders: impl Iterator<Item = &'a Path>) -> Result<Self> {
        let mut contents = Self::default();
        for (position, folder) in folders.enumerate() {
            contents.add_classes(Tree::from_folder(folder)?, position)?;
        }
        Ok(contents)
    }

    pub fn add_jars(&mut self, jars: Vec<Jar>) -> Result<()> {
        // Opening them all now reports a damaged one before anything is written.
        jars.par_iter().map(|jar| jar.contents().map(drop)).collect::<Result<()>>()?;
        for jar in jars {
            match Ready::in_jar(&jar)? {
                Some(ready) => self.ready.add(ready),
                None => self.jars.push(jar.placed_among(&self.jars)),
            }
        }
        Ok(())
    }
}

impl Ready {
    /// `None` for a library.
    pub fn in_jar(jar: &Jar) -> Result<Option<Self>> {
        let contents = jar.contents()?;
        let holds = |name| contents.find(name, NEWEST_JAVA).is_some();
        let is_plugin_file = plugin::stem_of(&jar.name).is_some()
            || holds(plugin::DESCRIPTOR) && contents.packages.is_empty();
        if !holds(CARRIER_MARK) && !is_plugin_file {
            return Ok(None);
        }
        let tree = Tree::from_zip(jar.blob.bytes()?, &jar.label)?;
        let mut ready = Self { carriers: vec![jar.clone()], ..Self::default() };
        if !holds(CARRIER_MARK) {
            ready.plugins.push(Plugin::read(tree.at_sar_root()?, &jar.name)?);
            return Ok(Some(ready));
        }
        Properties::read(&tree, CARRIER_MARK)?;
        let [container, folders] = [CARRIED_CONTAINER, CARRIED_PLUGINS].map(|prefix| {
            let mut part = tree.folder(prefix);
            part.files.retain(|name, _| !name.ends_with('/'));
            part
        });
        let names = folders.files.keys().filter_map(|name| Some(name.split_once('/')?.0));
        for name in BTreeSet::from_iter(names) {
            let plugin = Plugin::read(folders.folder(&format!("{name}/")), name)?;
            ready.on_class_path.push(plugin.name.clone());
            ready.plugins.push(plugin);
        }
        ready.container = (!container.files.is_empty()).then_some(container);
        Ok(Some(ready))
    }

    pub fn add(&mut self, more: Self) {
        self.plugins.extend(more.plugins);
        self.on_class_path.extend(more.on_class_path);
        self.container = self.container.take().or(more.container);
        self.carriers.extend(more.carriers);
    }
}
