//! An app, or a sar, as its project describes it. Every command and goal starts from one of these.

use std::collections::BTreeSet;
use std::path::PathBuf;

use pandora_sar::archive::Tree;
use pandora_sar::blob::Bytes;
use pandora_sar::manifest::Manifest;
use pandora_sar::plugin::JvmNeeds;
use pandora_sar::sar::Sar;
use pandora_sar::{Error, Result};

use crate::build_file::BuildFile;
use crate::contents::Ready;
use crate::coordinates::ArtifactKey;
use crate::origin::{Origin, Text};
use crate::plugin_model::{Inputs, Patches, PluginModel};

/// A plugin's name, and the minimum version that the app needs of it.
pub type PluginUse = (Text, Option<String>);

#[derive(Clone)]
pub struct AppModel {
    pub file: BuildFile,
    /// The top folder of the build, which may have many modules.
    pub root: PathBuf,
    /// The error says why there is none. Only writing the app's jar needs one.
    pub main_class: Result<Text>,
    /// With the dependency graph as it is when nothing is isolated.
    pub inputs: Inputs,
    /// Some jars are given as files or as a closed list, so the graph does not say who needs them.
    pub lists_jars: bool,
    pub test_classes: Tree,
    /// The modules of this build, each by its jar's `config_name`. They are the app's own code.
    pub modules: BTreeSet<String>,
    pub versions: ChosenVersions,
    /// The plugins that the project defines, and its `isolate` requests.
    pub plugins: Vec<PluginModel>,
    pub for_every_plugin: Patches,
    pub for_every_isolated: IsolateDefaults,
    /// The libraries that no `isolate` takes out of the app.
    pub keep: Vec<ArtifactKey>,
    pub sar: Option<Sar>,
    /// `None` asks for all plugins.
    pub uses: Option<Vec<PluginUse>>,
    pub jvm: JvmNeeds,
    pub packaging: Packaging,
    pub checks: Checks,
}

/// The libraries whose version is more than what a dependency asked for, each by its `config_name`.
#[derive(Clone, Default, serde::Deserialize)]
#[serde(default)]
pub struct ChosenVersions {
    /// The user has written the version in a file of this build.
    pub declared: BTreeSet<String>,
    /// A BOM, a pin or a rule sets the version wherever the library is asked for.
    pub managed: BTreeSet<String>,
}

impl ChosenVersions {
    /// Whether the app must keep the build's version of a library that only an isolated one brings.
    pub fn is_pinned(&self, library: &str, is_newer_than_asked: bool) -> bool {
        self.managed.contains(library) && (is_newer_than_asked || self.declared.contains(library))
    }
}

#[derive(Clone, Default)]
pub struct IsolateDefaults {
    /// Each is exported by whichever isolated dependencies hold it.
    pub exported_packages: Vec<Text>,
    pub imported_packages: Vec<String>,
}

/// What the build makes of the app.
#[derive(Clone, Default)]
pub struct Packaging {
    pub product: Product,
    /// The build packs a flat class path as it is, so no `isolate` request has any effect.
    pub is_flat: bool,
    /// Why an `isolate` line would not reach what is packaged, even with Pandora's goals added.
    pub obstacle: Option<Error>,
    /// The root of the archive that the app was read from: our launcher, or a WAR's pages and descriptors.
    pub root: Option<Tree>,
    /// That of the app's own jar, whose attributes must act in the fat jar.
    pub manifest: Option<Manifest>,
    /// What stands in front of the zip, and makes its file a program.
    pub script: Option<Bytes>,
    /// As Spring Boot's `PropertiesLauncher` does.
    pub reads_loader_path: bool,
    /// What Spring Boot's jar has in its root, besides its own launcher.
    pub root_files: Tree,
    /// Of Spring Boot's plugin. With it in the manifest, Boot's tools take the jar as finished.
    pub spring_boot_version: Option<String>,
    /// Where and how to write an `isolate` line into a POM.
    pub pom: PomSetup,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Product {
    #[default]
    Executable,
    /// Its `isolate` requests take effect in the apps that depend on it.
    Library,
    War,
}

/// What Maven has made of Pandora's plugin, after parents, profiles and `pluginManagement`.
#[derive(Clone, Default)]
pub struct PomSetup {
    pub has_version: bool,
    pub active_profiles: Vec<String>,
    /// Each place whose `<isolate>` elements a goal reads.
    pub places: Vec<IsolatePlace>,
    /// The goals that an execution must run, and that none does.
    pub missing_goals: Vec<&'static str>,
    /// For a new execution of `repackage`, if the module's own jar must stay as it is.
    pub classifier: Option<String>,
}

#[derive(Clone)]
pub struct IsolatePlace {
    /// `None` for the configuration of the whole plugin.
    pub execution: Option<String>,
    /// The elements that are in effect there, each as one line of XML.
    pub elements: Vec<String>,
}

/// The settings of the gate.
#[derive(Clone, Default)]
pub struct Checks {
    /// The home of the JDK that the app will run on. `None` for the one that a launch would start.
    pub jdk: Option<PathBuf>,
    /// `None` for the `pandora.baseline` in one of `baseline_folders`, if there is one.
    pub baseline: Option<PathBuf>,
    pub baseline_folders: Vec<PathBuf>,
    pub skips_link_check: bool,
    pub is_strict: bool,
}

/// Shared plugins without an app.
pub struct SarModel {
    pub label: String,
    pub plugins: Vec<PluginModel>,
    pub for_every_plugin: Patches,
    pub ready: Ready,
    pub release: Option<String>,
}

impl AppModel {
    /// An app with nothing in it.
    pub fn new(file: BuildFile, main_class: Result<Text>) -> Self {
        Self {
            root: file.path.with_file_name(""),
            file,
            main_class,
            inputs: Inputs::default(),
            lists_jars: false,
            test_classes: Tree::default(),
            modules: BTreeSet::new(),
            plugins: Vec::new(),
            for_every_plugin: Patches::default(),
            for_every_isolated: IsolateDefaults::default(),
            keep: Vec::new(),
            versions: ChosenVersions::default(),
            sar: None,
            uses: None,
            jvm: JvmNeeds::default(),
            packaging: Packaging::default(),
            checks: Checks::default(),
        }
    }

    pub fn isolates(&self, library: &ArtifactKey) -> bool {
        self.plugins.iter().any(|plugin| plugin.isolated() == Some(library))
    }

    /// The app as it will be once its build isolates these libraries too.
    pub fn isolating(&self, libraries: &[ArtifactKey]) -> Self {
        let mut model = self.clone();
        model.packaging.is_flat = false;
        for library in libraries.iter().filter(|it| !self.isolates(it)) {
            let library = Origin::Named(self.file.label()).of(library.clone());
            let mut plugin = PluginModel::isolating(library, &model.plugins);
            plugin.imports.packages.clone_from(&self.for_every_isolated.imported_packages);
            model.plugins.push(plugin);
        }
        model
    }
}
