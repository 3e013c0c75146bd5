//! Decides which jars are the library's face, which leave the app, and which the app supplies.

use std::collections::BTreeSet;

use pandora_sar::app::App;
use pandora_sar::blob::Blob;
use pandora_sar::jar::Jar;
use pandora_sar::plugin::Plugin;
use pandora_sar::{Error, Result, names, service_file};

use super::mentions::{self, Mentions};
use super::{ALWAYS_SHARED, Request};

/// Jars by name.
pub struct Plan {
    /// The plugin's, shown to the app.
    pub exported: Vec<String>,
    /// The plugin's, dropped because the app's copy is used.
    pub from_app: BTreeSet<String>,
    /// The app's.
    pub leaving: BTreeSet<String>,
}

pub fn plan(app: &App, plugin: &Plugin, mentions: &Mentions, request: &Request) -> Result<Plan> {
    for jar in app.jars.iter().chain(&plugin.jars) {
        jar.contents()?;
    }
    let is_named = |jar: &Jar| jar.config_name() == request.artifact;
    let copies =
        |own: &Jar| Vec::from_iter(app.jars.iter().filter(|jar| is_same_library(jar, own)));
    let (from_app, own): (Vec<&Jar>, Vec<&Jar>) = plugin
        .jars
        .iter()
        .partition(|jar| !is_named(jar) && is_shared(jar) && !copies(jar).is_empty());
    let in_graph = |jar: &Jar| plugin.jars.iter().any(|own| is_same_library(jar, own));

    let mut exported: Vec<&Jar> = own.iter().copied().filter(|jar| is_named(jar)).collect();
    // A starter has little or no code of its own. What it brings is what the app wanted.
    if request.artifact.contains("starter") || exported.iter().all(|jar| packages(jar).is_empty()) {
        let group = request.artifact.split(':').next().unwrap_or_default();
        let is_used_elsewhere = |copy: &&Jar| {
            // Spring Boot's own jars name every library that it can configure.
            let mut others = app.jars.iter().filter(|jar| !in_graph(jar) && !is_shared(jar));
            (request.is_needed)(copy) || others.any(|it| mentions.links_to(it, packages(copy)))
        };
        let is_framework = group.starts_with("org.springframework");
        let asked_for = artifacts_in_poms(&exported);
        exported.extend(own.iter().filter(|jar| {
            let is_family = !is_framework && jar.config_name().starts_with(&format!("{group}:"));
            !is_named(jar)
                && !packages(jar).is_empty()
                && (is_family
                    || (asked_for.contains(jar.library().0)
                        && !copies(jar).iter().any(is_used_elsewhere)))
        }));
    }
    if exported.iter().all(|jar| packages(jar).is_empty()) {
        return Err(Error::new(
            format!("{} brings no classes but those that the app must keep", request.artifact),
            format!(
                "isolate a library that it brings instead, one of: {}",
                Vec::from_iter(
                    own.iter().filter(|it| !packages(it).is_empty()).map(|it| it.config_name())
                )
                .join(", ")
            ),
        ));
    }

    let forced: Vec<&Jar> = exported.iter().flat_map(|jar| copies(jar)).collect();
    let may_leave = |jar: &&Jar| {
        // Nothing names a jar of resources or native code, so nothing shows that it is unused.
        !packages(jar).is_empty()
            && !(request.is_needed)(jar)
            && !mentions.by_own_code(packages(jar))
    };
    let mut leaving: Vec<&Jar> = own.iter().flat_map(|jar| copies(jar)).filter(may_leave).collect();
    leaving.extend(&forced);
    loop {
        let stays = |jar: &&Jar| !leaving.iter().any(|it| it.name == jar.name);
        let is_needed = |jar: &&Jar| {
            !forced.iter().any(|it| it.name == jar.name)
                && (serves_others(jar, &leaving)
                    || app
                        .jars
                        .iter()
                        .filter(stays)
                        .any(|it| !mentions.users_in(it, packages(jar)).is_empty()))
        };
        let Some(needed) = leaving.iter().position(is_needed) else { break };
        leaving.remove(needed);
    }
    // Auto-configuration that leaves the app must still be found.
    for jar in &own {
        let has_left = leaving.iter().any(|it| is_same_library(it, jar));
        if has_left
            && !exported.iter().any(|it| it.name == jar.name)
            && !mentions::in_spring_lists(jar)?.is_empty()
        {
            exported.push(jar);
        }
    }
    let names = |jars: Vec<&Jar>| Vec::from_iter(jars.iter().map(|jar| jar.name.clone()));
    Ok(Plan {
        exported: names(exported),
        from_app: names(from_app).into_iter().collect(),
        leaving: names(leaving).into_iter().collect(),
    })
}

pub fn packages(jar: &Jar) -> &BTreeSet<String> {
    static NONE: BTreeSet<String> = BTreeSet::new();
    jar.contents().map_or(&NONE, |contents| &contents.packages)
}

/// A file name has no group, and two groups may both have a `core`.
pub fn is_same_library(one: &Jar, other: &Jar) -> bool {
    one.library().0 == other.library().0
        && (!packages(one).is_disjoint(packages(other))
            || (packages(one).is_empty() && packages(other).is_empty()))
}

pub fn is_imported_by(jar: &Jar, plugin: &Plugin) -> bool {
    packages(jar).iter().any(|folder| plugin.imports.covers_package(folder))
}

fn is_shared(jar: &Jar) -> bool {
    let is_shared =
        |folder: &String| ALWAYS_SHARED.iter().any(|it| names::matches_package(it, folder));
    !packages(jar).is_empty() && packages(jar).iter().all(is_shared)
}

/// Whether it provides a service, such as a JDBC driver, whose interface is not leaving with it.
fn serves_others(jar: &Jar, leaving: &[&Jar]) -> bool {
    let files = jar.contents().into_iter().flat_map(|contents| contents.names());
    files.filter_map(service_file::interface_of).any(|interface| {
        let folder = names::folder_of(&names::class_file(interface)).to_owned();
        !leaving.iter().any(|jar| packages(jar).contains(&folder))
    })
}

/// The artifacts that these jars' POMs name. Maven keeps each POM beside its jar.
fn artifacts_in_poms(jars: &[&Jar]) -> BTreeSet<String> {
    let pom = |jar: &&Jar| match &jar.blob {
        Blob::File(path) => fs_err::read_to_string(path.with_extension("pom")).ok(),
        _ => None,
    };
    let named = |pom: String| {
        let names = pom.split("<artifactId>").skip(1).filter_map(|rest| rest.split('<').next());
        Vec::from_iter(names.map(|name| name.trim().to_owned()))
    };
    jars.iter().filter_map(pom).flat_map(named).collect()
}
