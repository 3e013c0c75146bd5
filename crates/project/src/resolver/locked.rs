//! Answers from `pandora.lock` and the local repository, and asks another resolver for the rest.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

use pandora_sar::blob::Blob;
use pandora_sar::{Error, Result};
use rayon::prelude::*;

use super::lock::{GraphKey, Lock, Pin};
use super::migration;
use super::request::{GraphName, Releases, Request, Resolution, Resolver, fill_in};
use crate::coordinates::Coordinates;
use crate::graph::{DependencyGraph, Node};
use crate::local_repository;

#[derive(Clone, Copy, PartialEq)]
pub enum LockMode {
    Update,
    /// Fail if the lock would change.
    Frozen,
    /// As `Update`, but the file is left alone.
    Trial,
}

pub struct Locked<'a> {
    inner: Box<dyn Resolver + 'a>,
    /// The lock has no edges. If they are needed, `inner` resolves the app on the lock's versions.
    pub needs_edges: bool,
    mode: Cell<LockMode>,
    path: PathBuf,
    /// The name of the config whose graphs these are.
    file: String,
    saved: Lock,
    lock: RefCell<Lock>,
    is_migrating: Cell<bool>,
    answered: RefCell<Vec<(Request, DependencyGraph)>>,
    /// A jar may be in several graphs.
    hashes: RefCell<HashMap<PathBuf, String>>,
}

impl<'a> Locked<'a> {
    pub fn beside(config: &Path, mode: LockMode, inner: impl Resolver + 'a) -> Result<Self> {
        let path = config.with_file_name("pandora.lock");
        let saved = Lock::read(&path)?;
        Ok(Self {
            inner: Box::new(inner),
            needs_edges: false,
            mode: mode.into(),
            path,
            file: config.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            lock: saved.clone().into(),
            saved,
            is_migrating: Cell::default(),
            answered: RefCell::default(),
            hashes: RefCell::default(),
        })
    }

    /// Writes the lock if it changed. A graph that was not asked for stays if it is `in_use`, since a
    /// sar or one plugin is built without the rest. All later requests are trials.
    pub fn save(&self, in_use: &[GraphName]) -> Result<()> {
        let answered = self.answered.borrow();
        let asked = answered.iter().map(|(it, _)| it).filter(|it| !it.dependencies.is_empty());
        let names = Vec::from_iter(asked.map(|it| &it.name).chain(in_use).map(ToString::to_string));
        let mut lock = self.lock.borrow_mut();
        lock.graphs.retain(|graph| {
            let GraphKey { file, name, .. } = &graph.key;
            let is_of_files =
                [":override", ":sar", ":relocated"].iter().any(|it| name.ends_with(it));
            *file != self.file || is_of_files || names.contains(name)
        });
        if self.mode.replace(LockMode::Trial) == LockMode::Update && *lock != self.saved {
            lock.write(&self.path)?;
        }
        Ok(())
    }

    fn pins(&self, request: &Request) -> Option<Vec<Pin>> {
        let key = GraphKey::of(&self.file, request);
        let mut lock = self.lock.borrow_mut();
        if lock.pins(&key).is_none() && self.is_migrating.get() {
            lock.set(key.clone(), migration::pins(&self.saved, &self.file, request)?);
        }
        lock.pins(&key).map(<[Pin]>::to_vec)
    }

    /// The answer, if it takes no other resolver.
    fn known(&self, request: &Request) -> Option<DependencyGraph> {
        if let Some((_, graph)) = self.answered.borrow().iter().find(|(it, _)| it == request) {
            return Some(graph.clone());
        }
        let pins = self.pins(request);
        // A relocation that the lock does not record was not followed when it was written.
        let is_settled =
            matches!(request.name, GraphName::Relocated(_)) && self.mode.get() == LockMode::Frozen;
        if request.dependencies.is_empty() || pins.is_none() && is_settled {
            return Some(DependencyGraph::default());
        }
        let pins = pins.filter(|_| !(self.needs_edges && request.name.is_of_app()))?;
        let repositories = local_repository::candidates();
        let find = |pin: &Pin| local_repository::find(&pin.coordinates, &repositories);
        let node = |pin: &Pin| Some(Node::shipped(pin.coordinates.clone(), Some(find(pin)?)));
        let nodes = pins.iter().map(node).collect::<Option<_>>()?;
        let graph = DependencyGraph { nodes, edges: Vec::new() };
        (self.pins_of(&graph).ok()? == pins).then_some(graph)
    }

    /// The pins that the other resolver must keep to.
    fn binding_pins(&self, request: &Request) -> Result<Option<Vec<Pin>>> {
        let is_frozen = self.mode.get() == LockMode::Frozen;
        // A snapshot is meant to change, and its dependencies with it.
        let binds =
            |pins: &Vec<Pin>| is_frozen || !pins.iter().any(|it| it.coordinates.is_snapshot());
        match self.pins(request).filter(binds) {
            None if is_frozen && is_recorded(request) => Err(Error::new(
                format!("{} is out of date for [{}]", self.path.display(), request.name),
                "build once without --locked, and commit the lock",
            )),
            pins => Ok(pins),
        }
    }

