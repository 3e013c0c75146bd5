//! The Java container, which the build script compiled into this crate.

use crate::archive::Tree;
use crate::blob::Blob;
use crate::manifest::{self, Manifest};
use crate::plugin::Plugin;
use crate::properties::{FIRST_FORMAT, NEWEST_FORMAT, Properties};
use crate::zip_reader::Zip;
use crate::{Error, ErrorKind, Result, output};

const CLASSES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/classes.rs"));

pub const JAR: &str = "lib/pandora-container.jar";

/// Every launcher starts a sar by this class.
const ENTRY_CLASS: &str = "io/pandora/container/Container.class";

pub(crate) const DESCRIPTOR: &str = "sar.properties";
const READS_FORMAT: &str = "reads-format";

/// A sar's `lib/` folder.
pub fn lib() -> Result<Tree> {
    let mut descriptor = Properties::default();
    descriptor.set("container", env!("CARGO_PKG_VERSION"));
    descriptor.set(READS_FORMAT, NEWEST_FORMAT);
    let mut lib = Tree::default();
    lib.add("pandora-container.jar", output::zip_in_memory(&classes(|_| true))?);
    lib.add(DESCRIPTOR, descriptor.to_blob());
    Ok(lib)
}

/// Whether a launcher would find a container in this `lib/` folder. An app has such a folder too.
pub(crate) fn is_in(lib: &Tree) -> Result<bool> {
    for (name, blob) in lib.files.iter().filter(|(name, _)| name.ends_with(".jar")) {
        let jar = Zip::open(blob.bytes()?, &lib.label(name))?;
        if jar.entries.iter().any(|entry| entry.name == ENTRY_CLASS) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Fails as the container in this `lib/` folder would, if it is too old for the plugin.
pub fn check_runs(lib: &Tree, plugin: &Plugin) -> Result<()> {
    let reads = format_read_by(lib)?;
    if plugin.format() <= reads {
        return Ok(());
    }
    let message = format!(
        "the plugin {} has descriptors of format {}, but the sar's container reads only format \
         {reads}",
        plugin.name,
        plugin.format()
    );
    let hint = "build the sar again with this pandora or a newer one";
    Err(Error::new(message, hint).with_kind(ErrorKind::NewerFormat))
}

/// The `lib/` folder to pack with these plugins: the given one, unless it is too old for them.
pub fn lib_for(given: Option<Tree>, plugins: &[Plugin]) -> Result<Tree> {
    let needed = plugins.iter().map(Plugin::format).max().unwrap_or(FIRST_FORMAT);
    match given {
        Some(given) if format_read_by(&given)? >= needed => Ok(given),
        _ => lib(),
    }
}

fn format_read_by(lib: &Tree) -> Result<i32> {
    Ok(Properties::read(lib, DESCRIPTOR)?.number(READS_FORMAT)?.unwrap_or(FIRST_FORMAT))
}

/// The files of the jar that apps and activators compile against.
pub fn api() -> Tree {
    classes(|name| !name.starts_with("io/pandora/container/"))
}

fn classes(wanted: impl Fn(&str) -> bool) -> Tree {
    let mut manifest = Manifest::default();
    manifest.set("Implementation-Version", env!("CARGO_PKG_VERSION"));
    let mut tree = Tree::default();
    tree.add(manifest::PATH, manifest.to_blob());
    for (name, bytes) in CLASSES.iter().filter(|(name, _)| wanted(name)) {
        tree.add(*name, Blob::of(*bytes));
    }
    tree
}

#[cfg(test)]
mod tests;
