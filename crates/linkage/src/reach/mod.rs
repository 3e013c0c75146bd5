//! Rapid type analysis: a virtual call reaches only the classes that reachable code instantiates.
//!
//! The graph grows in waves. Each wave's nodes are scanned in parallel, which is where classes are
//! inflated and parsed, and the results are merged in order, so the graph is always the same.

mod body;
mod doubt;
mod edges;
mod graph;
mod guard;
mod known;
mod method;
mod optional;
mod own_code;
mod paths;
mod scan;
mod services;
mod supertypes;
mod words;

use std::ops::Range;

use rustc_hash::FxHashMap;

pub use doubt::Doubts;
pub use graph::{Graph, Node, NodeId, PlacedBreak};
pub use guard::Guard;
pub use paths::Paths;

use crate::jvm::{Changes, Class, Jvm};
use crate::program::RootKind;
use edges::Edge;
use graph::Break;
use known::{KnownId, KnownNodes};
use scan::{Conditions, Scanner};

/// Bounds the memory that scans hold before they are merged.
const LARGEST_WAVE: usize = 32_768;

const ABSENT: NodeId = NodeId::MAX;

/// What one exploration leaves for the next, on the same [`Jvm`].
#[derive(Default)]
pub struct Memory<'w> {
    known: KnownNodes<'w>,
    conditions: Conditions<'w>,
    users: supertypes::Users<'w>,
    /// Emptied for each exploration, which would otherwise allocate thousands of small lists.
    types: TypeUses<'w>,
}

impl Memory<'_> {
    pub fn forget(&mut self, changes: &Changes) {
        self.known.forget(changes);
        self.conditions.forget(changes);
    }
}

pub fn explore<'w>(jvm: &Jvm<'w>, memory: &mut Memory<'w>) -> Graph<'w> {
    let Memory { known, conditions, users, types } = memory;
    let scanner = Scanner::new(jvm, conditions);
    let mut explorer = Explorer::new(known.count(), types);
    for (position, root) in (0..).zip(jvm.roots) {
        if !matches!(root.kind, RootKind::ServiceProvider { .. }) {
            let root = known.id(Node::Root(position));
            let seed = explorer.id(known, root);
            explorer.graph.seeds.push(seed);
        }
    }
    let mut scanned = 0;
    while scanned < explorer.graph.nodes.len() {
        let wave = scanned..explorer.graph.nodes.len().min(scanned + LARGEST_WAVE);
        scanned = wave.end;
        explorer.scan(known, &scanner, wave.clone());
        explorer.dispatch(known, &scanner, wave);
    }
    let mut graph = explorer.graph;
    graph.breaks.extend(supertypes::breaks(&scanner, &graph, users));
    graph.breaks.extend(services::breaks(&scanner, &graph));
    own_code::place_entries(jvm, &mut graph);
    graph
}

struct Explorer<'m, 'w> {
    graph: Graph<'w>,
    /// By known id.
    ids: Vec<NodeId>,
    /// By id in the graph.
    known_ids: Vec<KnownId>,
    types: &'m mut TypeUses<'w>,
}

type TypeUses<'w> = FxHashMap<&'w Class<'w>, TypeUse>;

/// The virtual calls that name a type, and the instances that have it.
#[derive(Default)]
struct TypeUse {
    calls: Vec<NodeId>,
    instances: Vec<NodeId>,
}

impl<'m, 'w> Explorer<'m, 'w> {
    #[expect(clippy::mutable_key_type, reason = "a class is hashed by its address")]
    fn new(known_nodes: usize, types: &'m mut TypeUses<'w>) -> Self {
        for uses in types.values_mut() {
            uses.calls.clear();
            uses.instances.clear();
        }
        let (ids, known_ids) = (vec![ABSENT; known_nodes], Vec::with_capacity(known_nodes));
        Self { graph: Graph::with_capacity(known_nodes), ids, known_ids, types }
    }

    fn id(&mut self, known: &KnownNodes<'w>, known_id: KnownId) -> NodeId {
        if known_id as usize >= self.ids.len() {
            self.ids.resize(known.count(), ABSENT);
        }
        let id = &mut self.ids[known_id as usize];
        if *id == ABSENT {
            *id = self.graph.add(known.node(known_id));
            self.known_ids.push(known_id);
        }
        *id
    }

    fn scan(&mut self, known: &mut KnownNodes<'w>, scanner: &Scanner<'_, 'w>, wave: Range<usize>) {
        known.scan(scanner, &self.known_ids[wave.clone()]);
        let mut edges = Vec::new();
        for node in wave.map(|position| position as NodeId) {
            let scanned = known.scanned(self.known_ids[node as usize]);
            let edge = |&(to, guard)| Edge { to: self.id(known, to), partner: node, guard };
            edges.clear();
            edges.extend(scanned.leads_to.iter().map(edge));
            self.graph.edges.replace(node, &edges);
            let place = |found| PlacedBreak { node, partner: node, found };
            self.graph.breaks.extend(scanned.breaks.iter().cloned().map(place));
        }
    }

    fn dispatch(
        &mut self,
        known: &mut KnownNodes<'w>,
        scanner: &Scanner<'_, 'w>,
        wave: Range<usize>,
    ) {
        let pairs = self.new_pairs(wave);
        let known_id = |id: NodeId| self.known_ids[id as usize];
        let known_pairs =
            pairs.iter().map(|&(call, instance)| (known_id(call), known_id(instance)));
        let landings = known.landings(scanner, &Vec::from_iter(known_pairs));
        for ((call, instance), landing) in pairs.into_iter().zip(landings) {
            match landing {
                None => {}
                Some(Ok(method)) => {
                    let to = self.id(known, method);
                    self.graph.edges.push(call, Edge { to, partner: instance, guard: Guard::NONE });
                }
                Some(Err(fault)) => {
                    let found = Break { fault, guard: Guard::NONE, culprit: None };
                    self.graph.breaks.push(PlacedBreak { node: call, partner: instance, found });
                }
            }
        }
    }

    /// Each call and instance that can meet, and of which the later is in this wave.
    fn new_pairs(&mut self, wave: Range<usize>) -> Vec<(NodeId, NodeId)> {
        let mut pairs = Vec::new();
        for id in wave.map(|position| position as NodeId) {
            match self.graph.node(id) {
                Node::VirtualCall(named, _) => {
                    let uses = self.types.entry(named).or_default();
                    uses.calls.push(id);
                    pairs.extend(uses.instances.iter().map(|&instance| (id, instance)));
                }
                Node::Instance(class) | Node::Lambda(class, ..) => {
                    for &supertype in std::iter::once(&class).chain(class.ancestors()) {
                        let uses = self.types.entry(supertype).or_default();
                        uses.instances.push(id);
                        pairs.extend(uses.calls.iter().map(|&call| (call, id)));
                    }
                }
                _ => {}
            }
        }
        pairs
    }
}
