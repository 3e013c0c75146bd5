//! The edges of all nodes in one list. A list for each would be slow to make, to search and to free.

use super::guard::Guard;

pub type NodeId = u32;

/// For each node, with the room that growing spans leave behind.
const USUAL_EDGES: usize = 3;

#[derive(Clone, Copy)]
pub struct Edge {
    pub to: NodeId,
    /// Another node that must be reached too. A virtual call needs an instance to land on.
    /// For any other edge this is its own source.
    pub partner: NodeId,
    pub guard: Guard,
}

/// One node's part of the list.
#[derive(Clone, Copy, Default)]
struct Span {
    start: u32,
    length: u32,
    capacity: u32,
}

pub struct Edges {
    all: Vec<Edge>,
    spans: Vec<Span>,
}

impl Edges {
    pub fn with_capacity(nodes: usize) -> Self {
        Self { all: Vec::with_capacity(USUAL_EDGES * nodes), spans: Vec::with_capacity(nodes) }
    }

    pub fn add_node(&mut self) {
        self.spans.push(Span::default());
    }

    pub fn of(&self, node: NodeId) -> &[Edge] {
        let Span { start, length, .. } = self.spans[node as usize];
        &self.all[start as usize..][..length as usize]
    }

    pub fn replace(&mut self, node: NodeId, edges: &[Edge]) {
        let (start, length) = (self.all.len() as u32, edges.len() as u32);
        self.spans[node as usize] = Span { start, length, capacity: length };
        self.all.extend(edges);
    }

    pub fn push(&mut self, node: NodeId, edge: Edge) {
        let span = &mut self.spans[node as usize];
        if span.length == span.capacity {
            let old = span.start as usize..(span.start + span.length) as usize;
            (span.start, span.capacity) = (self.all.len() as u32, 2 * span.length + 1);
            self.all.extend_from_within(old);
            self.all.resize((span.start + span.capacity) as usize, edge);
        }
        self.all[(span.start + span.length) as usize] = edge;
        span.length += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_node_keeps_its_edges_in_order_as_they_grow_in_turn() {
        let mut edges = Edges::with_capacity(0);
        (0..2).for_each(|_| edges.add_node());
        let edge = |to| Edge { to, partner: 0, guard: Guard::NONE };
        edges.replace(0, &[edge(0)]);
        (1..9).for_each(|to| edges.push(to % 2, edge(to)));
        let targets = |node| Vec::from_iter(edges.of(node).iter().map(|it| it.to));
        assert_eq!((targets(0), targets(1)), (vec![0, 2, 4, 6, 8], vec![1, 3, 5, 7]));
    }
}
