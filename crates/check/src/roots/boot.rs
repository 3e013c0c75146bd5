//! Spring Boot's auto-configurations whose conditions may hold, and its loaders of config files.
//!
//! Conditions on classes are decided, and those on properties by the app's config files. Any other
//! is taken to hold, so the link checker rates what only these lead to as a warning.

use std::collections::BTreeSet;

use pandora_linkage::RootKind;
use pandora_linkage::classfile::{ClassFile, Name};
use pandora_sar::app::App;
use pandora_sar::lookup::{Loader, Lookup};
use pandora_sar::properties::Properties;
use pandora_sar::{Result, names, service_file};

use super::configuration::{Condition, ParseClass, annotations};
use super::entry::{Entry, ReadClass, root};

const SWITCH: &str = "org.springframework.boot.autoconfigure.EnableAutoConfiguration";
const CONFIG_LOADER: &str = "org.springframework.boot.env.PropertySourceLoader";
const FACTORIES: &str = "META-INF/spring.factories";
const IMPORTS: &str =
    "META-INF/spring/org.springframework.boot.autoconfigure.AutoConfiguration.imports";
const SWITCHES: [&str; 2] = ["SpringBootApplication", "EnableAutoConfiguration"];

/// `own` are the files of the app's own classes.
pub fn configurations(
    app: &App,
    own: &[&str],
    lookup: &Lookup,
    read: ReadClass,
    parsed: ParseClass,
) -> Result<Vec<Entry>> {
    let conditions = Conditions::of(app, read)?;
    let mut pending = auto_configurations(own, lookup, &conditions)?;
    let (mut entries, mut seen) = (Vec::new(), BTreeSet::new());
    while let Some(class) = pending.pop() {
        let found = seen.insert(class.clone()).then(|| parsed(&class)).flatten();
        let Some(found) = found.filter(|it| conditions.hold(&it.conditions)) else { continue };
        let is_marked = |class: &&String| parsed(class).is_some_and(|it| it.is_marked);
        pending.extend(found.imports.iter().chain(found.nested.iter().filter(is_marked)).cloned());
        let skipped = found.conditional_methods.iter().filter(|(_, own)| !conditions.hold(own));
        let skipped = skipped.map(|(name, _)| name.clone()).collect();
        entries.push(root(Loader::App, &class, RootKind::Configuration { skipped }));
    }
    entries.sort_by(|one, other| one.class.cmp(&other.class));
    Ok(entries)
}

/// Those that the lists name and the app does not exclude. None unless the app switches them on.
pub fn auto_configurations(
    own: &[&str],
    lookup: &Lookup,
    conditions: &Conditions,
) -> Result<Vec<String>> {
    let read = conditions.read;
    let Some(excluded) = read(SWITCH).and_then(|_| switched_on(own, read)) else {
        return Ok(Vec::new());
    };
    let mut classes = listed(lookup)?;
    classes.retain(|class| !excluded.contains(class) && !conditions.spells(class));
    Ok(classes)
}

/// The loaders that read the app's config files at every start, such as the one for YAML.
pub fn config_loaders(app: &App, lookup: &Lookup, read: ReadClass) -> Result<Vec<Entry>> {
    let files = app.classes.files.keys().filter(|name| is_config(name));
    let endings = BTreeSet::from_iter(files.filter_map(|name| Some(name.rsplit_once('.')?.1)));
    if endings.is_empty() {
        return Ok(Vec::new());
    }
    let reads_one = |class: &String| {
        let Some(bytes) = read(class) else { return false };
        let is_ending = |text: Name| endings.contains(&*text.to_str());
        ClassFile::parse(&bytes).is_ok_and(|file| file.pool.texts().any(is_ending))
    };
    let kind = RootKind::Configuration { skipped: Vec::new() };
    let loaders = factories(lookup, CONFIG_LOADER)?.into_iter().filter(reads_one);
    Ok(loaders.map(|class| root(Loader::App, &class, kind.clone())).collect())
}

/// If the app switches auto-configuration on: the classes that it excludes.
fn switched_on(own: &[&str], read: ReadClass) -> Option<Vec<String>> {
    own.iter().find_map(|file| {
        let bytes = read(&names::class_name(file))?;
        let file = ClassFile::parse(&bytes).ok()?;
        let mut all = annotations(&file, file.attributes).into_iter();
        let switch = all.find(|it| SWITCHES.iter().any(|name| it.is_named(name)))?;
        Some(switch.texts(&["exclude", "excludeName"]))
    })
}

fn listed(lookup: &Lookup) -> Result<Vec<String>> {
    let mut classes = factories(lookup, SWITCH)?;
    for path in lookup.loaders().map(|loader| lookup.class_path(loader)) {
        for source in path.holding(IMPORTS) {
            classes.extend(service_file::providers(&path.read_kept(source, IMPORTS)?));
        }
    }
    Ok(classes)
}

pub fn factories(lookup: &Lookup, key: &str) -> Result<Vec<String>> {
    let mut classes = Vec::new();
    for path in lookup.loaders().map(|loader| lookup.class_path(loader)) {
        for source in path.holding(FACTORIES) {
            let factories = Properties::parse(&path.read_kept(source, FACTORIES)?, String::new());
            classes.extend(factories.iter().flat_map(|it| it.list(key)));
        }
    }
    Ok(classes)
}

/// The text of the app's config files, in the form that [`relaxed`] gives.
fn settings_of(app: &App) -> Result<String> {
    let mut text = String::new();
    for (_, blob) in app.classes.files.iter().filter(|(name, _)| is_config(name)) {
        text += &relaxed(&String::from_utf8_lossy(&blob.bytes()?));
    }
    Ok(text)
}

fn is_config(name: &str) -> bool {
    let file = name.strip_prefix("config/").unwrap_or(name);
    file.starts_with("application")
        && [".properties", ".yml", ".yaml"].iter().any(|end| file.ends_with(end))
}

/// Spring takes `open-in-view`, `openInView` and `OPEN_IN_VIEW` for one word.
fn relaxed(text: &str) -> String {
    text.replace(['-', '_'], "").to_lowercase()
}

pub struct Conditions<'r, 'a> {
    read: ReadClass<'r, 'a>,
    settings: String,
}

impl<'r, 'a> Conditions<'r, 'a> {
    pub fn of(app: &App, read: ReadClass<'r, 'a>) -> Result<Self> {
        Ok(Self { read, settings: settings_of(app)? })
    }

    pub fn hold(&self, conditions: &[Condition]) -> bool {
        conditions.iter().all(|condition| match condition {
            Condition::Class(class) => (self.read)(class).is_some(),
            Condition::MissingClass(class) => (self.read)(class).is_none(),
            Condition::Property(property) => self.may_set(property),
        })
    }

    /// YAML has each part of a key on a line of its own.
    fn may_set(&self, property: &str) -> bool {
        property.split('.').all(|part| self.spells(part))
    }

    fn spells(&self, word: &str) -> bool {
        self.settings.contains(&relaxed(word))
    }
}
