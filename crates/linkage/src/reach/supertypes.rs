//! Finds code that uses an object as a supertype of which the object has another copy.
//!
//! Following values through methods is slow, and few programs have such a class. So this runs on
//! the finished graph, and reads only the classes that name one.

#![expect(clippy::mutable_key_type, reason = "a class is hashed by its address")]

use std::collections::BTreeSet;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::graph::{Break, Graph, Node, NodeId, PlacedBreak};
use super::method;
use super::scan::Scanner;
use crate::classfile::{Name, Use};
use crate::finding::Kind;
use crate::jvm::{Class, Declared, Jvm, SplitSupertype};
use crate::program::LoaderId;

/// For each loader, the names of the classes that have such a supertype.
type Suspects<'w> = FxHashSet<(LoaderId, Name<'w>)>;

/// A use of a split supertype in some method.
struct Misuse<'w> {
    offset: u32,
    usage: Use,
    kind: Kind,
    split: SplitSupertype<'w>,
}

/// Which classes name one of the suspects. The next program mostly has the same suspects.
#[derive(Default)]
pub struct Users<'w> {
    suspects: Suspects<'w>,
    names_one: FxHashMap<&'w Class<'w>, bool>,
}

impl<'w> Users<'w> {
    fn among(&mut self, graph: &Graph<'w>, suspects: &Suspects<'w>) -> FxHashSet<&'w Class<'w>> {
        if self.suspects != *suspects {
            *self = Self { suspects: suspects.clone(), names_one: FxHashMap::default() };
        }
        let homes = graph.nodes.iter().filter_map(|node| node.home());
        let unread: FxHashSet<_> = homes.filter(|it| !self.names_one.contains_key(it)).collect();
        self.names_one.par_extend(unread.into_par_iter().map(|it| (it, names_any(it, suspects))));
        self.names_one.iter().filter(|(_, names_one)| **names_one).map(|(&it, _)| it).collect()
    }
}

pub fn breaks<'w>(
    scanner: &Scanner<'_, 'w>,
    graph: &Graph<'w>,
    users: &mut Users<'w>,
) -> Vec<PlacedBreak<'w>> {
    let suspects = suspects(scanner.jvm, graph);
    if suspects.is_empty() {
        return Vec::new();
    }
    let users = users.among(graph, &suspects);
    if users.is_empty() {
        return Vec::new();
    }
    let mut calls: FxHashMap<_, Vec<NodeId>> = FxHashMap::default();
    for (id, node) in (0..).zip(&graph.nodes) {
        if let Node::VirtualCall(named, _) = node {
            calls.entry(*named).or_default().push(id);
        }
    }
    let search = Search { scanner, suspects, calls };
    let in_node = |(id, &node): (usize, &Node<'w>)| match node {
        Node::Init(class) if users.contains(&class) => search.when_verified(id as NodeId, class),
        Node::Method(method) if users.contains(&method.class) => {
            search.when_run(id as NodeId, method)
        }
        _ => Vec::new(),
    };
    graph.nodes.par_iter().enumerate().flat_map_iter(in_node).collect()
}

fn suspects<'w>(jvm: &Jvm<'w>, graph: &Graph<'w>) -> Suspects<'w> {
    let (mut classes, mut ancestors) = (FxHashSet::default(), FxHashSet::default());
    for node in &graph.nodes {
        if let Node::Init(class) | Node::Lambda(class, ..) | Node::VirtualCall(class, _) = *node
            && classes.insert(class)
        {
            ancestors.extend(class.ancestors().iter().copied());
        }
    }
    ancestors.retain(|class: &&Class<'w>| !class.is_jdk());
    classes.retain(|class| !class.is_jdk());
    classes.extend(&ancestors);
    let loaders: BTreeSet<_> = classes.iter().map(|class| class.site.loader).collect();
    let may_have_copies =
        |class: &&Class<'w>| jvm.program.may_have_copies(&class.file.name.to_str());
    let copied: FxHashSet<_> = ancestors.into_iter().filter(may_have_copies).collect();
    classes.retain(|class| class.ancestors().iter().any(|it| copied.contains(it)));
    let for_class = |class: &'w Class<'w>| {
        let misled = loaders.iter().filter(move |&&it| jvm.has_split_supertype(it, class));
        misled.map(move |&loader| (loader, class.file.name))
    };
    classes.into_par_iter().flat_map_iter(for_class).collect()
}

fn names_any<'w>(class: &Class<'w>, suspects: &Suspects<'w>) -> bool {
    let mut names = class.file.pool.texts().flat_map(|it| it.mentioned_classes().chain([it]));
    names.any(|name| suspects.contains(&(class.site.loader, name)))
}

struct Search<'a, 'w> {
    scanner: &'a Scanner<'a, 'w>,
    suspects: Suspects<'w>,
    /// The virtual calls, by the type that they name.
    calls: FxHashMap<&'w Class<'w>, Vec<NodeId>>,
}

impl<'w> Search<'_, 'w> {
    /// The verifier reads every method of a class, whether or not it runs.
    fn when_verified(&self, node: NodeId, class: &'w Class<'w>) -> Vec<PlacedBreak<'w>> {
        let guard = self.scanner.class_guard(class);
        let mut breaks = Vec::new();
        for method in class.methods() {
            for misuse in self.misuses(method).iter().filter(|it| it.kind == Kind::Verify) {
                let fault = misuse.split.fault(misuse.kind, class.site.loader);
                let found = Break { fault, guard, culprit: Some(method) };
                breaks.push(PlacedBreak { node, partner: node, found });
            }
        }
        breaks
    }

    fn when_run(&self, node: NodeId, method: Declared<'w>) -> Vec<PlacedBreak<'w>> {
        let mut misuses = self.misuses(method);
        misuses.retain(|it| it.kind != Kind::Verify);
        if misuses.is_empty() {
            return Vec::new();
        }
        let guards = method::guards(self.scanner, method);
        let mut breaks = Vec::new();
        for Misuse { offset, usage, kind, split } in misuses {
            // An object that is only handed on does no harm until something calls its interface.
            let partners = match usage {
                Use::Assigned => self.calls.get(&split.expected).map_or(&[][..], Vec::as_slice),
                _ => &[node],
            };
            for &partner in partners {
                let fault = split.fault(kind, method.class.site.loader);
                let found = Break { fault, guard: guards.at(offset), culprit: None };
                breaks.push(PlacedBreak { node, partner, found });
            }
        }
        breaks
    }

    fn misuses(&self, method: Declared<'w>) -> Vec<Misuse<'w>> {
        let (jvm, loader) = (self.scanner.jvm, method.class.site.loader);
        // The walk has reported a malformed method already.
        let mut conversions = method.class.file.conversions(&method.info()).unwrap_or_default();
        conversions.retain(|it| self.suspects.contains(&(loader, it.from)));
        let is_tested =
            |class| conversions.iter().any(|it| it.usage == Use::InstanceOf && it.to == class);
        let mut misuses = Vec::new();
        for conversion in &conversions {
            let (offset, usage) = (conversion.offset, conversion.usage);
            if !(usage == Use::Cast && is_tested(conversion.to))
                && let Ok(subtype) = jvm.load(loader, conversion.from)
                && let Ok(expected) = jvm.load(loader, conversion.to)
                && let Some(split) = SplitSupertype::between(subtype, expected)
                && let Some(kind) = split.outcome(usage)
            {
                misuses.push(Misuse { offset, usage, kind, split });
            }
        }
        misuses
    }
}
