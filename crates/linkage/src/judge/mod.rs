//! Turns the faults in a call graph into findings: drops the guarded ones and rates the rest.

mod calls;
mod describe;
mod severity;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::finding::{Finding, NativeLoad, Reason, Severity};
use crate::jvm::{Cause, Jvm};
use crate::program::{LoaderKind, RootKind};
use crate::reach::{Doubts, Graph, Guard, Node, Paths, PlacedBreak};
pub use calls::calls;
use describe::{RatedBreak, Trace};
use severity::Rating;

pub fn findings<'w>(jvm: &Jvm<'w>, graph: &Graph<'w>) -> Vec<Finding> {
    let has_configurations =
        jvm.roots.iter().any(|root| matches!(root.kind, RootKind::Configuration { .. }));
    let mut verdicts = Judge::new(jvm, graph, Guard::GUESSED).judge_all();
    if has_configurations || jvm.program.guesses_reflection() {
        let mut conditional = Judge::new(jvm, graph, Guard::NONE).judge_all();
        let known = FxHashSet::from_iter(verdicts.iter().map(|it| &it.key));
        conditional.retain(|it| !known.contains(&it.key));
        for verdict in conditional.iter_mut().filter(|it| it.severity() == Severity::Error) {
            verdict.reason = Reason::Conditional;
        }
        verdicts.extend(conditional);
    }
    // For each key, keep the most severe verdict, and of those the shortest path.
    verdicts.sort_by(|a, b| {
        (&a.key, a.severity(), a.trace.frames()).cmp(&(&b.key, b.severity(), b.trace.frames()))
    });
    verdicts.dedup_by(|later, first| later.key == first.key);
    verdicts.sort_by_key(RatedBreak::severity);
    verdicts.into_iter().map(|verdict| verdict.into_finding(jvm)).collect()
}

pub fn native_loads(graph: &Graph<'_>) -> Vec<NativeLoad> {
    let load = |node: &Node<'_>| match node {
        Node::NativeLibrary(library, class) => Some(NativeLoad {
            library: library.to_string(),
            class: class.dotted(),
            site: class.site,
        }),
        _ => None,
    };
    graph.nodes.iter().filter_map(load).collect()
}

struct Judge<'a, 'w> {
    jvm: &'a Jvm<'w>,
    graph: &'a Graph<'w>,
    /// What no path may pass.
    closed: Guard,
    searches: FxHashMap<Guard, Paths>,
}

impl<'a, 'w> Judge<'a, 'w> {
    fn new(jvm: &'a Jvm<'w>, graph: &'a Graph<'w>, closed: Guard) -> Self {
        // Nearly every kind of break needs these two searches, and they can run side by side.
        let kinds = graph.breaks.iter().map(|it| closed | Guard::against(&[it.found.fault.kind]));
        let guards: FxHashSet<_> = kinds.flat_map(|it| [it, it | Guard::CATCH_ALL]).collect();
        let search = |blocked| (blocked, Paths::search(graph, blocked));
        Self { jvm, graph, closed, searches: guards.into_par_iter().map(search).collect() }
    }

    fn judge_all(mut self) -> Vec<RatedBreak<'a, 'w>> {
        let mut doubts: FxHashMap<Guard, Doubts> = FxHashMap::default();
        let graph = self.graph;
        let with_doubt = |placed| {
            let mut verdict = self.judge(placed)?;
            if self.jvm.program.guesses_reflection() {
                let handled = Guard::against(&[verdict.fault.kind]);
                let search = || Doubts::search(graph, handled);
                verdict.doubt = doubts.entry(handled).or_insert_with(search).of(placed);
            }
            Some(verdict)
        };
        graph.breaks.iter().filter_map(with_doubt).collect()
    }

    fn judge(&mut self, placed: &'a PlacedBreak<'w>) -> Option<RatedBreak<'a, 'w>> {
        match self.heeding_every_catch(placed) {
            Some(verdict) if verdict.severity() == Severity::Error => Some(verdict),
            lesser => self.caused_by_isolation(placed).or(lesser),
        }
    }

    /// An error that a `catch (Throwable)` would hide, and that a flat class path does not have.
    fn caused_by_isolation(&mut self, placed: &'a PlacedBreak<'w>) -> Option<RatedBreak<'a, 'w>> {
        let fault = &placed.found.fault;
        let handled = Guard::against(&[fault.kind]);
        let caller = self.trace(placed, handled)?.caller_site();
        let (Rating::Always(reason) | Rating::IfCertain(reason, _)) =
            severity::rate(self.jvm, fault, caller);
        if reason.severity() != Severity::Error {
            return None;
        }
        let excuses = severity::excuses(self.jvm, fault, caller)?;
        let trace = self.trace(placed, handled | excuses)?;
        Some(RatedBreak::new(self.jvm, fault, trace, reason))
    }

    fn heeding_every_catch(&mut self, placed: &'a PlacedBreak<'w>) -> Option<RatedBreak<'a, 'w>> {
        let fault = &placed.found.fault;
        let handled = Guard::against(&[fault.kind]);
        if placed.found.guard.overlaps(handled | Guard::CATCH_ALL) {
            return None;
        }
        let (trace, is_swallowed) = match self.trace(placed, handled | Guard::CATCH_ALL) {
            Some(trace) => (trace, false),
            None => (self.trace(placed, handled)?, true),
        };
        let (trace, reason) = match severity::rate(self.jvm, fault, trace.caller_site()) {
            Rating::Always(reason) => (trace, reason),
            Rating::IfCertain(reason, otherwise) => {
                let swallowed = if is_swallowed { Guard::NONE } else { Guard::CATCH_ALL };
                match self.trace(placed, handled | swallowed | Guard::UNCERTAIN) {
                    Some(certain) => (certain, reason),
                    None => (trace, otherwise),
                }
            }
        };
        // A distant `catch (Throwable)` may be a probe, or only an event loop that logs and goes on.
        let reason = match (reason, fault.cause) {
            _ if !is_swallowed => reason,
            _ if reason.severity() == Severity::Error => Reason::CaughtByCaller,
            (Reason::InsideOneLoader | Reason::AbsentEverywhere, Cause::Missing { .. }) => {
                Reason::AbsentEverywhere
            }
            (Reason::InsideOneLoader, Cause::Mismatch { site, .. })
                if self.jvm.program.loader_kind(site.loader) != LoaderKind::Jdk =>
            {
                Reason::CaughtByCaller
            }
            // What is left tests for a newer JDK, or for what another loader has.
            _ => return None,
        };
        let is_certain = reason == Reason::InsideOneLoader
            && self.trace(placed, handled | Guard::CATCH_ALL | Guard::UNCERTAIN).is_some();
        Some(RatedBreak { is_certain, ..RatedBreak::new(self.jvm, fault, trace, reason) })
    }

    /// A way to the break that passes none of the `blocked` guards.
    fn trace(&mut self, placed: &PlacedBreak<'w>, blocked: Guard) -> Option<Trace<'w>> {
        let blocked = blocked | self.closed;
        let paths =
            self.searches.entry(blocked).or_insert_with(|| Paths::search(self.graph, blocked));
        let is_open = !placed.found.guard.overlaps(blocked)
            && paths.reaches(placed.node)
            && paths.reaches(placed.partner);
        is_open.then(|| Trace::new(self.jvm, self.graph, paths, placed))?
    }
}
