//! Where a build sets each library's version, and so what one edit of that place changes.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;

use serde::Deserialize;

use crate::coordinates::{ArtifactKey, Coordinates};
use crate::graph::DependencyGraph;

/// A library that is not listed has the version that the dependency graph gives it.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct VersionSources {
    pub libraries: BTreeMap<ArtifactKey, VersionSource>,
    /// Under Gradle, those of the BOMs that Spring's dependency management plugin has imported.
    pub properties: BTreeMap<String, String>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(rename_all = "kebab-case", default)]
pub struct VersionSource {
    /// The parent or the BOM that has chosen the version, such as `spring-boot-starter-parent 3.4.0`.
    pub chooser: Option<String>,
    /// The imported BOM that manages the library.
    pub bom: Option<Coordinates>,
    /// A BOM which that one imports in turn, and which names the library.
    pub inner_bom: Option<Coordinates>,
    /// What to edit for another version of `bom`, if there is one, or else of the library.
    pub setting: Option<Place>,
    /// Where the project depends on the library.
    pub declaration: Option<Place>,
    /// The other module of the build whose dependency this describes.
    pub module: Option<ArtifactKey>,
}

/// In a file of the user's.
#[derive(Clone, PartialEq, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Place {
    /// The file may lack it, if a parent or a BOM gives it its value.
    Property { file: PathBuf, profile: Option<String>, name: String },
    /// `group` and `artifact` are as written, so they may hold properties.
    Dependency {
        file: PathBuf,
        profile: Option<String>,
        managed: bool,
        group: String,
        artifact: String,
    },
    /// These bytes of a Gradle script, a version catalog or `gradle.properties`.
    #[serde(skip)]
    Text { file: PathBuf, range: Range<usize> },
}

impl Place {
    pub fn file(&self) -> &PathBuf {
        let (Self::Property { file, .. } | Self::Dependency { file, .. } | Self::Text { file, .. }) =
            self;
        file
    }
}

impl VersionSources {
    pub fn of(&self, library: &Coordinates) -> Option<&VersionSource> {
        self.libraries.get(&library.key())
    }

    /// What holds the version of this library or imported BOM, and of nothing above it.
    pub fn setting_of(&self, artifact: &Coordinates) -> Option<&Place> {
        let is_its_bom = |it: &&VersionSource| it.bom.iter().any(|it| it.same_artifact(artifact));
        let own = self.of(artifact).filter(|it| it.bom.is_none());
        own.or_else(|| self.libraries.values().find(is_its_bom))?.setting.as_ref()
    }

    /// The release, and the libraries and BOMs that take their version from the same place.
    pub fn moving_with(&self, release: &Coordinates, graph: &DependencyGraph) -> Vec<Coordinates> {
        let mut all = vec![release.clone()];
        let Some(setting) = self.setting_of(release) else { return all };
        for node in &graph.nodes {
            let Some(source) = self.of(&node.coordinates) else { continue };
            let moved = source.bom.as_ref().unwrap_or(&node.coordinates);
            let moved = moved.with_version(&release.version);
            if source.setting.as_ref() == Some(setting) && !all.contains(&moved) {
                all.push(moved);
            }
        }
        all
    }

    /// Drops what another module declares in vain, since a nearer dependency has won.
    pub fn keep_winners(&mut self, graph: &DependencyGraph) {
        self.libraries.retain(|library, source| {
            let Some(module) = &source.module else { return true };
            let mut chosen =
                graph.edges.iter().filter(|it| it.is_chosen && library.matches(&it.to));
            chosen.any(|edge| edge.from.as_ref().is_some_and(|from| module.matches(from)))
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::Node;

    #[test]
    fn a_property_moves_every_library_and_bom_that_uses_it() {
        let shared = r#""setting": {"kind": "property", "file": "pom.xml", "name": "v"}"#;
        let sources: VersionSources = serde_json::from_str(&format!(
            r#"{{"libraries": {{"g:a": {{{shared}}}, "g:b": {{{shared}}},
                "g:c": {{{shared}, "bom": "g:bom:pom:1"}}, "g:d": {{}}}}}}"#
        ))
        .unwrap();
        let release = |name: &str| Coordinates::parse(&format!("g:{name}")).unwrap();
        let nodes = ["a:1", "b:1", "c:1", "d:1"].map(|it| Node::shipped(release(it), None));
        let graph = DependencyGraph { nodes: nodes.into(), edges: Vec::new() };
        let moving = |name| sources.moving_with(&release(name), &graph);
        assert_eq!(moving("a:2"), ["a:2", "b:2", "bom:pom:2"].map(release));
        assert_eq!(moving("bom:pom:2").len(), 3);
        assert_eq!(moving("c:2"), [release("c:2")]);
    }
}
