//! The build step: from `pandora.toml` and `pandora.lock` to apps, sars and plugins in memory.
//! It knows nothing of the terminal. Internal to the `pandora` binary: not a stable API.

pub mod artifact;
pub mod config;
pub mod coordinates;
mod exports;
mod fixes;
mod inputs;
mod lock;
mod main_class;
mod maven;
mod patches;
mod project;
mod resolver;
mod takeover;
mod toml_reader;

pub use project::{BuiltApp, Packing, Project};
pub use resolver::{LockMode, Report};
