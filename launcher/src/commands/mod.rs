//! One function for each command: it takes the arguments, calls the other crates, and prints.

pub mod adopt;
mod batch;
pub mod build;
pub mod cache;
pub mod check;
pub mod diff;
pub mod doctor;
pub mod explain;
mod find;
#[cfg_attr(not(unix), path = "needs_unix/host.rs")]
pub mod host;
pub mod inspect;
#[cfg_attr(not(unix), path = "needs_unix/live.rs")]
pub mod live;
pub mod project;
pub mod run;
pub mod sbom;
pub mod tool;
pub mod unpack;
pub mod verify;
mod wars;
