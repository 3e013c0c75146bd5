//! `pandora.toml`, read and checked as far as the file alone allows.

mod isolating;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use pandora_sar::plugin::{self, Imports, JvmNeeds};
use pandora_sar::{Error, Result, output, versions};

use crate::coordinates::{Coordinates, parse_exclusion};
use crate::toml_reader::{SourceFile, Span, Spanned, Table, Text, TextOrTable, values};

const FORMAT: i32 = 1;
pub(crate) const MAX_BYTES: u64 = 4 << 20;
const KNOWN_FILE: &str = "{ path = \"x.jar\", coordinates = \"group:artifact:version\" }";

/// As a `main-class`: whichever of the app's own classes has a `main`.
pub(crate) const ANY_MAIN: &str = "*";

/// As an exclusion: nothing brings its own dependencies.
pub(crate) const EVERYTHING: &str = "*:*";

#[derive(Clone)]
pub struct Config {
    pub(crate) file: SourceFile,
    pub(crate) path: PathBuf,
    pub(crate) app: Option<AppConfig>,
    pub(crate) plugins: Vec<PluginConfig>,
    /// Ready plugins and a container, for a sar.
    pub(crate) sar_jars: Vec<JarInput>,
    /// The name of the sar's release.
    pub release: Option<String>,
    /// For every plugin.
    pub(crate) patches: Patches,
}

/// Where one loader's classes come from.
#[derive(Clone, Default)]
pub(crate) struct Inputs {
    pub classes: Vec<Text>,
    /// Plugin files may be among them.
    pub jars: Vec<JarInput>,
    pub dependencies: Vec<Spanned<Coordinates>>,
    pub patches: Patches,
}

#[derive(Clone)]
pub(crate) enum JarInput {
    /// A path or a glob.
    Pattern(Text),
    Known(KnownFile),
}

/// An artifact that another tool has resolved.
#[derive(Clone)]
pub(crate) struct KnownFile {
    pub path: Text,
    pub coordinates: Coordinates,
}

#[derive(Clone, Default)]
pub(crate) struct Patches {
    pub exclude: Vec<String>,
    pub overrides: Vec<Coordinates>,
    /// The jars of those overrides that need not be fetched.
    pub files: Vec<KnownFile>,
}

#[derive(Clone)]
pub(crate) struct AppConfig {
    pub main_class: Text,
    pub inputs: Inputs,
    pub sar: Option<Text>,
    /// Plugin names, each with its minimum version.
    pub uses: Option<Vec<(Text, Option<String>)>>,
    /// `group:artifact` of the jars that no `isolate` takes away.
    pub keep: Vec<String>,
    pub jvm: JvmNeeds,
}

#[derive(Clone)]
pub(crate) struct PluginConfig {
    pub name: Text,
    pub version: Option<String>,
    /// `group:artifact` of the app's dependency that this plugin takes over.
    pub isolate: Option<Text>,
    /// `group:artifact` of the jars that stay its own under `isolate`, whatever crosses.
    pub keep: Vec<String>,
    pub inputs: Inputs,
    pub exports: Option<ExportConfig>,
    pub imports: Imports,
    pub requires: Vec<Text>,
    pub ranges: Ranges,
    pub activator: Option<Text>,
    pub priority: i32,
    pub private: bool,
    pub always: bool,
    pub redirect: bool,
    pub jvm: JvmNeeds,
}

#[derive(Clone, Default)]
pub(crate) struct ExportConfig {
    pub packages: Vec<Text>,
    pub classes: Vec<Text>,
    pub jars: Vec<Text>,
    pub resources: Vec<Text>,
    /// Jars whose own word on their exports is taken.
    pub from: Vec<Text>,
}

impl Config {
    pub fn load(path: &Path) -> Result<Self> {
        Self::parse(read_text(path, "write one as the manual shows, or name it with -f")?, path)
    }

