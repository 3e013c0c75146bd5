//! Turns a finished Spring Boot jar into an app, and moves libraries of it into private plugins.

use std::path::Path;

use pandora_check::Jdk;
use pandora_sar::app::{self, App};
use pandora_sar::archive::Tree;
use pandora_sar::jar::Jar;
use pandora_sar::plugin::{self, Plugin};
use pandora_sar::{Error, Result, container, selection};

use crate::config::{one_artifact, package_pattern};
use crate::coordinates::Coordinates;
use crate::isolation::{self, Boundaries, Facts, Isolated, Tests};
use crate::lock::Request;
use crate::project::BuiltApp;
use crate::resolver::Report;
use crate::sbom;
use crate::toml_reader::closest;
use crate::{boot_jar, maven};

/// What to isolate, and the user's own settings. A setting may start with `group:artifact=`, and is
/// otherwise for every library.
pub struct Conversion<'a> {
    /// Each is `group:artifact`, with a version if the jar does not tell it.
    pub artifacts: &'a [String],
    pub exports: &'a [String],
    pub imports: &'a [String],
    pub keep: &'a [String],
}

/// Takes a fat jar of Spring Boot's, which gets this launcher, or one of ours.
pub fn open_app(path: &Path, launcher: Tree) -> Result<App> {
    let tree = Tree::open(path)?;
    match tree.files.contains_key(app::DESCRIPTOR) {
        true => App::read(&tree),
        false => boot_jar::read(&tree, launcher),
    }
}

pub fn isolate(
    mut app: App,
    conversion: &Conversion,
    jdk: &Jdk,
    report: &dyn Report,
) -> Result<BuiltApp> {
    boot_jar::warn_of_losses(&app, report);
    let (artifacts, flat) = (conversion.artifacts, app.jars.clone());
    let wanted =
        artifacts.iter().map(|text| coordinates(text, &app)).collect::<Result<Vec<_>>>()?;
    let exports = Setting::read("--export", conversion.exports, &wanted, package_pattern)?;
    let imports = Setting::read("--import", conversion.imports, &wanted, package_pattern)?;
    let keep = Setting::read("--keep", conversion.keep, &wanted, one_artifact)?;
    let mut plugins = selection::select(&app, None)
        .map_err(|error| error.with_hint("convert the app's fat jar, not a thin one"))?
        .plugins;
    report.progress(&format!("resolving {} with Maven", artifacts.join(", ")));
    let requests = wanted.iter().map(|it| Request::of(&it.to_string(), vec![it.clone()]));
    let graphs = maven::resolve(&Vec::from_iter(requests), &app.origin)?;
    let facts = Facts::new(jdk, &app.main_class, Default::default());
    let mut all: Vec<Isolated> = Vec::new();
    for (coordinates, graph) in wanted.iter().zip(graphs) {
        let name = &coordinates.artifact;
        if plugins.iter().any(|plugin| plugin.name == *name) {
            let message = format!("{} would have the plugin {name} twice", app.origin);
            return Err(Error::new(message, "name it once"));
        }
        let mut jars = Vec::new();
        for artifact in &graph {
            jars.push(artifact.jar()?.placed_among(&jars));
        }
        let mut plugin = Plugin {
            name: name.clone(),
            version: coordinates.version.clone(),
            jars,
            priority: plugin::DEFAULT_PRIORITY,
            private: true,
            redirect: true,
            source: Tree::new(&app.origin).into(),
            ..Plugin::default()
        };
        plugin.exports.packages = exports.of(coordinates);
        plugin.imports.packages = imports.of(coordinates);
        let (roots, keep) = (vec![coordinates.key()], keep.of(coordinates));
        let mut isolated = Isolated { plugin: name.clone(), roots, keep };
        if isolation::join_family(&mut plugins, &mut all, (&plugin, &isolated), &facts)? {
            continue;
        }
        let list = (&app.classes, &mut app.jars);
        isolation::take_from_list(list, (&mut plugin, &mut isolated), &|_| false, &facts)?;
        isolation::join_spring(&mut app.jars, (&plugin, &isolated), &[], &facts)?;
        plugins.push(plugin);
        all.push(isolated);
    }
    Boundaries { facts: &facts, tests: &Tests::default(), report }.draw(
        &mut app,
        &mut plugins,
        &all,
    )?;
    app.record.plugins = Some(plugins.iter().map(|it| it.name.clone()).collect());
    app.record.versions = plugins.iter().map(|it| (it.name.clone(), it.version.clone())).collect();
    app.bundled.container = container::lib_for(Some(app.bundled.container), &plugins)?;
    app.bundled.plugins.clone_from(&plugins);
    sbom::complete(&mut app, &flat, report)?;
    Ok(BuiltApp { app, plugins })
}

/// The values of one flag, each with the library that it is for.
struct Setting(Vec<(Option<String>, String)>);

impl Setting {
    /// The error of `parse` is the hint.
    fn read(
        flag: &str,
        given: &[String],
        wanted: &[Coordinates],
        parse: fn(&str) -> std::result::Result<String, String>,
    ) -> Result<Self> {
        let read = |text: &String| {
            let refuse = |hint| Error::new(format!("{flag} cannot hold {text:?}"), hint);
            let (library, value) =
                text.split_once('=').map_or((None, &**text), |it| (Some(it.0), it.1));
            let library = library.map(|it| it.trim().to_owned());
            if library.as_ref().is_some_and(|key| wanted.iter().all(|it| it.key() != *key)) {
                return Err(refuse(
                    "before `=`, write the group:artifact of a library that is isolated".to_owned(),
                ));
            }
            Ok((library, parse(value.trim()).map_err(refuse)?))
        };
        given.iter().map(read).collect::<Result<_>>().map(Self)
    }

    fn of(&self, library: &Coordinates) -> Vec<String> {
        let own =
            self.0.iter().filter(|(key, _)| key.as_ref().is_none_or(|it| *it == library.key()));
        own.map(|(_, value)| value.clone()).collect()
    }
}

fn coordinates(text: &str, app: &App) -> Result<Coordinates> {
    let invalid = || {
        Error::new(
            format!("{text:?} names no artifact"),
            "write group:artifact, or group:artifact:version",
        )
    };
    let [_, artifact] = text.split(':').map(str::trim).collect::<Vec<_>>()[..] else {
        return Coordinates::parse(text).map_err(|_| invalid());
    };
    let libraries = || app.jars.iter().map(Jar::library);
    // The shortest has no classifier after it.
    let versions =
        libraries().filter(|(name, _)| *name == artifact).filter_map(|(_, version)| version);
    let Some(version) = versions.min_by_key(|version| version.len()) else {
        let hint = match closest(artifact, libraries().map(|(name, _)| name)) {
            Some(meant) => format!("did you mean {meant}?"),
            None => format!(
                "if it is a starter, which Spring Boot leaves out, add its version: {text}:VERSION"
            ),
        };
        return Err(Error::new(format!("{} has no jar of {artifact}", app.origin), hint));
    };
    Coordinates::parse(&format!("{text}:{version}")).map_err(|_| invalid())
}
