//! An app's dependency graph, indexed for the doctor's questions.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::rc::Rc;

use pandora_project::graph::Edge;
use pandora_project::{ArtifactKey, Coordinates, DependencyGraph};
use pandora_sar::jar::Jar;

use crate::releases;

/// An app is built on one of these. The doctor leaves their versions to the user.
const FRAMEWORKS: [&str; 6] = [
    "org.springframework",
    "org.springframework.boot",
    "io.quarkus",
    "io.quarkus.platform",
    "io.micronaut",
    "io.micronaut.platform",
];

/// From a library down to one of its requests.
pub type Chain = Vec<Edge>;

#[derive(Default)]
pub struct Libraries {
    pub graph: DependencyGraph,
    /// The positions of nodes and edges in the graph.
    nodes: BTreeMap<ArtifactKey, usize>,
    by_artifact: BTreeMap<String, usize>,
    below: BTreeMap<ArtifactKey, Vec<usize>>,
    above: BTreeMap<ArtifactKey, Vec<usize>>,
    overruled: RefCell<BTreeMap<ArtifactKey, Rc<[Chain]>>>,
    families: RefCell<BTreeMap<ArtifactKey, Rc<BTreeSet<ArtifactKey>>>>,
}

pub fn is_framework(library: &Coordinates) -> bool {
    FRAMEWORKS.contains(&library.group.as_str())
}

/// Whether the app has an older version than was asked for.
pub fn is_behind(request: &Edge) -> bool {
    releases::is_older(&request.to.version, &request.asked)
}

impl Libraries {
    pub fn new(graph: DependencyGraph) -> Self {
        let mut index = Self::default();
        for (at, node) in graph.nodes.iter().enumerate() {
            index.nodes.entry(node.coordinates.key()).or_insert(at);
            index.by_artifact.entry(node.coordinates.artifact.clone()).or_insert(at);
        }
        for (at, edge) in graph.edges.iter().enumerate() {
            index.above.entry(edge.to.key()).or_default().push(at);
            edge.from.iter().for_each(|from| index.below.entry(from.key()).or_default().push(at));
        }
        Self { graph, ..index }
    }

    pub fn get(&self, library: &ArtifactKey) -> Option<&Coordinates> {
        self.nodes.get(library).map(|&at| &self.graph.nodes[at].coordinates)
    }

    /// What the graph has for a jar, in whichever version. A plain file is known by its name.
    pub fn of_jar(&self, jar: &Jar) -> Option<&Coordinates> {
        match Coordinates::of_jar(jar) {
            Some(known) => self.get(&known.key()),
            None => {
                self.by_artifact.get(jar.library().0).map(|&at| &self.graph.nodes[at].coordinates)
            }
        }
    }

    pub fn is_module(&self, library: &Coordinates) -> bool {
        self.nodes.get(&library.key()).is_some_and(|&at| self.graph.nodes[at].module.is_some())
    }

