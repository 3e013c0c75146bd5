//! Keeps another resolver's answers on disk, since a start of Maven costs more than all the checks.
//!
//! An answer holds for as long as no POM in it has changed in the local repository. Only the doctor
//! uses these. A build has its lock.

use std::fmt::Debug;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use pandora_sar::blob::Blob;
use pandora_sar::{Result, output};
use serde::Serialize;

use super::request::{Releases, Request, Resolution, Resolver, fill_in};
use crate::coordinates::Coordinates;
use crate::graph::{DependencyGraph, Node};
use crate::local_repository;

/// It is part of each file's name.
const FORMAT: u32 = 2;

/// For a list of releases. Maven too asks a repository once a day.
const LIFETIME: Duration = Duration::from_secs(24 * 60 * 60);

pub struct Cached<R> {
    pub inner: R,
    /// `None` keeps nothing.
    pub folder: Option<PathBuf>,
}

impl<R> Cached<R> {
    fn file_for(&self, question: &impl Debug, repositories: &[PathBuf]) -> Option<PathBuf> {
        let hash = Blob::of(format!("{repositories:?}{question:?}")).sha256().ok()?;
        Some(self.folder.as_ref()?.join(format!("{FORMAT}-{}", &hash[..32])))
    }
}

impl<R: Resolver> Resolver for Cached<R> {
    fn resolve(&self, requests: &[Request]) -> Result<Vec<Resolution>> {
        let repositories = local_repository::candidates();
        let file = |request: &Request| self.file_for(request, &repositories);
        let known = requests.iter().map(|it| recall(file(it)?, &repositories));
        fill_in(known.map(|it| it.map(Resolution::Found)).collect(), |open| {
            let asked = Vec::from_iter(open.iter().map(|&at| requests[at].clone()));
            let answers = self.inner.resolve(&asked)?;
            for (request, answer) in asked.iter().zip(&answers) {
                // A range may mean a newer release tomorrow.
                let has_range = request.roots().any(|it| it.version.starts_with(['[', '(']));
                if let (Resolution::Found(graph), Some(file)) = (answer, file(request))
                    && !has_range
                {
                    keep(&file, graph);
                }
            }
            Ok(answers)
        })
    }

    fn releases(&self, libraries: &[Coordinates]) -> Result<Vec<Releases>> {
        let repositories = local_repository::candidates();
        let file = |library: &Coordinates| self.file_for(&library.key(), &repositories);
        let recall = |file: PathBuf| {
            let age = file.metadata().ok()?.modified().ok()?.elapsed().ok()?;
            serde_json::from_slice(&fs_err::read(file).ok()?).ok().filter(|_| age < LIFETIME)
        };
        fill_in(libraries.iter().map(|it| recall(file(it)?).map(Ok)).collect(), |open| {
            let asked = Vec::from_iter(open.iter().map(|&at| libraries[at].clone()));
            let answers = self.inner.releases(&asked)?;
            for (library, answer) in asked.iter().zip(&answers) {
                if let (Ok(versions), Some(file)) = (answer, file(library)) {
                    keep(&file, versions);
                }
            }
            Ok(answers)
        })
    }
}

/// An answer that cannot be kept only costs time.
fn keep(file: &Path, answer: &impl Serialize) {
    if let Ok(json) = serde_json::to_vec(answer) {
        let _ = output::write_atomically(file, |it| Ok(it.write_all(&json)?));
    }
}

fn recall(file: PathBuf, repositories: &[PathBuf]) -> Option<DependencyGraph> {
    let written = file.metadata().ok()?.modified().ok()?;
    let graph: DependencyGraph = serde_json::from_slice(&fs_err::read(file).ok()?).ok()?;
    let is_unchanged = |node: &Node| {
        let pom = local_repository::find(&node.coordinates.pom(), repositories);
        let changed = pom.and_then(|it| it.metadata().ok()?.modified().ok());
        !node.coordinates.is_snapshot()
            && changed.is_some_and(|it| it <= written)
            && node.path.iter().all(|path| path.exists())
    };
    graph.nodes.iter().all(is_unchanged).then_some(graph)
}
