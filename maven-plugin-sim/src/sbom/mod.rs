//! Software bills of materials, in CycloneDX.

mod boot;
mod component;
mod graph;
mod older;

use std::path::Path;

use pandora_sar::app::App;
use pandora_sar::archive::Tree;
use pandora_sar::blob::Blob;
use pandora_sar::digest::Digest;
use pandora_sar::inspection::Opened;
use pandora_sar::jar::Jar;
use pandora_sar::sar::{self, Sar};
use pandora_sar::{Error, ErrorKind, Result, app, names, selection};
use serde_json::{Value, json};

use self::component::{Component, property};
use self::older::Older;
use pandora_project::Coordinates;
use pandora_project::Log;
use pandora_project::contents::Contents;
use pandora_project::jar_coordinates;
use pandora_project::load::archive;

const SUBJECT: &str = "pandora:subject";

/// The last step of a build: lists the libraries that a plugin holds below their version in `flat`,
/// the app's class path with nothing isolated, and completes the app's own SBOM.
pub fn complete(app: &mut App, flat: &[Jar], log: &dyn Log) -> Result<()> {
    let older = Older::all(&app.bundled.plugins, flat);
    older.iter().for_each(|it| log.note(&it.to_string()));
    boot::complete(app, &older, log)
}

/// Of an app, Spring Boot's jar, a WAR, a sar or a plugin. An app with `location` is listed as it would run there.
pub fn of_archive(path: &Path, location: Option<&Path>, log: &dyn Log) -> Result<Value> {
    let mut subject = json!({ "type": "library", "bom-ref": SUBJECT, "name": name_of(path) });
    let opened = match App::open(path) {
        Ok(app) => Opened::App(Box::new(app)),
        Err(_) if location.is_none() && is_spring_boots(path) => {
            subject["type"] = "application".into();
            let Contents { classes, jars, .. } = archive::open(path)?.inputs.listed;
            let components = named_by_own_sbom(Component::all(&jars, None, &[])?, &classes);
            return document(subject, &classes, components);
        }
        Err(_) => Opened::open(path)?,
    };
    let mut classes = Tree::default();
    let components = match (opened, location) {
        (Opened::App(app), _) => {
            subject["type"] = "application".into();
            classes = app.classes.clone();
            let sar = location.map(Sar::open_tree).transpose()?;
            if let Some(files) = &sar {
                subject["properties"] = sar_properties(files)?;
            } else if !app.is_war() {
                subject["properties"] =
                    sar_properties(&App::open_tree(path)?.folder(app::BUNDLED))?;
            }
            of_app(&app, sar.as_ref().map(Sar::read).transpose()?.as_ref(), log)?
        }
        (_, Some(_)) => {
            let message = format!("{} is no app, so it runs on no sar", path.display());
            return Err(Error::new(message, "leave out --location"));
        }
        (Opened::Sar(sar), None) => {
            subject["properties"] = sar_properties(&Sar::open_tree(path)?)?;
            if let Some(release) = sar.release()? {
                subject["version"] = release.into();
            }
            Component::all(&[], Some(&sar), &sar.plugins)?
        }
        (Opened::Plugin(plugin), None) => {
            subject["version"] = plugin.version.clone().into();
            Component::all(&[], None, &[*plugin])?
        }
    };
    document(subject, &classes, components)
}

fn is_spring_boots(path: &Path) -> bool {
    Tree::open(path).is_ok_and(|it| it.holds("BOOT-INF") && !it.holds("PANDORA-INF"))
}

fn document(subject: Value, classes: &Tree, mut components: Vec<Component>) -> Result<Value> {
    name_from_downloads(&mut components);
    components.sort_by_key(Component::reference);
    let own = classes.files.iter().filter(|(name, _)| names::is_class(name));
    let own = own.map(|(_, blob)| blob.bytes()).collect::<Result<Vec<_>>>()?;
    let own = Vec::from_iter(own.iter().map(|it| &**it));
    let tool =
        json!({ "type": "application", "name": "pandora", "version": env!("CARGO_PKG_VERSION") });
    let mut sbom = json!({
        "bomFormat": "CycloneDX",
        "specVersion": "1.6",
        "version": 1,
        "metadata": { "tools": { "components": [tool] }, "component": subject },
        "components": Vec::from_iter(components.iter().map(Component::to_json)),
        "dependencies": graph::dependencies(SUBJECT, &own, &components)?,
    });
    let content = [sbom.to_string().as_bytes(), &own.concat()].concat();
    sbom["serialNumber"] = serial_number(&Blob::of(content).sha256()?).into();
    Ok(sbom)
}

/// A UUID of version 8, whose bits are the maker's to choose (RFC 9562). Equal content has one.
fn serial_number(sha256: &str) -> String {
    let [a, b, c, d, e] = [0..8, 8..12, 13..16, 17..20, 20..32].map(|part| &sha256[part]);
    format!("urn:uuid:{a}-{b}-8{c}-8{d}-{e}")
}

fn name_of(path: &Path) -> String {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

fn sar_properties(files: &Tree) -> Result<Value> {
    let mut properties = vec![property("digest", &Digest::of_sar(files)?.to_string())];
    properties.extend(sar::release_of(files)?.map(|it| property("release", &it)));
    Ok(properties.into())
}

fn of_app(app: &App, location: Option<&Sar>, log: &dyn Log) -> Result<Vec<Component>> {
    let plugins = match location {
        Some(sar) => selection::select(app, Some(sar))?.plugins,
        None => app.bundled.plugins.clone(),
    };
    let is_thin =
        || selection::select(app, None).is_err_and(|it| it.kind == ErrorKind::MissingPlugin);
    if location.is_none() && (app.is_war() && plugins.is_empty() || is_thin()) {
        log.warning(&format!("{} takes plugins from a sar; name it with --location", app.origin));
    }
    let sar = location.or((!app.is_war()).then_some(&app.bundled));
    Ok(named_by_own_sbom(Component::all(&app.jars, sar, &plugins)?, &app.classes))
}

fn named_by_own_sbom(mut components: Vec<Component>, classes: &Tree) -> Vec<Component> {
    let name_by_hash = boot::names_in(classes);
    for component in components.iter_mut().filter(|it| it.coordinates.is_none()) {
        component.coordinates = name_by_hash(&component.sha256);
    }
    components
}

/// Many jars, such as Spring's, do not say their group.
fn name_from_downloads(components: &mut [Component]) {
    let is_open = |it: &Component| it.coordinates.is_none() && it.jar.library().1.is_some();
    let unnamed = Vec::from_iter(components.iter().filter(|it| is_open(it)).map(|it| &it.jar));
    if unnamed.is_empty() {
        return;
    }
    let groups = jar_coordinates::groups_on_this_machine(&unnamed);
    for component in components.iter_mut().filter(|it| is_open(it)) {
        let (Some(group), (artifact, Some(version))) =
            (groups.get(component.jar.file_name()), component.jar.library())
        else {
            continue;
        };
        component.coordinates = Coordinates::parse(&format!("{group}:{artifact}:{version}")).ok();
    }
}
