//! Breadth-first search of the call graph, past no guard of a given sort.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::graph::{Graph, Node, NodeId};
use super::guard::Guard;

const UNREACHED: NodeId = NodeId::MAX;

pub struct Paths {
    blocked: Guard,
    /// The node before each on its path. A seed is its own.
    previous: Vec<NodeId>,
    /// Virtual calls and where they land, by the instance that is not reached yet.
    waiting: FxHashMap<NodeId, Vec<(NodeId, NodeId)>>,
}

impl Paths {
    pub fn search(graph: &Graph<'_>, blocked: Guard) -> Self {
        let mut paths = Self {
            blocked,
            previous: vec![UNREACHED; graph.nodes.len()],
            waiting: FxHashMap::default(),
        };
        paths.extend(graph, &graph.seeds);
        paths
    }

    pub fn extend(&mut self, graph: &Graph<'_>, seeds: &[NodeId]) {
        let mut queue: VecDeque<_> = seeds.iter().copied().collect();
        for &seed in seeds {
            self.previous[seed as usize] = seed;
        }
        while let Some(from) = queue.pop_front() {
            let mut visit = |paths: &mut Self, source: NodeId, to: NodeId| {
                paths.previous[to as usize] = source;
                // Only methods count towards a path's length.
                match graph.node(to) {
                    Node::Method(_) => queue.push_back(to),
                    _ => queue.push_front(to),
                }
            };
            for (call, to) in self.waiting.remove(&from).unwrap_or_default() {
                if !self.reaches(to) {
                    visit(self, call, to);
                }
            }
            for edge in &graph.edges[from as usize] {
                if self.reaches(edge.to) || edge.guard.overlaps(self.blocked) {
                    continue;
                }
                if self.reaches(edge.partner) {
                    visit(self, from, edge.to);
                } else {
                    self.waiting.entry(edge.partner).or_default().push((from, edge.to));
                }
            }
        }
    }

    pub fn reaches(&self, node: NodeId) -> bool {
        self.previous[node as usize] != UNREACHED
    }

    /// From a reached node back to its seed.
    pub fn back_from(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), |&node| {
            Some(self.previous[node as usize]).filter(|&previous| previous != node)
        })
    }
}
