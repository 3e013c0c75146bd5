//! Answers the build's requests from the facts, and notes what the tool has yet to resolve.

use std::cell::{Cell, RefCell};

use pandora_sar::{Error, ErrorKind, Result};

use super::facts::Facts;
use super::graph::{Graph, GraphRequest, Node, Root, key_of};
use super::shipping::Shipping;
use crate::coordinates::Coordinates;
use crate::lock::Request;
use crate::resolved::Artifact;
use crate::resolver::Backend;

pub struct Answers<'a> {
    facts: &'a Facts,
    pub shipping: Shipping<'a>,
    wanted: RefCell<Vec<GraphRequest>>,
    apart: Cell<Option<&'a Graph>>,
}

impl<'a> Answers<'a> {
    pub fn new(facts: &'a Facts) -> Self {
        Self {
            facts,
            shipping: Shipping::of(facts),
            wanted: RefCell::default(),
            apart: Cell::default(),
        }
    }

    /// What was asked for, and is not among the facts.
    pub fn take_wanted(&self) -> Vec<GraphRequest> {
        self.wanted.take()
    }

    /// The project's graph as the tool resolves it when nothing is isolated.
    pub fn flat(&self) -> Result<&'a Graph> {
        self.graph(GraphRequest::Project)
    }

    /// The app's own graph, as the build last asked for it. `None` if nothing is isolated.
    pub fn apart(&self) -> Option<&'a Graph> {
        self.apart.get()
    }

    pub fn graph(&self, request: GraphRequest) -> Result<&'a Graph> {
        if let Some(graph) = self.facts.graphs.iter().find(|graph| graph.request == request) {
            return Ok(graph);
        }
        let mut wanted = self.wanted.borrow_mut();
        if !wanted.contains(&request) {
            wanted.push(request);
        }
        let message = format!("the dependencies of {} have changed", self.facts.build_file());
        let hint = format!("run `{}`", self.facts.spelling.prepare);
        Err(Error::new(message, hint).with_kind(ErrorKind::NeedsResolving))
    }

    /// `None` if it holds no code.
    pub fn artifact(&self, node: &Node) -> Option<Artifact> {
        let is_own = node.module.is_some() || node.coordinates.group == self.facts.project.group;
        Some(Artifact { coordinates: node.coordinates.clone(), path: node.code()?.clone(), is_own })
    }

    fn answer(&self, request: &Request) -> Result<Vec<Artifact>> {
        let flat = self.flat()?;
        let nodes: Vec<&Node> = match request.name.as_str() {
            "app" => self.shipping.of_graph(flat)?,
            "app:apart" => {
                let graph = self.graph(apart(request, &self.shipping.of_graph(flat)?))?;
                self.apart.set(Some(graph));
                self.shipping.of_graph(graph)?
            }
            _ if request.dependencies.is_empty() => Vec::new(),
            _ if request.exclude == ["*:*"] => {
                let artifacts =
                    request.dependencies.iter().map(|it| patched(it, request)).collect();
                self.graph(GraphRequest::Files { artifacts })?.artifacts.iter().collect()
            }
            _ => self.graph(alone(request, flat))?.packed().collect(),
        };
        Ok(nodes.into_iter().filter_map(|node| self.artifact(node)).collect())
    }
}

impl Backend for Answers<'_> {
    fn resolve(&self, requests: &[Request]) -> Result<Vec<Vec<Artifact>>> {
        // All are tried before one fails, so that the tool resolves them in one round.
        let answers = Vec::from_iter(requests.iter().map(|request| self.answer(request)));
        answers.into_iter().collect()
    }

    fn available(&self, artifact: &Coordinates) -> Result<Option<Artifact>> {
        let graph = self.graph(GraphRequest::Available { artifacts: vec![artifact.clone()] })?;
        Ok(graph.artifacts.iter().find_map(|node| self.artifact(node)))
    }
}

/// Only the classifiers that the app packs are left out, so tests keep theirs.
fn apart(request: &Request, shipped: &[&Node]) -> GraphRequest {
    let excluded = shipped.iter().filter(|node| request.exclude.contains(&node.key()));
    GraphRequest::Apart { without: excluded.map(|node| node.coordinates.clone()).collect() }
}

/// A forced version reaches only what is below a root, so a root is overridden here.
fn patched(root: &Coordinates, request: &Request) -> Coordinates {
    let patch = request.overrides.iter().find(|patch| key_of(patch) == key_of(root));
    Coordinates { version: patch.unwrap_or(root).version.clone(), ..root.clone() }
}

fn alone(request: &Request, flat: &Graph) -> GraphRequest {
    let root = |asked: &Coordinates| Root {
        coordinates: patched(asked, request),
        exclusions: [flat.exclusions_above(asked), request.exclude.clone()].concat(),
    };
    GraphRequest::Alone {
        roots: request.dependencies.iter().map(root).collect(),
        overrides: request.overrides.clone(),
    }
}
