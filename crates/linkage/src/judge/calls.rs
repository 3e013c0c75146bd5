//! The reachable calls of the methods that the program watches.

use rustc_hash::{FxHashMap, FxHashSet};

use super::describe::{self, Trace};
use crate::finding::Call;
use crate::jvm::Jvm;
use crate::reach::{Graph, Guard, Node, NodeId, Paths};

/// One for each method and each class that calls it.
pub fn calls<'w>(jvm: &Jvm<'w>, graph: &Graph<'w>) -> Vec<Call> {
    let watched = jvm.program.watched_methods();
    let mut callees = FxHashMap::default();
    for (id, node) in (0 as NodeId..).zip(&graph.nodes) {
        let Node::Method(method) = *node else { continue };
        let is_it = |(class, name): &(&str, &str)| {
            method.class.file.name == *class && method.info().name == *name
        };
        callees.extend(watched.iter().position(is_it).map(|at| (id, (at, method))));
    }
    if callees.is_empty() {
        return Vec::new();
    }
    let paths = Paths::search(graph, Guard::NONE);
    let (mut calls, mut known) = (Vec::new(), FxHashSet::default());
    for (from, _, edges) in graph.iter().filter(|(id, ..)| paths.reaches(*id)) {
        for &(watched, callee) in edges.iter().filter_map(|edge| callees.get(&edge.to)) {
            let Some(trace) = Trace::to(jvm, graph, &paths, from) else { continue };
            let (root, path) = describe::route(jvm, &trace);
            let caller = path.last().map(|frame| frame.class.clone());
            if known.insert((watched, caller, trace.caller_site())) {
                calls.push(Call { watched, callee: describe::frame(jvm, callee), root, path });
            }
        }
    }
    calls
}
