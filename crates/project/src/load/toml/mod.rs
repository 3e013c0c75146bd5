//! `pandora.toml`.

mod config;
mod files;
mod init;
pub mod isolate_file;
mod loader;
mod reader;

pub use config::Config;
pub use init::first_config;
pub use loader::Loader;
