//! What a user's project is, whatever builds it. Each loader in [`load`] returns an [`AppModel`],
//! a [`Resolver`] answers for dependency graphs, and [`edit`] writes a change into a build file.
//!
//! It knows nothing of boundaries, the link check or the terminal. Internal to the `pandora`
//! binary: not a stable API.

#![forbid(unsafe_code)]

mod build_file;
pub mod contents;
pub mod coordinates;
pub mod edit;
pub mod graph;
mod jar_cache;
pub mod jar_coordinates;
pub mod listed_graph;
pub mod load;
mod local_repository;
mod log;
mod main_class;
pub mod maven;
pub mod model;
pub mod origin;
pub mod plugin_model;
pub mod resolver;
mod values;
pub mod version_source;
mod xml;

pub use build_file::{BuildFile, MAX_BYTES, Step, Syntax};
pub use coordinates::{ArtifactKey, Coordinates};
pub use graph::DependencyGraph;
pub use jar_cache::JarCache;
pub use log::{Log, Warnings};
pub use model::AppModel;
pub use resolver::{GraphName, Request, Resolution, Resolver};
