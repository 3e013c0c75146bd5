//! What a build tool says of a project. These types are the JSON that goes in.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use pandora_sar::{Error, ErrorKind, Result};
use serde::{Deserialize, Serialize};

use super::answer::Answer;
use super::packed::Packed;
use super::settings::{Setting, Settings};
use crate::build_file::Syntax;
use crate::coordinates::ArtifactKey;

const FORMAT: u32 = 2;

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Facts {
    pub goal: Goal,
    /// The file that the goal writes, or checks. For the doctor, a report in place of its log.
    pub archive: Option<PathBuf>,
    pub syntax: Syntax,
    pub project: ProjectFacts,
    pub settings: SettingFacts,
    /// The answers that the tool has before it is asked.
    #[serde(default)]
    pub graphs: Vec<Answer>,
    /// For the goal `package`: the archive of Spring Boot's plugin or of the WAR plugin.
    packed: Option<PathBuf>,
    #[serde(skip)]
    opened: OnceCell<Result<Option<Packed>>>,
    /// For the goal `before`.
    pub step: Option<NextStep>,
}

/// Another plugin's goal, which is about to run.
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct NextStep {
    pub plugin: String,
    /// With the value of each expression.
    pub execution: Execution,
    /// The names of the build's properties that start with the plugin's short name.
    pub properties: Vec<String>,
    /// The project's main artifact, if it is packaged.
    pub artifact: Option<PathBuf>,
    /// The command line names this goal, and no phase runs it.
    #[serde(default)]
    pub is_typed: bool,
    /// The goals and phases of the command line.
    #[serde(default)]
    pub typed_goals: Vec<String>,
    pub isolation: Isolation,
}

/// What an earlier goal has learned of the module. The build tool hands it back unchanged.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Isolation {
    /// The `group:artifact` of each that has an `isolate` line.
    pub libraries: Vec<String>,
    /// Those, or ready plugins.
    pub has_plugins: bool,
    /// For a JVM that runs the app from its class path. `{work}` stands for Pandora's folder.
    pub jvm_options: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Goal {
    Plan,
    Prepare,
    Before,
    Package,
    Run,
    Check,
    Doctor,
    Plugin,
    Sar,
    Dependencies,
}

/// Paths are absolute, and need not exist.
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct ProjectFacts {
    /// The build file, which the user edits.
    pub file: PathBuf,
    pub folder: PathBuf,
    /// The top folder of the whole build.
    pub root: PathBuf,
    /// In a build with several modules.
    pub key: Option<ArtifactKey>,
    /// In Maven's words, such as `jar`, `war` and `pom`.
    pub packaging: String,
    pub classes: PathBuf,
    pub test_classes: PathBuf,
    /// For a tool that has a folder for each language, and one for resources.
    #[serde(default)]
    more_classes: Vec<PathBuf>,
    #[serde(default)]
    more_test_classes: Vec<PathBuf>,
    pub test_sources: PathBuf,
    /// What a WAR has besides its classes and jars.
    pub web_sources: Option<PathBuf>,
    /// Pandora's own folder among the build's output.
    pub work: PathBuf,
    pub jdk: PathBuf,
    /// In the order in which they run within a phase.
    #[serde(default)]
    pub plugins: Vec<BuildPlugin>,
    /// Pandora's entry in `pluginManagement`, which takes effect once the plugin is declared.
    pub managed_plugin: Option<BuildPlugin>,
    #[serde(default)]
    pub active_profiles: Vec<String>,
}

impl ProjectFacts {
    /// Those that exist, in class path order.
    pub fn class_folders(&self) -> impl Iterator<Item = &Path> {
        existing(&self.classes, &self.more_classes)
    }

    pub fn test_folders(&self) -> impl Iterator<Item = &Path> {
        existing(&self.test_classes, &self.more_test_classes)
    }
}

fn existing<'a>(first: &'a Path, more: &'a [PathBuf]) -> impl Iterator<Item = &'a Path> {
    [first].into_iter().chain(more.iter().map(PathBuf::as_path)).filter(|it| it.is_dir())
}

