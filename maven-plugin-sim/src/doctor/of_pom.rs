//! A Maven project, from the command line. One that uses Pandora's plugin is judged by that plugin,
//! which knows its settings. Any other needs only Maven's own goals.

use std::path::{Path, PathBuf};

use pandora_boundary::dependencies::Dependencies;
use pandora_sar::app::{App, Record};
use pandora_sar::archive::Tree;
use pandora_sar::plugin::JvmNeeds;
use pandora_sar::sar::Sar;
use pandora_sar::{Error, Result, container, names, output};
use pandora_system::files::real_path;

use super::diagnosis::Diagnosis;
use super::of_archive::Archive;
use super::patient::{Patient, Syntax};
use super::{Doctor, pom_edit, tree};
use crate::coordinates::Coordinates;
use crate::maven;
use crate::project::BuiltApp;
use crate::resolver::Report;

/// Where the goal `doctor` leaves its diagnosis, in Pandora's folder of a module's output.
pub const REPORT_FILE: &str = "doctor.json";

const LISTING: &str = "target/pandora/doctor-graph.txt";
const GOAL: &str =
    concat!("io.pandora:pandora-maven-plugin:", env!("CARGO_PKG_VERSION"), ":doctor");

pub struct MavenProject {
    pom: PathBuf,
    /// The POMs of the project and of all its modules.
    modules: Vec<PathBuf>,
    uses_plugin: bool,
}

/// One module, as a list of jars with the graph that chose them.
struct Module<'a> {
    archive: Archive<'a>,
    graph: Dependencies,
}

impl MavenProject {
    pub fn open(pom: &Path) -> Result<Self> {
        let (mut modules, mut uses_plugin) = (vec![pom.to_owned()], false);
        let mut real = vec![real_path(pom)?];
        let mut next = 0;
        while let Some(parent) = modules.get(next).cloned() {
            let outline = pom_edit::outline(&parent)?;
            uses_plugin |= outline.uses_plugin;
            for module in outline.modules.iter().map(|it| parent.with_file_name(it)) {
                let file = if module.is_dir() { module.join("pom.xml") } else { module };
                // A module that is not there is for Maven to complain of.
                if let Some(path) = real_path(&file).ok().filter(|it| !real.contains(it)) {
                    real.push(path);
                    modules.push(file);
                }
            }
            next += 1;
        }
        Ok(Self { pom: pom.to_owned(), modules, uses_plugin })
    }

    /// One diagnosis for each app among the modules, with its POM. `files` are the user's
    /// options that the plugin needs too, each with the name of its property.
    pub fn diagnose(
        &self,
        doctor: &Doctor,
        files: &[(&str, &Path)],
    ) -> Result<Vec<(PathBuf, Diagnosis)>> {
        let all = if self.uses_plugin { self.by_plugin(files)? } else { self.by_listing(doctor)? };
        if all.is_empty() {
            let message = format!(
                "could not judge {}: no module of it is an app with classes",
                self.pom.display()
            );
            return Err(Error::new(message, "name the app's own module, or its jar or WAR"));
        }
        Ok(all)
    }

    /// Runs Maven, and returns the modules in which it wrote this file anew.
    fn writing(&self, file: &str, arguments: &[String]) -> Result<Vec<(&PathBuf, PathBuf)>> {
        let mut files =
            Vec::from_iter(self.modules.iter().map(|pom| (pom, pom.with_file_name(file))));
        files
            .iter()
            .filter(|(_, it)| it.exists())
            .try_for_each(|(_, it)| fs_err::remove_file(it))?;
        maven::run_on_project(&self.pom, arguments)?;
        files.retain(|(_, file)| file.exists());
        Ok(files)
    }

    fn by_plugin(&self, files: &[(&str, &Path)]) -> Result<Vec<(PathBuf, Diagnosis)>> {
        let mut arguments = vec![GOAL.to_owned(), "-Dpandora.failOnConflict=false".to_owned()];
        for (name, file) in files {
            arguments.push(format!("-Dpandora.{name}={}", real_path(file)?.display()));
        }
        let read = |(pom, file): (&PathBuf, PathBuf)| {
            let diagnosis =
                serde_json::from_slice(&fs_err::read(file)?).map_err(std::io::Error::from)?;
            Ok((pom.clone(), Diagnosis { app: pom.display().to_string(), ..diagnosis }))
        };
        self.writing(&format!("target/pandora/{REPORT_FILE}"), &arguments)?
            .into_iter()
            .map(read)
            .collect()
    }

    fn by_listing(&self, doctor: &Doctor) -> Result<Vec<(PathBuf, Diagnosis)>> {
        let mut arguments = vec!["compile".to_owned()];
        arguments.extend(maven::tree_and_listing_arguments(Path::new(LISTING), "test"));
        let mut trees = Vec::new();
        for (pom, file) in self.writing(LISTING, &arguments)? {
            let text = fs_err::read_to_string(file)?;
            let own = text.lines().next().and_then(|line| Coordinates::parse(line.trim()).ok());
            trees.push((pom, own.map(|it| it.key()), tree::parse(&text)?));
        }
        let mut diagnoses = Vec::new();
        for (pom, key, graph) in &trees {
            // A library module runs on the versions of the app that uses it.
            let is_library =
                trees.iter().any(|(.., it)| key.iter().any(|key| it.won.contains_key(key)));
            if let Some(app) = app_of(pom)?.filter(|_| !is_library) {
                let module = Module {
                    archive: Archive { app, location: None, jdk: doctor.jdk },
                    graph: graph.clone(),
                };
                diagnoses.push(((*pom).clone(), doctor.diagnose(&module)?));
            }
        }
        Ok(diagnoses)
    }
}

/// `None` for a module with no classes.
fn app_of(pom: &Path) -> Result<Option<App>> {
    let folder = output::parent_of(pom).join("target/classes");
    let classes = if folder.is_dir() { Tree::from_folder(&folder)? } else { Tree::default() };
    if !classes.files.keys().any(|name| names::is_plain_class(name)) {
        return Ok(None);
    }
    let mut jars = Vec::new();
    let listing = fs_err::read_to_string(pom.with_file_name(LISTING))?;
    for (artifact, scope) in maven::listed_in(&listing)? {
        if scope != "test" && artifact.coordinates.kind == "jar" && artifact.path.exists() {
            let mut jar = artifact.jar()?.placed_among(&jars);
            jar.is_hosts = scope == "provided";
            jars.push(jar);
        }
    }
    let origin = pom.display().to_string();
    Ok(Some(App {
        main_class: String::new(),
        classes,
        jars,
        record: Record::default(),
        jvm: JvmNeeds::default(),
        bundled: Sar { origin: origin.clone(), container: container::lib()?, plugins: Vec::new() },
        launcher: Tree::default(),
        is_guest: false,
        origin,
    }))
}

impl Patient for Module<'_> {
    fn name(&self) -> String {
        self.archive.name()
    }

    fn syntax(&self) -> Syntax {
        Syntax::Pom
    }

    fn build(&self, isolate: &[Coordinates], report: &dyn Report) -> Result<BuiltApp> {
        self.archive.build(isolate, report)
    }

    fn dependencies(&self, _: &App) -> Result<Dependencies> {
        Ok(self.graph.clone())
    }
}
