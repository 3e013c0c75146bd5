//! `pandora.toml`, read and checked as far as the file alone allows.

use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;

use pandora_sar::plugin::{self, Imports, JvmNeeds};
use pandora_sar::{Error, Result, output, sar, versions};

use super::files::{Files, JarInput};
use super::reader::{Table, TextOrTable};
use crate::build_file::{BuildFile, Syntax, text_of};
use crate::coordinates::{ArtifactKey, Coordinates};
use crate::main_class::ANY_MAIN;
use crate::model::PluginUse;
use crate::origin::{Located, Origin, SourceText, Text, values};
use crate::plugin_model::{ExportRules, Inputs, Keep, KnownFile, Patches, PluginModel};
use crate::resolver::GraphName;
use crate::values::{self, CLASS_RULE, is_java_name, package_pattern, resource_pattern};

const FORMAT: i32 = 1;
const KNOWN_FILE: &str = "{ path = \"x.jar\", coordinates = \"group:artifact:version\" }";

pub struct Config {
    pub file: BuildFile,
    pub(super) app: Option<AppTable>,
    /// Each with the files that it names, which are not read yet.
    pub(super) plugins: Vec<(PluginModel, Files)>,
    /// Ready plugins and a container, for a sar.
    pub(super) sar_files: Files,
    pub(super) release: Option<String>,
    pub(super) for_every_plugin: Patches,
}

pub(super) struct AppTable {
    pub main_class: Text,
    pub inputs: Inputs,
    pub files: Files,
    pub sar: Option<Text>,
    pub uses: Option<Vec<PluginUse>>,
    pub keep: Vec<ArtifactKey>,
    pub jvm: JvmNeeds,
}

impl Config {
    pub fn read(path: &Path) -> Result<Self> {
        if !path.is_file() {
            let hint = "run `pandora init` to write one, or name it with -f";
            return Err(Error::new(format!("there is no file {}", path.display()), hint));
        }
        Self::parse(BuildFile::read(path, Syntax::Toml)?)
    }

    pub fn parse(file: BuildFile) -> Result<Self> {
        let text = text_of(&file.bytes, &file.path)?;
        let source = Rc::new(SourceText { label: file.label(), text: text.to_owned() });
        let document = toml_edit::Document::parse(text).map_err(|error| {
            // The parser's errors have no kinds. If it rewords this one, only the hint gets vaguer.
            let hint = match error.message().contains("duplicate") {
                true => "a table or a key may appear only once; merge the two",
                false => {
                    "this is not valid TOML; text needs straight quotes, and paths forward slashes"
                }
            };
            Origin::Span(source.clone(), error.span().unwrap_or(0..0)).error(error.message(), hint)
        })?;
        let root = Table::root(&source, document.as_table());
        if let Some(format) = root.number("format")?.filter(|format| format.value > FORMAT) {
            let message = format!("this pandora reads format {FORMAT}, not {}", format.value);
            return Err(format.origin.error(&message, "use a newer pandora"));
        }
        let tables = Tables { folder: output::parent_of(&file.path) };
        let (app, all_plugins) = (root.table("app")?, root.table("plugins")?);
        let (for_every_plugin, sar) = (tables.patches(&root)?, root.table("sar")?);
        root.finish()?;
        let (mut sar_files, mut release) = (Files::default(), None);
        if let Some(sar) = sar {
            sar_files.jars = tables.jars(&sar)?;
            release = sar.text("release")?.map(release_name).transpose()?;
            sar.finish()?;
        }
        let isolated = app.as_ref().map(|app| app.list_of("isolate", ArtifactKey::parse));
        let isolated = isolated.transpose()?.unwrap_or_default();
        let app = app.map(|app| tables.app(&app)).transpose()?;
        let mut plugins = Vec::new();
        if let Some(all) = all_plugins {
            for name in all.keys() {
                plugins.push(tables.plugin(&all.named_table(&name.value)?, name)?);
            }
        }
        for library in isolated {
            let known = || plugins.iter().map(|(plugin, _)| plugin);
            if known().all(|it| it.isolated() != Some(&library.value)) {
                plugins.push((PluginModel::isolating(library, known()), Files::default()));
            }
        }
        Ok(Self { file, app, plugins, sar_files, release, for_every_plugin })
    }

