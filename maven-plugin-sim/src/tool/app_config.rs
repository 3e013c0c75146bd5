//! The project as an app: its config, and the build of that.

use std::path::{Path, PathBuf};

use pandora_sar::archive::Tree;
use pandora_sar::{Result, names};

use super::events::{Diagnostic, Outcome};
use super::facts::Goal;
use super::graph::{Graph, Node};
use super::job::Job;
use super::settings::text_of;
use super::{isolates, plugins, spring_boot};
use crate::config::{self, ANY_MAIN, AppConfig, Config, Inputs};
use crate::isolation::Tests;
use crate::project::{BuiltApp, Graphs, Packing};
use crate::toml_reader::Text;

/// The app's config, and the jars on each side before the boundary is derived.
pub struct AppPlan {
    pub config: Config,
    pub graphs: Graphs,
}

impl AppPlan {
    pub fn read(job: &Job) -> Outcome<Self> {
        let mut config = job.empty_config()?;
        config.plugins = isolates::read(job)?;
        config.app = Some(app(job)?);
        if job.facts.goal == Goal::Plan {
            // These may name the plugin of a module that is yet to be built.
            config.plugins.iter_mut().for_each(|plugin| plugin.requires.clear());
            config.app.iter_mut().for_each(|app| app.uses = None);
        }
        let graphs = job.project(&config, &job.facts.project.work)?.graphs()?;
        let mut plan = Self { config, graphs };
        plan.share_out_exports(job)?;
        Ok(plan)
    }

    /// A package in the goal's own `exportPackages` is for the isolated dependencies that hold it.
    fn share_out_exports(&mut self, job: &Job) -> Outcome<()> {
        // With nothing isolated, the setting is that of the goal `plugin`, from a shared parent.
        if self.config.plugins.is_empty() {
            return Ok(());
        }
        for rule in job.settings.list_of("exportPackages", config::package_pattern)? {
            let mut is_used = false;
            for plugin in &mut self.config.plugins {
                let graph = self.graphs.isolated.iter().filter(|it| it.name == plugin.name.value);
                let mut packages = graph.flat_map(|it| &it.jars).flat_map(|jar| jar.packages());
                if packages.any(|package| names::matches_package(&rule.value, package)) {
                    plugin.exports.get_or_insert_default().packages.push(rule.clone());
                    is_used = true;
                }
            }
            if !is_used {
                let problem = format!("has {}, which no isolated dependency holds.", rule.value);
                let unused = job.settings.refuse("unused-export", "exportPackages", &problem);
                job.outbox.say(unused.into_warning());
            }
        }
        Ok(())
    }

    pub fn build(
        &self,
        job: &Job,
        launcher: Tree,
        packing: Packing,
        output: &Path,
    ) -> Result<BuiltApp> {
        let mut project = job.project(&self.config, output)?;
        project.tests = tests(job)?;
        project.app(launcher, packing)
    }
}

fn app(job: &Job) -> Outcome<AppConfig> {
    let settings = &job.settings;
    let flat = job.answers.flat()?;
    let main_class = |text: &str| match text {
        ANY_MAIN => Ok(text.to_owned()),
        named => config::full_class_name(named),
    };
    let named = spring_boot::main_class(job.facts)?.map(|it| settings.spanned("mainClass", it));
    let main_class = settings.one("mainClass", main_class)?.or(named);
    // A launch from a plain class path has a main class of its own, and none is compiled yet.
    let main_class = main_class.filter(|_| job.facts.goal != Goal::Prepare);
    let folders = job.facts.project.class_folders();
    let classes = folders.map(|folder| settings.spanned("", folder.display().to_string()));
    let is_direct_library = |node: &&Node| flat.declaration_of(node).is_some() && !is_sar(node);
    let direct = job.answers.shipping.of_graph(flat)?.into_iter().filter(is_direct_library);
    Ok(AppConfig {
        main_class: main_class
            .unwrap_or_else(|| settings.spanned("mainClass", ANY_MAIN.to_owned())),
        inputs: Inputs {
            classes: Vec::from_iter(classes),
            dependencies: direct
                .map(|node| settings.spanned("", node.coordinates.clone()))
                .collect(),
            ..Inputs::default()
        },
        sar: sar(job, flat)?,
        uses: uses(job)?,
        keep: Vec::new(),
        jvm: plugins::jvm_needs(settings)?,
    })
}

fn is_sar(node: &Node) -> bool {
    node.coordinates.kind == "sar"
}

fn sar(job: &Job, flat: &Graph) -> Outcome<Option<Text>> {
    let sars = Vec::from_iter(flat.packed().filter(|node| is_sar(node)));
    if let [one, other, ..] = sars[..] {
        let (file, one, other) = (job.facts.build_file(), &one.coordinates, &other.coordinates);
        let message = format!("In {file}, {one} and {other} are both sars. Remove one.");
        return Err(Diagnostic::error("two-sars", message));
    }
    let path = sars.first().and_then(|node| node.path.as_ref());
    Ok(path.map(|path| job.settings.spanned("", path.display().to_string())))
}

type Minimums = Vec<(Text, Option<String>)>;

fn uses(job: &Job) -> Outcome<Option<Minimums>> {
    let all = job.settings.all("uses");
    let mut minimums = Vec::new();
    for plugin in all.iter().flat_map(|uses| &uses.children) {
        let range = text_of(plugin).unwrap_or("*");
        let minimum = job.settings.parsed("uses", range, config::minimum_version)?;
        minimums.push((job.settings.spanned("uses", plugin.name.clone()), minimum.value));
    }
    Ok((!all.is_empty()).then_some(minimums))
}

/// Of the app's own graph, what only tests and compilers get.
pub fn for_tests_only<'a>(job: &Job<'a>) -> impl Iterator<Item = &'a Node> + use<'a> {
    let nodes = job.answers.apart().into_iter().flat_map(|graph| &graph.artifacts);
    nodes.filter(|node| !node.scope.is_packed())
}

pub fn tests(job: &Job) -> Result<Tests> {
    let classes = merged(job.facts.project.test_folders())?;
    let artifacts = for_tests_only(job).filter_map(|node| job.answers.artifact(node));
    Ok(Tests { classes, jars: artifacts.map(|it| it.jar()).collect::<Result<_>>()? })
}

pub fn merged<'p>(folders: impl Iterator<Item = &'p PathBuf>) -> Result<Tree> {
    let mut all = Tree::default();
    for folder in folders {
        all.add_all("", Tree::from_folder(folder)?);
    }
    Ok(all)
}
