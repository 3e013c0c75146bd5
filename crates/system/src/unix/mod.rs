//! Linux, macOS and their like. Its items are those of `windows`.

pub mod files;
pub mod locks;
pub mod places;
pub mod process_group;
pub mod processes;