    pub fn parse(text: String, path: &Path) -> Result<Self> {
        let file = SourceFile::new(path.display().to_string(), text);
        let document = toml_edit::Document::parse(file.text.clone()).map_err(|error| {
            // The parser's errors have no kinds. If it rewords this one, only the hint gets vaguer.
            let hint = match error.message().contains("duplicate") {
                true => "a table or key stands once; merge the two",
                false => {
                    "this is not valid TOML; text needs straight quotes, and paths forward slashes"
                }
            };
            file.error(&error.span().unwrap_or(0..0), error.message(), hint)
        })?;
        let root = Table::root(&file, document.as_table());
        if let Some(format) = root.number("format")?.filter(|format| format.value > FORMAT) {
            let message = format!("this pandora reads format {FORMAT}, not {}", format.value);
            return Err(root.error(&format.span, &message, "use a newer pandora"));
        }
        let (app, plugins, patches) =
            (root.table("app")?, root.table("plugins")?, Patches::read(&root)?);
        let sar = root.table("sar")?;
        root.finish()?;
        let (mut sar_jars, mut release) = (Vec::new(), None);
        if let Some(sar) = sar {
            sar_jars = jar_inputs(&sar)?;
            release = release_name(&sar)?;
            sar.finish()?;
        }
        let isolated = match &app {
            Some(app) => app.list_of("isolate", one_artifact)?,
            None => Vec::new(),
        };
        let app = app.as_ref().map(AppConfig::read).transpose()?;
        let mut configs = Vec::new();
        if let Some(plugins) = plugins {
            for name in plugins.keys() {
                configs.push(PluginConfig::read(&plugins.named_table(&name.value)?, name)?);
            }
        }
        for artifact in isolated {
            if configs.iter().all(|table| table.isolates() != artifact.value) {
                let mut implied = PluginConfig::isolating(artifact);
                implied.name_apart_from(configs.iter());
                configs.push(implied);
            }
        }
        Ok(Self { file, path: path.to_owned(), app, plugins: configs, sar_jars, release, patches })
    }

    /// As if the app's `isolate` also named these.
    pub(crate) fn also_isolating(&self, artifacts: &[Coordinates]) -> Self {
        let mut config = self.clone();
        for artifact in artifacts {
            let mut implied =
                PluginConfig::isolating(Spanned { value: artifact.key(), span: 0..0 });
            if config.plugins.iter().all(|table| table.isolates() != artifact.key()) {
                implied.name_apart_from(config.plugins.iter());
                config.plugins.push(implied);
            }
        }
        config
    }

    /// Paths in the file are relative to this.
    pub(crate) fn folder(&self) -> &Path {
        output::parent_of(&self.path)
    }

    pub(crate) fn error(&self, span: &Span, message: &str, hint: &str) -> Error {
        self.file.error(span, message, hint)
    }
}

/// Reads `pandora.toml` or `pandora.lock`.
pub(crate) fn read_text(path: &Path, if_missing: &str) -> Result<String> {
    let label = path.display();
    if !path.is_file() {
        return Err(Error::new(format!("there is no file {label}"), if_missing));
    }
    if fs_err::metadata(path)?.len() > MAX_BYTES {
        return Err(Error::plain(format!("{label} is past the limit of 4 MiB")));
    }
    let text = String::from_utf8(fs_err::read(path)?).ok().filter(|text| !text.contains('\0'));
    let text =
        text.ok_or_else(|| Error::new(format!("{label} is not UTF-8 text"), "save it as UTF-8"))?;
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}