    /// Paths in the file are relative to this.
    pub fn folder(&self) -> &Path {
        output::parent_of(&self.file.path)
    }

    /// The graphs that some build of this config needs in its lock.
    pub fn graph_names(&self) -> Vec<GraphName> {
        let has_graph = |inputs: &Inputs| !inputs.dependencies.is_empty();
        let mut names = Vec::new();
        names.extend(self.app.iter().filter(|app| has_graph(&app.inputs)).map(|_| GraphName::App));
        for (plugin, _) in &self.plugins {
            names.extend(plugin.isolate.as_ref().map(|_| GraphName::AppApart));
            if plugin.isolate.is_some() || has_graph(&plugin.inputs) {
                names.push(GraphName::Plugin(plugin.name.value.clone()));
            }
        }
        names
    }
}

/// Reads the tables of a file in this folder.
struct Tables<'a> {
    folder: &'a Path,
}

impl Tables<'_> {
    fn app(&self, table: &Table) -> Result<AppTable> {
        let main_class = match table.text("main-class")? {
            Some(any) if any.value == ANY_MAIN => Some(any),
            _ => class_name(table, "main-class")?,
        };
        let keep = values(&table.list_of("keep", ArtifactKey::parse)?);
        let ((inputs, files), sar, jvm) =
            (self.inputs(table)?, table.text("sar")?, jvm_needs(table)?);
        let uses = table
            .table("uses")?
            .map(|uses| uses.keys().into_iter().map(|name| minimum(&uses, name)).collect());
        table.finish()?;
        let hint = "add main-class = \"com.acme.Main\"";
        let main_class =
            main_class.ok_or_else(|| table.origin.error("[app] lacks `main-class`", hint))?;
        Ok(AppTable { main_class, inputs, files, sar, uses: uses.transpose()?, keep, jvm })
    }

    fn plugin(&self, table: &Table, name: Text) -> Result<(PluginModel, Files)> {
        if !plugin::is_valid_name(&name.value) {
            let message = format!("{:?} cannot name a plugin", name.value);
            return Err(name.origin.error(&message, plugin::NAME_RULE));
        }
        let isolate = table.text("isolate")?;
        let isolate =
            isolate.map(|it| table.parsed("isolate", it, ArtifactKey::parse)).transpose()?;
        let (requires, ranges) = requirements(table)?;
        let version = table.text("version")?.map(|version| version.value);
        let (inputs, files) = self.inputs(table)?;
        let plugin = PluginModel {
            name,
            version,
            inputs,
            exports: table.table("export")?.as_ref().map(exports).transpose()?,
            imports: table.table("import")?.as_ref().map(imports).transpose()?.unwrap_or_default(),
            requires,
            ranges,
            activator: class_name(table, "activator")?,
            priority: table.number("priority")?.map_or(plugin::DEFAULT_PRIORITY, |it| it.value),
            private: table.flag("private")?.unwrap_or(isolate.is_some()),
            always: table.flag("always")?.unwrap_or(false),
            redirect: table.flag("redirect")?.unwrap_or(true),
            jvm: jvm_needs(table)?,
            keep: values(&table.list_of("keep", Keep::parse)?),
            isolate,
        };
        table.finish()?;
        if plugin.isolate.is_none() && !plugin.keep.is_empty() {
            let message = format!("[{}] has `keep` but no `isolate`", table.name);
            let hint = "move the library's `isolate` from [app] into this table, as a string.\n\
                Any other plugin keeps every jar that it does not import";
            return Err(table.origin.error(&message, hint));
        }
        if plugin.isolate.is_none() && files.is_empty() && plugin.inputs.dependencies.is_empty() {
            let message = format!("[{}] has nothing in it", table.name);
            return Err(table
                .origin
                .error(&message, "give it `jars`, `dependencies` or `classes`"));
        }
        Ok((plugin, files))
    }

    fn inputs(&self, table: &Table) -> Result<(Inputs, Files)> {
        let mut files = Files { classes: table.list("classes")?, jars: self.jars(table)? };
        let mut dependencies = Vec::new();
        for text in table.list("dependencies")? {
            if plugin::stem_of(&text.value).is_some() && !text.value.contains(':') {
                files.jars.push(JarInput::Pattern(text));
                continue;
            }
            let parse = |it: &str| {
                Coordinates::parse(it).map_err(|forms| format!("{forms}; files go in `jars`"))
            };
            dependencies.push(table.parsed("dependencies", text, parse)?.value);
        }
        Ok((Inputs { dependencies, patches: self.patches(table)?, ..Inputs::default() }, files))
    }

    fn jars(&self, table: &Table) -> Result<Vec<JarInput>> {
        let input = |item| match item {
            TextOrTable::Text(pattern) => Ok(JarInput::Pattern(pattern)),
            TextOrTable::Table(file) => self.known_file(&file).map(JarInput::Known),
        };
        table.mixed_list("jars", KNOWN_FILE)?.into_iter().map(input).collect()
    }

    fn known_file(&self, table: &Table) -> Result<KnownFile> {
        let given = (table.text("path")?, table.text("coordinates")?);
        table.finish()?;
        let (Some(Located { value: path, origin }), Some(text)) = given else {
            let message = format!("an item of `{}` lacks `path` or `coordinates`", table.name);
            return Err(table.origin.error(&message, &format!("write {KNOWN_FILE}")));
        };
        let coordinates = table.parsed("coordinates", text, values::coordinates)?.value;
        Ok(KnownFile { path: origin.of(self.folder.join(path)), coordinates })
    }

    fn patches(&self, table: &Table) -> Result<Patches> {
        let exclude = values(&table.list_of("exclude", values::exclusion)?);
        let mut patches = Patches { exclude, ..Patches::default() };
        for item in table.mixed_list("override", KNOWN_FILE)? {
            match item {
                TextOrTable::Text(text) => {
                    patches
                        .overrides
                        .push(table.parsed("override", text, values::coordinates)?.value);
                }
                TextOrTable::Table(file) => {
                    let file = self.known_file(&file)?;
                    patches.overrides.push(file.coordinates.clone());
                    patches.files.push(file);
                }
            }
        }
        Ok(patches)
    }
}

