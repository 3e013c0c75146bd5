//! Plugins and the container as Maven artifacts: ordinary jars, which any class path can hold.
//! The root has the classes to compile against, and the rest lies where it would in a fat jar.

use pandora_linkage::classfile::ClassFile;
use pandora_project::contents::{CARRIED_CONTAINER, CARRIED_PLUGINS, CARRIER_MARK};
use pandora_sar::archive::Tree;
use pandora_sar::blob::Blob;
use pandora_sar::lookup::ClassPath;
use pandora_sar::plugin::Plugin;
use pandora_sar::properties::Properties;
use pandora_sar::{Result, container, names};

/// The artifact whose root is the container's API.
pub fn of_container() -> Result<Tree> {
    let mut tree = container::api();
    tree.add_all("", carrying(&[])?);
    tree.add_all(CARRIED_CONTAINER, container::lib()?);
    Ok(tree)
}

/// The artifact whose root is what the plugin exports.
pub fn of_plugin(plugin: &Plugin) -> Result<Tree> {
    let mut tree = carrying(std::slice::from_ref(plugin))?;
    add_api(plugin, &mut tree)?;
    Ok(tree)
}

/// A launcher's jar, with a container for when no sar is named.
pub fn with_container(mut launcher: Tree) -> Result<Tree> {
    launcher.add_all(CARRIED_CONTAINER, container::lib()?);
    Ok(launcher)
}

/// An artifact with nothing to compile against.
pub fn carrying(plugins: &[Plugin]) -> Result<Tree> {
    let mut tree = Tree::default();
    tree.add(CARRIER_MARK, Properties::default().to_blob());
    for plugin in plugins {
        tree.add_all(&format!("{CARRIED_PLUGINS}{}/", plugin.name), plugin.to_tree()?);
    }
    Ok(tree)
}

/// The exported classes, and the hidden supertypes without which javac cannot read them.
fn add_api(plugin: &Plugin, tree: &mut Tree) -> Result<()> {
    // The root is no multi-release jar, so it gets the classes that every Java sees.
    const OLDEST_JAVA: u32 = 8;
    let path = ClassPath::new(None, &plugin.jars, OLDEST_JAVA)?;
    let mut pending = Vec::new();
    for (jar, contents) in &path.jars {
        let exported = |name: &&str| plugin.exports.covers_class(jar, name);
        pending.extend(contents.classes(OLDEST_JAVA).filter(exported).map(str::to_owned));
    }
    while let Some(name) = pending.pop() {
        let holder = path.jars_holding(&name).next().map(|index| path.jars[index].1);
        let entry = holder.and_then(|jar| Some((jar, jar.find(&name, OLDEST_JAVA)?)));
        let Some((jar, index)) = entry.filter(|_| !tree.files.contains_key(&name)) else {
            continue;
        };
        let bytes = jar.zip.read(index)?;
        if let Ok(class) = ClassFile::parse(&bytes) {
            let supertypes = class.superclass.iter().chain(&class.interfaces);
            let outer = name.rsplit_once('$').map(|(outer, _)| outer.into());
            let needed = supertypes.map(|supertype| supertype.to_str()).chain(outer);
            let needed = needed.map(|class| format!("{class}.class"));
            pending.extend(
                needed.filter(|file| !plugin.imports.covers_package(names::folder_of(file))),
            );
        }
        tree.add(name, Blob::Memory(bytes));
    }
    Ok(())
}
