//! An app: a fat jar, or the folder that `pandora unpack` makes of one.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use pandora_system::files::real_path;

use crate::archive::Tree;
use crate::blob::Blob;
use crate::digest::{self, Hashes};
use crate::jar::Jar;
use crate::manifest::{self, Manifest};
use crate::plugin::{JvmNeeds, Plugin};
use crate::properties::Properties;
use crate::sar::Sar;
use crate::{Error, Result, added_jars, class_tampering, index, output};

pub const DESCRIPTOR: &str = "PANDORA-INF/conf/app.properties";
pub const BUNDLED: &str = "PANDORA-INF/sar/";
pub(crate) const RECORD: &str = "PANDORA-INF/conf/files-1.sha256";

pub const LAUNCHER: &str = "io.pandora.launcher.SarLauncher";
const UNPACKED: &str = "Pandora-Unpacked";

/// Whether a launch may load classes ahead of their use.
const PRELOAD: &str = "Pandora-Preload";

/// How the record of the files names what stands in front of the zip.
pub(crate) const SCRIPT: &str = "the launch script";

/// The folder in which an unpacked app keeps its trainings.
pub const TRAINING: &str = "training";

/// Each part's folder in a fat jar, and beside an unpacked `app.jar`.
pub const PARTS: [(&str, &str); 4] = [
    ("BOOT-INF/classes/", "classes/"),
    ("BOOT-INF/lib/", "lib/"),
    ("PANDORA-INF/conf/", "conf/"),
    (BUNDLED, "sar/"),
];

#[derive(Clone)]
pub struct App {
    pub origin: String,
    pub main_class: String,
    pub classes: Tree,
    pub jars: Vec<Jar>,
    pub record: Record,
    /// The app's own needs and those of the plugins that it was built with.
    pub jvm: JvmNeeds,
    pub bundled: Sar,
    /// The archive's root: the launcher's classes and the manifest, or a WAR's pages and descriptors.
    pub launcher: Tree,
    /// It is one of many apps on a sar, so that sar's plugins import from the host, not from it.
    pub is_guest: bool,
}

/// The plugins that the app was built with.
#[derive(Clone, Default)]
pub struct Record {
    /// `None` asks for all of a sar's plugins.
    pub plugins: Option<Vec<String>>,
    pub versions: BTreeMap<String, String>,
    pub minimums: BTreeMap<String, String>,
}

impl Record {
    pub(crate) fn read(descriptor: &Properties) -> Self {
        Self {
            plugins: descriptor.has("plugins").then(|| descriptor.list("plugins")),
            versions: descriptor.group("version."),
            minimums: descriptor.group("minimum."),
        }
    }
}

impl App {
    /// The files under their names in a fat jar, also if the app lies unpacked.
    pub fn open_tree(path: &Path) -> Result<Tree> {
        if path.join(DESCRIPTOR).is_file() {
            return Tree::open(path);
        }
        let jar = Self::existing_jar_at(path)?;
        Self::with_parts_beside(Tree::open(&jar)?, &jar)
    }

    /// Whether the folder holds an app that was unpacked or extracted.
    pub fn is_in(folder: &Path) -> bool {
        folder.join(DESCRIPTOR).is_file() || Self::jar_at(folder).is_file()
    }

    /// In a folder it is `app.jar`, but Spring Boot's `extract` keeps the fat jar's name.
    pub fn jar_at(path: &Path) -> PathBuf {
        if !path.is_dir() {
            return path.to_owned();
        }
        let usual = path.join("app.jar");
        if usual.exists() || !path.join("conf/app.properties").exists() {
            return usual;
        }
        let files = path.read_dir().into_iter().flatten().flatten().map(|it| it.path());
        let jars = files.filter(|file| file.extension().is_some_and(|it| it == "jar"));
        let is_app = |jar: &PathBuf| Tree::open(jar).and_then(|it| Self::is_unpacked(&it));
        jars.filter(|jar| is_app(jar).unwrap_or(false)).min().unwrap_or(usual)
    }