impl AppConfig {
    fn read(table: &Table) -> Result<Self> {
        let main_class = match table.text("main-class")? {
            Some(any) if any.value == ANY_MAIN => Some(any),
            _ => class_name(table, "main-class")?,
        };
        let keep = values(&table.list_of("keep", one_artifact)?);
        let (inputs, sar, jvm) = (Inputs::read(table)?, table.text("sar")?, jvm_needs(table)?);
        let uses = table
            .table("uses")?
            .map(|uses| uses.keys().into_iter().map(|name| minimum(&uses, name)).collect());
        table.finish()?;
        let missing = || {
            table.error(
                &table.span,
                "[app] lacks `main-class`",
                "add main-class = \"com.acme.Main\"",
            )
        };
        Ok(Self {
            main_class: main_class.ok_or_else(missing)?,
            inputs,
            sar,
            uses: uses.transpose()?,
            keep,
            jvm,
        })
    }
}

fn release_name(sar: &Table) -> Result<Option<String>> {
    let read = |name: Text| {
        let message = format!("{:?} cannot name a release", name.value);
        pandora_sar::sar::release_name(&name.value)
            .map_err(|hint| sar.error(&name.span, &message, &hint))
    };
    sar.text("release")?.map(read).transpose()
}

fn minimum(uses: &Table, name: Text) -> Result<(Text, Option<String>)> {
    let range = uses.named_text(&name.value)?;
    let minimum = minimum_version(&range.value).map_err(|hint| {
        uses.error(&range.span, &format!("{:?} is not a minimum version", range.value), &hint)
    })?;
    Ok((name, minimum))
}

pub(crate) fn minimum_version(range: &str) -> std::result::Result<Option<String>, String> {
    let is_version = |text: &&str| {
        !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || "._-+".contains(c))
    };
    match range.strip_prefix(">=").map(str::trim).filter(is_version) {
        Some(version) => Ok(Some(version.to_owned())),
        None if range == "*" => Ok(None),
        None => Err("write \">=1.2\", or \"*\" for any version".to_owned()),
    }
}

impl PluginConfig {
    fn read(table: &Table, name: Text) -> Result<Self> {
        if !plugin::is_valid_name(&name.value) {
            return Err(table.error(
                &name.span,
                &format!("{:?} cannot name a plugin", name.value),
                plugin::NAME_RULE,
            ));
        }
        let isolate = table.text("isolate")?;
        let isolate =
            isolate.map(|text| table.parsed("isolate", text, one_artifact)).transpose()?;
        let (requires, ranges) = requirements(table)?;
        let config = Self {
            name,
            version: table.text("version")?.map(|version| version.value),
            inputs: Inputs::read(table)?,
            exports: table.table("export")?.as_ref().map(ExportConfig::read).transpose()?,
            imports: table.table("import")?.as_ref().map(imports).transpose()?.unwrap_or_default(),
            requires,
            ranges,
            activator: class_name(table, "activator")?,
            priority: table
                .number("priority")?
                .map_or(plugin::DEFAULT_PRIORITY, |priority| priority.value),
            private: table.flag("private")?.unwrap_or(isolate.is_some()),
            always: table.flag("always")?.unwrap_or(false),
            redirect: table.flag("redirect")?.unwrap_or(true),
            jvm: jvm_needs(table)?,
            keep: values(&table.list_of("keep", one_artifact)?),
            isolate,
        };
        table.finish()?;
        if config.isolate.is_none() && !config.keep.is_empty() {
            let message = format!("[{}] has `keep` but no `isolate`", table.name);
            let hint = "move the library's `isolate` from [app] into this table, as a string; \
                        any other plugin keeps every jar that it does not import";
            return Err(table.error(&table.span, &message, hint));
        }
        if config.isolate.is_none() && config.inputs.is_empty() {
            let message = format!("[{}] has nothing in it", table.name);
            return Err(table.error(
                &table.span,
                &message,
                "give it `jars`, `dependencies` or `classes`",
            ));
        }
        Ok(config)
    }
}

type Ranges = BTreeMap<String, Vec<String>>;