/// A plugin of the build tool, after inheritance and profiles.
#[derive(Deserialize)]
pub struct BuildPlugin {
    /// Maven's `group:artifact`, or Gradle's id.
    pub key: String,
    pub version: Option<String>,
    #[serde(default)]
    pub extensions: bool,
    #[serde(default)]
    pub settings: Vec<Setting>,
    #[serde(default)]
    pub executions: Vec<Execution>,
}

#[derive(Deserialize)]
pub struct Execution {
    pub id: String,
    pub phase: Option<String>,
    pub goals: Vec<String>,
    /// With those of its plugin.
    pub settings: Vec<Setting>,
}

impl Execution {
    /// The setting at this path of names, unless it is empty.
    pub fn setting(&self, path: &[&str]) -> Option<&Setting> {
        let (mut found, mut among) = (None, &self.settings);
        for name in path {
            let is_given = |it: &&Setting| it.text().is_some() || !it.children.is_empty();
            let next = among.iter().filter(|it| it.name == *name).find(is_given)?;
            (found, among) = (Some(next), &next.children);
        }
        found
    }

    pub fn text(&self, path: &[&str]) -> Option<&str> {
        self.setting(path)?.text()
    }

    pub fn is_true(&self, name: &str) -> bool {
        self.text(&[name]).is_some_and(|it| it.eq_ignore_ascii_case("true"))
    }

    pub fn is_skipped(&self) -> bool {
        let switches =
            ["skip", "skipAssembly", "skipExec", "skipITs", "skipNativeBuild", "skipTests"];
        self.phase.as_deref() == Some("none") || switches.iter().any(|it| self.is_true(it))
    }

    pub fn runs(&self, goal: &str) -> bool {
        self.goals.iter().any(|it| it == goal) && !self.is_skipped()
    }
}

#[derive(Deserialize)]
pub struct SettingFacts {
    /// This goal's, with their defaults. A name may be repeated.
    pub given: Vec<Setting>,
    /// The names in the POM, whichever goal they are for. Gradle itself refuses an unknown one.
    #[serde(default)]
    pub written: Vec<String>,
    /// The names that any goal has.
    #[serde(default)]
    pub known: Vec<String>,
    /// Those of Spring Boot's plugin for its own jar, if the build has that plugin too.
    #[serde(default, rename = "spring-boot")]
    pub spring_boot: Vec<Setting>,
}

#[derive(Deserialize)]
struct Header {
    format: u32,
}

impl Facts {
    /// The file has a list, with the facts of each module that the goal is for. `path` is for messages.
    pub fn parse_all(bytes: &[u8], path: &Path) -> Result<Vec<Self>> {
        let label = path.display();
        let damaged = |error: serde_json::Error| {
            Error::new(format!("{label} is damaged: {error}"), "build the project again")
                .with_kind(ErrorKind::Damaged)
        };
        let headers: Vec<Header> = serde_json::from_slice(bytes).map_err(damaged)?;
        let format = headers.first().map_or(0, |header| header.format);
        if format != FORMAT {
            let message =
                format!("{label} has format {format}, but this pandora reads format {FORMAT}");
            let hint = "use a build plugin and a binary of one release";
            return Err(Error::new(message, hint).with_kind(ErrorKind::NewerFormat));
        }
        serde_json::from_slice(bytes).map_err(damaged)
    }

    pub fn archive(&self) -> Result<&Path> {
        self.archive.as_deref().ok_or_else(|| {
            Error::plain(
                "the build plugin named no archive; use a plugin and a binary of one release",
            )
        })
    }

    pub fn packed(&self) -> Result<Option<&Packed>> {
        let opened =
            self.opened.get_or_init(|| self.packed.as_deref().map(Packed::open).transpose());
        Ok(opened.as_ref().map_err(Clone::clone)?.as_ref())
    }

    pub fn settings(&self) -> Settings<'_> {
        self.settings_among(&self.settings.given)
    }

    /// For those of another plugin or module, whose mistakes are reported under this build file.
    pub fn settings_among<'a>(&'a self, given: &'a [Setting]) -> Settings<'a> {
        Settings::new(&self.project.file, self.syntax, given)
    }

    pub fn spring_boot_settings(&self) -> Settings<'_> {
        self.settings_among(&self.settings.spring_boot)
    }

    pub fn build_file(&self) -> String {
        self.project.file.display().to_string()
    }
}
