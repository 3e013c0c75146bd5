//! The setting `isolate`: which dependencies get a private plugin, and each one's own lists.

use pandora_sar::Result;

use super::settings::{Setting, Settings};
use crate::coordinates::ArtifactKey;
use crate::origin::{Located, values};
use crate::plugin_model::{Keep, PluginModel};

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
    artifact: Located<ArtifactKey>,
    lists: Vec<&'a Setting>,
}

pub fn read(settings: &Settings) -> Result<Vec<PluginModel>> {
    let for_each = settings.imports()?.packages;
    let mut plugins = Vec::new();
    for Entry { artifact, lists } in entries(settings)? {
        let own = settings.inside(ISOLATE, lists);
        let mut plugin = PluginModel::isolating(artifact, &plugins);
        plugin.exports = own.exports()?;
        plugin.imports = own.imports()?;
        plugin.imports.packages.splice(0..0, for_each.clone());
        plugin.keep = values(&own.list_of("keep", Keep::parse)?);
        plugin.requires = own.list("requires");
        plugin.jvm = own.jvm_needs()?;
        plugin.inputs.patches = own.patches()?;
        plugins.push(plugin);
    }
    Ok(plugins)
}

fn entries<'a>(settings: &Settings<'a>) -> Result<Vec<Entry<'a>>> {
    let mut entries: Vec<Entry> = Vec::new();
    for item in settings.all(ISOLATE).into_iter().flat_map(items_of) {
        let (artifacts, lists) = with_lists(settings, item)?;
        for text in artifacts {
            let artifact = settings.parsed(ISOLATE, &text, ArtifactKey::parse)?;
            match entries.iter_mut().find(|entry| entry.artifact.value == artifact.value) {
                Some(entry) => entry.lists.extend(&lists),
                None => entries.push(Entry { artifact, lists: lists.clone() }),
            }
        }
    }
    Ok(entries)
}

/// The setting is one item, and so is each child unless they are its lists. Maven merges a module's
/// `<isolate>` with its parent's, so one element may have both words and children.
fn items_of(setting: &Setting) -> Vec<Item<'_>> {
    let has_lists = setting.children.iter().any(|child| LISTS.contains(&child.name.as_str()));
    if has_lists {
        return vec![Item { words: setting, children: &setting.children }];
    }
    let children = setting.children.iter().map(|it| Item { words: it, children: &it.children });
    [Item { words: setting, children: &[] }].into_iter().chain(children).collect()
}

struct Item<'a> {
    words: &'a Setting,
    children: &'a [Setting],
}

fn with_lists<'a>(
    settings: &Settings<'a>,
    item: Item<'a>,
) -> Result<(Vec<String>, Vec<&'a Setting>)> {
    let children = Vec::from_iter(item.children);
    let own = settings.inside(ISOLATE, children.clone());
    let known = [&[ARTIFACT], &LISTS[..]].concat();
    own.refuse_unknown(children.iter().map(|child| child.name.as_str()), &known)?;
    let mut artifacts = values(&own.list(ARTIFACT));
    artifacts.extend(item.words.words().map(str::to_owned));
    if artifacts.is_empty() && !children.is_empty() {
        let problem = "has an entry with no artifact. Name it as group:artifact.";
        return Err(settings.refuse(ISOLATE, problem));
    }
    Ok((artifacts, children))
}
