//! The build step. The [`Assembler`] turns a project's model into an app, a sar or a plugin in
//! memory, and the [`Gate`] decides whether an app may be written.
//!
//! It knows nothing of build files or the terminal. Internal to the `pandora` binary: not a stable API.

pub mod artifact;
mod assembler;
mod bundles;
mod exports;
mod gate;
pub mod image;
mod isolation;
mod log_bridge;
mod manifest;
mod multi_release;
mod named;
mod overrides;
mod patches;
mod plugin_assembler;
mod relocation;
pub mod sbom;
mod war;

pub use assembler::{Assembler, BuiltApp, Packing, Runtime, Unplanned};
pub use gate::{Gate, build_change};
