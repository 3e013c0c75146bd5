//! A jar in a `lib/` folder, opened on first use.

use std::collections::{BTreeSet, HashSet};
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use crate::archive::Tree;
use crate::blob::{Blob, Bytes};
use crate::library::{self, Library};
use crate::manifest::{self, Manifest};
use crate::properties::Properties;
use crate::zip_reader::Zip;
use crate::{Result, names, service_file};

/// Stands for "whichever Java runs it", which sees every versioned entry.
pub const NEWEST_JAVA: u32 = u32::MAX;

#[derive(Clone)]
pub struct Jar {
    /// Its name under `lib/`: the file's own, in a numbered folder if that name was taken.
    pub name: String,
    pub blob: Blob,
    /// How messages name it.
    pub label: String,
    /// Known if Maven supplied it.
    pub coordinates: Option<String>,
    /// It is the server's, not the app's own.
    pub is_hosts: bool,
    pub(crate) listing: Listing,
    contents: Arc<OnceLock<Result<Contents>>>,
}

/// Whether the descriptor beside a `lib/` names a jar.
#[derive(Clone, Copy)]
pub(crate) enum Listing {
    Listed,
    Added,
    /// The descriptor names no jars at all.
    NoList,
}

pub struct Contents {
    pub zip: Zip,
    pub manifest: Manifest,
    /// The folders that hold classes, for any Java.
    pub packages: BTreeSet<String>,
    by_name: FxHashMap<String, usize>,
    /// The entries that are neither classes nor folders, which are few.
    resources: Vec<usize>,
    /// Those of them that list service providers.
    service_files: Vec<usize>,
    /// By entry, what [`Self::kept`] has read.
    kept: OnceLock<Vec<OnceLock<Box<Result<Bytes>>>>>,
    /// The releases under `META-INF/versions`, newest first. Empty unless it is multi-release.
    releases: Vec<u32>,
}

impl Jar {
    pub fn new(name: impl Into<String>, blob: Blob, label: impl Into<String>) -> Self {
        let (name, label) = (name.into(), label.into());
        let listing = Listing::Listed;
        Self {
            name,
            blob,
            label,
            coordinates: None,
            is_hosts: false,
            listing,
            contents: Arc::default(),
        }
    }

    pub fn file_name(&self) -> &str {
        self.name.rsplit('/').next().unwrap_or(&self.name)
    }

    /// From its coordinates, or else from the file's name.
    pub fn library(&self) -> Library<'_> {
        let known = self.coordinates.as_deref().and_then(library::from_coordinates);
        known.unwrap_or_else(|| library::from_file_name(self.file_name()))
    }

    /// The folders that hold its classes. A damaged jar has none.
    pub fn packages(&self) -> &BTreeSet<String> {
        static NONE: BTreeSet<String> = BTreeSet::new();
        self.contents().map_or(&NONE, |contents| &contents.packages)
    }

    /// In any version. The packages must agree too, since two groups may both have a `core`.
    pub fn is_same_library(&self, other: &Self) -> bool {
        if self.library().0 != other.library().0 {
            return false;
        }
        let (ours, theirs) = (self.packages(), other.packages());
        !ours.is_disjoint(theirs) || (ours.is_empty() && theirs.is_empty())
    }

    /// How `export.jars` names it: by `group:artifact`, which outlasts an upgrade, if that is known.
    pub fn config_name(&self) -> String {
        match self.coordinates.as_deref().map(|it| it.split(':').collect::<Vec<_>>()).as_deref() {
            Some([group, artifact, ..]) => format!("{group}:{artifact}"),
            _ => self.name.clone(),
        }
    }

    pub fn contents(&self) -> Result<&Contents> {
        let open = || Contents::open(self.blob.bytes()?, &self.label);
        self.contents.get_or_init(open).as_ref().map_err(Clone::clone)
    }

    /// Takes what an equal jar has read and inflated. Returns false if their bytes differ.
    pub(crate) fn share_contents_of(&mut self, other: &Self) -> bool {
        if self.blob.size().ok() != other.blob.size().ok() {
            return false;
        }
        let (Ok(bytes), Ok(theirs)) = (self.blob.bytes(), other.contents()) else {
            return false;
        };
        let is_equal = *bytes == *theirs.zip.bytes();
        bytes.release_pages();
        if is_equal {
            self.contents = other.contents.clone();
        }
        is_equal
    }

    /// Every jar in `lib/`: those that the descriptor lists, in order, then the rest by name.
    pub fn read_all(tree: &Tree, descriptor: &Properties) -> Vec<Self> {
        let lib = tree.folder("lib/");
        let coordinates = descriptor.group("coordinates.");
        let unlisted = lib.files.keys().filter(|name| is_jar(name)).cloned();
        let mut seen = HashSet::new();
        let listed = descriptor.list("jars");
        let others = if listed.is_empty() { Listing::NoList } else { Listing::Added };
        let listed = listed.into_iter().map(|name| (name, Listing::Listed));
        let names = listed.chain(unlisted.map(|name| (name, others)));
        let jar = |(name, listing): (String, Listing)| {
            let mut jar = Self::new(&name, lib.files.get(&name)?.clone(), lib.label(&name));
            (jar.coordinates, jar.listing) = (coordinates.get(&name).cloned(), listing);
            Some(jar)
        };
        names.filter(|(name, _)| seen.insert(name.clone())).filter_map(jar).collect()
    }

    /// Adds the jars to a tree's `lib/`, and lists them in its descriptor.
    pub fn write_all(jars: &[Self], tree: &mut Tree, lib: &str, descriptor: &mut Properties) {
        descriptor.set_list("jars", jars.iter().map(|jar| &jar.name));
        descriptor.remove_group("coordinates.");
        for jar in jars {
            tree.add(format!("{lib}{}", jar.name), jar.blob.clone());
            if let Some(coordinates) = &jar.coordinates {
                descriptor.set(&format!("coordinates.{}", jar.name), coordinates);
            }
        }
    }

    /// Gives this jar a place among others: `x.jar`, or else `2/x.jar` and so on.
    pub fn placed_among(mut self, others: &[Self]) -> Self {
        let own = self.file_name().to_owned();
        self.name.clone_from(&own);
        // Some file systems ignore case.
        for number in 2.. {
            if !others.iter().any(|other| other.name.eq_ignore_ascii_case(&self.name)) {
                break;
            }
            self.name = format!("{number}/{own}");
        }
        self
    }
}

