//! What a resolver is asked, and the three ways in which it can answer.

use std::fmt;

use pandora_sar::{Error, ErrorKind, Result};

use crate::coordinates::{Coordinates, EVERYTHING};
use crate::graph::DependencyGraph;
use crate::version_source::VersionSources;

/// The versions that the repositories have of a library, in no order. An error is evidence of nothing.
pub type Releases = Result<Vec<String>>;

pub trait Resolver {
    /// One answer for each request. Ask for many at once, since each call may start Maven.
    fn resolve(&self, requests: &[Request]) -> Result<Vec<Resolution>>;

    /// One answer for each library.
    fn releases(&self, libraries: &[Coordinates]) -> Result<Vec<Releases>>;

    /// Only a build tool has something to say.
    fn version_sources(&self) -> Result<VersionSources> {
        Ok(VersionSources::default())
    }

    /// Fails unless every graph is found.
    fn require(&self, requests: &[Request]) -> Result<Vec<DependencyGraph>> {
        self.resolve(requests)?.into_iter().map(Resolution::required).collect()
    }

    /// Each artifact without its dependencies, or what it is relocated to.
    fn look_up(&self, artifacts: &[Coordinates]) -> Result<Vec<Resolution>> {
        let alone = |it: &Coordinates| Request::files(GraphName::Lookup, vec![it.clone()]);
        self.resolve(&Vec::from_iter(artifacts.iter().map(alone)))
    }
}

impl<R: Resolver> Resolver for &R {
    fn resolve(&self, requests: &[Request]) -> Result<Vec<Resolution>> {
        (*self).resolve(requests)
    }

    fn releases(&self, libraries: &[Coordinates]) -> Result<Vec<Releases>> {
        (*self).releases(libraries)
    }
}

#[derive(Clone)]
pub enum Resolution {
    Found(DependencyGraph),
    /// The repositories were asked, and lack something in the graph.
    NotFound(Error),
    /// They could not be asked, as when offline. This is evidence of nothing.
    Unavailable(Error),
}

impl Resolution {
    pub fn required(self) -> Result<DependencyGraph> {
        match self {
            Self::Found(graph) => Ok(graph),
            Self::NotFound(error) => Err(error),
            Self::Unavailable(error) => Err(error.with_kind(ErrorKind::Unavailable)),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Request {
    pub name: GraphName,
    /// `isolate` asks again when it finds more of a library's family, and each round is locked.
    pub round: u32,
    pub dependencies: Vec<Coordinates>,
    /// `group:artifact`, where either may be `*`.
    pub exclude: Vec<String>,
    pub overrides: Vec<Coordinates>,
}

/// What a graph is for. It prints as the name that the lock has for it.
#[derive(Clone, Debug, PartialEq)]
pub enum GraphName {
    /// The app with nothing isolated. A build tool answers with the project's own graph.
    App,
    /// The same without the isolated libraries, which are among the exclusions.
    AppApart,
    /// The sar that the app is built on.
    Sar,
    Plugin(String),
    /// The replacements for those jars of the app or of a plugin that no resolver chose.
    Overrides(Box<Self>),
    /// What the relocated dependencies of a plugin have become.
    Relocated(String),
    /// Only the edges of an app's graph, for which no jar is downloaded.
    Outline,
    /// Anything that is looked at and not packed.
    Lookup,
}

impl Request {
    pub fn new(name: GraphName, dependencies: Vec<Coordinates>) -> Self {
        Self { name, round: 0, dependencies, exclude: Vec::new(), overrides: Vec::new() }
    }

    /// For these artifacts without their dependencies.
    pub fn files(name: GraphName, artifacts: Vec<Coordinates>) -> Self {
        Self { exclude: vec![EVERYTHING.to_owned()], ..Self::new(name, artifacts) }
    }

    pub fn is_for_files(&self) -> bool {
        self.exclude == [EVERYTHING]
    }

    /// A forced version reaches only transitive dependencies, so the direct ones get it here.
    pub fn roots(&self) -> impl Iterator<Item = Coordinates> {
        self.dependencies.iter().map(|root| {
            let patch = self.overrides.iter().find(|patch| patch.same_artifact(root));
            root.with_version(&patch.unwrap_or(root).version)
        })
    }
}

impl GraphName {
    pub fn is_of_app(&self) -> bool {
        matches!(self, Self::App | Self::AppApart)
    }
}

impl fmt::Display for GraphName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::App => f.write_str("app"),
            Self::AppApart => f.write_str("app:apart"),
            Self::Sar => f.write_str("app:sar"),
            Self::Plugin(name) => write!(f, "plugins.{name}"),
            Self::Overrides(owner) => write!(f, "{owner}:override"),
            Self::Relocated(name) => write!(f, "plugins.{name}:relocated"),
            Self::Outline => f.write_str("the dependency tree"),
            Self::Lookup => f.write_str("other artifacts"),
        }
    }
}

/// Has `inner` answer, in one call, the requests for which `known` has no answer.
pub fn fill_in<T>(
    known: Vec<Option<T>>,
    inner: impl FnOnce(&[usize]) -> Result<Vec<T>>,
) -> Result<Vec<T>> {
    let open = Vec::from_iter((0..known.len()).filter(|&at| known[at].is_none()));
    let mut answers = if open.is_empty() { Vec::new() } else { inner(&open)? }.into_iter();
    Ok(known.into_iter().filter_map(|it| it.or_else(|| answers.next())).collect())
}
