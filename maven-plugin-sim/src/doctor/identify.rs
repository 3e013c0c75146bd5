//! Pieces a graph together for an app that is only a list of jars.

use std::collections::{BTreeMap, BTreeSet};

use pandora_boundary::dependencies::Dependencies;
use pandora_sar::Result;
use pandora_sar::app::App;
use pandora_sar::jar::Jar;

use super::{pom_edit, tree};
use crate::coordinates::Coordinates;
use crate::lock::Request;
use crate::maven;
use crate::naming::{groups_on_this_machine, own_word};

/// Maven tells what each jar asks for. A jar whose group nothing tells is left out.
pub fn dependencies(app: &App) -> Result<Dependencies> {
    let jars = Vec::from_iter(app.jars.iter().filter(|jar| !jar.is_hosts));
    let declared = declared_by(app)?;
    let known = coordinates_of(&jars, &declared);
    if known.is_empty() {
        return Ok(Dependencies::default());
    }
    let request = Request::of("app", known);
    let mut graph = tree::parse(&maven::tree(&request, &app.origin)?)?;
    let versions = BTreeMap::from_iter(jars.iter().filter_map(|jar| {
        let (artifact, version) = jar.library();
        Some((artifact, version?))
    }));
    let listed = BTreeSet::from_iter(request.dependencies.iter().map(Coordinates::key));
    graph.won.retain(|key, version| {
        let held = versions.get(key.rsplit(':').next().unwrap_or(key));
        if let Some(held) = held.filter(|_| !listed.contains(key)) {
            *version = (*held).to_owned();
        }
        held.is_some()
    });
    let won = &graph.won;
    graph
        .edges
        .retain(|it| won.contains_key(&it.to) && it.from.iter().all(|it| won.contains_key(it)));
    graph.declare_only(&declared);
    Ok(graph)
}

/// Maven packs a project's POM with its classes.
fn declared_by(app: &App) -> Result<BTreeSet<String>> {
    let mut declared = BTreeSet::new();
    for (_, pom) in app.classes.files.iter().filter(|(name, _)| is_packed_pom(name)) {
        declared.extend(pom_edit::dependencies_in(&pom.bytes()?));
    }
    Ok(declared)
}

fn is_packed_pom(name: &str) -> bool {
    name.starts_with("META-INF/maven/") && name.ends_with("/pom.xml")
}

fn coordinates_of(jars: &[&Jar], declared: &BTreeSet<String>) -> Vec<Coordinates> {
    let mut found = Vec::from_iter(jars.iter().map(|jar| own_word(jar)));
    if found.iter().any(Option::is_none) {
        let mut mentioned = declared.clone();
        for contents in jars.iter().filter_map(|jar| jar.contents().ok()) {
            let poms = contents.names().enumerate().filter(|(_, name)| is_packed_pom(name));
            let poms = poms.filter_map(|(entry, _)| contents.zip.read(entry).ok());
            mentioned.extend(poms.flat_map(|pom| pom_edit::dependencies_in(&pom)));
        }
        let downloaded = groups_on_this_machine(jars);
        for (jar, slot) in jars.iter().zip(&mut found).filter(|(_, slot)| slot.is_none()) {
            let (artifact, Some(version)) = jar.library() else { continue };
            let key =
                mentioned.iter().find_map(|key| key.strip_suffix(artifact)?.strip_suffix(':'));
            let group = downloaded.get(jar.file_name()).map(String::as_str).or(key);
            *slot =
                group.and_then(|it| Coordinates::parse(&format!("{it}:{artifact}:{version}")).ok());
        }
    }
    found.into_iter().flatten().collect()
}