fn is_jar(name: &str) -> bool {
    let (folder, file) = name.rsplit_once('/').unwrap_or(("", name));
    folder.bytes().all(|b| b.is_ascii_digit())
        && !file.starts_with('.')
        && file.to_ascii_lowercase().ends_with(".jar")
}

impl Contents {
    pub fn open(bytes: Bytes, label: &str) -> Result<Self> {
        let zip = Zip::open(bytes.clone(), label)?;
        let mut packages = BTreeSet::new();
        let mut releases = BTreeSet::new();
        // As in the JDK, the last of two entries with one name wins.
        let mut by_name = FxHashMap::default();
        by_name.reserve(zip.entries.len());
        let mut manifest = Manifest::default();
        let mut resources = Vec::new();
        for (index, entry) in zip.entries.iter().enumerate() {
            by_name.insert(entry.name.clone(), index);
            if !names::is_class(&entry.name) && !entry.name.ends_with('/') {
                resources.push(index);
            }
            let mut plain = entry.name.as_str();
            if let Some((release, rest)) = names::split_versioned(plain) {
                releases.extend(release.parse::<u32>().ok().filter(|release| *release >= 8));
                plain = rest;
            }
            if names::is_plain_class(plain) && !packages.contains(names::folder_of(plain)) {
                packages.insert(names::folder_of(plain).to_owned());
            }
            if entry.name.eq_ignore_ascii_case(manifest::PATH) {
                manifest = Manifest::parse(&zip.read(index)?);
            } else if entry.name.ends_with("/pom.properties") {
                zip.check_size_to_parse(index)?;
            }
        }
        if !manifest.get("Multi-Release").is_some_and(|value| value.eq_ignore_ascii_case("true")) {
            releases.clear();
        }
        bytes.release_pages();
        let releases = releases.into_iter().rev().collect();
        let is_service =
            |&index: &usize| service_file::interface_of(&zip.entries[index].name).is_some();
        let service_files = resources.iter().copied().filter(is_service).collect();
        let kept = OnceLock::new();
        Ok(Self { zip, manifest, packages, by_name, resources, service_files, kept, releases })
    }

    /// The index of the entry that this Java release gets for a name.
    pub fn find(&self, name: &str, java: u32) -> Option<usize> {
        let versioned = java > 8 && !name.starts_with("META-INF/");
        let releases = self.releases.iter().filter(|release| versioned && **release <= java);
        let mut found = releases
            .filter_map(|release| self.exact(&format!("META-INF/versions/{release}/{name}")));
        found.next().or_else(|| self.exact(name))
    }

    /// An entry's content, inflated once however many checks ask for it.
    pub fn kept(&self, index: usize) -> Result<&[u8]> {
        let slots =
            self.kept.get_or_init(|| self.zip.entries.iter().map(|_| OnceLock::new()).collect());
        let content = slots[index].get_or_init(|| Box::new(self.zip.read(index)));
        content.as_deref().map_err(Clone::clone)
    }

    /// The JDK also finds a folder by its name without the slash.
    fn exact(&self, name: &str) -> Option<usize> {
        let folder = || (!names::is_class(name)).then(|| self.by_name.get(&format!("{name}/")))?;
        self.by_name.get(name).or_else(folder).copied()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.zip.entries.iter().map(|entry| entry.name.as_str())
    }

    /// The files that are no classes.
    pub fn resources(&self) -> impl Iterator<Item = &str> {
        self.resources.iter().map(|&index| self.zip.entries[index].name.as_str())
    }

    pub fn service_files(&self) -> impl Iterator<Item = &str> {
        self.service_files.iter().map(|&index| self.zip.entries[index].name.as_str())
    }

    /// The class files that this Java release sees, each once.
    pub fn classes(&self, java: u32) -> impl Iterator<Item = &str> {
        self.names().enumerate().filter_map(move |(index, name)| {
            let plain = names::split_versioned(name).map_or(name, |(_, rest)| rest);
            (names::is_plain_class(plain) && self.find(plain, java) == Some(index)).then_some(plain)
        })
    }

    /// `[group, artifact, version]` of each Maven artifact that was packed into this jar.
    pub fn maven_artifacts(&self) -> Vec<[String; 3]> {
        let artifact = |(index, name): (usize, &str)| {
            name.strip_prefix("META-INF/maven/")?.strip_suffix("/pom.properties")?;
            let pom = Properties::parse(&self.zip.read(index).ok()?, String::new()).ok()?;
            let value = |key| pom.text(key).map(str::to_owned);
            Some([value("groupId")?, value("artifactId")?, value("version")?])
        };
        self.names().enumerate().filter_map(artifact).collect()
    }
}
