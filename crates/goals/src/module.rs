//! One module of a build, with all that a goal needs for it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use pandora_build::Assembler;
use pandora_project::load::build_tool::{BuildTool, Facts, Loader, ToolResolver};
use pandora_project::{Coordinates, Log, Resolver};
use pandora_sar::archive::Tree;
use pandora_sar::{Result, output};
use serde::Serialize;

pub struct Module<'a> {
    pub facts: &'a Facts,
    pub resolver: ToolResolver<'a>,
    pub assembler: &'a Assembler,
    pub log: &'a dyn Log,
}

impl<'a> Module<'a> {
    /// Fails if the build file has a setting that no goal knows.
    pub fn new(
        facts: &'a Facts,
        tool: &'a dyn BuildTool,
        assembler: &'a Assembler,
        log: &'a dyn Log,
    ) -> Result<Self> {
        let known = Vec::from_iter(facts.settings.known.iter().map(String::as_str));
        facts
            .settings()
            .refuse_unknown(facts.settings.written.iter().map(String::as_str), &known)?;
        Ok(Self {
            facts,
            resolver: ToolResolver::new(facts, tool, &assembler.jars),
            assembler,
            log,
        })
    }

    pub fn loader(&self) -> Loader<'_> {
        Loader { facts: self.facts, resolver: &self.resolver, jars: &self.assembler.jars }
    }

    /// The sar on the server, which is named by its path or its coordinates.
    pub fn location(&self) -> Result<Option<PathBuf>> {
        let settings = self.facts.settings();
        let Some(text) = settings.text("location") else { return Ok(None) };
        let path = self.facts.project.folder.join(&text);
        if path.exists() || !text.contains(':') {
            return Ok(Some(path));
        }
        let sar = settings.parsed("location", &text, |it| Ok(Coordinates::of_sar(it)?))?.value;
        let graph = self.resolver.look_up(&[sar])?.remove(0).required()?;
        Ok(graph.nodes.into_iter().find_map(|node| node.path))
    }

    pub fn write_archive(&self, tree: &Tree) -> Result<()> {
        let path = self.facts.archive()?;
        output::write_zip(tree, path)?;
        self.log.note(&format!("wrote {}", path.display()));
        Ok(())
    }
}

pub fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    let json = serde_json::to_vec_pretty(value).map_err(io::Error::from)?;
    output::write_atomically(path, |file| Ok(file.write_all(&json)?))
}