    fn ask(&self, requests: &[&Request]) -> Result<Vec<Resolution>> {
        let locked = requests.iter().map(|it| self.binding_pins(it)).collect::<Result<Vec<_>>>()?;
        let held = requests.iter().zip(&locked).map(|(request, pins)| match pins {
            Some(pins) => held_to(request, pins),
            None => (*request).clone(),
        });
        let mut answers = self.inner.resolve(&Vec::from_iter(held))?;
        for ((request, locked), answer) in requests.iter().zip(locked).zip(&mut answers) {
            match (answer, locked) {
                (Resolution::Found(graph), Some(pins)) => self.hold_to(&pins, request, graph)?,
                (Resolution::Found(graph), None) if is_recorded(request) => {
                    self.record(request, self.pins_of(graph)?)?;
                }
                _ => {}
            }
        }
        Ok(answers)
    }

    /// Leaves the graph with the lock's artifacts, in its order. This machine's graph may lack some,
    /// since a POM's profiles depend on the system and the JDK.
    fn hold_to(&self, pins: &[Pin], request: &Request, graph: &mut DependencyGraph) -> Result<()> {
        let pinned = Vec::from_iter(pins.iter().map(|pin| pin.coordinates.clone()));
        let missing = Vec::from_iter(pinned.iter().filter(|it| graph.node(it).is_none()).cloned());
        if !missing.is_empty() {
            let more = self.inner.require(&[Request::files(request.name.clone(), missing)])?;
            graph.nodes.extend(more.into_iter().flat_map(|it| it.nodes));
        }
        graph.retain(|node| node.path.is_none() || pinned.contains(&node.coordinates));
        let position = |node: &Node| pinned.iter().position(|it| *it == node.coordinates);
        graph.nodes.sort_by_key(|node| position(node).unwrap_or(usize::MAX));
        self.verify(pins.iter(), &self.pins_of(graph)?)
    }

    /// A release that the lock knows from any graph must still have the same content.
    fn record(&self, request: &Request, pins: Vec<Pin>) -> Result<()> {
        let is_pinned_again = |old: &&Pin| {
            !old.coordinates.is_snapshot()
                && pins.iter().any(|new| new.coordinates == old.coordinates)
        };
        let known = self.saved.graphs.iter().flat_map(|graph| &graph.pins);
        self.verify(known.filter(is_pinned_again), &pins)?;
        self.lock.borrow_mut().set(GraphKey::of(&self.file, request), pins);
        Ok(())
    }

    fn verify<'p>(&self, mut locked: impl Iterator<Item = &'p Pin>, actual: &[Pin]) -> Result<()> {
        let Some(pin) = locked.find(|pin| !actual.contains(pin)) else { return Ok(()) };
        Err(Error::new(
            format!("{} does not match its SHA-256 in {}", pin.coordinates, self.path.display()),
            "delete it from the local Maven repository to download it again.\n\
                 If the change is intended, delete pandora.lock",
        ))
    }

    fn pins_of(&self, graph: &DependencyGraph) -> Result<Vec<Pin>> {
        let files = graph.nodes.iter().filter_map(|it| Some((&it.coordinates, it.path.as_ref()?)));
        let files = Vec::from_iter(files);
        let mut hashes = self.hashes.borrow_mut();
        let known = &*hashes;
        let new = files.par_iter().map(|(_, path)| *path).filter(|it| !known.contains_key(*it));
        let new = new.map(|path| Ok((path.clone(), Blob::File(path.clone()).sha256()?)));
        let new = new.collect::<Result<Vec<_>>>()?;
        hashes.extend(new);
        let pin = |(coordinates, path): (&_, &PathBuf)| Pin {
            coordinates: Clone::clone(coordinates),
            sha256: hashes[path].clone(),
        };
        Ok(files.into_iter().map(pin).collect())
    }
}

impl Resolver for Locked<'_> {
    fn resolve(&self, requests: &[Request]) -> Result<Vec<Resolution>> {
        if migration::is_needed(&self.saved, &self.file, requests) {
            self.is_migrating.set(true);
        }
        let known = requests.iter().map(|it| self.known(it).map(Resolution::Found)).collect();
        let answers =
            fill_in(known, |open| self.ask(&Vec::from_iter(open.iter().map(|&at| &requests[at]))))?;
        let mut answered = self.answered.borrow_mut();
        for (request, answer) in requests.iter().zip(&answers) {
            if let Resolution::Found(graph) = answer
                && answered.iter().all(|(it, _)| it != request)
            {
                answered.push((request.clone(), graph.clone()));
            }
        }
        Ok(answers)
    }

    fn releases(&self, libraries: &[Coordinates]) -> Result<Vec<Releases>> {
        self.inner.releases(libraries)
    }
}

fn is_recorded(request: &Request) -> bool {
    !matches!(request.name, GraphName::Outline | GraphName::Lookup)
}

/// The same graph, with the lock's versions. It is not asked for as a flat list of its pins, since
/// a POM in it may name the repository of those below.
fn held_to(request: &Request, pins: &[Pin]) -> Request {
    // To force a snapshot would undo a POM's choice of one of its builds.
    let fixed = pins.iter().map(|pin| &pin.coordinates).filter(|it| !it.is_snapshot());
    let mut overrides = Vec::from_iter(fixed.clone().cloned());
    let unpinned =
        request.overrides.iter().filter(|it| !fixed.clone().any(|pin| pin.same_artifact(it)));
    overrides.extend(unpinned.cloned());
    Request { overrides, ..request.clone() }
}
