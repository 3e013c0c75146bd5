//! The setting `isolate`: which dependencies get a private plugin, and each one's own lists.

use super::events::Outcome;
use super::facts::Setting;
use super::graph::Graph;
use super::job::{self, Job};
use super::plugins;
use super::settings::{Settings, words_of};
use crate::config::{self, PluginConfig};
use crate::toml_reader::{Text, values};

const ISOLATE: &str = "isolate";
const ARTIFACT: &str = "artifact";
const LISTS: [&str; 11] = [
    "exportPackages",
    "exportClasses",
    "exportJars",
    "exportResources",
    "importPackages",
    "importResources",
    "keep",
    "requires",
    "addOpens",
    "override",
    "exclude",
];

/// An artifact may be named more than once, and then has the lists of all its entries.
struct Entry<'a> {
    artifact: Text,
    lists: Vec<&'a Setting>,
}

pub fn read(job: &Job) -> Outcome<Vec<PluginConfig>> {
    let plugins = as_written(&job.settings)?;
    for plugin in &plugins {
        check_is_library(job, plugin.isolates(), job.answers.flat()?)?;
    }
    Ok(plugins)
}

pub fn as_written(settings: &Settings) -> Outcome<Vec<PluginConfig>> {
    let entries = entries(settings)?;
    let for_each = settings.list_of("importPackages", config::package_pattern)?;
    let mut plugins = Vec::new();
    for Entry { artifact, lists } in entries {
        let own = settings.inside(ISOLATE, lists);
        let mut plugin = PluginConfig::isolating(artifact);
        plugin.exports = plugins::exports(&own)?;
        plugin.imports.packages = values(&for_each);
        plugin
            .imports
            .packages
            .extend(values(&own.list_of("importPackages", config::package_pattern)?));
        plugin.imports.resources =
            values(&own.list_of("importResources", config::resource_pattern)?);
        plugin.keep = values(&own.list_of("keep", config::one_artifact)?);
        plugin.requires = own.list("requires");
        plugin.jvm = plugins::jvm_needs(&own)?;
        plugin.inputs.patches = job::patches(&own)?;
        plugin.name_apart_from(plugins.iter());
        plugins.push(plugin);
    }
    Ok(plugins)
}

fn entries<'a>(settings: &Settings<'a>) -> Outcome<Vec<Entry<'a>>> {
    let mut entries: Vec<Entry> = Vec::new();
    for item in settings.all(ISOLATE).into_iter().flat_map(items_of) {
        let (artifacts, lists) = match item.children.is_empty() {
            true => (Vec::from_iter(words_of(item).map(str::to_owned)), Vec::new()),
            false => with_lists(settings, item)?,
        };
        for text in artifacts {
            let artifact = settings.parsed(ISOLATE, &text, config::one_artifact)?;
            match entries.iter_mut().find(|entry| entry.artifact.value == artifact.value) {
                Some(entry) => entry.lists.extend(&lists),
                None => entries.push(Entry { artifact, lists: lists.clone() }),
            }
        }
    }
    Ok(entries)
}

/// The setting is one item if it has words or lists of its own, and else each child is one.
fn items_of(setting: &Setting) -> Vec<&Setting> {
    let has_lists = setting.children.iter().any(|child| LISTS.contains(&child.name.as_str()));
    match has_lists || setting.children.is_empty() {
        true => vec![setting],
        false => setting.children.iter().collect(),
    }
}

fn with_lists<'a>(
    settings: &Settings<'a>,
    item: &'a Setting,
) -> Outcome<(Vec<String>, Vec<&'a Setting>)> {
    let children = Vec::from_iter(&item.children);
    let own = settings.inside(ISOLATE, children.clone());
    let known = [&[ARTIFACT], &LISTS[..]].concat();
    own.refuse_unknown(children.iter().map(|child| child.name.as_str()), &known)?;
    let artifacts = values(&own.list(ARTIFACT));
    if artifacts.is_empty() {
        let problem = "has an entry with no artifact. Name it as group:artifact.";
        return Err(settings.refuse("invalid-setting", ISOLATE, problem));
    }
    Ok((artifacts, children))
}

fn check_is_library(job: &Job, artifact: &str, flat: &Graph) -> Outcome<()> {
    let Some(node) = flat.packed().find(|node| node.key() == artifact) else {
        let name = artifact.split_once(':').map_or(artifact, |(_, name)| name);
        let distances = flat
            .packed()
            .map(|it| (strsim::damerau_levenshtein(&it.coordinates.artifact, name), it));
        let nearest = distances.min_by_key(|&(distance, _)| distance);
        let hint = match nearest.filter(|&(distance, _)| distance <= 1) {
            Some((_, meant)) => format!("Did you mean {}?", meant.key()),
            None => format!("`{}` lists them.", job.facts.spelling.dependencies),
        };
        let problem =
            format!("names {artifact}, which is no compile or runtime dependency. {hint}");
        return Err(job.settings.refuse("not-a-dependency", ISOLATE, &problem));
    };
    if job::sar_part(node)?.is_some() {
        let problem = format!("names {artifact}, which is isolated already. Take it out.");
        return Err(job.settings.refuse("isolated-already", ISOLATE, &problem));
    }
    Ok(())
}
