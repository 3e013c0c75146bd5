//! A plugin as its project describes it, and the inputs that it has in common with an app.

use std::collections::BTreeMap;
use std::path::PathBuf;

use pandora_sar::Result;
use pandora_sar::jar::Jar;
use pandora_sar::plugin::{self, Imports, JvmNeeds};

use crate::contents::Contents;
use crate::coordinates::{ArtifactKey, Coordinates, EVERYTHING};
use crate::graph::DependencyGraph;
use crate::jar_cache::JarCache;
use crate::origin::{Located, Text};
use crate::resolver::{GraphName, Request};

#[derive(Clone)]
pub struct PluginModel {
    pub name: Text,
    pub version: Option<String>,
    /// The app's dependency that this plugin takes over.
    pub isolate: Option<Located<ArtifactKey>>,
    pub keep: Vec<Keep>,
    pub inputs: Inputs,
    /// `None` for the default exports.
    pub exports: Option<ExportRules>,
    pub imports: Imports,
    pub requires: Vec<Text>,
    /// For some of those, the bounds on its version.
    pub ranges: BTreeMap<String, Vec<String>>,
    pub activator: Option<Text>,
    pub priority: i32,
    pub private: bool,
    pub always: bool,
    pub redirect: bool,
    pub jvm: JvmNeeds,
}

/// An item of the setting `keep` of an isolated library.
#[derive(Clone, PartialEq)]
pub enum Keep {
    /// It stays the plugin's own, whatever crosses.
    Library(ArtifactKey),
    /// `*`: the plugin has the versions that it asks for, and shares only what is seen to cross.
    All,
}

impl Keep {
    /// The error is a hint.
    pub fn parse(text: &str) -> std::result::Result<Self, String> {
        match text {
            "*" | EVERYTHING => Ok(Self::All),
            _ => {
                ArtifactKey::parse(text).map(Self::Library).map_err(|hint| format!("{hint}, or *"))
            }
        }
    }

    pub fn library(&self) -> Option<&ArtifactKey> {
        match self {
            Self::Library(key) => Some(key),
            Self::All => None,
        }
    }
}

impl std::fmt::Display for Keep {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Library(key) => key.fmt(f),
            Self::All => f.write_str("*"),
        }
    }
}

/// Where one class loader's classes come from.
#[derive(Clone, Default)]
pub struct Inputs {
    /// The class folders and the jars that are given as files.
    pub listed: Contents,
    pub dependencies: Vec<Coordinates>,
    pub patches: Patches,
    /// What `dependencies` resolve to. For an isolated library, the assembler resolves them.
    pub graph: DependencyGraph,
}

/// The settings `exclude` and `override`.
#[derive(Clone, Default)]
pub struct Patches {
    /// `group:artifact`, where either may be `*`.
    pub exclude: Vec<String>,
    pub overrides: Vec<Coordinates>,
    /// The jars of those overrides that need not be downloaded.
    pub files: Vec<KnownFile>,
}

/// An artifact that another tool has resolved.
#[derive(Clone)]
pub struct KnownFile {
    pub path: Located<PathBuf>,
    pub coordinates: Coordinates,
}

#[derive(Clone, Default)]
pub struct ExportRules {
    pub packages: Vec<Text>,
    pub classes: Vec<Text>,
    pub jars: Vec<Text>,
    pub resources: Vec<Text>,
    /// Jars whose manifest or `module-info` says what to export.
    pub from: Vec<Text>,
}

impl PluginModel {
    /// A shared plugin with nothing in it.
    pub fn named(name: Text) -> Self {
        Self {
            name,
            version: None,
            isolate: None,
            keep: Vec::new(),
            inputs: Inputs::default(),
            exports: None,
            imports: Imports::default(),
            requires: Vec::new(),
            ranges: BTreeMap::new(),
            activator: None,
            priority: plugin::DEFAULT_PRIORITY,
            private: false,
            always: false,
            redirect: true,
            jvm: JvmNeeds::default(),
        }
    }

