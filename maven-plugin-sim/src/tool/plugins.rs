//! The goals that build a plugin, or a sar of plugins.

use std::path::Path;

use pandora_sar::archive::Tree;
use pandora_sar::plugin::{self, Imports, JvmNeeds};
use pandora_sar::{Result, names, sar};

use super::events::{BuildChange, Diagnostic, Outcome, Severity};
use super::graph::Node;
use super::job::{self, Job};
use super::launch_notes;
use super::settings::Settings;
use crate::artifact;
use crate::config::{self, Config, ExportConfig, Inputs, JarInput, KnownFile, PluginConfig};
use crate::project::Project;
use crate::resolver::LockMode;
use crate::toml_reader::{Text, values};

/// What a plugin's project depends on.
#[derive(Default)]
struct Dependencies {
    jars: Vec<JarInput>,
    /// `group:artifact` of those jars that the project names itself.
    direct: Vec<Text>,
    /// The plugins that it names.
    requires: Vec<Text>,
}

pub fn plugin(job: &Job) -> Outcome<()> {
    let archive = job.facts.archive()?;
    let name = job.settings.text("name").unwrap_or_default();
    let plugin = match job.settings.path("config") {
        // A hand-written config has a lock, and graphs of its own.
        Some(path) => {
            let config = Config::load(&path)?;
            Project::new(&config, archive, LockMode::Update, &job.outbox, &job.find_jdk)?
                .locked_and_resolved_by(&job.answers)
                .plugin(&name)?
        }
        None => {
            let config =
                Config { plugins: vec![plugin_config(job, &name)?], ..job.empty_config()? };
            job.project(&config, archive)?.plugin(&name)?
        }
    };
    job.write_archive(&artifact::of_plugin(&plugin)?)?;
    Ok(launch_notes::write_for_plugin(&job.facts.project.work, archive)?)
}

pub fn sar(job: &Job) -> Outcome<()> {
    let mut config = job.empty_config()?;
    config.release = job.settings.one("sarRelease", sar::release_name)?.map(|name| name.value);
    let mut plugins = 0;
    // The rest is what starters bring for the app's side.
    for node in job.answers.flat()?.packed() {
        if let Some(part) = job::sar_part(node)? {
            plugins += part.plugins.len();
            config.sar_jars.extend(known_file(&job.settings, node));
        }
    }
    if plugins == 0 {
        let file = job.facts.build_file();
        let message =
            format!("{file} depends on no plugin. Add the artifacts of the sar's plugins.");
        return Err(Diagnostic::error("no-plugin", message));
    }
    let sar = job.project(&config, job.facts.archive()?)?.sar()?;
    Ok(job.write_archive(&sar.to_tree()?)?)
}

fn plugin_config(job: &Job, name: &str) -> Outcome<PluginConfig> {
    let settings = &job.settings;
    let Dependencies { jars, direct, requires } = dependencies(job)?;
    let folder = &job.facts.project.classes;
    let files = files_in(folder)?;
    let classes = (!files.is_empty()).then(|| settings.spanned("", folder.display().to_string()));
    if classes.is_none() && jars.is_empty() {
        let file = job.facts.build_file();
        let message =
            format!("{file} has no classes and no optional dependency to make a plugin of.");
        return Err(Diagnostic::error("empty-plugin", message));
    }
    // With no export at all, a plugin exports its first jar, which holds the project's classes.
    let exports_dependencies = !direct.is_empty() && !files.iter().any(|it| names::is_class(it));
    let by_default =
        exports_dependencies.then(|| ExportConfig { jars: direct, ..ExportConfig::default() });
    let plugin_name = |text: &str| match plugin::is_valid_name(text) {
        true => Ok(text.to_owned()),
        false => Err(plugin::NAME_RULE.to_owned()),
    };
    let number = |text: &str| text.parse().map_err(|_| "write a whole number".to_owned());
    Ok(PluginConfig {
        name: settings.parsed("name", name, plugin_name)?,
        version: settings.text("version"),
        isolate: None,
        keep: Vec::new(),
        inputs: Inputs { classes: Vec::from_iter(classes), jars, ..Inputs::default() },
        exports: exports(settings)?.or(by_default),
        imports: Imports {
            packages: values(&settings.list_of("importPackages", config::package_pattern)?),
            resources: values(&settings.list_of("importResources", config::resource_pattern)?),
            fallback: settings.is_set("importFallback")?,
            ..Imports::default()
        },
        requires,
        ranges: Default::default(),
        activator: settings.one("activator", config::full_class_name)?,
        priority: settings.one("priority", number)?.map_or(plugin::DEFAULT_PRIORITY, |it| it.value),
        private: settings.is_set("private")?,
        always: settings.is_set("always")?,
        redirect: settings.flag("redirect")?.unwrap_or(true),
        jvm: jvm_needs(settings)?,
    })
}

fn dependencies(job: &Job) -> Outcome<Dependencies> {
    let flat = job.answers.flat()?;
    let text = |value| job.settings.spanned("", value);
    let mut found = Dependencies::default();
    for node in flat.packed() {
        let declared = flat.declaration_of(node);
        if let Some(part) = job::sar_part(node)? {
            if declared.is_some() {
                found.requires.extend(part.plugins.into_iter().map(|plugin| text(plugin.name)));
            }
        } else if declared.is_some_and(|edge| !edge.optional) {
            return Err(Box::new(leaking(job, node)));
        } else if let Some(file) = known_file(&job.settings, node) {
            found.jars.push(file);
            found.direct.extend(declared.map(|_| text(node.key())));
        }
    }
    Ok(found)
}

fn leaking(job: &Job, node: &Node) -> Diagnostic {
    let (artifact, file) = (node.key(), job.facts.build_file());
    let message = format!(
        "In {file}, {artifact} would reach the class path of every app that uses this plugin."
    );
    let imports = job.facts.spell("importPackages");
    Diagnostic::new(Severity::Error, "leaking-dependency", message)
        .with_fix(
            "to pack it, make it optional",
            vec![BuildChange::OptionalDependency { artifact: artifact.clone() }],
        )
        .with_fix(
            format!("if it comes from the app, make it provided, with its packages in {imports}"),
            vec![BuildChange::ProvidedDependency { artifact }],
        )
}

fn known_file(settings: &Settings, node: &Node) -> Option<JarInput> {
    let path = settings.spanned("", node.code()?.display().to_string());
    Some(JarInput::Known(KnownFile { path, coordinates: node.coordinates.clone() }))
}

fn files_in(folder: &Path) -> Result<Vec<String>> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    Ok(Tree::from_folder(folder)?.files.into_keys().filter(|name| !name.ends_with('/')).collect())
}

/// `None` if the settings name no export.
pub fn exports(settings: &Settings) -> Outcome<Option<ExportConfig>> {
    let exports = ExportConfig {
        packages: settings.list_of("exportPackages", config::package_pattern)?,
        classes: settings.list_of("exportClasses", config::full_class_name)?,
        jars: settings.list("exportJars"),
        resources: settings.list_of("exportResources", config::resource_pattern)?,
        from: Vec::new(),
    };
    let lists = [&exports.packages, &exports.classes, &exports.jars, &exports.resources];
    let has_any = lists.iter().any(|list| !list.is_empty());
    Ok(has_any.then_some(exports))
}

pub fn jvm_needs(settings: &Settings) -> Outcome<JvmNeeds> {
    Ok(JvmNeeds {
        add_opens: values(&settings.list_of("addOpens", config::opened_package)?),
        native_access: settings.is_set("enableNativeAccess")?,
    })
}
