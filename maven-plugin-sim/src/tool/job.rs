//! What every goal works with.

use std::path::Path;

use pandora_check::{Finding, Jdk, Report};
use pandora_sar::archive::Tree;
use pandora_sar::{Result, output};

use super::answers::Answers;
use super::events::{Event, Outbox, Outcome};
use super::facts::Facts;
use super::graph::Node;
use super::settings::Settings;
use crate::artifact::{self, Carried};
use crate::config::{self, Config, Patches};
use crate::coordinates::Coordinates;
use crate::doctor::Conflict;
use crate::project::Project;
use crate::resolved::jar_at;
use crate::resolver::LockMode;
use crate::toml_reader::values;

/// What only the command has.
pub struct Kit<'a> {
    /// The classes for a fat jar's root.
    pub launcher: &'a dyn Fn() -> Tree,
    pub open_jdk: &'a dyn Fn(&Path) -> Result<Jdk>,
    /// The lines below a finding's headline, but for its fixes.
    pub details_of: &'a dyn Fn(&Finding) -> Vec<String>,
    /// The same for a conflict and its cures.
    pub details_of_conflict: &'a dyn Fn(&Conflict) -> Vec<String>,
    pub summary_of: &'a dyn Fn(&Report) -> String,
}

pub struct Job<'a> {
    pub facts: &'a Facts,
    pub settings: Settings<'a>,
    pub answers: Answers<'a>,
    pub outbox: Outbox,
    pub kit: &'a Kit<'a>,
    /// Opens the JDK that the build uses.
    pub find_jdk: Box<dyn Fn() -> Result<Jdk> + 'a>,
}

impl<'a> Job<'a> {
    pub fn new(facts: &'a Facts, kit: &'a Kit<'a>) -> Self {
        Self {
            facts,
            settings: Settings::of(facts),
            answers: Answers::new(facts),
            outbox: Outbox::default(),
            kit,
            find_jdk: Box::new(|| (kit.open_jdk)(&facts.project.jdk)),
        }
    }

    /// With the patches for every plugin, and nothing to build yet.
    pub fn empty_config(&self) -> Outcome<Config> {
        Ok(Config {
            file: self.settings.source(),
            // No such file is written. In this folder, no lock of the user's is taken for ours.
            path: self.facts.project.work.join("pandora.toml"),
            app: None,
            plugins: Vec::new(),
            sar_jars: Vec::new(),
            release: None,
            patches: patches(&self.settings)?,
        })
    }

    /// A project whose graphs the tool resolves.
    pub fn project<'p>(&'p self, config: &'p Config, output: &Path) -> Result<Project<'p>> {
        let project = Project::new(config, output, LockMode::Update, &self.outbox, &self.find_jdk)?;
        Ok(project.resolved_by(&self.answers))
    }

    pub fn write_archive(&self, tree: &Tree) -> Result<()> {
        let path = self.facts.archive()?;
        output::write_zip(tree, path)?;
        self.outbox.send(Event::Written { path: path.to_owned() });
        Ok(())
    }
}

pub fn patches(settings: &Settings) -> Outcome<Patches> {
    let coordinates = |text: &str| Ok(Coordinates::parse(text)?);
    Ok(Patches {
        exclude: values(&settings.list_of("exclude", config::exclusion)?),
        overrides: values(&settings.list_of("override", coordinates)?),
        files: Vec::new(),
    })
}

/// The plugins or the container that an artifact carries. `None` for a library.
pub fn sar_part(node: &Node) -> Result<Option<Carried>> {
    let Some(path) = node.code().filter(|path| path.is_file()) else { return Ok(None) };
    let jar = jar_at(path);
    if node.coordinates.kind == "jar" {
        return artifact::carried_by(&jar);
    }
    let tree = Tree::open(path)?.at_sar_root()?;
    let plugin = pandora_sar::plugin::Plugin::read(tree, &jar.name)?;
    Ok(Some(Carried { container: None, plugins: vec![plugin] }))
}