    fn edges<'a>(
        &'a self,
        places: Option<&'a Vec<usize>>,
    ) -> impl Iterator<Item = &'a Edge> + use<'a> {
        places.into_iter().flatten().map(|&at| &self.graph.edges[at])
    }

    pub fn requests_for<'a>(
        &'a self,
        library: &Coordinates,
    ) -> impl Iterator<Item = &'a Edge> + use<'a> {
        self.edges(self.above.get(&library.key()))
    }

    pub fn requests_of<'a>(
        &'a self,
        library: &ArtifactKey,
    ) -> impl Iterator<Item = &'a Edge> + use<'a> {
        self.edges(self.below.get(library))
    }

    /// From a declared dependency down to the library, by the edges that chose versions.
    pub fn path_to(&self, library: &Coordinates) -> Vec<&Edge> {
        let choice = |it: &Coordinates| self.requests_for(it).find(|edge| edge.is_chosen);
        let mut path: Vec<&Edge> = Vec::new();
        let mut next = choice(library);
        while let Some(edge) = next.filter(|edge| !path.contains(edge)) {
            path.insert(0, edge);
            next = edge.from.as_ref().and_then(choice);
        }
        path
    }

    /// The requests that tell what a library was built for, and that got another version: those below
    /// it, nearest first, and then those that the other jars of its family make.
    pub fn overruled_for(&self, library: &Coordinates) -> Rc<[Chain]> {
        let key = library.key();
        if let Some(known) = self.overruled.borrow().get(&key) {
            return known.clone();
        }
        let (mut chains, mut seen) = (Vec::new(), BTreeSet::from([key.clone()]));
        let mut pending = VecDeque::from([(key.clone(), Vec::new())]);
        while let Some((from, chain)) = pending.pop_front() {
            for edge in self.requests_of(&from).filter(|edge| seen.insert(edge.to.key())) {
                let longer: Vec<&Edge> = [&chain[..], &[edge]].concat();
                chains
                    .extend(edge.is_overruled().then(|| longer.iter().copied().cloned().collect()));
                pending.push_back((edge.to.key(), longer));
            }
        }
        let family = self.family(library);
        let siblings = family.iter().filter(|it| {
            **it != key && self.get(it).is_some_and(|it| it.version == library.version)
        });
        let requests = siblings.flat_map(|it| self.requests_of(it));
        let outward = requests.filter(|it| it.is_overruled() && !family.contains(&it.to.key()));
        chains.extend(outward.map(|edge| vec![edge.clone()]));
        self.overruled.borrow_mut().entry(key).or_insert(chains.into()).clone()
    }

    /// The libraries that are released together with this one, which is among them. They are of one
    /// group, and ask for each other in their own line of versions.
    pub fn family(&self, library: &Coordinates) -> Rc<BTreeSet<ArtifactKey>> {
        if let Some(known) = self.families.borrow().get(&library.key()) {
            return known.clone();
        }
        let (mut family, mut pending) = (BTreeSet::from([library.key()]), vec![library]);
        while let Some(member) = pending.pop() {
            let edges = self.requests_for(member).chain(self.requests_of(&member.key()));
            for edge in edges.filter(|it| is_within_family(it)) {
                let ends = edge.from.iter().chain([&edge.to]);
                pending.extend(ends.filter(|it| !self.is_module(it) && family.insert(it.key())));
            }
        }
        let family = Rc::new(family);
        self.families.borrow_mut().extend(family.iter().map(|it| (it.clone(), family.clone())));
        family
    }
}

fn is_within_family(edge: &Edge) -> bool {
    let Some(from) = &edge.from else { return false };
    let shared = from.group.split('.').zip(edge.to.group.split('.')).take_while(|(a, b)| a == b);
    // As `com.fasterxml.jackson.core` and `com.fasterxml.jackson.dataformat` are.
    let is_related = from.group == edge.to.group || shared.count() >= 3;
    is_related
        && releases::line(&from.version) == releases::line(edge.asked.trim_start_matches('['))
}

#[cfg(test)]
mod tests {
    use pandora_project::graph::Node;

    use super::*;

    /// Each edge is `from to asked`.
    fn libraries(edges: &[&str]) -> Libraries {
        let edge = |text: &&str| {
            let words = Vec::from_iter(text.split(' '));
            let [from, to] = [0, 1].map(|at| Coordinates::parse(words[at]).ok());
            Edge::new(from, to.unwrap(), words[2].to_owned())
        };
        let edges = Vec::from_iter(edges.iter().map(edge));
        let nodes = edges.iter().map(|it| Node::shipped(it.to.clone(), None)).collect();
        Libraries::new(DependencyGraph { nodes, edges })
    }

    #[test]
    fn a_family_is_known_also_when_it_is_out_of_step() {
        let all = libraries(&[
            "- rpc:stub:1.60 1.60",
            "- rpc:netty:1.59 1.59",
            "rpc:stub:1.60 rpc:api:1.60 1.60",
            "rpc:netty:1.59 rpc:api:1.60 [1.59]",
            "rpc:api:1.60 rpc:tool:3.0 3.0",
            "rpc:api:1.60 other:lib:1.60 1.60",
        ]);
        let family = all.family(&all.graph.nodes[1].coordinates);
        assert_eq!(Vec::from_iter(family.iter().map(|it| &it.artifact)), ["api", "netty", "stub"]);
    }

    #[test]
    fn a_siblings_request_tells_what_a_library_was_built_for() {
        let all = libraries(&[
            "- doc:ui:2.6 2.6",
            "doc:ui:2.6 doc:core:2.6 2.6",
            "doc:ui:2.6 web:mvc:6.2 6.1",
            "doc:core:2.6 json:json:3 2",
        ]);
        let chains = all.overruled_for(&all.graph.nodes[1].coordinates);
        assert_eq!(Vec::from_iter(chains.iter().map(|it| &it[0].asked)), ["2", "6.1"]);
    }
}
