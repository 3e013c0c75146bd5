//! What a build tool is asked to resolve, and its answer. These types are the JSON.

use std::path::PathBuf;

use pandora_sar::Error;
use serde::{Deserialize, Serialize};

use super::settings::Setting;
use crate::coordinates::{ArtifactKey, Coordinates};
use crate::graph::{DependencyGraph, Edge, Module, Node, Scope};
use crate::model::ChosenVersions;
use crate::resolver::Resolution;
use crate::version_source::VersionSources;

/// The answer repeats it, and is found by that.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum GraphRequest {
    /// The project's own graph. Only what an app packs needs a file.
    Project,
    /// The same as if nothing depended on these, in any version, and with a file for every scope.
    Apart { without: Vec<Coordinates> },
    /// The project's graph with these versions forced, which may be those of its BOMs, and with these
    /// dependencies left out and added.
    Changed {
        versions: Vec<Coordinates>,
        without: Vec<Coordinates>,
        added: Vec<Coordinates>,
        /// Whether to download the jars.
        files: bool,
    },
    /// No graph, but the versions that the repositories have of a library.
    Releases { artifact: Coordinates },
    /// No graph, but where the build sets the versions of these libraries.
    Sources { libraries: Vec<ArtifactKey> },
    /// The graph of an empty project with these dependencies, and these versions forced below them.
    Alone { roots: Vec<Root>, overrides: Vec<Coordinates> },
    /// One artifact without its dependencies, or what it is relocated to.
    File { artifact: Coordinates },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Root {
    pub coordinates: Coordinates,
    /// `group:artifact`, where either may be `*`.
    pub exclusions: Vec<String>,
}

#[derive(Clone, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Answer {
    pub request: GraphRequest,
    /// Why it failed, if the repositories lack something.
    not_found: Option<String>,
    /// Why it failed in any other way.
    unavailable: Option<String>,
    /// Of the project's own graph.
    #[serde(default)]
    pub versions: ChosenVersions,
    #[serde(default)]
    pub releases: Vec<String>,
    #[serde(default)]
    pub sources: VersionSources,
    /// The direct ones.
    dependencies: Vec<Dependency>,
    /// In class path order.
    pub artifacts: Vec<Artifact>,
}

#[derive(Clone, Deserialize)]
pub struct Artifact {
    pub coordinates: Coordinates,
    scope: Scope,
    pub path: Option<PathBuf>,
    pub module: Option<ModuleFacts>,
    dependencies: Vec<Dependency>,
}

#[derive(Clone, Deserialize)]
pub struct ModuleFacts {
    #[serde(flatten)]
    pub outputs: Module,
    /// For the goal `plan`, which cannot read them from the module's jar.
    #[serde(default)]
    pub settings: Vec<Setting>,
}

#[derive(Clone, Deserialize)]
struct Dependency {
    /// The artifact that won.
    to: Coordinates,
    asked: String,
    chosen: bool,
    optional: bool,
    exclusions: Vec<String>,
}

impl Answer {
    pub fn to_resolution(&self) -> Resolution {
        match (&self.not_found, &self.unavailable) {
            (_, Some(reason)) => Resolution::Unavailable(Error::plain(reason)),
            (Some(reason), None) => Resolution::NotFound(Error::plain(reason)),
            (None, None) => Resolution::Found(self.to_graph()),
        }
    }

    pub fn to_graph(&self) -> DependencyGraph {
        let node = |it: &Artifact| Node {
            coordinates: it.coordinates.clone(),
            scope: it.scope,
            path: it.path.clone(),
            module: it.module.as_ref().map(|module| module.outputs.clone()),
            is_shipped: it.scope.is_packed(),
        };
        let below = self.artifacts.iter().map(|it| (Some(&it.coordinates), &it.dependencies));
        let mut edges = Vec::new();
        for (from, dependencies) in [(None, &self.dependencies)].into_iter().chain(below) {
            edges.extend(dependencies.iter().cloned().map(|it| Edge {
                from: from.cloned(),
                to: it.to,
                asked: it.asked,
                is_chosen: it.chosen,
                is_optional: it.optional,
                exclusions: it.exclusions,
            }));
        }
        DependencyGraph { nodes: self.artifacts.iter().map(node).collect(), edges }
    }
}