/// A list of names, or a table that gives each a range.
fn requirements(plugin: &Table) -> Result<(Vec<Text>, Ranges)> {
    let Some(table) =
        plugin.has_table("requires").then(|| plugin.table("requires")).transpose()?.flatten()
    else {
        return Ok((plugin.list("requires")?, Ranges::new()));
    };
    let mut ranges = Ranges::new();
    for name in table.keys() {
        let range = table.named_text(&name.value)?;
        let bounds = versions::bounds_of(&range.value).ok_or_else(|| {
            let message = format!("{:?} is not a range of versions", range.value);
            table.error(
                &range.span,
                &message,
                "write \">=3.3, <4\" or \"[3.3,4)\", or \"*\" for any",
            )
        })?;
        ranges.extend((!bounds.is_empty()).then_some((name.value, bounds)));
    }
    Ok((table.keys(), ranges))
}

impl Inputs {
    pub fn is_empty(&self) -> bool {
        self.classes.is_empty() && self.jars.is_empty() && self.dependencies.is_empty()
    }

    fn read(table: &Table) -> Result<Self> {
        let (classes, mut jars) = (table.list("classes")?, jar_inputs(table)?);
        let parse = |text: &str| match text.ends_with(plugin::FILE_SUFFIX) && !text.contains(':') {
            true => Ok(Err(text.to_owned())),
            false => Coordinates::parse(text)
                .map(Ok)
                .map_err(|forms| format!("{forms}; files go in `jars`")),
        };
        let mut dependencies = Vec::new();
        for Spanned { value, span } in table.list_of("dependencies", parse)? {
            match value {
                Ok(value) => dependencies.push(Spanned { value, span }),
                Err(value) => jars.push(JarInput::Pattern(Spanned { value, span })),
            }
        }
        Ok(Self { classes, jars, dependencies, patches: Patches::read(table)? })
    }
}

fn jar_inputs(table: &Table) -> Result<Vec<JarInput>> {
    let input = |item| match item {
        TextOrTable::Text(pattern) => Ok(JarInput::Pattern(pattern)),
        TextOrTable::Table(file) => KnownFile::read(&file).map(JarInput::Known),
    };
    table.mixed_list("jars", KNOWN_FILE)?.into_iter().map(input).collect()
}

fn coordinates(table: &Table, key: &str, text: Text) -> Result<Coordinates> {
    Ok(table.parsed(key, text, |text| Ok(Coordinates::parse(text)?))?.value)
}

pub(crate) fn one_artifact(text: &str) -> std::result::Result<String, String> {
    match parse_exclusion(text).filter(|_| !text.contains('*')) {
        Some((group, artifact)) => Ok(format!("{group}:{artifact}")),
        None => Err("write group:artifact, with no version".to_owned()),
    }
}

pub(crate) fn exclusion(text: &str) -> std::result::Result<String, String> {
    match parse_exclusion(text) {
        Some((group, artifact)) => Ok(format!("{group}:{artifact}")),
        None => Err("write group:artifact, with no version; either may be *".to_owned()),
    }
}

impl KnownFile {
    fn read(table: &Table) -> Result<Self> {
        let given = (table.text("path")?, table.text("coordinates")?);
        table.finish()?;
        let (Some(path), Some(text)) = given else {
            let message = format!("an item of `{}` lacks `path` or `coordinates`", table.name);
            return Err(table.error(&table.span, &message, &format!("write {KNOWN_FILE}")));
        };
        Ok(Self { path, coordinates: coordinates(table, "coordinates", text)? })
    }
}

impl Patches {
    fn read(table: &Table) -> Result<Self> {
        let mut patches =
            Self { exclude: values(&table.list_of("exclude", exclusion)?), ..Self::default() };
        for item in table.mixed_list("override", KNOWN_FILE)? {
            match item {
                TextOrTable::Text(text) => {
                    patches.overrides.push(coordinates(table, "override", text)?);
                }
                TextOrTable::Table(file) => {
                    let file = KnownFile::read(&file)?;
                    patches.overrides.push(file.coordinates.clone());
                    patches.files.push(file);
                }
            }
        }
        Ok(patches)
    }