    /// The plugin that one `isolate` line makes, named after the artifact.
    pub fn isolating<'a>(
        library: Located<ArtifactKey>,
        others: impl IntoIterator<Item = &'a Self>,
    ) -> Self {
        let name = library.value.artifact.trim_start_matches(['-', '_']).to_owned();
        let mut plugin = Self { private: true, ..Self::named(library.origin.of(name)) };
        plugin.isolate = Some(library);
        plugin.name_apart_from(others);
        plugin
    }

    pub fn isolated(&self) -> Option<&ArtifactKey> {
        self.isolate.as_ref().map(|library| &library.value)
    }

    /// Puts the group in front of a name that is taken.
    pub fn name_apart_from<'a>(&mut self, others: impl IntoIterator<Item = &'a Self>) {
        let is_taken = others.into_iter().any(|other| other.name.value == self.name.value);
        if let Some(key) = self.isolated().filter(|_| is_taken) {
            self.name.value = format!("{}.{}", key.group, key.artifact);
        }
    }

    /// `general` are the patches for every plugin.
    pub fn request(&self, general: &Patches) -> Request {
        let name = GraphName::Plugin(self.name.value.clone());
        general.with(&self.inputs.patches).request(name, self.inputs.dependencies.clone())
    }

    /// Drops its overrides of the artifacts that these patches override too.
    pub fn yield_to(&mut self, stronger: &Patches) {
        self.inputs.patches.overrides.retain(|own| stronger.override_of(own).is_none());
    }

    /// Takes in another request for the same library, or for a member of its family.
    pub fn absorb(&mut self, other: Self) {
        let (inputs, theirs) = (&mut self.inputs, other.inputs);
        inputs.listed.classes.add_all("", theirs.listed.classes);
        for jar in theirs.listed.jars {
            if inputs.listed.jars.iter().all(|own| own.label != jar.label) {
                inputs.listed.jars.push(jar.placed_among(&inputs.listed.jars));
            }
        }
        inputs.dependencies.extend(theirs.dependencies);
        inputs.patches = inputs.patches.with(&theirs.patches);
        if let Some(theirs) = other.exports {
            let exports = self.exports.get_or_insert_default();
            exports.packages.extend(theirs.packages);
            exports.classes.extend(theirs.classes);
            exports.jars.extend(theirs.jars);
            exports.resources.extend(theirs.resources);
            exports.from.extend(theirs.from);
        }
        self.imports.packages.extend(other.imports.packages);
        self.imports.resources.extend(other.imports.resources);
        self.keep.extend(other.keep);
        self.requires.extend(other.requires);
        self.ranges.extend(other.ranges);
        self.activator = self.activator.take().or(other.activator);
        self.jvm.add_opens.extend(other.jvm.add_opens);
        self.jvm.native_access |= other.jvm.native_access;
    }
}

impl Inputs {
    /// The listed files, and then the jars of a graph of these dependencies.
    pub fn contents_with(&self, graph: &DependencyGraph, cache: &JarCache) -> Result<Contents> {
        let mut resolved = Vec::new();
        for node in graph.shipped() {
            let artifact = &node.coordinates;
            // A zip that is named here is meant as a jar.
            let is_named_zip = artifact.kind == "zip" && self.dependencies.contains(artifact);
            if let Some(path) = node.code().or(node.path.as_ref().filter(|_| is_named_zip)) {
                resolved.push(cache.open(path, artifact)?);
            }
        }
        let mut contents = self.listed.clone();
        contents.add_jars(resolved)?;
        Ok(contents)
    }
}

impl Patches {
    pub fn excludes_everything(&self) -> bool {
        self.exclude.iter().any(|it| it == EVERYTHING)
    }

    pub fn is_empty(&self) -> bool {
        self.exclude.is_empty() && self.overrides.is_empty()
    }

    pub fn override_of(&self, artifact: &Coordinates) -> Option<&Coordinates> {
        self.overrides.iter().find(|patch| patch.same_artifact(artifact))
    }

    /// These, and then the more specific ones, whose overrides win.
    pub fn with(&self, specific: &Self) -> Self {
        let mut all = self.clone();
        all.exclude.extend(specific.exclude.iter().cloned());
        all.overrides.retain(|general| specific.override_of(general).is_none());
        all.overrides.extend(specific.overrides.iter().cloned());
        all.files.extend(specific.files.iter().cloned());
        all
    }

    pub fn request(&self, name: GraphName, dependencies: Vec<Coordinates>) -> Request {
        let (exclude, overrides) = (self.exclude.clone(), self.overrides.clone());
        Request { exclude, overrides, ..Request::new(name, dependencies) }
    }
}

/// The hint for a path in `pandora.toml` that leads nowhere.
pub(crate) const RELATIVE: &str =
    "build it first, or correct the path, which is relative to this file";

impl KnownFile {
    pub fn jar(&self, cache: &JarCache) -> Result<Jar> {
        let Located { value: path, origin } = &self.path;
        if !path.exists() {
            let path = path.strip_prefix(".").unwrap_or(path).display();
            return Err(origin.error(&format!("{path} does not exist"), RELATIVE));
        }
        cache.open(path, &self.coordinates)
    }
}
