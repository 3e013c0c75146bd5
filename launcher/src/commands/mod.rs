//! One function for each command: it takes the arguments, calls the other crates, and prints.

pub mod adopt;
mod apps;
mod batch;
pub mod build;
pub mod cache;
pub mod check;
mod conflicts;
pub mod diff;
pub mod doctor;
pub mod explain;
mod find;
pub mod findings;
pub mod host;
pub mod inspect;
pub mod live;
pub mod run;
mod sarif;
pub mod sbom;
pub mod tool;
pub mod unpack;
pub mod verify;
