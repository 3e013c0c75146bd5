//! Pandora's archives, descriptors and lookup rules, and the embedded Java container.
//! It knows nothing of Maven or the terminal. Internal to the `pandora` binary: not a stable API.

mod added_jars;
pub mod app;
pub mod archive;
pub mod blob;
mod bytes;
pub mod claim;
pub mod class_tampering;
pub mod container;
mod deployable;
pub mod digest;
mod error;
mod fails_once;
pub mod index;
pub mod inspection;
pub mod jar;
pub mod jar_pool;
pub mod library;
pub mod lookup;
pub mod manifest;
mod metadata;
pub mod names;
pub mod output;
pub mod plugin;
pub mod properties;
pub mod resources;
pub mod results;
pub mod sar;
pub mod selection;
pub mod service_file;
pub mod snapshot;
pub mod spring_lists;
pub mod unpacked_folder;
pub mod verification;
pub mod versions;
pub mod war;
pub mod zip_reader;

pub use error::{Error, ErrorKind, Result};
