//! `pandora.lock`: what each graph was asked for, and what Maven answered.

use std::io::Write;
use std::path::Path;

use pandora_sar::{Error, ErrorKind, Result, output};
use serde::{Deserialize, Serialize};

use super::request::Request;
use crate::build_file::{read_bytes, text_of};
use crate::coordinates::Coordinates;

const FORMAT: u32 = 1;
const HEADER: &str = "# Written by pandora. Commit it; delete it to resolve again.\n";
const FIX: &str = "restore it from version control, or delete it to resolve again";

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Lock {
    format: u32,
    #[serde(default, rename = "graph")]
    pub graphs: Vec<LockedGraph>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct LockedGraph {
    #[serde(flatten)]
    pub key: GraphKey,
    #[serde(default, rename = "artifact")]
    pub pins: Vec<Pin>,
}

/// A request, as the lock spells it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct GraphKey {
    /// The config file's name, since several in one folder share the lock.
    pub file: String,
    pub name: String,
    #[serde(default, skip_serializing_if = "is_first")]
    round: u32,
    dependencies: Vec<Coordinates>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    exclude: Vec<String>,
    #[serde(default, rename = "override", skip_serializing_if = "Vec::is_empty")]
    overrides: Vec<Coordinates>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Pin {
    pub coordinates: Coordinates,
    pub sha256: String,
}

#[derive(Deserialize)]
struct Header {
    format: u32,
}

fn is_first(round: &u32) -> bool {
    *round == 0
}

impl GraphKey {
    pub fn of(file: &str, request: &Request) -> Self {
        let Request { name, round, dependencies, exclude, overrides } = request.clone();
        Self {
            file: file.to_owned(),
            name: name.to_string(),
            round,
            dependencies,
            exclude,
            overrides,
        }
    }
}

impl Lock {
    pub fn read(path: &Path) -> Result<Self> {
        if !path.exists() {
            return Ok(Self { format: FORMAT, graphs: Vec::new() });
        }
        let bytes = read_bytes(path)?;
        let text = text_of(&bytes, path)?;
        let damaged = |error: toml::de::Error| {
            let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or("");
            let line = before.matches('\n').count() + 1;
            Error::new(format!("{}:{line} is damaged: {}", path.display(), error.message()), FIX)
        };
        let Header { format } = toml::from_str(text).map_err(damaged)?;
        if format > FORMAT {
            let message = format!(
                "{} has format {format}, but this pandora reads format {FORMAT}",
                path.display()
            );
            return Err(
                Error::new(message, "use a newer pandora").with_kind(ErrorKind::NewerFormat)
            );
        }
        toml::from_str(text).map_err(damaged)
    }

    pub fn pins(&self, key: &GraphKey) -> Option<&[Pin]> {
        self.graphs.iter().find(|graph| graph.key == *key).map(|graph| graph.pins.as_slice())
    }

    /// The first graph of this name, whatever it was asked for.
    pub fn named(&self, file: &str, name: &str) -> Option<&LockedGraph> {
        self.graphs.iter().find(|graph| graph.key.file == file && graph.key.name == name)
    }

    pub fn set(&mut self, key: GraphKey, pins: Vec<Pin>) {
        self.graphs.retain(|graph| {
            let old = &graph.key;
            (&old.file, &old.name) != (&key.file, &key.name) || old.round < key.round
        });
        self.graphs.push(LockedGraph { key, pins });
        self.graphs.sort_by_key(|graph| (graph.key.file.clone(), graph.key.name.clone()));
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        let text = toml::to_string(self).map_err(|error| Error::plain(error.to_string()))?;
        output::write_atomically(path, |file| Ok(write!(file, "{HEADER}{text}")?))
    }
}
