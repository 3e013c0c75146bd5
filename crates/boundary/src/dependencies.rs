//! Who asked for which version of what, and which version won. Artifacts are `group:artifact`.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

#[derive(Clone, Default)]
pub struct Dependencies {
    /// In the order of their declaration.
    pub edges: Vec<Edge>,
    /// The version of each artifact that the app has.
    pub won: BTreeMap<String, String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Edge {
    /// `None` if the app declares it.
    pub from: Option<String>,
    pub to: String,
    /// A version, or a range.
    pub asked: String,
    /// Of the edges to an artifact, the one that decided its version.
    pub is_chosen: bool,
}

impl Dependencies {
    pub fn is_declared(&self, artifact: &str) -> bool {
        self.edges.iter().any(|edge| edge.from.is_none() && edge.to == artifact)
    }

    /// A range is met by whatever was chosen from it.
    pub fn is_overruled(&self, edge: &Edge) -> bool {
        !edge.asked.starts_with(['[', '('])
            && self.won.get(&edge.to).is_some_and(|it| *it != edge.asked)
    }

    /// For each artifact below this one, or below the app, a shortest chain of edges to it.
    pub fn chains_from(&self, start: Option<&str>) -> Vec<Vec<&Edge>> {
        let mut chains: Vec<Vec<&Edge>> = Vec::new();
        let mut seen = BTreeSet::from_iter(start);
        let mut pending = VecDeque::from([(start, Vec::new())]);
        while let Some((from, chain)) = pending.pop_front() {
            for edge in self.edges.iter().filter(|edge| edge.from.as_deref() == from) {
                if seen.insert(&edge.to) {
                    let longer = [&chain[..], &[edge]].concat();
                    chains.push(longer.clone());
                    pending.push_back((Some(&edge.to), longer));
                }
            }
        }
        chains
    }

    /// From a declared dependency down to the artifact, by the edges that chose versions.
    pub fn path_to(&self, artifact: &str) -> Vec<&Edge> {
        let mut path: Vec<&Edge> = Vec::new();
        let mut below = Some(artifact);
        while let Some(edge) = self.edges.iter().find(|it| it.is_chosen && Some(&*it.to) == below) {
            if path.contains(&edge) {
                break;
            }
            path.insert(0, edge);
            below = edge.from.as_deref();
        }
        path
    }

    /// The other versions of an artifact that something in the graph asked for.
    pub fn other_versions(&self, artifact: &str) -> BTreeSet<&str> {
        let overruled = self.edges.iter().filter(|it| it.to == artifact && self.is_overruled(it));
        overruled.map(|edge| edge.asked.as_str()).collect()
    }

    /// For a graph that was pieced together from a list of jars: makes these the declared ones, and
    /// all that nothing asks for, and takes the nearest edge to each artifact for the chosen one.
    pub fn declare_only(&mut self, declared: &BTreeSet<String>) {
        self.edges.retain(|edge| edge.from.is_some());
        let asked = BTreeSet::from_iter(self.edges.iter().map(|edge| edge.to.clone()));
        let roots =
            self.won.iter().filter(|(it, _)| declared.contains(*it) || !asked.contains(*it));
        let edge = |(to, version): (&String, &String)| Edge {
            from: None,
            to: to.clone(),
            asked: version.clone(),
            is_chosen: true,
        };
        self.edges.splice(0..0, roots.map(edge));
        let chains = self.chains_from(None);
        let nearest = Vec::from_iter(chains.iter().flat_map(|it| it.last()).map(|&it| it.clone()));
        self.edges.iter_mut().for_each(|edge| edge.is_chosen = nearest.contains(edge));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn graph() -> Dependencies {
        let edge = |from: &str, to: &str, asked: &str, is_chosen| Edge {
            from: (!from.is_empty()).then(|| from.to_owned()),
            to: to.to_owned(),
            asked: asked.to_owned(),
            is_chosen,
        };
        let edges = vec![
            edge("", "sheets", "5", true),
            edge("", "files", "1", true),
            edge("sheets", "core", "5", true),
            edge("files", "io", "2.1", true),
            edge("core", "io", "2.2", false),
            edge("core", "sheets", "[4,6)", false),
        ];
        let won = [("sheets", "5"), ("core", "5"), ("files", "1"), ("io", "2.1")];
        Dependencies { edges, won: won.map(|(name, it)| (name.to_owned(), it.to_owned())).into() }
    }

    fn names(edges: &[&Edge]) -> String {
        Vec::from_iter(edges.iter().map(|it| format!("{}:{}", it.to, it.asked))).join(" > ")
    }

    #[test]
    fn the_path_that_chose_a_version_is_not_that_of_the_loser() {
        let graph = graph();
        assert_eq!(names(&graph.path_to("io")), "files:1 > io:2.1");
        let chains = Vec::from_iter(graph.chains_from(Some("sheets")).iter().map(|it| names(it)));
        assert_eq!(chains, ["core:5", "core:5 > io:2.2"]);
        assert_eq!(graph.other_versions("io"), ["2.2"].into());
        assert!(graph.other_versions("sheets").is_empty());
    }

    #[test]
    fn what_nothing_asks_for_counts_as_declared() {
        let mut graph = graph();
        graph.declare_only(&["sheets".to_owned()].into());
        assert!(graph.is_declared("files") && !graph.is_declared("core"));
        assert_eq!(names(&graph.path_to("core")), "sheets:5 > core:5");
    }
}