    pub(crate) fn existing_jar_at(path: &Path) -> Result<PathBuf> {
        let jar = Self::jar_at(path);
        if path.is_dir() && !jar.exists() {
            return Err(Error::new(
                format!("{} is a folder with no app.jar, so it is no unpacked app", path.display()),
                "name a fat jar, or a folder that `pandora unpack` made",
            ));
        }
        Ok(jar)
    }

    /// Adds to the entries of an unpacked app's `jar` the folders that lie beside it.
    pub(crate) fn with_parts_beside(mut tree: Tree, jar: &Path) -> Result<Tree> {
        if Self::is_unpacked(&tree)? {
            let real = real_path(jar)?;
            for (inside, beside) in PARTS {
                let folder = real.with_file_name(beside);
                if folder.exists() {
                    tree.add_all(inside, Tree::from_folder(&folder)?);
                }
            }
        }
        Ok(tree)
    }

    pub fn is_unpacked(jar: &Tree) -> Result<bool> {
        Ok(manifest_of(jar)?.get(UNPACKED).is_some())
    }

    pub fn read(tree: &Tree) -> Result<Self> {
        let manifest = manifest_of(tree)?;
        let main_class =
            manifest.get("Start-Class").filter(|_| tree.files.contains_key(DESCRIPTOR));
        let Some(main_class) = main_class else {
            return Err(Error::new(
                format!(
                    "{} is not a Pandora app: it lacks {DESCRIPTOR} or a Start-Class",
                    tree.origin
                ),
                match tree.holds("BOOT-INF") {
                    true => "convert a Spring Boot jar with `pandora isolate`",
                    false => "build one with `pandora build`",
                },
            ));
        };
        let descriptor = Properties::read(tree, DESCRIPTOR)?;
        let mut launcher = tree.clone();
        launcher.files.retain(|name, _| !is_payload(name));
        Ok(Self {
            origin: tree.origin.clone(),
            main_class: main_class.to_owned(),
            classes: tree.folder("BOOT-INF/classes/"),
            jars: Jar::read_all(&tree.folder("BOOT-INF/"), &descriptor),
            record: Record::read(&descriptor),
            jvm: JvmNeeds {
                add_opens: manifest
                    .get("Add-Opens")
                    .unwrap_or("")
                    .split_whitespace()
                    .map(str::to_owned)
                    .collect(),
                native_access: manifest.get("Enable-Native-Access").is_some(),
            },
            bundled: Sar::read(&tree.folder(BUNDLED))?,
            launcher,
            is_guest: false,
        })
    }

    pub fn code_with<'a>(&'a self, plugins: &'a [Plugin]) -> class_tampering::Code<'a> {
        let Self { main_class, classes, jars, .. } = self;
        class_tampering::Code { main_class, classes, jars, plugins }
    }

    pub fn is_war(&self) -> bool {
        self.is_guest && self.main_class.is_empty()
    }

    /// The `module/package` of each `Add-Exports` in the manifest.
    pub fn add_exports(&self) -> Result<Vec<String>> {
        let manifest = manifest_of(&self.launcher)?;
        let words = manifest.get("Add-Exports").unwrap_or_default().split_whitespace();
        Ok(words.map(str::to_owned).collect())
    }

    /// Adds what these plugins need of the JVM to what goes into the manifest.
    pub fn provide_for(&mut self, plugins: &[Plugin]) {
        for plugin in plugins {
            self.jvm.add_opens.extend(plugin.jvm.add_opens.iter().cloned());
            self.jvm.native_access |= plugin.jvm.native_access;
        }
    }