fn release_name(name: Text) -> Result<String> {
    let message = format!("{:?} cannot name a release", name.value);
    sar::release_name(&name.value).map_err(|hint| name.origin.error(&message, &hint))
}

fn minimum(uses: &Table, name: Text) -> Result<PluginUse> {
    let range = uses.named_text(&name.value)?;
    let minimum = values::minimum_version(&range.value).map_err(|hint| {
        range.origin.error(&format!("{:?} is not a minimum version", range.value), &hint)
    })?;
    Ok((name, minimum))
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
            range.origin.error(&message, "write \">=3.3, <4\" or \"[3.3,4)\", or \"*\" for any")
        })?;
        ranges.extend((!bounds.is_empty()).then_some((name.value, bounds)));
    }
    Ok((table.keys(), ranges))
}

fn exports(table: &Table) -> Result<ExportRules> {
    let rules = ExportRules {
        packages: table.list_of("packages", package_pattern)?,
        classes: table.list_of("classes", values::full_class_name)?,
        jars: table.list("jars")?,
        from: table.list("from")?,
        resources: table.list_of("resources", resource_pattern)?,
    };
    table.finish().map(|()| rules)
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
        add_opens: values(&table.list_of("add-opens", values::opened_package)?),
        native_access: table.flag("enable-native-access")?.unwrap_or(false),
    })
}

fn class_name(table: &Table, key: &'static str) -> Result<Option<Text>> {
    match table.text(key)? {
        Some(name) if !is_java_name(&name.value) || name.value.ends_with(".class") => {
            Err(name.origin.error(&format!("{:?} is not a class name", name.value), CLASS_RULE))
        }
        name => Ok(name),
    }
}
