//! How each plugin's version, jars, settings and needs differ.

use std::collections::{BTreeMap, BTreeSet};

use pandora_linkage::classfile::Version;
use pandora_sar::blob::Fingerprint;
use pandora_sar::jar::Jar;
use pandora_sar::plugin::Plugin;
use pandora_sar::{Result, versions};
use rayon::prelude::*;
use serde::Serialize;

use super::api::{self, ApiChange};

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Added,
    Removed,
    Upgraded,
    Downgraded,
    /// Under the same version.
    Changed,
    Unchanged,
}

#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
pub struct PluginDiff {
    pub name: String,
    pub status: Status,
    pub old_version: Option<String>,
    pub new_version: Option<String>,
    pub jars: Vec<Change>,
    pub settings: Vec<Change>,
    /// The Java release and the flags that it needs.
    pub jvm: Vec<Change>,
    pub api: Vec<ApiChange>,
}

/// Something that came, went, or was replaced.
#[derive(Serialize)]
pub struct Change {
    pub old: Option<String>,
    pub new: Option<String>,
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Self::Added => "added",
            Self::Removed => "removed",
            Self::Upgraded => "upgraded",
            Self::Downgraded => "downgraded",
            Self::Changed => "changed",
            Self::Unchanged => "unchanged",
        }
    }
}

impl PluginDiff {
    /// Such as `1.0 -> 1.1`.
    pub fn versions(&self) -> String {
        let mut versions: Vec<&str> =
            self.old_version.iter().chain(&self.new_version).map(String::as_str).collect();
        versions.dedup();
        versions.join(" -> ")
    }

    /// Each list of changes but the API's, with its title.
    pub fn sections(&self) -> [(&'static str, &[Change]); 3] {
        [("jars", &self.jars), ("settings", &self.settings), ("JVM", &self.jvm)]
    }
}

impl std::fmt::Display for Change {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match (&self.old, &self.new) {
            (Some(old), Some(new)) if old == new => write!(f, "~ {old} (other content)"),
            (Some(old), Some(new)) => write!(f, "~ {old} -> {new}"),
            (Some(old), None) => write!(f, "- {old}"),
            (None, new) => write!(f, "+ {}", new.as_deref().unwrap_or_default()),
        }
    }
}

pub fn compare(old: &[Plugin], new: &[Plugin], java: u32) -> Result<Vec<PluginDiff>> {
    let names: BTreeSet<&String> = old.iter().chain(new).map(|plugin| &plugin.name).collect();
    let one = |name: &String| {
        let [old, new] = [old, new].map(|plugins| plugins.iter().find(|it| it.name == *name));
        compare_one(name, old, new, java)
    };
    names.into_par_iter().map(one).collect()
}

fn compare_one(
    name: &str,
    old: Option<&Plugin>,
    new: Option<&Plugin>,
    java: u32,
) -> Result<PluginDiff> {
    let version = |plugin: Option<&Plugin>| plugin.map(|it| it.version.clone());
    let (old_jars, new_jars) = (jars(old)?, jars(new)?);
    let mut diff = PluginDiff {
        name: name.to_owned(),
        status: if old.is_none() { Status::Added } else { Status::Removed },
        old_version: version(old),
        new_version: version(new),
        jars: jar_changes(&old_jars, &new_jars),
        settings: changes(
            old.map(settings).unwrap_or_default(),
            new.map(settings).unwrap_or_default(),
        ),
        jvm: changes(needs(old)?, needs(new)?),
        api: Vec::new(),
    };
    if let (Some(old), Some(new)) = (old, new) {
        if diff.jars.is_empty() && old_jars != new_jars {
            let order =
                |jars: &[Print]| Some(Vec::from_iter(jars.iter().map(|it| it.name)).join(", "));
            diff.jars.push(Change { old: order(&old_jars), new: order(&new_jars) });
        }
        diff.api = api::compare(old, new, java)?;
        let is_same = diff.api.is_empty() && diff.sections().iter().all(|(_, it)| it.is_empty());
        diff.status = match versions::compare(&old.version, &new.version) {
            std::cmp::Ordering::Less => Status::Upgraded,
            std::cmp::Ordering::Greater => Status::Downgraded,
            std::cmp::Ordering::Equal if is_same => Status::Unchanged,
            std::cmp::Ordering::Equal => Status::Changed,
        };
    }
    Ok(diff)
}

