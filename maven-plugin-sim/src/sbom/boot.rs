//! The SBOM among a Spring Boot app's classes, which `/actuator/sbom` serves. The build tool wrote it
//! from the flat graph, so it lacks what the plugins hold.

use pandora_sar::Result;
use pandora_sar::app::App;
use pandora_sar::archive::Tree;
use pandora_sar::blob::Blob;
use serde_json::{Value, json};

use super::component::{Component, OURS, property};
use super::older::Older;
use pandora_project::Coordinates;
use pandora_project::Log;

/// Where Boot's actuator looks.
const FILES: [&str; 2] = ["META-INF/sbom/application.cdx.json", "META-INF/sbom/bom.json"];

/// Adds each jar that the app packs, with its loader. An entry whose jar is not packed stays, since
/// it may stand for a starter. What an earlier call added is replaced.
pub fn complete(app: &mut App, older: &[Older], log: &dyn Log) -> Result<()> {
    for name in FILES {
        if !app.classes.files.contains_key(name) {
            continue;
        }
        let Some(mut sbom) = read(&app.classes, name) else {
            log.warning(&format!("{name} is no CycloneDX JSON, so it lacks the plugins' jars"));
            continue;
        };
        let mut listed = without_ours(sbom["components"].take());
        for packed in Component::all(&app.jars, Some(&app.bundled), &app.bundled.plugins)? {
            let entry = entry_for(&packed, &mut listed);
            if let Some(older) = older.iter().find(|it| it.is(&packed)) {
                add_property(entry, property("managed-version", &older.managed));
            }
        }
        sbom["components"] = listed.into();
        app.classes.add(name, Blob::of(format!("{sbom:#}\n")));
    }
    Ok(())
}

/// What the app's own SBOM calls the jar with this hash.
pub fn names_in(classes: &Tree) -> impl Fn(&str) -> Option<Coordinates> {
    let lists = FILES.iter().filter_map(|name| read(classes, name));
    let listed = Vec::from_iter(lists.flat_map(|mut sbom| objects(sbom["components"].take())));
    move |sha256| coordinates_of(listed.iter().find(|it| sha256_of(it).as_deref() == Some(sha256))?)
}

fn read(classes: &Tree, name: &str) -> Option<Value> {
    let bytes = classes.files.get(name)?.bytes().ok()?;
    let text = str::from_utf8(&bytes).ok()?.trim_start_matches('\u{feff}');
    serde_json::from_str(text).ok().filter(|sbom: &Value| sbom["bomFormat"] == "CycloneDX")
}

fn objects(list: Value) -> Vec<Value> {
    let Value::Array(mut items) = list else { return Vec::new() };
    items.retain(Value::is_object);
    items
}

fn is_ours(name: &Value) -> bool {
    name.as_str().is_some_and(|it| it.starts_with(OURS))
}

fn without_ours(components: Value) -> Vec<Value> {
    let mut components = objects(components);
    components.retain(|it| !is_ours(&it["bom-ref"]));
    for properties in
        components.iter_mut().filter_map(|it| it.get_mut("properties")?.as_array_mut())
    {
        properties.retain(|it| !is_ours(&it["name"]));
    }
    components
}

/// The build tool's own entry, if it has one for this jar that no other loader's copy has taken.
fn entry_for<'a>(packed: &Component, listed: &'a mut Vec<Value>) -> &'a mut Value {
    let is_free = |entry: &Value| {
        !entry["properties"].as_array().into_iter().flatten().any(|it| is_ours(&it["name"]))
    };
    let is_it = |entry: &Value| match sha256_of(entry) {
        Some(sha256) => sha256 == packed.sha256,
        None => packed.coordinates.is_some() && coordinates_of(entry) == packed.coordinates,
    };
    let index = listed.iter().position(|entry| is_it(entry) && is_free(entry));
    match index {
        Some(index) => add_property(&mut listed[index], packed.loader_property()),
        None => listed.push(packed.to_json()),
    }
    let last = listed.len() - 1;
    &mut listed[index.unwrap_or(last)]
}

fn add_property(entry: &mut Value, property: Value) {
    match entry["properties"].as_array_mut() {
        Some(properties) => properties.push(property),
        None => entry["properties"] = json!([property]),
    }
}

fn sha256_of(entry: &Value) -> Option<String> {
    let hash = entry["hashes"].as_array()?.iter().find(|it| it["alg"] == "SHA-256")?;
    Some(hash["content"].as_str()?.to_ascii_lowercase())
}

fn coordinates_of(entry: &Value) -> Option<Coordinates> {
    let [group, name, version] = ["group", "name", "version"].map(|key| entry[key].as_str());
    let purl = entry["purl"].as_str().unwrap_or_default();
    let classifier = purl.split(['?', '&']).find_map(|it| it.strip_prefix("classifier="));
    let text = format!("{}:{}:jar:{}:{}", group?, name?, classifier.unwrap_or_default(), version?);
    Coordinates::parse(&text).ok()
}
