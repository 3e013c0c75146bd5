//! Lowers a module of a Maven or Gradle build into the model of an app.

use std::path::{Path, PathBuf};

use pandora_sar::archive::Tree;
use pandora_sar::sar::Sar;
use pandora_sar::{Error, Result, app, names};

use super::facts::{Facts, Goal};
use super::packagers::Packagers;
use super::resolver::ToolResolver;
use super::shipping::Shipping;
use super::{isolates, spring_boot};
use crate::build_file::{BuildFile, Step, Syntax};
use crate::contents::{Contents, Ready};
use crate::coordinates::ArtifactKey;
use crate::graph::{DependencyGraph, Node, Scope};
use crate::jar_cache::{JarCache, jar_at};
use crate::log::Log;
use crate::main_class::{ANY_MAIN, MainClasses};
use crate::model::{AppModel, Checks, IsolateDefaults, Packaging, PluginUse, Product};
use crate::origin::Text;
use crate::plugin_model::Inputs;
use crate::values;

const BOOTS_LAUNCHERS: &str = "org.springframework.boot.loader.";

pub struct Loader<'a> {
    pub facts: &'a Facts,
    pub resolver: &'a ToolResolver<'a>,
    pub jars: &'a JarCache,
}

/// What a module is to its build.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// The build makes something to run or to deploy of it.
    App,
    /// It has classes. If an app uses it, it runs on that app's versions.
    Code,
    Empty,
}

/// The files by which a server and its frameworks learn which classes to start.
fn descriptors_in(web_inf: &Path) -> Result<Tree> {
    let (mut files, mut root) = (Tree::from_folder(web_inf)?, Tree::default());
    files.files.retain(|name, _| name.ends_with(".xml"));
    root.add_all("WEB-INF/", files);
    Ok(root)
}

