//! What a host must know of a set of plugins: their order, and which depend on which.

use std::collections::BTreeSet;
use std::path::Path;

use pandora_sar::app::Record;
use pandora_sar::archive::Tree;
use pandora_sar::jar::NEWEST_JAVA;
use pandora_sar::lookup::{ClassPath, Loader, Lookup};
use pandora_sar::plugin::{self, Plugin};
use pandora_sar::sar::Sar;
use pandora_sar::snapshot::Snapshots;
use pandora_sar::{Error, Result, selection};

/// Refuses what a launch would: a missing or unfit `requires`, a cycle, a tie.
pub fn in_starting_order(plugins: &[Plugin], origin: &str) -> Result<Vec<Plugin>> {
    let shared = Vec::from_iter(plugins.iter().map(|it| Plugin { private: false, ..it.clone() }));
    let searched = format!("not in {origin}");
    let ordered = selection::activate(&Record::default(), &shared, &searched)?.plugins;
    lookup_without_app(&ordered)?.refuse_ties()?;
    Ok(ordered)
}

/// Of a sar or a plugin.
pub fn files_at(path: &Path, snapshots: &Snapshots) -> Result<Tree> {
    if path.join(plugin::DESCRIPTOR).exists() { snapshots.tree(path) } else { snapshots.sar(path) }
}

/// From a sar or a plugin file.
pub fn plugin_in(tree: Tree, name: &str) -> Result<Plugin> {
    let origin = tree.origin.clone();
    let plugins = match tree.files.contains_key(plugin::DESCRIPTOR) {
        true => vec![Plugin::read(tree, name)?],
        false => Sar::read(&tree)?.plugins,
    };
    let names = Vec::from_iter(plugins.iter().map(|it| it.name.clone()));
    let missing =
        || Error::new(format!("{origin} has no plugin {name}"), format!("it has {names:?}"));
    plugins.into_iter().find(|it| it.name == name).ok_or_else(missing)
}

/// The plugin, and those that require it or import from it, however indirectly.
pub fn dependents(name: &str, plugins: &[Plugin]) -> Result<BTreeSet<String>> {
    let lookup = lookup_without_app(plugins)?;
    let uses = |user: &Plugin, index: usize| {
        let packages = lookup.class_path(Loader::Plugin(index)).packages();
        let mut exported = packages.filter(|package| lookup.exporters_of(package).contains(&index));
        user.requires.contains(&plugins[index].name)
            || exported.any(|package| user.imports.fallback || user.imports.covers_package(package))
    };
    let mut found = BTreeSet::from([name.to_owned()]);
    let mut pending = Vec::from_iter(plugins.iter().position(|it| it.name == name));
    while let Some(used) = pending.pop() {
        for (index, user) in plugins.iter().enumerate() {
            if uses(user, used) && found.insert(user.name.clone()) {
                pending.push(index);
            }
        }
    }
    Ok(found)
}

fn lookup_without_app(plugins: &[Plugin]) -> Result<Lookup<'_>> {
    Lookup::new(ClassPath::new(None, &[], NEWEST_JAVA)?, plugins)
}
