//! What a build tool is asked to resolve, and the graph with which it answers.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::facts::Setting;
use crate::coordinates::Coordinates;

/// The answer repeats it, and is found by that.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum GraphRequest {
    /// The project's own graph. Only what an app packs needs a file.
    Project,
    /// The same as if nothing depended on these, in any version, and with a file for every scope.
    Apart { without: Vec<Coordinates> },
    /// The graph of an empty project with these dependencies, and these versions forced below them.
    Alone { roots: Vec<Root>, overrides: Vec<Coordinates> },
    /// These artifacts, without their dependencies.
    Files { artifacts: Vec<Coordinates> },
    /// Those of them that can be had. Several may be versions of one artifact.
    Available { artifacts: Vec<Coordinates> },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Root {
    pub coordinates: Coordinates,
    /// `group:artifact`, where either may be `*`.
    pub exclusions: Vec<String>,
}

#[derive(Deserialize)]
pub struct Graph {
    pub request: GraphRequest,
    /// The direct ones.
    pub dependencies: Vec<Edge>,
    /// In class path order.
    pub artifacts: Vec<Node>,
}

#[derive(Deserialize)]
pub struct Node {
    pub coordinates: Coordinates,
    pub scope: Scope,
    /// A jar, or the class folder of a module that is not packaged yet.
    pub path: Option<PathBuf>,
    /// If a module of the same build makes it.
    pub module: Option<Module>,
    pub dependencies: Vec<Edge>,
}

#[derive(Deserialize)]
pub struct Module {
    pub classes: PathBuf,
    pub jar: PathBuf,
    /// For the goal `plan`, which cannot read them from the module's jar.
    #[serde(default)]
    pub settings: Vec<Setting>,
}

#[derive(Deserialize)]
pub struct Edge {
    /// The artifact that won.
    pub to: Coordinates,
    /// The version or range that was asked for.
    #[serde(default)]
    pub asked: String,
    /// Of all the edges to an artifact, the one that decided its version.
    pub chosen: bool,
    pub optional: bool,
    pub exclusions: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Scope {
    Compile,
    Runtime,
    Provided,
    System,
    /// As in Maven, a scope with an unknown name reaches only tests.
    #[serde(other)]
    Test,
}

impl Scope {
    pub fn is_packed(self) -> bool {
        matches!(self, Self::Compile | Self::Runtime)
    }

    pub fn is_compiled_against(self) -> bool {
        matches!(self, Self::Compile | Self::Provided | Self::System)
    }
}

impl Node {
    /// `None` for a POM, and for a module with no sources, which has no class folder.
    pub fn code(&self) -> Option<&PathBuf> {
        let holds_code = matches!(self.coordinates.kind.as_str(), "jar" | "jar.plugin");
        self.path.as_ref().filter(|path| holds_code && path.exists())
    }

    /// `group:artifact`.
    pub fn key(&self) -> String {
        key_of(&self.coordinates)
    }
}

pub fn key_of(coordinates: &Coordinates) -> String {
    format!("{}:{}", coordinates.group, coordinates.artifact)
}

/// Whether they differ at most in their version.
pub fn are_versions_of_one(one: &Coordinates, other: &Coordinates) -> bool {
    one.same_artifact(other) && one.kind == other.kind && one.classifier == other.classifier
}

impl Graph {
    pub fn packed(&self) -> impl Iterator<Item = &Node> {
        self.artifacts.iter().filter(|node| node.scope.is_packed())
    }

    pub fn node(&self, coordinates: &Coordinates) -> Option<&Node> {
        self.artifacts.iter().find(|node| node.coordinates == *coordinates)
    }

    /// Whichever version of this artifact the graph has.
    pub fn version_of(&self, artifact: &Coordinates) -> Option<&Node> {
        self.artifacts.iter().find(|node| are_versions_of_one(&node.coordinates, artifact))
    }

    /// `None` for a transitive dependency.
    pub fn declaration_of(&self, node: &Node) -> Option<&Edge> {
        self.dependencies.iter().find(|edge| edge.to == node.coordinates)
    }

    /// The packed artifacts that only optional dependencies bring, but for those that `is_kept`
    /// names by `group:artifact`.
    pub fn only_optional(&self, is_kept: impl Fn(&str) -> bool) -> Vec<&Node> {
        let is_needed = |edge: &&Edge| !edge.optional || is_kept(&key_of(&edge.to));
        let direct = self.dependencies.iter().filter(is_needed).filter_map(|it| self.node(&it.to));
        let mut pending = Vec::from_iter(direct.filter(|node| node.scope != Scope::Test));
        let mut rest = Vec::from_iter(self.packed());
        let mut seen = Vec::new();
        while let Some(node) = pending.pop() {
            if !seen.contains(&&node.coordinates) {
                seen.push(&node.coordinates);
                pending.extend(node.dependencies.iter().filter_map(|edge| self.node(&edge.to)));
            }
        }
        rest.retain(|node| !seen.contains(&&node.coordinates));
        rest
    }

    /// What is excluded along the path that chose this artifact.
    pub fn exclusions_above(&self, artifact: &Coordinates) -> Vec<String> {
        let direct = self.dependencies.iter().map(|edge| (None, edge));
        let transitive = self
            .artifacts
            .iter()
            .flat_map(|node| node.dependencies.iter().map(|edge| (Some(&node.coordinates), edge)));
        let mut chosen = Vec::from_iter(direct.chain(transitive).filter(|(_, edge)| edge.chosen));
        let mut exclusions = Vec::new();
        let mut below = Some(artifact);
        while let Some(child) = below.take() {
            if let Some(at) = chosen.iter().position(|(_, it)| are_versions_of_one(&it.to, child)) {
                // Each edge is taken once, so a circle ends.
                let (parent, edge) = chosen.remove(at);
                exclusions.extend(edge.exclusions.iter().cloned());
                below = parent;
            }
        }
        exclusions
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn exclusions_come_from_the_path_that_chose_an_artifact() {
        let edge = |to: &str, chosen: bool, excluded: &str| json!({"to": to, "chosen": chosen, "optional": false, "exclusions": [excluded]});
        let node = |name: &str, edges: &[serde_json::Value]| json!({"coordinates": name, "scope": "compile", "dependencies": edges});
        let graph: Graph = serde_json::from_value(json!({
            "request": {"kind": "project"},
            "dependencies": [edge("g:lost:1", true, "x:a"), edge("g:won:1", true, "x:b")],
            "artifacts": [
                node("g:lost:1", &[edge("g:leaf:2", false, "x:c")]),
                node("g:won:1", &[edge("g:leaf:2", true, "x:d")]),
                node("g:leaf:2", &[]),
            ],
        }))
        .unwrap();
        let above = |text| graph.exclusions_above(&Coordinates::parse(text).unwrap());
        assert_eq!(above("g:leaf:3"), ["x:d", "x:b"]);
        assert!(above("g:absent:1").is_empty());
    }
}