impl Loader<'_> {
    pub fn role(&self) -> Result<Role> {
        let project = &self.facts.project;
        if project.packaging == "pom" {
            return Ok(Role::Empty);
        }
        let classes = Contents::of_folders(project.class_folders())?.classes;
        let mains = MainClasses::among(&classes)?;
        let has_classes = classes.files.keys().any(|name| names::is_plain_class(name));
        let packs_an_app = Packagers(self.facts).pack_an_app();
        let is_app = match self.named_main_class(&classes)? {
            _ if project.packaging == "war" => true,
            // A parent may name one main class for all its modules.
            Some(name) if classes.files.contains_key(&names::class_file(&name.value)) => true,
            Some(_) => packs_an_app,
            None => mains.is_spring_boot || packs_an_app && !mains.names.is_empty(),
        };
        Ok(if is_app {
            Role::App
        } else if has_classes {
            Role::Code
        } else {
            Role::Empty
        })
    }

    pub fn app(&self) -> Result<AppModel> {
        let (facts, settings) = (self.facts, self.facts.settings());
        let graph = self.resolver.flat()?;
        let listed = self.own_files(&graph)?;
        let (main_class, product) = self.main_class(&listed.classes)?;
        let mut plugins = isolates::read(&settings)?;
        for library in plugins.iter().filter_map(|plugin| plugin.isolated()) {
            self.check_is_library(library, &graph)?;
        }
        let mut uses = self.uses()?;
        if facts.goal == Goal::Plan {
            // These may name the plugin of a module that is yet to be built.
            plugins.iter_mut().for_each(|plugin| plugin.requires.clear());
            uses = None;
        }
        let packaging = self.packaging(&listed.classes, product, !plugins.is_empty())?;
        let shipped = graph.shipped().map(|node| &node.coordinates);
        let is_library = |kind: &str| !["sar", "zip"].contains(&kind);
        let declared =
            shipped.filter(|it| graph.declaration_of(it).is_some() && is_library(&it.kind));
        let modules = graph.nodes.iter().filter(|node| node.module.is_some());
        Ok(AppModel {
            root: facts.project.root.clone(),
            test_classes: Contents::of_folders(facts.project.test_folders())?.classes,
            modules: modules.map(|node| node.coordinates.key().to_string()).collect(),
            versions: self.resolver.chosen_versions(),
            plugins,
            for_every_plugin: settings.patches()?,
            for_every_isolated: IsolateDefaults {
                exported_packages: settings.list_of("exportPackages", values::package_pattern)?,
                imported_packages: settings.imports()?.packages,
            },
            sar: self.sar(&graph)?,
            uses,
            jvm: settings.jvm_needs()?,
            packaging,
            checks: self.checks()?,
            inputs: Inputs {
                listed,
                dependencies: declared.cloned().collect(),
                graph,
                ..Inputs::default()
            },
            ..AppModel::new(BuildFile::read(&facts.project.file, facts.syntax)?, main_class)
        })
    }

    /// The app's classes, and the jars that it packs beside its graph's.
    fn own_files(&self, graph: &DependencyGraph) -> Result<Contents> {
        let Some(packed) = self.facts.packed()? else {
            let mut contents = Contents::of_folders(self.facts.project.class_folders())?;
            // Spring Boot puts any zip on the class path, although Maven keeps it off.
            let has_boot = Packagers(self.facts).spring_boot_version().is_some();
            let zips = graph.shipped().filter(|it| ["zip", "war"].contains(&&*it.coordinates.kind));
            for path in zips.filter_map(|it| it.path.as_ref()).filter(|it| has_boot && it.is_file())
            {
                contents.jars.push(jar_at(path).placed_among(&contents.jars));
            }
            return Ok(contents);
        };
        let mut known = Vec::new();
        // Under Gradle, an archive has a library that is only compiled against if the user adds it.
        let is_offered = |it: &&Node| {
            it.scope.is_packed() || it.scope != Scope::Test && self.facts.syntax == Syntax::Pom
        };
        for node in graph.nodes.iter().filter(is_offered) {
            known.extend(packed.copies_of(node)?.into_iter().map(|jar| &jar.name));
        }
        let mut contents = packed.contents.clone();
        contents.jars.retain(|jar| !known.contains(&&jar.name));
        Ok(contents)
    }

    pub fn checks(&self) -> Result<Checks> {
        let (project, settings) = (&self.facts.project, self.facts.settings());
        Ok(Checks {
            jdk: Some(settings.path("jdk").unwrap_or_else(|| project.jdk.clone())),
            baseline: settings.path("baseline"),
            baseline_folders: vec![project.folder.clone(), PathBuf::new()],
            skips_link_check: settings.is_set("noCheck")?,
            is_strict: settings.is_set("strict")?,
        })
    }

    /// Says what the build file asks of the jar, and the jar will not have.
    pub fn warn_of_losses(&self, model: &AppModel, log: &dyn Log) -> Result<()> {
        spring_boot::warn_of_losses(self.facts, log)?;
        let left_out =
            Shipping::of(self.facts, self.jars).optional_left_out(&model.inputs.graph)?;
        let names = Vec::from_iter(left_out.iter().map(|node| node.coordinates.key().to_string()));
        if !names.is_empty() {
            let (names, setting) = (names.join(", "), self.facts.syntax.setting("includeOptional"));
            log.note(&format!("left out as optional: {names}. Set {setting} to pack them."));
        }
        Ok(())
    }

    /// The plugins or the container that an artifact carries. `None` for a library.
    pub fn ready_in(&self, node: &Node) -> Result<Option<Ready>> {
        match node.code().filter(|path| path.is_file()) {
            Some(path) => Ready::in_jar(&self.jars.open(path, &node.coordinates)?),
            None => Ok(None),
        }
    }

    /// From Pandora's setting, Spring Boot's, or the manifest of the module's own jar.
    fn named_main_class(&self, classes: &Tree) -> Result<Option<Text>> {
        let settings = self.facts.settings();
        if let Some(name) = settings.text("mainClass") {
            let is_named = name != ANY_MAIN;
            return is_named
                .then(|| settings.parsed("mainClass", &name, values::full_class_name))
                .transpose();
        }
        let manifest = app::manifest_of(classes)?;
        let in_manifest = manifest.get("Start-Class").or(manifest.get("Main-Class"));
        let in_manifest = in_manifest.filter(|it| !it.starts_with(BOOTS_LAUNCHERS));
        let in_manifest = in_manifest.or(Packagers(self.facts).main_class());
        let name = self.facts.spring_boot_settings().text("mainClass");
        Ok(name.or(in_manifest.map(str::to_owned)).map(|it| settings.origin("mainClass").of(it)))
    }

    fn main_class(&self, classes: &Tree) -> Result<(Result<Text>, Product)> {
        let none = Err(Error::plain("it has no main class"));
        if self.facts.project.packaging == "war" {
            return Ok((none, Product::War));
        }
        // A launch from a plain class path has a main class of its own, and none is compiled yet.
        if matches!(self.facts.goal, Goal::Plan | Goal::Prepare) {
            return Ok((none, Product::Library));
        }
        if let Some(name) = self.named_main_class(classes)? {
            return Ok((Ok(name), Product::Executable));
        }
        let found = MainClasses::among(classes)?;
        let product = if found.names.is_empty() { Product::Library } else { Product::Executable };
        Ok((found.only(&self.facts.settings().origin("mainClass")), product))
    }

    fn packaging(&self, classes: &Tree, product: Product, isolates: bool) -> Result<Packaging> {
        let packagers = Packagers(self.facts);
        let is_isolated = packagers.run_pandora(product) && packagers.clash(isolates).is_none();
        let layout = self.facts.spring_boot_settings().text("layout");
        let (manifest, packed) = (app::manifest_of(classes)?, self.facts.packed()?);
        let mut packaging = Packaging {
            product,
            // Any other goal is itself the one that isolates.
            is_flat: self.facts.goal == Goal::Doctor && !is_isolated,
            obstacle: packagers.obstacle(product),
            pom: packagers.pom_setup(product),
            ..Packaging::default()
        };
        if product == Product::War {
            let folder = self.facts.project.web_sources.as_ref().map(|it| it.join("WEB-INF"));
            packaging.root = match packed {
                Some(packed) => Some(packed.root.clone()),
                None => {
                    folder.filter(|it| it.is_dir()).map(|it| descriptors_in(&it)).transpose()?
                }
            };
            return Ok(packaging);
        }
        let version = manifest.get("Spring-Boot-Version").or(packagers.spring_boot_version());
        Ok(Packaging {
            reads_loader_path: layout.is_some_and(|it| ["ZIP", "DIR"].contains(&it.as_str()))
                || manifest.get("Main-Class").is_some_and(|it| it.ends_with(".PropertiesLauncher")),
            script: packed.and_then(|it| it.whole.script.clone()),
            root_files: packed.map(|it| it.root.clone()).unwrap_or_default(),
            spring_boot_version: version.map(str::to_owned),
            manifest: Some(manifest),
            ..packaging
        })
    }

    fn sar(&self, graph: &DependencyGraph) -> Result<Option<Sar>> {
        let sars = Vec::from_iter(graph.packed().filter(|node| node.coordinates.kind == "sar"));
        if let [one, other, ..] = sars[..] {
            let (file, one, other) =
                (self.facts.build_file(), &one.coordinates, &other.coordinates);
            return Err(Error::new(
                format!("In {file}, {one} and {other} are both sars."),
                "remove one",
            ));
        }
        sars.first().and_then(|node| node.path.as_deref()).map(Sar::open).transpose()
    }

    fn uses(&self) -> Result<Option<Vec<PluginUse>>> {
        let settings = self.facts.settings();
        let all = settings.all("uses");
        let mut minimums = Vec::new();
        for plugin in all.iter().flat_map(|uses| &uses.children) {
            let range = plugin.text().unwrap_or("*");
            let minimum = settings.parsed("uses", range, values::minimum_version)?;
            minimums.push((minimum.origin.of(plugin.name.clone()), minimum.value));
        }
        Ok((!all.is_empty()).then_some(minimums))
    }

    fn check_is_library(&self, library: &ArtifactKey, graph: &DependencyGraph) -> Result<()> {
        let refuse = |problem: String| Err(self.facts.settings().refuse("isolate", &problem));
        let Some(node) = graph.packed().find(|node| library.matches(&node.coordinates)) else {
            let typos = |it: &&Node| {
                strsim::damerau_levenshtein(&it.coordinates.artifact, &library.artifact)
            };
            let hint = match graph.packed().min_by_key(typos).filter(|it| typos(it) <= 1) {
                Some(meant) => format!("Did you mean {}?", meant.coordinates.key()),
                None => {
                    format!("`{}` lists them.", self.facts.syntax.command(Step::ListDependencies))
                }
            };
            return refuse(format!(
                "names {library}, which is no compile or runtime dependency. {hint}"
            ));
        };
        match self.ready_in(node)? {
            Some(_) => refuse(format!("names {library}, which is isolated already. Take it out.")),
            None => Ok(()),
        }
    }
}
