//! Keeps another resolver's answers on disk, since a start of Maven costs more than all the checks.
//!
//! An answer holds for as long as no POM in it has changed in the local repository. Only the doctor
//! uses these. A build has its lock.

use std::io::Write;
use std::path::PathBuf;

use pandora_sar::blob::Blob;
use pandora_sar::{Result, output};

use super::request::{Request, Resolution, Resolver, fill_in};
use crate::graph::{DependencyGraph, Node};
use crate::local_repository;

/// It is part of each file's name.
const FORMAT: u32 = 2;

pub struct Cached<R> {
    pub inner: R,
    /// `None` keeps nothing.
    pub folder: Option<PathBuf>,
}

impl<R: Resolver> Resolver for Cached<R> {
    fn resolve(&self, requests: &[Request]) -> Result<Vec<Resolution>> {
        let repositories = local_repository::candidates();
        let file = |request: &Request| {
            let hash = Blob::of(format!("{repositories:?}{request:?}")).sha256().ok()?;
            Some(self.folder.as_ref()?.join(format!("{FORMAT}-{}", &hash[..32])))
        };
        let known = requests.iter().map(|it| recall(file(it)?, &repositories));
        fill_in(known.map(|it| it.map(Resolution::Found)).collect(), |open| {
            let asked = Vec::from_iter(open.iter().map(|&at| requests[at].clone()));
            let answers = self.inner.resolve(&asked)?;
            for (request, answer) in asked.iter().zip(&answers) {
                // A range may mean a newer release tomorrow.
                let has_range = request.roots().any(|it| it.version.starts_with(['[', '(']));
                if let (Resolution::Found(graph), Some(file)) = (answer, file(request))
                    && !has_range
                    && let Ok(json) = serde_json::to_vec(graph)
                {
                    // An answer that cannot be kept only costs time.
                    let _ = output::write_atomically(&file, |it| Ok(it.write_all(&json)?));
                }
            }
            Ok(answers)
        })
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
