//! Spring Boot's auto-configurations whose conditions may hold, and its loaders of config files.
//!
//! Conditions on classes are decided, and those on properties by the app's config files. Any other
//! is taken to hold, so the link checker rates what only these lead to as a warning.

use std::collections::BTreeSet;

use pandora_linkage::RootKind;
use pandora_linkage::classfile::{Annotation, Attributes, ClassFile, Name};
use pandora_sar::app::App;
use pandora_sar::lookup::{Loader, Lookup};
use pandora_sar::properties::Properties;
use pandora_sar::{Result, names, service_file};

use super::entry::{Entry, ReadClass, root};

const SWITCH: &str = "org.springframework.boot.autoconfigure.EnableAutoConfiguration";
const CONFIG_LOADER: &str = "org.springframework.boot.env.PropertySourceLoader";
const FACTORIES: &str = "META-INF/spring.factories";
const IMPORTS: &str =
    "META-INF/spring/org.springframework.boot.autoconfigure.AutoConfiguration.imports";
const SWITCHES: [&str; 2] = ["SpringBootApplication", "EnableAutoConfiguration"];
const CONFIGURATIONS: [&str; 2] = ["Configuration", "AutoConfiguration"];

/// `own` are the files of the app's own classes.
pub fn configurations(
    app: &App,
    own: &[&str],
    lookup: &Lookup,
    read: ReadClass,
) -> Result<Vec<Entry>> {
    let Some(excluded) = read(SWITCH).and_then(|_| switched_on(own, read)) else {
        return Ok(Vec::new());
    };
    let conditions = Conditions { read, settings: settings_of(app)? };
    let mut pending = listed(lookup)?;
    pending.retain(|class| !excluded.contains(class) && !conditions.spells(class));
    let (mut entries, mut seen) = (Vec::new(), BTreeSet::new());
    while let Some(class) = pending.pop() {
        let Some(bytes) = read(&class).filter(|_| seen.insert(class.clone())) else { continue };
        let Ok(file) = ClassFile::parse(&bytes) else { continue };
        if !conditions.hold(&file, file.attributes) {
            continue;
        }
        let imports = annotations(&file, file.attributes).into_iter();
        pending
            .extend(imports.filter(|it| it.is_named("Import")).flat_map(|it| it.texts(&["value"])));
        pending.extend(nested_configurations(&file, read));
        let skipped = file.methods().filter(|method| !conditions.hold(&file, method.attributes));
        let skipped = skipped.map(|method| method.name.to_string()).collect();
        entries.push(root(Loader::App, &class, RootKind::Configuration { skipped }));
    }
    entries.sort_by(|one, other| one.class.cmp(&other.class));
    Ok(entries)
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

fn annotations<'a>(file: &ClassFile<'a>, of: Attributes<'a>) -> Vec<Annotation<'a>> {
    file.annotations_with_values(of).unwrap_or_default()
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
            classes.extend(service_file::providers(&path.read(source, IMPORTS)?));
        }
    }
    Ok(classes)
}

fn factories(lookup: &Lookup, key: &str) -> Result<Vec<String>> {
    let mut classes = Vec::new();
    for path in lookup.loaders().map(|loader| lookup.class_path(loader)) {
        for source in path.holding(FACTORIES) {
            let factories = Properties::parse(&path.read(source, FACTORIES)?, String::new());
            classes.extend(factories.iter().flat_map(|it| it.list(key)));
        }
    }
    Ok(classes)
}

fn nested_configurations(file: &ClassFile, read: ReadClass) -> Vec<String> {
    let outer = format!("{}$", file.name);
    let is_configuration = |class: &String| {
        let Some(bytes) = read(class) else { return false };
        ClassFile::parse(&bytes).is_ok_and(|file| {
            let all = annotations(&file, file.attributes);
            all.iter().any(|it| CONFIGURATIONS.iter().any(|name| it.is_named(name)))
        })
    };
    let named = file.pool.indexes().filter_map(|index| file.pool.class(index).ok());
    let inner = named
        .filter(|it| it.0.strip_prefix(outer.as_bytes()).is_some_and(|it| !it.contains(&b'$')));
    inner.map(|it| it.dotted()).filter(is_configuration).collect()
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

struct Conditions<'r, 'a> {
    read: ReadClass<'r, 'a>,
    settings: String,
}

impl Conditions<'_, '_> {
    fn hold<'f>(&self, file: &ClassFile<'f>, of: Attributes<'f>) -> bool {
        annotations(file, of).iter().all(|it| self.holds(it))
    }

    fn holds(&self, condition: &Annotation) -> bool {
        let mut named = condition.texts(&["value", "name"]).into_iter();
        if condition.is_named("ConditionalOnClass") {
            named.all(|class| (self.read)(&class).is_some())
        } else if condition.is_named("ConditionalOnMissingClass") {
            named.all(|class| (self.read)(&class).is_none())
        } else if condition.is_named("ConditionalOnProperty")
            || condition.is_named("ConditionalOnBooleanProperty")
        {
            let prefix = condition.texts(&["prefix"]).concat();
            condition.is_on("matchIfMissing")
                || named.all(|it| self.may_set(&format!("{prefix}.{it}")))
        } else {
            true
        }
    }

    /// YAML has each part of a key on a line of its own.
    fn may_set(&self, property: &str) -> bool {
        property.split('.').all(|part| self.spells(part))
    }

    fn spells(&self, word: &str) -> bool {
        self.settings.contains(&relaxed(word))
    }
}