#[derive(PartialEq)]
struct Print<'a> {
    library: &'a str,
    name: &'a str,
    content: Fingerprint,
}

fn jars(plugin: Option<&Plugin>) -> Result<Vec<Print<'_>>> {
    let jars = plugin.into_iter().flat_map(|plugin| &plugin.jars);
    jars.map(|jar| {
        Ok(Print { library: jar.library().0, name: &jar.name, content: jar.blob.fingerprint()? })
    })
    .collect()
}

fn jar_changes(old: &[Print], new: &[Print]) -> Vec<Change> {
    let mut came: Vec<&Print> = new.iter().filter(|jar| !old.contains(jar)).collect();
    let mut changes = Vec::new();
    for gone in old.iter().filter(|jar| !new.contains(jar)) {
        let successor = came.iter().position(|jar| jar.library == gone.library);
        let new = successor.map(|index| came.remove(index).name.to_owned());
        changes.push(Change { old: Some(gone.name.to_owned()), new });
    }
    changes
        .extend(came.into_iter().map(|jar| Change { old: None, new: Some(jar.name.to_owned()) }));
    changes
}

/// Lines by what they are about. Two with one subject replace each other.
type Lines = BTreeMap<String, String>;

fn changes(mut old: Lines, mut new: Lines) -> Vec<Change> {
    let subjects: BTreeSet<String> = old.keys().chain(new.keys()).cloned().collect();
    let all = subjects.iter().map(|it| Change { old: old.remove(it), new: new.remove(it) });
    all.filter(|change| change.old != change.new).collect()
}

fn settings(plugin: &Plugin) -> Lines {
    let (exports, imports) = (&plugin.exports, &plugin.imports);
    let exported = plugin.jars.iter().filter(|jar| exports.jars.contains(&jar.name));
    let libraries: Vec<String> = exported.map(|jar| jar.library().0.to_owned()).collect();
    let lists = [
        ("export.jars", &libraries),
        ("export.packages", &exports.packages),
        ("export.classes", &exports.classes),
        ("export.resources", &exports.resources),
        ("import.packages", &imports.packages),
        ("import.resources", &imports.resources),
        ("requires", &plugin.requirements()),
    ];
    let items =
        lists.iter().flat_map(|(key, items)| items.iter().map(move |it| format!("{key} {it}")));
    let flags = [
        ("import.fallback = true", imports.fallback),
        ("always = true", plugin.always),
        ("redirect = false", !plugin.redirect),
    ];
    let flags = flags.iter().filter(|(_, is_set)| *is_set).map(|(line, _)| (*line).to_owned());
    let mut lines: Lines = items.chain(flags).map(|line| (line.clone(), line)).collect();
    lines.extend(
        plugin.activator.iter().map(|it| ("activator".to_owned(), format!("activator {it}"))),
    );
    if plugin.priority != pandora_sar::plugin::DEFAULT_PRIORITY {
        lines.insert("priority".to_owned(), format!("priority {}", plugin.priority));
    }
    lines
}

fn needs(plugin: Option<&Plugin>) -> Result<Lines> {
    let Some(plugin) = plugin else { return Ok(Lines::new()) };
    let opens = plugin.jvm.add_opens.iter().map(|it| format!("--add-opens={it}=ALL-UNNAMED"));
    let native = plugin.jvm.native_access.then(|| "--enable-native-access=ALL-UNNAMED".to_owned());
    let mut lines: Lines = opens.chain(native).map(|flag| (flag.clone(), flag)).collect();
    let releases = plugin.jars.iter().map(java_release).collect::<Result<Vec<_>>>()?;
    let release = releases.into_iter().fold(8, u16::max);
    lines.insert("Java".to_owned(), format!("Java {release} or later"));
    Ok(lines)
}

/// By the middle class: a jar for an old Java may hold a few classes for a newer one.
fn java_release(jar: &Jar) -> Result<u16> {
    let contents = jar.contents()?;
    let classes: Vec<&str> = contents.classes(8).collect();
    let middle = classes.get(classes.len() / 2).and_then(|file| contents.find(file, 8));
    let bytes = middle.map(|entry| contents.kept(entry)).transpose()?;
    Ok(bytes.and_then(|bytes| Version::of(bytes).ok()).map_or(0, Version::java_release))
}
