//! The build step: from `pandora.toml` and `pandora.lock` to apps, sars and plugins in memory.
//! It knows nothing of the terminal. Internal to the `pandora` binary: not a stable API.

pub mod artifact;
mod boot_jar;
mod bundles;
pub mod config;
mod conversion;
pub mod coordinates;
pub mod doctor;
mod exports;
mod fixes;
mod inputs;
mod isolation;
mod lock;
mod log_bridge;
mod main_class;
mod maven;
mod naming;
mod overrides;
mod patches;
mod project;
mod relocation;
mod resolved;
mod resolver;
pub mod sbom;
mod starting;
mod toml_reader;
pub mod tool;
mod travel;

pub use conversion::{Conversion, isolate, open_app};
pub use isolation::{FindJdk, Tests};
pub use maven::{fetch, fetch_file, remember_graphs_in};
pub use project::{BuiltApp, Graphs, Packing, Project};
pub use resolver::{LockMode, Report};
pub use starting::first_config;
