//! Finds providers that implement another copy of the interface than `ServiceLoader` is asked for.
//!
//! Two private copies of a library, each with its providers, are what isolation is for. So a
//! provider in another loader counts only on evidence that it is meant for the code that asks.

use rustc_hash::FxHashSet;

use super::body::Body;
use super::graph::{Break, Graph, Node, NodeId, PlacedBreak};
use super::method;
use super::scan::Scanner;
use crate::classfile::{Constant, Op};
use crate::finding::Kind;
use crate::jvm::{Cause, Class, Declared, Fault, Intent, Jvm, Origin, SplitSupertype};
use crate::program::{LoaderId, Root};

/// A method that asks for the providers of an interface.
struct Request<'w> {
    node: NodeId,
    method: Declared<'w>,
    offset: u32,
    interface: &'w Class<'w>,
}

pub fn breaks<'w>(scanner: &Scanner<'_, 'w>, graph: &Graph<'w>) -> Vec<PlacedBreak<'w>> {
    let requests = requests(graph);
    let asked_for: FxHashSet<_> =
        requests.iter().map(|it| (it.interface.site.loader, it.interface.file.name)).collect();
    let mut breaks = Vec::new();
    for request in &requests {
        let name = request.interface.file.name;
        let providers: Vec<&Root> = scanner.providers_of(name).map(|(_, root)| root).collect();
        let is_copy_asked_for = |loader| asked_for.contains(&(loader, name));
        for provider in &providers {
            let fault = match provider.loader == request.method.class.site.loader {
                true => wrong_type(scanner.jvm, request, provider),
                false => {
                    passed_over(scanner.jvm, request, provider, &providers, &is_copy_asked_for)
                }
            };
            let Some(fault) = fault else { continue };
            let guard = method::guards(scanner, request.method).at(request.offset);
            let found = Break { fault, guard, culprit: None };
            breaks.push(PlacedBreak { node: request.node, partner: request.node, found });
        }
    }
    breaks
}

fn requests<'w>(graph: &Graph<'w>) -> Vec<Request<'w>> {
    let is_service: Vec<bool> =
        graph.nodes.iter().map(|it| matches!(it, Node::Service(_))).collect();
    let mut requests = Vec::new();
    for (node, source, edges) in graph.iter() {
        let Node::Method(method) = source else { continue };
        for edge in edges.iter().filter(|edge| is_service[edge.to as usize]) {
            if let Node::Service(interface) = graph.node(edge.to)
                && let Some(offset) = request_in(method, interface)
            {
                requests.push(Request { node, method, offset, interface });
            }
        }
    }
    requests
}

/// The offset of a call of `ServiceLoader.load` that follows the interface's class literal.
fn request_in(method: Declared<'_>, interface: &Class<'_>) -> Option<u32> {
    let pool = &method.class.file.pool;
    let is_literal = |op: &Op| matches!(*op, Op::Constant(index) if pool.constant(index) == Ok(Constant::Class(interface.file.name)));
    let is_load = |op: &Op| {
        let Op::Member(_, index) = *op else { return false };
        pool.member(index)
            .is_ok_and(|it| it.class == "java/util/ServiceLoader" && it.name == "load")
    };
    let body = Body::of(method).ok()??;
    let mut following = body.instructions.iter().skip_while(|it| !is_literal(&it.op));
    following.find(|it| is_load(&it.op)).map(|it| it.offset)
}

/// The asking loader lists the provider itself, so the JDK loads it and finds that it does not fit.
fn wrong_type<'w>(
    jvm: &Jvm<'w>,
    request: &Request<'w>,
    provider: &'w Root,
) -> Option<Box<Fault<'w>>> {
    let class = jvm.load(provider.loader, provider.class.as_str().into()).ok()?;
    let split = SplitSupertype::between(class, request.interface)?;
    Some(split.fault(Kind::BadProvider, provider.loader))
}

/// Another loader lists the provider. It does not cross, and nothing is thrown.
fn passed_over<'w>(
    jvm: &Jvm<'w>,
    request: &Request<'w>,
    provider: &'w Root,
    all: &[&Root],
    is_copy_asked_for: &dyn Fn(LoaderId) -> bool,
) -> Option<Box<Fault<'w>>> {
    let (asker, interface) = (request.method.class, request.interface);
    let name = interface.file.name.to_str();
    let copy_of = |root: &Root| jvm.program.locate(root.loader, &name);
    let theirs = copy_of(provider).filter(|it| it.loader != interface.site.loader)?;
    let site = jvm.program.locate(provider.loader, &provider.class)?;
    let mut fitting = all.iter().filter(|it| copy_of(it) == Some(interface.site)).peekable();
    let finds_none = fitting.peek().is_none();
    if fitting.any(|twin| twin.class == provider.class) {
        return None;
    }
    let is_exported = jvm.program.locate(asker.site.loader, &provider.class) == Some(site);
    let is_offered = is_exported || jvm.is_own_code(site);
    let is_unused = !is_copy_asked_for(theirs.loader);
    let is_wanted = is_exported && asker.origin == Origin::OwnCode;
    let intent = if (is_offered && is_unused) || (is_wanted && finds_none) {
        Intent::Evident
    } else if is_wanted || (is_unused && finds_none) {
        Intent::Unclear
    } else {
        return None;
    };
    let cause = Cause::Service {
        class: interface.file.name,
        provider: provider.class.as_str().into(),
        intent,
        user: (asker.site.loader, interface.site),
        owner: (provider.loader, theirs),
    };
    let (provider, interface) = (provider.class.replace('/', "."), interface.dotted());
    let message = format!("ServiceLoader will not find {provider} as a provider of {interface}");
    Some(Fault::new(Kind::SplitService, cause, format!("{provider} as {interface}"), message))
}
