//! Every node that has been met, and what it leads to. In a series of programs this outlives each
//! one's graph, which is then put together from numbers alone.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::graph::{Break, Node};
use super::guard::Guard;
use super::method;
use super::scan::Scanner;
use crate::jvm::{Changes, Linked, Traced};

/// A node's number here. A graph has numbers of its own.
pub type KnownId = u32;

pub struct Scanned<'w> {
    pub leads_to: Vec<(KnownId, Guard)>,
    pub breaks: Vec<Break<'w>>,
}

/// Where a virtual call lands on one kind of instance. `None` if that adds no code to walk.
pub type Landing<'w> = Option<Linked<'w, KnownId>>;

#[derive(Default)]
pub struct KnownNodes<'w> {
    nodes: Vec<Node<'w>>,
    /// Methods, which are most of the nodes, carry their own id instead.
    ids: FxHashMap<Node<'w>, KnownId>,
    scans: Vec<Option<Traced<Scanned<'w>>>>,
    /// By call and instance. The classes alone decide these, so they always hold.
    landings: FxHashMap<(KnownId, KnownId), Landing<'w>>,
}

impl<'w> KnownNodes<'w> {
    pub fn count(&self) -> usize {
        self.nodes.len()
    }

    pub fn node(&self, id: KnownId) -> Node<'w> {
        self.nodes[id as usize]
    }

    pub fn id(&mut self, node: Node<'w>) -> KnownId {
        let add = || {
            self.nodes.push(node);
            self.scans.push(None);
            (self.nodes.len() - 1) as KnownId
        };
        match node {
            Node::Method(method) => *method.node().get_or_init(add),
            _ => *self.ids.entry(node).or_insert_with(add),
        }
    }

    fn existing_id(&self, node: Node<'w>) -> Option<KnownId> {
        match node {
            Node::Method(method) => method.node().get().copied(),
            _ => self.ids.get(&node).copied(),
        }
    }

    /// Scans those of the nodes that have no scan yet, in parallel.
    pub fn scan(&mut self, scanner: &Scanner<'_, 'w>, wave: &[KnownId]) {
        let mut unscanned = wave.to_vec();
        unscanned.retain(|&id| self.scans[id as usize].is_none());
        // Scanning a class's methods together finds its constant pool in the processor's cache.
        unscanned.par_sort_unstable_by_key(|&id| {
            self.node(id).home().map(|it| std::ptr::from_ref(it).addr())
        });
        let scans = unscanned.par_iter().map(|&id| self.scan_one(scanner, id));
        for (&id, (mut scan, unnumbered)) in unscanned.iter().zip(scans.collect::<Vec<_>>()) {
            for (position, target) in unnumbered {
                scan.value.leads_to[position].0 = self.id(target);
            }
            self.scans[id as usize] = Some(scan);
        }
    }

    /// Also gives the targets that are new, with their positions, for one thread to number.
    fn scan_one(
        &self,
        scanner: &Scanner<'_, 'w>,
        id: KnownId,
    ) -> (Traced<Scanned<'w>>, Vec<(usize, Node<'w>)>) {
        let mut unnumbered = Vec::new();
        let scan = Traced::compute(|| {
            let effects = match self.node(id) {
                Node::Method(declared) => method::scan(scanner, declared),
                other => scanner.scan(other),
            };
            let number = |(position, &(target, guard))| {
                let to = self.existing_id(target).unwrap_or_else(|| {
                    unnumbered.push((position, target));
                    KnownId::MAX
                });
                (to, guard)
            };
            let leads_to = effects.leads_to.iter().enumerate().map(number).collect();
            Scanned { leads_to, breaks: effects.breaks }
        });
        (scan, unnumbered)
    }

    /// Of a node that [`Self::scan`] has been given.
    pub fn scanned(&self, id: KnownId) -> &Scanned<'w> {
        &self.scans[id as usize].as_ref().expect("its wave was scanned").value
    }

    /// For each pair of a call and an instance, in order.
    pub fn landings(
        &mut self,
        scanner: &Scanner<'_, 'w>,
        pairs: &[(KnownId, KnownId)],
    ) -> Vec<Landing<'w>> {
        let known_or_found = |&(call, instance): &(KnownId, KnownId)| {
            let known = self.landings.get(&(call, instance)).cloned();
            known.ok_or_else(|| scanner.dispatch(self.node(call), self.node(instance)))
        };
        let landings: Vec<_> = pairs.par_iter().map(known_or_found).collect();
        let number = |(&pair, landing): (_, Result<_, Option<Linked<'w, _>>>)| {
            landing.unwrap_or_else(|found| {
                let landing = found.map(|it| it.map(|method| self.id(Node::Method(method))));
                if scanner.jvm.is_for_series() {
                    self.landings.insert(pair, landing.clone());
                }
                landing
            })
        };
        pairs.iter().zip(landings).map(number).collect()
    }

    pub fn forget(&mut self, changes: &Changes) {
        for scan in &mut self.scans {
            scan.take_if(|it| !it.holds_after(changes));
        }
    }
}
