//! How the classes that a plugin exports differ between two of its versions.

use std::collections::{BTreeMap, BTreeSet};

use pandora_linkage::api::{self, ClassApi};
use pandora_linkage::classfile::{Access, ClassFile};
use pandora_sar::jar::Contents;
use pandora_sar::plugin::Plugin;
use pandora_sar::{Result, names};
use rayon::prelude::*;
use serde::Serialize;

#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
pub struct ApiChange {
    pub class: String,
    /// `+`, `-` or `~`, and what came, went or changed.
    pub change: String,
    /// Judged from this class alone. Only checking an app is exact.
    pub may_break: bool,
}

/// By class file, its jar and entry.
type Exported<'a> = BTreeMap<&'a str, (&'a Contents, usize)>;

pub fn compare(old: &Plugin, new: &Plugin, java: u32) -> Result<Vec<ApiChange>> {
    let (old, new) = (exported(old, java)?, exported(new, java)?);
    let checksum =
        |side: &Exported, file| side.get(file).map(|(jar, entry)| jar.zip.entries[*entry].crc);
    let files: BTreeSet<&str> = old.keys().chain(new.keys()).copied().collect();
    let differing =
        files.into_par_iter().filter(|file| checksum(&old, *file) != checksum(&new, *file));
    let of_class = |file: &str| {
        let class = names::class_name(file);
        let changes = match (api_of(&old, file)?, api_of(&new, file)?) {
            (None, None) => Vec::new(),
            (None, Some(_)) => vec![(format!("+ class {class}"), false)],
            (Some(_), None) => vec![(format!("- class {class}"), true)],
            (Some(old), Some(new)) => old
                .changes_to(&new)
                .iter()
                .map(|it| (describe(&class, it), it.may_break()))
                .collect(),
        };
        let change = |(change, may_break)| ApiChange { class: class.clone(), change, may_break };
        Ok(changes.into_iter().map(change).collect())
    };
    let changes: Vec<Vec<ApiChange>> = differing.map(of_class).collect::<Result<_>>()?;
    let mut changes: Vec<ApiChange> = changes.into_iter().flatten().collect();
    changes.sort_by_key(|change| !change.may_break);
    Ok(changes)
}

fn exported(plugin: &Plugin, java: u32) -> Result<Exported<'_>> {
    let mut classes = Exported::new();
    for jar in &plugin.jars {
        let contents = jar.contents()?;
        if contents.packages.iter().any(|it| plugin.exports.touches_package(jar, it)) {
            for file in contents.classes(java).filter(|it| plugin.exports.covers_class(jar, it)) {
                if let Some(entry) = contents.find(file, java) {
                    classes.entry(file).or_insert((contents, entry));
                }
            }
        }
    }
    Ok(classes)
}

/// `None` for a class that is absent, or of no use to other packages.
fn api_of(side: &Exported, file: &str) -> Result<Option<ClassApi>> {
    let bytes = side.get(file).map(|(jar, entry)| jar.zip.read(*entry)).transpose()?;
    Ok(bytes.and_then(|bytes| ClassApi::of(&ClassFile::parse(&bytes).ok()?)))
}

fn describe(class: &str, change: &api::ApiChange) -> String {
    use api::ApiChange::*;
    let modifiers = |old, new| format!("was {}, is {}", words(old), words(new));
    match change {
        ClassModifiers { old, new } => format!("~ class {class}: {}", modifiers(*old, *new)),
        Sealed => format!("~ class {class}: is now sealed"),
        Unsealed => format!("~ class {class}: is no longer sealed"),
        SupertypeRemoved(supertype) => format!("- supertype {supertype} of {class}"),
        SupertypeAdded(supertype) => format!("+ supertype {supertype} of {class}"),
        MemberRemoved(member) => format!("- {member}"),
        MemberAdded { member, access } if access.is_abstract() => format!("+ abstract {member}"),
        MemberAdded { member, .. } => format!("+ {member}"),
        MemberModifiers { member, old, new } => format!("~ {member}: {}", modifiers(*old, *new)),
    }
}

fn words(access: Access) -> String {
    let words = [
        ("public", access.is_public()),
        ("protected", access.is_protected()),
        ("static", access.is_static()),
        ("final", access.is_final()),
        ("abstract", access.is_abstract()),
        ("interface", access.is_interface()),
    ];
    Vec::from_iter(words.into_iter().filter_map(|(word, is_set)| is_set.then_some(word))).join(" ")
}
