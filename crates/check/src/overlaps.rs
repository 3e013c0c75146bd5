//! Warnings about copies that overlap: packages split between loaders, and jars that others hide.

use std::collections::{BTreeMap, BTreeSet};

use pandora_sar::jar::Jar;
use pandora_sar::lookup::{Loader, Site, Source};
use pandora_sar::plugin::Plugin;
use pandora_sar::{Result, names};

use crate::deployment::Deployment;
use crate::kind::Kind;
use crate::report::{Finding, Fix, Severity};

/// An app's source and the plugin that hides part of it, with the first class that differs and
/// the copy that wins.
type Hidden<'a> = BTreeMap<(Source, Loader), (&'a str, Site)>;

pub fn warnings(deployment: &Deployment) -> Result<Vec<Finding>> {
    let lookup = &deployment.lookup;
    let is_contested = |folder: &str| match lookup.exporters_of(folder) {
        [] => false,
        [_] => lookup.class_path(Loader::App).holds_package(folder),
        _ => true,
    };
    let mut suppliers: BTreeMap<&str, BTreeSet<Loader>> = BTreeMap::new();
    let mut hidden = Hidden::new();
    for (site, file) in classes_in(deployment, &is_contested) {
        let Some(winner) = lookup.locate(Loader::App, file) else { continue };
        if deployment.above(file.trim_end_matches(".class")).is_some() {
            continue;
        }
        suppliers.entry(names::folder_of(file)).or_default().insert(winner.loader);
        let pair = (site.source, winner.loader);
        if site.loader == Loader::App
            && winner.loader != Loader::App
            && hidden.get(&pair).is_none_or(|(first, _)| file < *first)
            && checksum(deployment, site, file)? != checksum(deployment, winner, file)?
        {
            hidden.insert(pair, (file, winner));
        }
    }
    // A hidden version also splits its packages. That needs no second warning.
    suppliers.retain(|folder, loaders| {
        let explains = |&(source, by): &(Source, Loader)| {
            matches!(source, Source::Jar(index)
                if lookup.class_path(Loader::App).jars[index].1.packages.contains(*folder))
                && *loaders == BTreeSet::from([Loader::App, by])
        };
        loaders.len() > 1 && !hidden.keys().any(explains)
    });
    let split =
        suppliers.iter().map(|(folder, loaders)| split_package(deployment, folder, loaders));
    let hidden = hidden
        .iter()
        .map(|(&(source, _), &(file, by))| hidden_version(deployment, source, file, by));
    Ok(split
        .chain(hidden)
        .chain(deployment.subject.plugins.iter().flat_map(two_versions))
        .collect())
}

/// What is left when someone adds a patched jar by hand, and leaves the old one.
fn two_versions(plugin: &Plugin) -> impl Iterator<Item = Finding> {
    let mut by_library: BTreeMap<&str, Vec<&Jar>> = BTreeMap::new();
    plugin.jars.iter().filter_map(move |later| {
        let (library, version) = later.library();
        let is_twin = |jar: &&Jar| {
            let differs = jar.library().1.zip(version).is_some_and(|(one, other)| {
                // A classifier follows the version.
                !one.starts_with(&format!("{other}-"))
                    && !other.starts_with(&format!("{one}-"))
                    && one != other
            });
            differs && jar.is_same_library(later) && !later.packages().is_empty()
        };
        let earlier = by_library.entry(library).or_default();
        let twin = earlier.iter().copied().find(is_twin);
        earlier.push(later);
        let (first, name) = (&twin?.name, &plugin.name);
        Some(Finding {
            message: format!("plugin {name} runs {first}, and not {}", later.name),
            cause: "of two jars with one class, the earlier wins".to_owned(),
            fixes: vec![Fix::advice("remove the one that should not run")],
            ..Finding::plain(
                Severity::Warning,
                Kind::TwoVersions,
                &format!("{library} in plugin {name}"),
            )
        })
    })
}

fn classes_in<'a>(
    deployment: &Deployment<'a>,
    wanted: &dyn Fn(&str) -> bool,
) -> Vec<(Site, &'a str)> {
    let mut classes = Vec::new();
    for loader in deployment.lookup.loaders() {
        let path = deployment.lookup.class_path(loader);
        let loose = path.classes.iter().flat_map(|tree| tree.files.keys());
        classes.extend(loose.map(|file| (Site { loader, source: Source::Classes }, file.as_str())));
        for (index, (_, jar)) in path.jars.iter().enumerate() {
            if jar.packages.iter().any(|folder| wanted(folder)) {
                let site = Site { loader, source: Source::Jar(index) };
                classes.extend(jar.classes(path.java).map(|file| (site, file)));
            }
        }
    }
    classes.retain(|(_, file)| {
        names::is_plain_class(file)
            && !file.ends_with("package-info.class")
            && wanted(names::folder_of(file))
    });
    classes
}

fn checksum(deployment: &Deployment, site: Site, file: &str) -> Result<Option<u32>> {
    let path = deployment.lookup.class_path(site.loader);
    Ok(match site.source {
        Source::Classes => {
            let blob = path.classes.and_then(|tree| tree.files.get(file));
            blob.map(|blob| blob.fingerprint()).transpose()?.map(|print| print.crc)
        }
        Source::Jar(index) => {
            let jar = path.jars[index].1;
            jar.find(file, path.java).map(|entry| jar.zip.entries[entry].crc)
        }
    })
}

fn package_name(folder: &str) -> String {
    if folder.is_empty() { "(unnamed)".to_owned() } else { folder.replace('/', ".") }
}

fn split_package(deployment: &Deployment, folder: &str, loaders: &BTreeSet<Loader>) -> Finding {
    let names = loaders.iter().map(|&loader| deployment.the(loader));
    let mut names: Vec<String> = names.collect();
    names.sort();
    let package = package_name(folder);
    Finding {
        message: format!("the package {package} is split between {}", names.join(" and ")),
        cause: "classes in different class loaders cannot use each other's package-private members"
            .to_owned(),
        fixes: vec![Fix::advice(
            "keep the package in one loader: move its jars together, or narrow an export",
        )],
        ..Finding::plain(Severity::Warning, Kind::SplitPackage, &package)
    }
}

fn hidden_version(deployment: &Deployment, source: Source, file: &str, winner: Site) -> Finding {
    let own = Site { loader: Loader::App, source };
    let (own_name, theirs) = (deployment.source_name(own), deployment.source_name(winner));
    let plugin = deployment.lookup.loader_name(winner.loader);
    let library = deployment.jar(own).map_or(own_name, |jar| jar.library().0);
    let fixes = [
        format!(
            "to use the plugin's version, compile against {theirs} and leave {own_name} out of the app"
        ),
        format!("to use the app's, narrow the `export` of {plugin}"),
    ];
    Finding {
        message: format!(
            "{plugin} exports {theirs}, which hides a different version: the app's {own_name}"
        ),
        cause: format!(
            "exports come before the app's own jars, and {} differs",
            names::class_name(file)
        ),
        fixes: fixes.map(Fix::advice).into(),
        ..Finding::plain(Severity::Warning, Kind::HiddenVersion, &format!("{library} by {plugin}"))
    }
}
