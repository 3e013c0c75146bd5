//! Decides where the app's own code is entered.
//!
//! All of it is walked, since a framework may call any of it. But were every method a seed, a
//! `catch` in its caller would count for nothing. So a method that own code calls is entered only
//! by those calls, and the other methods of a class are entered however the class is first used.

use rustc_hash::FxHashSet;

use super::edges::Edge;
use super::graph::{Graph, Node, NodeId};
use super::guard::Guard;
use super::paths::Paths;
use crate::jvm::{Class, Jvm, Origin};
use crate::program::RootKind;

pub fn place_entries<'w>(jvm: &Jvm<'w>, graph: &mut Graph<'w>) {
    let uses = Uses::collect(graph);
    let mut own_roots = Vec::new();
    let mut withheld = Vec::new();
    for id in std::mem::take(&mut graph.seeds) {
        let Node::Root(position) = graph.node(id) else {
            continue;
        };
        let root = &jvm.roots[position as usize];
        if root.kind != RootKind::OwnClass {
            graph.seeds.push(id);
            continue;
        }
        let mut edges = graph.edges.of(id).to_vec();
        withheld.extend(edges.extract_if(.., |edge| uses.called.contains(&edge.to)));
        graph.edges.replace(id, &edges);
        let init = edges.iter().find_map(|edge| match graph.nodes[edge.to as usize] {
            Node::Init(class) => Some((edge.to, class)),
            _ => None,
        });
        match init {
            Some((init, class)) if uses.used.contains(&class) => {
                graph.edges.push(init, Edge { to: id, partner: init, guard: Guard::NONE });
                own_roots.push(id);
            }
            None if uses.failed.contains(root.class.as_bytes()) => {}
            _ => graph.seeds.push(id),
        }
    }
    // The rest of the graph is large, and no answer below depends on it.
    let mut sought = Vec::from_iter(withheld.iter().map(|it| it.to).chain(own_roots.clone()));
    let mut has_found_all = |paths: &Paths| {
        while sought.pop_if(|node| paths.reaches(*node)).is_some() {}
        sought.is_empty()
    };
    let mut paths = Paths::none(graph, Guard::NONE);
    paths.extend_until(graph, &graph.seeds, &mut has_found_all);

    // What is left over is used only by code that it uses in turn.
    for id in own_roots {
        if !paths.reaches(id) {
            graph.seeds.push(id);
            paths.extend_until(graph, &[id], &mut has_found_all);
        }
    }
    for edge in withheld {
        if !paths.reaches(edge.to) {
            graph.edges.push(edge.partner, edge);
            paths.extend_until(graph, &[edge.to], &mut has_found_all);
        }
    }
}

/// What own methods do to other own code.
#[derive(Default)]
struct Uses<'w> {
    called: FxHashSet<NodeId>,
    used: FxHashSet<&'w Class<'w>>,
    /// Classes that own code fails to load. That is judged where it happens.
    failed: FxHashSet<&'w [u8]>,
}

impl<'w> Uses<'w> {
    fn collect(graph: &Graph<'w>) -> Self {
        let own_class_of = |node| match node {
            Node::Method(method) if method.class.origin == Origin::OwnCode => Some(method.class),
            Node::Init(class) if class.origin == Origin::OwnCode => Some(class),
            _ => None,
        };
        let mut uses = Self::default();
        let mut virtual_calls = FxHashSet::default();
        for (_, node, edges) in graph.iter() {
            let Some(user) = own_class_of(node) else {
                continue;
            };
            for edge in edges {
                let class = match graph.node(edge.to) {
                    Node::Method(method) => {
                        uses.called.insert(edge.to);
                        method.class
                    }
                    Node::VirtualCall(named, _) if !named.is_jdk() => {
                        virtual_calls.insert(edge.to);
                        continue;
                    }
                    Node::Init(class) | Node::Instance(class) => class,
                    _ => continue,
                };
                if class != user {
                    uses.used.insert(class);
                }
            }
        }
        for call in virtual_calls {
            uses.called.extend(graph.edges.of(call).iter().map(|edge| edge.to));
        }
        for placed in graph.breaks.iter().filter(|it| own_class_of(graph.node(it.node)).is_some()) {
            uses.failed.extend(placed.found.fault.unloadable.iter().map(|(name, _)| name.0));
        }
        uses
    }
}
