//! What a build tool says of a project. These types are the JSON that goes in.

use std::path::{Path, PathBuf};

use pandora_sar::{Error, ErrorKind, Result};
use serde::Deserialize;

use super::graph::Graph;

const FORMAT: u32 = 1;

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Facts {
    pub goal: Goal,
    /// The file that the goal writes, or checks.
    archive: Option<PathBuf>,
    pub spelling: Spelling,
    pub project: ProjectFacts,
    pub settings: SettingFacts,
    /// The answers to all that has been asked so far.
    pub graphs: Vec<Graph>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Goal {
    Plan,
    Prepare,
    Package,
    Run,
    Check,
    Doctor,
    Plugin,
    Sar,
}

/// How a sentence names what belongs to the tool. All but `setting` are commands.
#[derive(Deserialize)]
pub struct Spelling {
    /// With `{}` for the setting's name.
    setting: String,
    pub check: String,
    pub prepare: String,
    pub package: String,
    /// Lists the project's dependencies.
    pub dependencies: String,
}

/// Paths are absolute, and need not exist.
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct ProjectFacts {
    /// The build file, which the user edits.
    pub file: PathBuf,
    pub folder: PathBuf,
    pub group: String,
    pub classes: PathBuf,
    pub test_classes: PathBuf,
    /// For a tool that has a folder for each language, and one for resources.
    #[serde(default)]
    more_classes: Vec<PathBuf>,
    #[serde(default)]
    more_test_classes: Vec<PathBuf>,
    pub test_sources: PathBuf,
    /// Pandora's own folder among the build's output.
    pub work: PathBuf,
    pub jdk: PathBuf,
    pub prepare: Preparation,
}

impl ProjectFacts {
    /// Those that exist, in class path order.
    pub fn class_folders(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.classes].into_iter().chain(&self.more_classes).filter(|it| it.is_dir())
    }

    pub fn test_folders(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.test_classes].into_iter().chain(&self.more_test_classes).filter(|it| it.is_dir())
    }
}

/// When the build runs the goal `prepare`, and so whether the compiler gets its class path.
#[derive(Deserialize)]
#[serde(tag = "runs", rename_all = "kebab-case")]
pub enum Preparation {
    BeforeCompile,
    /// The goal `plan` has served the compiler, and has given the project its resource.
    Planned,
    /// The user has bound it to this later stage of the build.
    AfterCompile {
        stage: String,
    },
    Never,
}

#[derive(Deserialize)]
pub struct SettingFacts {
    /// This goal's, with their defaults. A name may be repeated.
    pub given: Vec<Setting>,
    /// The names in the build file, whichever goal they are for.
    pub written: Vec<String>,
    /// The names that any goal has.
    pub known: Vec<String>,
    /// Those of Spring Boot's plugin for its own jar, if the build has that plugin too.
    #[serde(default, rename = "spring-boot")]
    pub spring_boot: Vec<Setting>,
}

#[derive(Deserialize)]
pub struct Setting {
    pub name: String,
    pub text: Option<String>,
    #[serde(default)]
    pub children: Vec<Setting>,
}

#[derive(Deserialize)]
struct Header {
    format: u32,
}

impl Facts {
    /// `path` is for messages.
    pub fn parse(bytes: &[u8], path: &Path) -> Result<Self> {
        let label = path.display();
        let damaged = |error: serde_json::Error| {
            Error::new(format!("{label} is damaged: {error}"), "build the project again")
                .with_kind(ErrorKind::Damaged)
        };
        let Header { format } = serde_json::from_slice(bytes).map_err(damaged)?;
        if format != FORMAT {
            let message =
                format!("{label} has format {format}, but this pandora reads format {FORMAT}");
            let hint = "use a build plugin and a binary of one release";
            return Err(Error::new(message, hint).with_kind(ErrorKind::NewerFormat));
        }
        serde_json::from_slice(bytes).map_err(damaged)
    }

    pub fn archive(&self) -> Result<&Path> {
        self.archive.as_deref().ok_or_else(|| Error::plain("the facts name no archive"))
    }

    /// A setting's name as the user writes it.
    pub fn spell(&self, setting: &str) -> String {
        self.spelling.setting.replace("{}", setting)
    }

    pub fn build_file(&self) -> String {
        self.project.file.display().to_string()
    }
}
