//! Has the running build tool resolve. Its versions are its own affair, so no lock applies.

use std::cell::{Ref, RefCell};

use pandora_sar::{Error, Result};

use super::answer::{Answer, GraphRequest, Root};
use super::exclusions;
use super::facts::Facts;
use super::shipping::Shipping;
use crate::coordinates::Coordinates;
use crate::graph::DependencyGraph;
use crate::jar_cache::JarCache;
use crate::model::ChosenVersions;
use crate::resolver::{GraphName, Releases, Request, Resolution, Resolver};
use crate::version_source::VersionSources;

pub trait BuildTool {
    fn answer(&self, requests: &[GraphRequest]) -> Result<Vec<Answer>>;
}

pub struct ToolResolver<'a> {
    tool: &'a dyn BuildTool,
    shipping: Shipping<'a>,
    answers: RefCell<Vec<Answer>>,
}

impl<'a> ToolResolver<'a> {
    pub fn new(facts: &'a Facts, tool: &'a dyn BuildTool, jars: &'a JarCache) -> Self {
        Self { tool, shipping: Shipping::of(facts, jars), answers: facts.graphs.clone().into() }
    }

    /// The project's graph when nothing is isolated.
    pub fn flat(&self) -> Result<DependencyGraph> {
        self.ask(&[GraphRequest::Project])?;
        self.of_app(&GraphRequest::Project)?.required()
    }

    /// Call it after [`Self::flat`].
    pub fn chosen_versions(&self) -> ChosenVersions {
        let answers = self.answers();
        let flat = answers.iter().find(|it| it.request == GraphRequest::Project);
        flat.map(|it| it.versions.clone()).unwrap_or_default()
    }

    /// All that the tool has answered.
    pub fn answers(&self) -> Ref<'_, Vec<Answer>> {
        self.answers.borrow()
    }

    fn ask(&self, requests: &[GraphRequest]) -> Result<()> {
        let mut new = Vec::new();
        for request in requests {
            if !new.contains(request) && self.answers().iter().all(|it| it.request != *request) {
                new.push(request.clone());
            }
        }
        if !new.is_empty() {
            self.answers.borrow_mut().extend(self.tool.answer(&new)?);
        }
        Ok(())
    }

    fn read<T>(&self, request: &GraphRequest, read: impl FnOnce(&Answer) -> T) -> Result<T> {
        let answer = self.answers().iter().find(|it| it.request == *request).map(read);
        answer.ok_or_else(|| Error::plain(format!("the build tool did not answer {request:?}")))
    }

    fn resolution(&self, request: &GraphRequest) -> Result<Resolution> {
        self.read(request, Answer::to_resolution)
    }

    fn of_app(&self, request: &GraphRequest) -> Result<Resolution> {
        let mut resolution = self.resolution(request)?;
        if let Resolution::Found(graph) = &mut resolution {
            self.shipping.mark(graph)?;
            if let GraphRequest::Changed { versions, .. } = request {
                // The edit that this stands for makes the project ask for those versions.
                let declared = graph.edges.iter_mut().filter(|edge| edge.from.is_none());
                for edge in declared.filter(|edge| versions.contains(&edge.to)) {
                    edge.asked.clone_from(&edge.to.version);
                }
            }
        }
        Ok(resolution)
    }

    /// One graph of several answers, or the first failure.
    fn joined(&self, requests: &[GraphRequest]) -> Result<Resolution> {
        let mut all = DependencyGraph::default();
        for request in requests {
            let graph = match self.resolution(request)? {
                Resolution::Found(graph) => graph,
                failure => return Ok(failure),
            };
            all.nodes.extend(graph.nodes);
            all.edges.extend(graph.edges);
        }
        Ok(Resolution::Found(all))
    }
}

impl Resolver for ToolResolver<'_> {
    fn resolve(&self, requests: &[Request]) -> Result<Vec<Resolution>> {
        let flat = self.flat()?;
        let asked = Vec::from_iter(requests.iter().map(|it| in_tools_terms(it, &flat)));
        self.ask(&asked.concat())?;
        let answer = |(request, asked): (&Request, &Vec<_>)| {
            if request.name.is_of_app() {
                return self.of_app(&asked[0]);
            }
            let mut resolution = self.joined(asked)?;
            let is_isolated = matches!(request.name, GraphName::Plugin(_))
                && request.dependencies.iter().any(|it| flat.version_of(it).is_some());
            if let (true, Resolution::Found(graph)) = (is_isolated, &mut resolution) {
                exclusions::apply(graph, &flat, &|node| {
                    self.shipping.is_excluded_by_packager(node)
                });
            }
            Ok(resolution)
        };
        requests.iter().zip(&asked).map(answer).collect()
    }

    fn releases(&self, libraries: &[Coordinates]) -> Result<Vec<Releases>> {
        let request = |it: &Coordinates| GraphRequest::Releases { artifact: it.clone() };
        let requests = Vec::from_iter(libraries.iter().map(request));
        self.ask(&requests)?;
        let releases = |it: &Answer| it.to_resolution().required().map(|_| it.releases.clone());
        requests.iter().map(|it| self.read(it, releases)).collect()
    }

    fn version_sources(&self) -> Result<VersionSources> {
        let libraries = self.flat()?.nodes.iter().map(|node| node.coordinates.key()).collect();
        let request = GraphRequest::Sources { libraries };
        self.ask(std::slice::from_ref(&request))?;
        self.read(&request, |it| it.sources.clone())
    }
}

fn of_project(request: &Request, flat: &DependencyGraph) -> GraphRequest {
    // Only the classifiers that the app packs are left out, so tests keep theirs.
    let shipped = flat.shipped().map(|node| node.coordinates.clone());
    let mut without =
        Vec::from_iter(shipped.filter(|it| request.exclude.contains(&it.key().to_string())));
    let is_new = |it: &&Coordinates| flat.declaration_of(it).is_none();
    let added = Vec::from_iter(request.dependencies.iter().filter(is_new).cloned());
    let (versions, files) = (request.overrides.clone(), request.name != GraphName::Outline);
    match request.name {
        GraphName::AppApart if added.is_empty() && versions.is_empty() => {
            GraphRequest::Apart { without }
        }
        _ => {
            // Another version may bring a library that the project does not have now.
            let all =
                request.exclude.iter().filter_map(|it| Coordinates::parse(&format!("{it}:0")).ok());
            let unknown = Vec::from_iter(
                all.filter(|it| !without.iter().any(|known| known.same_artifact(it))),
            );
            without.extend(unknown);
            GraphRequest::Changed { versions, without, added, files }
        }
    }
}

fn in_tools_terms(request: &Request, flat: &DependencyGraph) -> Vec<GraphRequest> {
    match request.name {
        GraphName::App | GraphName::AppApart | GraphName::Outline => {
            vec![of_project(request, flat)]
        }
        _ if request.is_for_files() || request.dependencies.is_empty() => {
            request.roots().map(|artifact| GraphRequest::File { artifact }).collect()
        }
        _ => {
            // What is excluded along the path that chose a root is excluded below it too.
            let root = |coordinates| {
                let above = flat.path_to(&coordinates).into_iter().rev();
                let exclusions = above.flat_map(|edge| &edge.exclusions).chain(&request.exclude);
                Root { exclusions: exclusions.cloned().collect(), coordinates }
            };
            let roots = request.roots().map(root).collect();
            vec![GraphRequest::Alone { roots, overrides: request.overrides.clone() }]
        }
    }
}
