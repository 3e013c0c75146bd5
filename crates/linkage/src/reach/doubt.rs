//! How far a node is from being sure to run: the fewest choices that libraries must make to get there.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::graph::{Graph, NodeId, PlacedBreak};
use super::guard::Guard;

const UNREACHED: u16 = u16::MAX;

pub struct Doubts(Vec<u16>);

impl Doubts {
    /// Dijkstra's search, in which a virtual call also waits for the instance that it lands on.
    pub fn search(graph: &Graph<'_>, blocked: Guard) -> Self {
        let mut doubts = vec![UNREACHED; graph.nodes.len()];
        let mut waiting: FxHashMap<NodeId, Vec<NodeId>> = FxHashMap::default();
        let mut queue = BinaryHeap::from_iter(graph.seeds.iter().map(|&seed| Reverse((0, seed))));
        while let Some(Reverse((doubt, from))) = queue.pop() {
            if doubts[from as usize] != UNREACHED {
                continue;
            }
            doubts[from as usize] = doubt;
            let landed = waiting.remove(&from).unwrap_or_default();
            queue.extend(landed.into_iter().map(|to| Reverse((doubt, to))));
            for edge in graph.edges.of(from).iter().filter(|it| !it.guard.overlaps(blocked)) {
                if doubts[edge.partner as usize] == UNREACHED {
                    waiting.entry(edge.partner).or_default().push(edge.to);
                } else if doubts[edge.to as usize] == UNREACHED {
                    queue.push(Reverse((doubt.saturating_add(choices(edge.guard)), edge.to)));
                }
            }
        }
        Self(doubts)
    }

    pub fn of(&self, placed: &PlacedBreak<'_>) -> u16 {
        let before = self.0[placed.node as usize].max(self.0[placed.partner as usize]);
        before.saturating_add(choices(placed.found.guard))
    }
}

fn choices(guard: Guard) -> u16 {
    guard.overlaps(Guard::UNCERTAIN).into()
}
