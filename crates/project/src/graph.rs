//! A resolved dependency graph: which versions won, and who asked for which.

use std::collections::{BTreeSet, VecDeque};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::coordinates::{ArtifactKey, Coordinates};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct DependencyGraph {
    /// In class path order.
    pub nodes: Vec<Node>,
    /// In the order of their declaration. A graph that a lock has answered has none.
    pub edges: Vec<Edge>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Node {
    pub coordinates: Coordinates,
    pub scope: Scope,
    /// A file, or the class folder of a module that is not packaged yet.
    pub path: Option<PathBuf>,
    /// If a module of this build makes it.
    pub module: Option<Module>,
    /// Whether the app has it. The scope decides, unless the build's packaging says otherwise.
    pub is_shipped: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Module {
    pub classes: PathBuf,
    pub jar: PathBuf,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Edge {
    /// `None` if the project declares it.
    pub from: Option<Coordinates>,
    /// In the version that won.
    pub to: Coordinates,
    /// A version, or a range.
    pub asked: String,
    /// Of the edges to an artifact, the one that decided its version.
    pub is_chosen: bool,
    pub is_optional: bool,
    /// `group:artifact`, where either may be `*`.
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
    pub fn shipped(coordinates: Coordinates, path: Option<PathBuf>) -> Self {
        Self { coordinates, scope: Scope::Runtime, path, module: None, is_shipped: true }
    }

    /// `None` for a POM, and for a module with no sources, which has no class folder.
    pub fn code(&self) -> Option<&PathBuf> {
        self.path.as_ref().filter(|path| self.coordinates.is_on_class_path() && path.exists())
    }
}

impl Edge {
    pub fn new(from: Option<Coordinates>, to: Coordinates, asked: String) -> Self {
        Self { from, to, asked, is_chosen: true, is_optional: false, exclusions: Vec::new() }
    }

    /// A range is met by whatever was chosen from it.
    pub fn is_overruled(&self) -> bool {
        !self.asked.starts_with(['[', '(']) && self.asked != self.to.version
    }

    /// The release that was asked for. `None` if the request is no plain version.
    pub fn request(&self) -> Option<Coordinates> {
        Coordinates::parse(&self.to.with_version(&self.asked).to_string()).ok()
    }

    /// `None` stands for the project.
    fn starts_at(&self, artifact: Option<&Coordinates>) -> bool {
        match (&self.from, artifact) {
            (Some(from), Some(artifact)) => from.same_artifact(artifact),
            (from, artifact) => from.is_none() && artifact.is_none(),
        }
    }
}

impl DependencyGraph {
    pub fn shipped(&self) -> impl Iterator<Item = &Node> {
        self.nodes.iter().filter(|node| node.is_shipped)
    }

    /// The artifacts of the scopes `compile` and `runtime`.
    pub fn packed(&self) -> impl Iterator<Item = &Node> {
        self.nodes.iter().filter(|node| node.scope.is_packed())
    }

    pub fn node(&self, coordinates: &Coordinates) -> Option<&Node> {
        self.nodes.iter().find(|node| node.coordinates == *coordinates)
    }

    /// Whichever version of this artifact the graph has.
    pub fn version_of(&self, artifact: &Coordinates) -> Option<&Node> {
        self.nodes.iter().find(|node| node.coordinates.is_version_of(artifact))
    }

    /// `None` for a transitive dependency.
    pub fn declaration_of(&self, artifact: &Coordinates) -> Option<&Edge> {
        self.edges.iter().find(|edge| edge.from.is_none() && edge.to.is_version_of(artifact))
    }

    /// Keeps these nodes, and the edges among them.
    pub fn retain(&mut self, keeps: impl FnMut(&Node) -> bool) {
        self.nodes.retain(keeps);
        let kept = BTreeSet::from_iter(self.nodes.iter().map(|node| node.coordinates.key()));
        let is_kept = |end: &Coordinates| kept.contains(&end.key());
        self.edges.retain(|edge| is_kept(&edge.to) && edge.from.iter().all(is_kept));
    }

    /// For each artifact below this one, or below the project, a shortest chain of edges to it.
    pub fn chains_from(&self, start: Option<&Coordinates>) -> Vec<Vec<&Edge>> {
        let mut chains: Vec<Vec<&Edge>> = Vec::new();
        let mut seen = BTreeSet::from_iter(start.map(Coordinates::key));
        let mut pending = VecDeque::from([(start, Vec::new())]);
        while let Some((from, chain)) = pending.pop_front() {
            for edge in self.edges.iter().filter(|edge| edge.starts_at(from)) {
                if seen.insert(edge.to.key()) {
                    let longer = [&chain[..], &[edge]].concat();
                    chains.push(longer.clone());
                    pending.push_back((Some(&edge.to), longer));
                }
            }
        }
        chains
    }

    /// From a declared dependency down to the artifact, by the edges that chose versions.
    pub fn path_to(&self, artifact: &Coordinates) -> Vec<&Edge> {
        let choice = |it: &Coordinates| {
            self.edges.iter().find(|edge| edge.is_chosen && edge.to.is_version_of(it))
        };
        let mut path: Vec<&Edge> = Vec::new();
        let mut next = choice(artifact);
        while let Some(edge) = next.filter(|edge| !path.contains(edge)) {
            path.insert(0, edge);
            next = edge.from.as_ref().and_then(choice);
        }
        path
    }

    /// The declared dependencies on which an exclusion keeps this library out of the graph.
    pub fn roots_that_bring(&self, library: &ArtifactKey) -> Vec<&Coordinates> {
        let askers = self.edges.iter().filter(|it| library.matches(&it.to)).flat_map(|it| &it.from);
        let mut roots = Vec::new();
        for root in askers.filter_map(|it| Some(&self.path_to(it).first()?.to)) {
            roots.extend(Some(root).filter(|it| !roots.contains(it) && !library.matches(it)));
        }
        roots
    }

    /// The other versions of an artifact that something in the graph asked for.
    pub fn other_versions(&self, artifact: &Coordinates) -> BTreeSet<&str> {
        let edges = self.edges.iter().filter(|it| it.to.same_artifact(artifact));
        edges.filter(|it| it.is_overruled()).map(|it| it.asked.as_str()).collect()
    }

    /// The packed artifacts that only optional dependencies bring, but for the `kept` ones.
    pub fn only_optional(&self, kept: &[ArtifactKey]) -> Vec<&Node> {
        let is_needed = |edge: &&Edge| {
            let is_wanted = !edge.is_optional || kept.iter().any(|key| key.matches(&edge.to));
            let is_for_tests = self.node(&edge.to).is_none_or(|it| it.scope == Scope::Test);
            edge.from.is_none() && is_wanted && !is_for_tests
        };
        let mut pending = Vec::from_iter(self.edges.iter().filter(is_needed).map(|it| &it.to));
        let mut reached = Vec::new();
        while let Some(artifact) = pending.pop() {
            if !reached.contains(&artifact) {
                reached.push(artifact);
                let below = self.edges.iter().filter(|it| it.from.as_ref() == Some(artifact));
                pending.extend(below.map(|edge| &edge.to));
            }
        }
        self.packed().filter(|node| !reached.contains(&&node.coordinates)).collect()
    }

    /// For a graph that was rebuilt from a list of jars: makes these the declared ones, and
    /// all that nothing asks for, and takes the nearest edge to each artifact for the chosen one.
    pub fn declare_only(&mut self, declared: &BTreeSet<ArtifactKey>) {
        self.edges.retain(|edge| edge.from.is_some());
        let asked = BTreeSet::from_iter(self.edges.iter().map(|edge| edge.to.key()));
        let all = self.nodes.iter().map(|node| &node.coordinates);
        let roots = all.filter(|it| declared.contains(&it.key()) || !asked.contains(&it.key()));
        self.edges.splice(0..0, roots.map(|it| Edge::new(None, it.clone(), it.version.clone())));
        let chains = self.chains_from(None);
        let nearest = Vec::from_iter(chains.iter().flat_map(|it| it.last()).map(|&it| it.clone()));
        self.edges.iter_mut().for_each(|edge| edge.is_chosen = nearest.contains(edge));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn artifact(name: &str) -> Coordinates {
        let version = match name {
            "io" => "2.1",
            "files" => "1",
            _ => "5",
        };
        Coordinates::parse(&format!("g:{name}:{version}")).unwrap()
    }

    fn graph() -> DependencyGraph {
        let edge = |from: &str, to: &str, asked: &str, is_chosen| Edge {
            is_chosen,
            ..Edge::new((!from.is_empty()).then(|| artifact(from)), artifact(to), asked.to_owned())
        };
        let edges = vec![
            edge("", "sheets", "5", true),
            edge("", "files", "1", true),
            edge("sheets", "core", "5", true),
            edge("files", "io", "2.1", true),
            edge("core", "io", "2.2", false),
            edge("core", "sheets", "[4,6)", false),
        ];
        let nodes = ["sheets", "core", "files", "io"].map(|it| Node::shipped(artifact(it), None));
        DependencyGraph { edges, nodes: nodes.into() }
    }

    fn names(edges: &[&Edge]) -> String {
        let steps = edges.iter().map(|it| format!("{}:{}", it.to.artifact, it.asked));
        Vec::from_iter(steps).join(" > ")
    }

    #[test]
    fn the_path_that_chose_a_version_is_not_that_of_the_loser() {
        let graph = graph();
        assert_eq!(names(&graph.path_to(&artifact("io"))), "files:1 > io:2.1");
        let chains = graph.chains_from(Some(&artifact("sheets")));
        assert_eq!(
            Vec::from_iter(chains.iter().map(|it| names(it))),
            ["core:5", "core:5 > io:2.2"]
        );
        assert_eq!(graph.other_versions(&artifact("io")), ["2.2"].into());
        assert!(graph.other_versions(&artifact("sheets")).is_empty());
        assert!(graph.path_to(&artifact("absent")).is_empty());
    }

    #[test]
    fn what_nothing_asks_for_counts_as_declared() {
        let mut graph = graph();
        graph.declare_only(&[artifact("sheets").key()].into());
        assert!(graph.declaration_of(&artifact("files")).is_some());
        assert_eq!(names(&graph.path_to(&artifact("core"))), "sheets:5 > core:5");
    }

    #[test]
    fn what_another_dependency_needs_is_not_optional() {
        let mut graph = graph();
        graph.edges[1].is_optional = true;
        let left_out =
            Vec::from_iter(graph.only_optional(&[]).iter().map(|it| it.coordinates.key()));
        assert_eq!(left_out, [artifact("files").key()]);
        assert!(graph.only_optional(&left_out).is_empty());
    }
}
