//! What goes wrong on servers: damaged and full caches, killed processes and unruly apps.

mod damage;
mod files;
pub mod fixtures;
mod host;
mod hosted;
mod loaders;
mod room;
mod stops;

pub use hosted::ready;
