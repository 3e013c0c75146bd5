//! A cure that is yet to be tried, and what every kind of cure needs to know.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;

use pandora_project::edit::{self, BuildChange};
use pandora_project::resolver::Releases;
use pandora_project::version_source::VersionSources;
use pandora_project::{AppModel, ArtifactKey, Coordinates, Resolver};
use pandora_sar::Result;

use crate::diagnosis::Remedy;

#[derive(Clone)]
pub struct Candidate {
    pub remedy: Remedy,
    pub changes: Vec<BuildChange>,
    /// What it does, such as `raise okhttp to 4.10.0`, and then what it had to add.
    pub actions: Vec<String>,
    /// Why this version or jar. It follows the first action.
    pub reason: String,
}

impl Candidate {
    pub fn new(remedy: Remedy, changes: Vec<BuildChange>, action: String, reason: &str) -> Self {
        Self { remedy, changes, actions: vec![action], reason: reason.to_owned() }
    }

    pub fn touched(&self) -> impl Iterator<Item = ArtifactKey> {
        self.changes.iter().flat_map(|it| {
            let named = it.excluded().or(it.isolated()).cloned();
            named.into_iter().chain(it.release().map(Coordinates::key))
        })
    }
}

/// Asks the build tool each question once, and only when a conflict needs the answer.
pub struct Catalogue<'a> {
    model: &'a AppModel,
    resolver: &'a dyn Resolver,
    sources: OnceCell<VersionSources>,
    releases: RefCell<BTreeMap<ArtifactKey, Releases>>,
}

impl<'a> Catalogue<'a> {
    pub fn new(model: &'a AppModel, resolver: &'a dyn Resolver) -> Self {
        Self { model, resolver, sources: OnceCell::new(), releases: RefCell::default() }
    }

    pub fn sources(&self) -> Result<&VersionSources> {
        if let Some(known) = self.sources.get() {
            return Ok(known);
        }
        let sources = edit::sources_of(self.model, self.resolver)?;
        Ok(self.sources.get_or_init(|| sources))
    }

    /// Asks for all at once, since each question may start Maven.
    pub fn list(&self, libraries: impl IntoIterator<Item = Coordinates>) -> Result<()> {
        let mut known = self.releases.borrow_mut();
        let new = libraries
            .into_iter()
            .map(|it| (it.key(), it))
            .filter(|(key, _)| !known.contains_key(key));
        let (keys, new): (Vec<_>, Vec<_>) = BTreeMap::from_iter(new).into_iter().unzip();
        if !new.is_empty() {
            known.extend(keys.into_iter().zip(self.resolver.releases(&new)?));
        }
        Ok(())
    }

    pub fn releases(&self, library: &Coordinates) -> Releases {
        self.list([library.clone()])?;
        self.releases.borrow()[&library.key()].clone()
    }

    /// True also if no repository has a list of the library's releases.
    pub fn may_have(&self, library: &Coordinates, version: &str) -> bool {
        let all = self.releases(library).unwrap_or_default();
        all.is_empty() || all.iter().any(|it| it == version)
    }
}
