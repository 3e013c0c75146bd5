//! Answers requests from the lock and the local repository, and asks Maven for the rest.
//! Under a build tool's plugin, that tool answers them all.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

use pandora_sar::blob::Blob;
use pandora_sar::{Error, Result};
use rayon::prelude::*;

use crate::config::{Config, Patches};
use crate::coordinates::Coordinates;
use crate::lock::{Lock, Pin, Request};
use crate::resolved::Artifact;
use crate::{maven, relocation};

#[derive(Clone, Copy, PartialEq)]
pub enum LockMode {
    Update,
    /// Fail if the lock would change.
    Frozen,
    /// As `Update`, but the file is left alone.
    Trial,
}

/// Where the build says things that are not errors.
pub trait Report {
    fn progress(&self, message: &str);
    fn warning(&self, message: &str);
}

/// A build tool that resolves for us. Its versions are its own affair, so no lock applies.
pub trait Backend {
    /// Fails with [`ErrorKind::NeedsResolving`](pandora_sar::ErrorKind) until the tool has answered.
    fn resolve(&self, requests: &[Request]) -> Result<Vec<Vec<Artifact>>>;

    /// The artifact, or what it is relocated to, if some repository has it.
    fn available(&self, artifact: &Coordinates) -> Result<Option<Artifact>>;
}

pub struct Resolver<'a> {
    pub backend: Option<&'a dyn Backend>,
    pub in_place_of_maven: Option<&'a dyn Backend>,
    /// Each artifact that was answered with another so far, and that one.
    pub relocations: Vec<(Coordinates, Coordinates)>,
    config: &'a Config,
    mode: LockMode,
    report: &'a dyn Report,
    path: PathBuf,
    saved: Lock,
    pub lock: Lock,
}

impl<'a> Resolver<'a> {
    pub fn new(config: &'a Config, mode: LockMode, report: &'a dyn Report) -> Result<Self> {
        let path = config.path.with_file_name("pandora.lock");
        let lock = Lock::read(&path)?;
        Ok(Self {
            backend: None,
            in_place_of_maven: None,
            relocations: Vec::new(),
            config,
            mode,
            report,
            path,
            saved: lock.clone(),
            lock,
        })
    }

