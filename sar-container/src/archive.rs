//! The files of an app, a sar or a plugin, from a zip or a folder, under clean names.
//! The launcher's `Archive.java` applies the same rules, so that both compute one cache key.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::Path;
use std::sync::Arc;

use crate::blob::{Blob, Bytes};
use crate::zip_reader::{MAX_ENTRIES, Zip};
use crate::{Error, Result, names};

/// Files by name. The name of a folder, if one is listed at all, ends in a slash.
#[derive(Clone, Default)]
pub struct Tree {
    /// The archive or folder as the user knows it.
    pub origin: String,
    /// Where in the origin this tree starts, for messages.
    prefix: String,
    pub files: BTreeMap<String, Blob>,
    /// What stands in front of the zip, and makes its file a program.
    pub script: Option<Bytes>,
}

impl Tree {
    pub fn new(origin: impl Into<String>) -> Self {
        Self { origin: origin.into(), ..Self::default() }
    }

    pub fn open(path: &Path) -> Result<Self> {
        if path.is_dir() {
            return Self::from_folder(path);
        }
        if !path.exists() {
            return Err(Error::new(format!("{} does not exist", path.display()), "check the path"));
        }
        Self::from_zip(Bytes::map(path)?, &path.display().to_string())
    }

    pub fn from_zip(bytes: Bytes, label: &str) -> Result<Self> {
        let zip = Arc::new(Zip::open(bytes, label)?);
        let mut tree = Self { script: zip.prelude(), ..Self::new(label) };
        if zip.is_cut_short() {
            return Err(Error::damaged(label, "it is cut short"));
        }
        if zip.has_foreign_names {
            return Err(Error::damaged(label, "an entry's name is not UTF-8"));
        }
        for (index, entry) in zip.entries.iter().enumerate() {
            let Some(name) = clean(&entry.name, label)? else { continue };
            let is_folder = name.ends_with('/');
            if tree.files.insert(name, Blob::Entry(zip.clone(), index)).is_some() && !is_folder {
                return Err(Error::damaged(label, format!("it holds {} twice", entry.name)));
            }
        }
        Ok(tree)
    }

    pub fn from_folder(folder: &Path) -> Result<Self> {
        let mut tree = Self::new(folder.display().to_string());
        let walk = walkdir::WalkDir::new(folder).follow_links(true).min_depth(1);
        for entry in walk.into_iter().filter_entry(|e| !is_litter(&e.file_name().to_string_lossy()))
        {
            let entry = entry.map_err(|error| Error::plain(error.to_string()))?;
            // Links with no loop can still multiply a few folders into billions.
            if tree.files.len() >= MAX_ENTRIES {
                let message = format!("{} has over {MAX_ENTRIES} files and folders", tree.origin);
                return Err(Error::new(message, "remove what does not belong there"));
            }
            let name = entry.path().strip_prefix(folder).ok().and_then(entry_name);
            let Some(name) = name.filter(|name| !name.contains('\\')) else {
                let problem = "has a backslash or bytes that are not UTF-8 in its name";
                return Err(Error::new(
                    format!("{} {problem}", entry.path().display()),
                    "rename it",
                ));
            };
            if entry.file_type().is_dir() {
                tree.files.insert(format!("{name}/"), Blob::of([]));
            } else if entry.file_type().is_file() {
                tree.files.insert(name, Blob::File(entry.path().to_owned()));
            }
        }
        Ok(tree)
    }

    /// A zipped sar or plugin without its top folder: the root holds the shallowest `lib/`.
    pub fn at_sar_root(&self) -> Result<Self> {
        let roots =
            self.files.keys().filter_map(|name| Some(&name[..format!("/{name}").find("/lib/")?]));
        let Some(root) = roots.min_by_key(|root| root.len()) else {
            return Err(Error::new(
                format!("{} has no lib/ folder, so it is no sar or plugin", self.origin),
                "build one with `pandora sar` or `pandora plugin`",
            ));
        };
        let mut tree = self.folder(root);
        tree.files.retain(|name, _| !name.ends_with('/'));
        Ok(tree)
    }

    /// The files under `prefix`, which is empty or ends in a slash.
    pub fn folder(&self, prefix: &str) -> Self {
        let files = self
            .files
            .range(prefix.to_owned()..)
            .map_while(|(name, blob)| Some((name.strip_prefix(prefix)?.to_owned(), blob.clone())))
            .filter(|(name, _)| !name.is_empty())
            .collect();
        Self {
            origin: self.origin.clone(),
            prefix: format!("{}{prefix}", self.prefix),
            files,
            script: None,
        }
    }

    /// Whether there is a file of this name, or a folder, listed or not.
    pub fn holds(&self, name: &str) -> bool {
        let folder = format!("{}/", names::without_slash(name));
        let mut later = self.files.range(folder.clone()..);
        self.files.contains_key(name)
            || later.next().is_some_and(|(next, _)| next.starts_with(&folder))
    }

    pub fn add(&mut self, name: impl Into<String>, blob: Blob) {
        self.files.insert(name.into(), blob);
    }

    pub fn add_all(&mut self, prefix: &str, other: Self) {
        for (name, blob) in other.files {
            self.add(format!("{prefix}{name}"), blob);
        }
    }

    pub fn label(&self, name: &str) -> String {
        format!("{}: {}{name}", self.origin, self.prefix)
    }

    /// A hash of every name, size and CRC: FNV-1a per entry, mixed and summed.
    pub fn key(&self) -> Result<u64> {
        let step = |hash: u64, value: u64| (hash ^ value).wrapping_mul(0x100_0000_01b3);
        self.files.iter().try_fold(0u64, |sum, (name, blob)| {
            let print = blob.fingerprint()?;
            let hash = name.bytes().map(u64::from).fold(0xcbf2_9ce4_8422_2325, step);
            let hash = step(hash, print.size << 32 | u64::from(print.crc));
            let hash = (hash ^ (hash >> 32)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            Ok(sum.wrapping_add(hash ^ (hash >> 29)))
        })
    }
}

/// A relative path with slashes, on any system. `None` if it is not UTF-8.
pub fn entry_name(path: &Path) -> Option<String> {
    Some(path.iter().map(OsStr::to_str).collect::<Option<Vec<_>>>()?.join("/"))
}

fn is_litter(part: &str) -> bool {
    part == "__MACOSX" || part == ".DS_Store" || part.starts_with("._")
}

/// `None` for an entry that only a zip tool cares about.
fn clean(raw: &str, label: &str) -> Result<Option<String>> {
    let name = raw.replace('\\', "/");
    let mut parts = Vec::new();
    for part in name.split('/') {
        if part == ".." || name.starts_with('/') || part.contains('\0') {
            return Err(Error::damaged(
                label,
                format!("the entry {raw} points outside its folder"),
            ));
        }
        if is_litter(part) {
            return Ok(None);
        }
        if !part.is_empty() && part != "." {
            parts.push(part);
        }
    }
    let slash = if name.ends_with('/') { "/" } else { "" };
    Ok((!parts.is_empty()).then(|| parts.join("/") + slash))
}
