//! Rebuilds a dependency graph for an app that is only a list of jars.

use std::collections::{BTreeMap, BTreeSet};

use pandora_sar::app::App;
use pandora_sar::jar::Jar;
use pandora_sar::{Error, Result};

use crate::coordinates::{ArtifactKey, Coordinates};
use crate::graph::DependencyGraph;
use crate::jar_coordinates::{groups_on_this_machine, stated_by};
use crate::local_repository;
use crate::resolver::{GraphName, Request, Resolution, Resolver};
use crate::xml::{Document, ROOT};

/// Each jar's POM tells what it asks for. A jar whose group nothing tells is left out. The graph
/// comes with the failure, if a POM could not be downloaded and so edges may be missing.
pub fn of(app: &App, resolver: &dyn Resolver) -> Result<(DependencyGraph, Option<Error>)> {
    let jars = Vec::from_iter(app.jars.iter().filter(|jar| !jar.is_hosts));
    let mut declared = BTreeSet::new();
    for (_, pom) in app.classes.files.iter().filter(|(name, _)| is_packed_pom(name)) {
        declared.extend(dependencies_in(&pom.bytes()?));
    }
    let known = coordinates_of(&jars, &declared);
    // Offline, Maven takes a POM that it cannot download for an empty one. Asked for the file
    // itself, it tells that from a POM that no repository has.
    let repositories = local_repository::candidates();
    let mut poms = Vec::from_iter(known.iter().map(Coordinates::pom));
    poms.retain(|pom| local_repository::find(pom, &repositories).is_none());
    let requests =
        [Request::new(GraphName::Outline, known.clone()), Request::files(GraphName::Lookup, poms)];
    let (mut graph, mut failure) = (None, None);
    for resolution in resolver.resolve(&requests)? {
        match (resolution, &graph) {
            (Resolution::Found(found), None) if failure.is_none() => graph = Some(found),
            (Resolution::Unavailable(error), _) | (Resolution::NotFound(error), None) => {
                failure = failure.or(Some(error));
            }
            _ => {}
        }
    }
    let mut graph = graph.unwrap_or_default();
    hold_to_jars(&mut graph, &jars, &known);
    graph.declare_only(&declared);
    Ok((graph, failure))
}

/// Maven has also named libraries that the app lacks, or has in another version.
fn hold_to_jars(graph: &mut DependencyGraph, jars: &[&Jar], known: &[Coordinates]) {
    let versions = jars.iter().map(|jar| jar.library());
    let versions = BTreeMap::from_iter(versions.filter_map(|(name, it)| Some((name, it?))));
    graph.retain(|node| versions.contains_key(&*node.coordinates.artifact));
    let ends = graph.edges.iter_mut().flat_map(|it| it.from.iter_mut().chain([&mut it.to]));
    for artifact in ends.chain(graph.nodes.iter_mut().map(|node| &mut node.coordinates)) {
        if !known.iter().any(|it| it.same_artifact(artifact)) {
            versions[&*artifact.artifact].clone_into(&mut artifact.version);
        }
    }
}

/// Maven packs a project's POM with its classes.
fn is_packed_pom(name: &str) -> bool {
    name.starts_with("META-INF/maven/") && name.ends_with("/pom.xml")
}

/// Only a hint at names. Maven cannot read a packed POM, whose parent may be in no repository.
fn dependencies_in(pom: &[u8]) -> Vec<ArtifactKey> {
    let Ok(pom) = Document::parse(pom.to_vec()) else { return Vec::new() };
    let key = |at| {
        let (group, artifact) = (pom.text_of(at, "groupId")?, pom.text_of(at, "artifactId")?);
        ArtifactKey::parse(&format!("{group}:{artifact}")).ok()
    };
    pom.items(ROOT, &["dependencies"]).into_iter().filter_map(key).collect()
}

fn coordinates_of(jars: &[&Jar], declared: &BTreeSet<ArtifactKey>) -> Vec<Coordinates> {
    let mut found = Vec::from_iter(jars.iter().map(|jar| stated_by(jar)));
    if jars.iter().zip(&found).any(|(jar, it)| it.is_none() && jar.library().1.is_some()) {
        let mut mentioned = declared.clone();
        for contents in jars.iter().filter_map(|jar| jar.contents().ok()) {
            let poms = contents.names().enumerate().filter(|(_, name)| is_packed_pom(name));
            let poms = poms.filter_map(|(entry, _)| contents.zip.read(entry).ok());
            mentioned.extend(poms.flat_map(|pom| dependencies_in(&pom)));
        }
        let downloaded = groups_on_this_machine(jars);
        for (jar, slot) in jars.iter().zip(&mut found).filter(|(_, slot)| slot.is_none()) {
            let (artifact, Some(version)) = jar.library() else { continue };
            let named = mentioned.iter().find(|key| key.artifact == artifact).map(|key| &key.group);
            let group = downloaded.get(jar.file_name()).or(named);
            *slot =
                group.and_then(|it| Coordinates::parse(&format!("{it}:{artifact}:{version}")).ok());
        }
    }
    found.into_iter().flatten().collect()
}