    fn file_name(&self) -> String {
        self.config.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn request(&self, name: &str, dependencies: Vec<Coordinates>, patches: Patches) -> Request {
        let Patches { exclude, overrides, .. } = patches;
        Request { file: self.file_name(), exclude, overrides, ..Request::of(name, dependencies) }
    }

    /// Whether the lock may not change, and has no graph of this name.
    pub fn is_frozen_without(&self, name: &str) -> bool {
        let is_named = |request: &Request| request.file == self.file_name() && request.name == name;
        self.mode == LockMode::Frozen && !self.saved.graphs.iter().any(|it| is_named(&it.request))
    }

    /// A request for these artifacts without their dependencies.
    pub fn exactly(&self, name: &str, artifacts: Vec<Coordinates>) -> Request {
        self.request(
            name,
            artifacts,
            Patches { exclude: vec!["*:*".to_owned()], ..Patches::default() },
        )
    }

    /// For each of these artifacts alone, what Maven gives: itself, or what it is relocated to.
    pub fn following_relocations(
        &mut self,
        name: &str,
        asked: &[Coordinates],
    ) -> Result<Vec<Artifact>> {
        let answer = self.resolve(&[self.exactly(name, asked.to_vec())])?.concat();
        let given = Vec::from_iter(answer.iter().map(|it| it.coordinates.clone()));
        let places = relocation::places_in(&given, asked)?;
        let pairs = asked.iter().cloned().zip(places.iter().map(|at| given[*at].clone()));
        self.relocations.extend(pairs.filter(|(old, new)| !old.same_artifact(new)));
        Ok(places.into_iter().map(|at| answer[at].clone()).collect())
    }

    /// The artifact, or what it is relocated to, if it can be had. The lock does not record it.
    pub fn available(&self, artifact: &Coordinates) -> Result<Option<Artifact>> {
        if let Some(tool) = self.backend.or(self.in_place_of_maven) {
            return tool.available(artifact);
        }
        let answers = self.ask_maven(&[self.exactly("override", vec![artifact.clone()])]);
        Ok(answers.ok().and_then(|it| it.concat().pop()))
    }

    pub fn is_frozen(&self) -> bool {
        self.mode == LockMode::Frozen
    }

    /// Each request's artifacts. One run of Maven answers all that the lock does not.
    pub fn resolve(&mut self, requests: &[Request]) -> Result<Vec<Vec<Artifact>>> {
        if let Some(backend) = self.backend {
            return backend.resolve(requests);
        }
        let repositories = maven::local_repositories();
        let mut answers = Vec::new();
        let mut open = Vec::new();
        for (index, request) in requests.iter().enumerate() {
            let pins = if request.dependencies.is_empty() {
                Some(&[][..])
            } else {
                self.lock.pins(request)
            };
            let found =
                pins.and_then(|pins| pins.par_iter().map(|pin| find(pin, &repositories)).collect());
            if found.is_none() {
                // A snapshot is meant to change, and its dependencies with it.
                let binding = pins.filter(|pins| {
                    self.mode == LockMode::Frozen
                        || !pins.iter().any(|pin| pin.coordinates.is_snapshot())
                });
                if binding.is_none() {
                    self.refuse_if_frozen(&request.name)?;
                }
                open.push((index, binding.map(<[Pin]>::to_vec)));
            }
            answers.push(found.unwrap_or_default());
        }
        if open.is_empty() {
            return Ok(answers);
        }
        let ask = |(index, pins): &(usize, Option<Vec<Pin>>)| match pins {
            Some(pins) => held_to(&requests[*index], pins),
            None => requests[*index].clone(),
        };
        let asked: Vec<Request> = open.iter().map(ask).collect();
        let names: Vec<&str> = asked.iter().map(|request| request.name.as_str()).collect();
        self.report.progress(&format!("resolving {} with Maven", names.join(", ")));
        let resolved = self.ask_maven(&asked)?;
        for ((index, locked), mut artifacts) in open.into_iter().zip(resolved) {
            if let Some(locked) = &locked {
                artifacts = self.as_locked(&requests[index].name, locked, artifacts)?;
            }
            let pins = artifacts.par_iter().map(pin).collect::<Result<Vec<_>>>()?;
            match locked {
                Some(locked) => self.verify(&locked, &pins)?,
                None => self.repin(&requests[index], pins)?,
            }
            answers[index] = artifacts;
        }
        Ok(answers)
    }

    fn ask_maven(&self, requests: &[Request]) -> Result<Vec<Vec<Artifact>>> {
        match self.in_place_of_maven {
            Some(tool) => tool.resolve(requests),
            None => maven::resolve_in(self.config.folder(), requests, &self.config.file.label),
        }
    }

    /// The lock's artifacts, in its order. This machine's graph may lack some, since a POM's profiles
    /// depend on the system and the JDK.
    fn as_locked(
        &self,
        name: &str,
        locked: &[Pin],
        mut graph: Vec<Artifact>,
    ) -> Result<Vec<Artifact>> {
        let pinned = locked.iter().map(|pin| &pin.coordinates);
        let is_missing = |pin: &&Coordinates| graph.iter().all(|it| it.coordinates != **pin);
        let missing = Vec::from_iter(pinned.clone().filter(is_missing).cloned());
        if !missing.is_empty() {
            graph.extend(self.ask_maven(&[self.exactly(name, missing)])?.concat());
        }
        Ok(pinned
            .filter_map(|pin| graph.iter().find(|it| it.coordinates == *pin))
            .cloned()
            .collect())
    }

    /// A release that the lock knows from any graph must still have the same content.
    fn repin(&mut self, request: &Request, pins: Vec<Pin>) -> Result<()> {
        let known = self.saved.graphs.iter().flat_map(|graph| &graph.pins);
        let again = |old: &&Pin| {
            !old.coordinates.is_snapshot()
                && pins.iter().any(|new| new.coordinates == old.coordinates)
        };
        self.verify(&known.filter(again).cloned().collect::<Vec<_>>(), &pins)?;
        self.lock.set(request.clone(), pins);
        Ok(())
    }

    fn verify(&self, locked: &[Pin], actual: &[Pin]) -> Result<()> {
        match locked.iter().find(|pin| !actual.contains(pin)) {
            None => Ok(()),
            Some(pin) => Err(Error::new(
                format!(
                    "{} does not match its SHA-256 in {}",
                    pin.coordinates,
                    self.path.display()
                ),
                "delete it from the local Maven repository to download it again; \
                 if the change is intended, delete pandora.lock",
            )),
        }
    }

    fn refuse_if_frozen(&self, name: &str) -> Result<()> {
        match self.mode {
            LockMode::Update | LockMode::Trial => Ok(()),
            LockMode::Frozen => Err(Error::new(
                format!("{} is out of date for [{name}]", self.path.display()),
                "build once without --locked, and commit the lock",
            )),
        }
    }

    /// Writes the lock if it changed, without the graphs that the config no longer has.
    pub fn save(&mut self, is_current: impl Fn(&str) -> bool) -> Result<()> {
        let file = self.file_name();
        self.lock
            .graphs
            .retain(|graph| graph.request.file != file || is_current(&graph.request.name));
        if self.mode == LockMode::Update && self.lock != self.saved {
            self.lock.write(&self.path)?;
            self.saved = self.lock.clone();
        }
        Ok(())
    }
}

/// The same graph, with the lock's versions. It is not asked for as a flat list of its pins, since
/// a POM in it may name the repository of those below.
fn held_to(request: &Request, pins: &[Pin]) -> Request {
    // To force a snapshot would undo a POM's choice of one of its builds.
    let fixed = pins.iter().map(|pin| &pin.coordinates).filter(|it| !it.is_snapshot());
    let mut overrides = Vec::from_iter(fixed.clone().cloned());
    let is_pinned = |it: &&Coordinates| fixed.clone().any(|pin| pin.same_artifact(it));
    overrides.extend(request.overrides.iter().filter(|it| !is_pinned(it)).cloned());
    Request { overrides, ..request.clone() }
}

fn find(wanted: &Pin, repositories: &[PathBuf]) -> Option<Artifact> {
    let mut paths =
        repositories.iter().map(|repository| repository.join(wanted.coordinates.repository_path()));
    let path = paths.find(|path| sha256(path).is_ok_and(|hash| hash == wanted.sha256))?;
    Some(Artifact { coordinates: wanted.coordinates.clone(), path, is_own: false })
}

fn pin(artifact: &Artifact) -> Result<Pin> {
    Ok(Pin { coordinates: artifact.coordinates.clone(), sha256: sha256(&artifact.path)? })
}

/// A jar may be in several graphs, and the doctor builds many times, so each is hashed once.
fn sha256(path: &Path) -> Result<String> {
    type Version = (PathBuf, u64, SystemTime);
    static KNOWN: Mutex<BTreeMap<Version, String>> = Mutex::new(BTreeMap::new());
    let known = || KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    let metadata = fs_err::metadata(path)?;
    let version = (path.to_owned(), metadata.len(), metadata.modified()?);
    if let Some(hash) = known().get(&version) {
        return Ok(hash.clone());
    }
    let hash = Blob::File(path.to_owned()).sha256()?;
    known().insert(version, hash.clone());
    Ok(hash)
}
