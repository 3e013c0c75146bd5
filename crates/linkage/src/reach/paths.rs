//! Breadth-first search of the call graph, past no guard of a given sort.

use std::collections::VecDeque;

use super::graph::{Graph, NodeId};
use super::guard::Guard;

const UNREACHED: NodeId = NodeId::MAX;

pub struct Paths {
    blocked: Guard,
    /// The node before each on its path. A seed is its own.
    previous: Vec<NodeId>,
    /// Virtual calls and where they land, by the instance that is not reached yet.
    waiting: Waiting,
}

/// A queue for each node, as links in one list: a search would spend its time allocating them.
struct Waiting {
    /// By node, the positions of its queue's first and last item.
    ends: Vec<Option<(u32, u32)>>,
    /// Each with the position of the next.
    items: Vec<((NodeId, NodeId), u32)>,
}

impl Waiting {
    fn among(nodes: usize) -> Self {
        Self { ends: vec![None; nodes], items: Vec::new() }
    }

    fn add(&mut self, node: NodeId, item: (NodeId, NodeId)) {
        let position = self.items.len() as u32;
        self.items.push((item, position));
        let (_, last) = self.ends[node as usize].get_or_insert((position, position));
        self.items[*last as usize].1 = position;
        *last = position;
    }

    fn take_first(&mut self, node: NodeId) -> Option<(NodeId, NodeId)> {
        let (first, last) = self.ends[node as usize]?;
        let (item, next) = self.items[first as usize];
        self.ends[node as usize] = (first != last).then_some((next, last));
        Some(item)
    }
}

impl Paths {
    pub fn search(graph: &Graph<'_>, blocked: Guard) -> Self {
        let mut paths = Self::none(graph, blocked);
        paths.extend_until(graph, &graph.seeds, |_| false);
        paths
    }

    pub fn none(graph: &Graph<'_>, blocked: Guard) -> Self {
        let nodes = graph.nodes.len();
        Self { blocked, previous: vec![UNREACHED; nodes], waiting: Waiting::among(nodes) }
    }

    /// Once `is_done` has cut a search short, a node may be reachable and not reached.
    pub fn extend_until(
        &mut self,
        graph: &Graph<'_>,
        seeds: &[NodeId],
        mut is_done: impl FnMut(&Self) -> bool,
    ) {
        let mut queue: VecDeque<_> = seeds.iter().copied().collect();
        for &seed in seeds {
            self.previous[seed as usize] = seed;
        }
        while let Some(from) = queue.pop_front()
            && !is_done(self)
        {
            let mut visit = |paths: &mut Self, source: NodeId, to: NodeId| {
                paths.previous[to as usize] = source;
                // Only methods count towards a path's length.
                match graph.is_method[to as usize] {
                    true => queue.push_back(to),
                    false => queue.push_front(to),
                }
            };
            while let Some((call, to)) = self.waiting.take_first(from) {
                if !self.reaches(to) {
                    visit(self, call, to);
                }
            }
            for edge in graph.edges.of(from) {
                if self.reaches(edge.to) || edge.guard.overlaps(self.blocked) {
                    continue;
                }
                if self.reaches(edge.partner) {
                    visit(self, from, edge.to);
                } else {
                    self.waiting.add(edge.partner, (from, edge.to));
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