    pub fn excludes_everything(&self) -> bool {
        self.exclude.iter().any(|it| it == EVERYTHING)
    }

    pub fn is_empty(&self) -> bool {
        self.exclude.is_empty() && self.overrides.is_empty()
    }

    /// These, and then the more specific ones, whose overrides win.
    pub fn with(&self, specific: &Self) -> Self {
        let mut all = self.clone();
        all.exclude.extend(specific.exclude.iter().cloned());
        all.overrides
            .retain(|general| !specific.overrides.iter().any(|own| own.same_artifact(general)));
        all.overrides.extend(specific.overrides.iter().cloned());
        all.files.extend(specific.files.iter().cloned());
        all
    }
}

impl ExportConfig {
    fn read(table: &Table) -> Result<Self> {
        let config = Self {
            packages: table.list_of("packages", package_pattern)?,
            classes: table.list_of("classes", full_class_name)?,
            jars: table.list("jars")?,
            from: table.list("from")?,
            resources: table.list_of("resources", resource_pattern)?,
        };
        table.finish().map(|()| config)
    }
}

fn imports(table: &Table) -> Result<Imports> {
    let imports = Imports {
        packages: values(&table.list_of("packages", package_pattern)?),
        resources: values(&table.list_of("resources", resource_pattern)?),
        fallback: table.flag("fallback")?.unwrap_or(false),
        own_slf4j: table.flag("slf4j")?.is_some_and(|imported| !imported),
        ..Imports::default()
    };
    table.finish().map(|()| imports)
}

fn jvm_needs(table: &Table) -> Result<JvmNeeds> {
    Ok(JvmNeeds {
        add_opens: values(&table.list_of("add-opens", opened_package)?),
        native_access: table.flag("enable-native-access")?.unwrap_or(false),
    })
}

const CLASS_RULE: &str = "write the class's full name with dots, such as com.acme.Main";

fn class_name(table: &Table, key: &'static str) -> Result<Option<Text>> {
    match table.text(key)? {
        Some(name) if !is_java_name(&name.value) || name.value.ends_with(".class") => Err(
            table.error(&name.span, &format!("{:?} is not a class name", name.value), CLASS_RULE)
        ),
        name => Ok(name),
    }
}

pub(crate) fn full_class_name(text: &str) -> std::result::Result<String, String> {
    is_java_name(text).then(|| text.to_owned()).ok_or(CLASS_RULE.to_owned())
}

pub(crate) fn opened_package(text: &str) -> std::result::Result<String, String> {
    let text = text.strip_suffix("=ALL-UNNAMED").unwrap_or(text);
    let valid = text
        .split_once('/')
        .is_some_and(|(module, package)| is_java_name(module) && is_java_name(package));
    valid
        .then(|| text.to_owned())
        .ok_or("write module/package, such as java.base/java.nio".to_owned())
}

fn is_java_name(text: &str) -> bool {
    text.split('.').all(|part| {
        !part.is_empty() && part.chars().all(|c| c.is_alphanumeric() || "_$-".contains(c))
    })
}

pub(crate) fn package_pattern(text: &str) -> std::result::Result<String, String> {
    if is_java_name(text.strip_suffix(".**").unwrap_or(text)) {
        return Ok(text.to_owned());
    }
    let stem = text.trim_end_matches(['*', '.', '/']).replace('/', ".");
    let stem = if is_java_name(&stem) { &stem } else { "com.acme" };
    Err(format!("write \"{stem}\" for one package, or \"{stem}.**\" with its subpackages"))
}

pub(crate) fn resource_pattern(text: &str) -> std::result::Result<String, String> {
    match text.trim_start_matches('/') {
        "" => Err("write a resource's name, such as conf/*.xml".to_owned()),
        folder if folder.ends_with('/') => Ok(format!("{folder}**")),
        name => Ok(name.to_owned()),
    }
}
