//! One edit of a build file, in no tool's syntax.

use crate::coordinates::{ArtifactKey, Coordinates};

/// A value joins those that a setting has.
#[derive(Clone, Debug, PartialEq)]
pub enum BuildChange {
    Isolate(ArtifactKey),
    /// Of a library, for the whole graph, or of an imported BOM.
    SetVersion(Coordinates),
    /// From the whole graph.
    Exclude(ArtifactKey),
    /// Excludes the first, and depends on the second.
    Replace(ArtifactKey, Coordinates),
    /// `module/package`. A JVM opens a package to all class loaders alike.
    AddOpens(String),
    PluginSetting {
        plugin: String,
        /// The library, if an `isolate` line makes the plugin.
        isolates: Option<ArtifactKey>,
        list: PluginList,
        value: String,
    },
    Dependency(ArtifactKey, DependencyKind),
    AddPrepare,
    /// Takes this phase from the execution of `prepare`.
    RemovePreparePhase(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PluginList {
    ExportJars,
    ExportPackages,
    ExportClasses,
    ImportPackages,
    Requires,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DependencyKind {
    Optional,
    Provided,
}

impl BuildChange {
    pub fn isolated(&self) -> Option<&ArtifactKey> {
        if let Self::Isolate(library) = self { Some(library) } else { None }
    }

    /// What the app gets by it.
    pub fn release(&self) -> Option<&Coordinates> {
        if let Self::SetVersion(release) | Self::Replace(_, release) = self {
            Some(release)
        } else {
            None
        }
    }

    /// What the app loses by it.
    pub fn excluded(&self) -> Option<&ArtifactKey> {
        if let Self::Exclude(library) | Self::Replace(library, _) = self {
            Some(library)
        } else {
            None
        }
    }
}

impl PluginList {
    /// Its name in Maven and Gradle, and its key in `pandora.toml`.
    pub(super) fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::ExportJars => ("exportJars", "export.jars"),
            Self::ExportPackages => ("exportPackages", "export.packages"),
            Self::ExportClasses => ("exportClasses", "export.classes"),
            Self::ImportPackages => ("importPackages", "import.packages"),
            Self::Requires => ("requires", "requires"),
        }
    }
}

/// The line end that a file uses.
pub(super) fn newline_of(bytes: &[u8]) -> &'static str {
    if bytes.windows(2).any(|it| it == b"\r\n") { "\r\n" } else { "\n" }
}