    pub fn to_fat_jar(&self) -> Result<Tree> {
        let mut descriptor = Properties::default();
        let mut tree = self.launcher.clone();
        tree.add(manifest::PATH, self.manifest()?.to_blob());
        tree.add("BOOT-INF/classes/", Blob::of([]));
        tree.add_all("BOOT-INF/classes/", self.classes.clone());
        tree.add("BOOT-INF/lib/", Blob::of([]));
        added_jars::refuse_hidden(&self.jars)?;
        Jar::write_all(&self.jars, &mut tree, "BOOT-INF/lib/", &mut descriptor);
        if let Some(plugins) = &self.record.plugins {
            descriptor.set_list("plugins", plugins);
        }
        for (name, version) in &self.record.versions {
            descriptor.set(&format!("version.{name}"), version);
        }
        for (name, minimum) in &self.record.minimums {
            descriptor.set(&format!("minimum.{name}"), minimum);
        }
        tree.add(DESCRIPTOR, descriptor.to_blob());
        tree.add("PANDORA-INF/conf/app.index", index::write(&self.jars)?);
        tree.add_all(BUNDLED, self.bundled.to_tree()?);
        tree.add(RECORD, own_hashes(&tree)?.to_blob());
        Ok(tree)
    }

    pub fn to_unpacked(&self) -> Result<Tree> {
        let fat = self.to_fat_jar()?;
        let mut manifest = manifest_of(&fat)?;
        manifest.set(UNPACKED, "1");
        let mut jar = self.launcher.clone();
        jar.add(manifest::PATH, manifest.to_blob());
        let mut tree = Tree::default();
        tree.add("app.jar", output::zip_in_memory(&jar)?);
        for (inside, beside) in PARTS {
            tree.add(beside, Blob::of([]));
            tree.add_all(beside, fat.folder(inside));
        }
        Ok(tree)
    }

    fn manifest(&self) -> Result<Manifest> {
        let mut manifest = manifest_of(&self.launcher)?;
        manifest.set("Main-Class", LAUNCHER);
        manifest.set("Start-Class", &self.main_class);
        let opens: BTreeSet<&str> = self.jvm.add_opens.iter().map(String::as_str).collect();
        if !opens.is_empty() {
            manifest.set("Add-Opens", &Vec::from_iter(opens).join(" "));
        }
        // Asked at each writing, since `unpack` may have brought other plugins.
        manifest.set(
            PRELOAD,
            &self.code_with(&self.bundled.plugins).leaves_classes_alone()?.to_string(),
        );
        if self.jvm.native_access {
            manifest.set("Enable-Native-Access", "ALL-UNNAMED");
        }
        Ok(manifest)
    }
}

/// Of the bundled sar this takes only its record, which stands for the rest. Of the manifest it
/// takes what unpacking keeps.
pub(crate) fn own_hashes(fat_jar: &Tree) -> Result<Hashes> {
    let mut files = fat_jar.clone();
    let manifest = manifest_of(fat_jar)?.main_section(|name| name != UNPACKED).sorted();
    files.add(manifest::PATH, manifest.to_blob());
    files.files.extend(fat_jar.script.clone().map(|it| (SCRIPT.to_owned(), Blob::Memory(it))));
    Hashes::of(&files, |name| match name.strip_prefix(BUNDLED) {
        Some(in_sar) => in_sar.strip_prefix("lib/") == Some(digest::RECORD),
        None => true,
    })
}

/// The part of a fat jar that a launch unpacks.
pub fn payload(fat_jar: &Tree) -> Tree {
    let mut payload = fat_jar.clone();
    payload.files.retain(|name, _| is_payload(name));
    payload
}

/// Whether an entry of a fat jar is one that a launch unpacks.
pub fn is_payload(name: &str) -> bool {
    name.starts_with("BOOT-INF/") || name.starts_with("PANDORA-INF/")
}

/// Empty if the tree has none.
pub fn manifest_of(tree: &Tree) -> Result<Manifest> {
    let bytes = tree.files.get(manifest::PATH).map(Blob::bytes).transpose()?;
    Ok(bytes.map(|bytes| Manifest::parse(&bytes)).unwrap_or_default())
}
