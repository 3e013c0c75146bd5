//! Windows. Its items are those of `unix`, which says what each is for.

mod access;
pub mod files;
pub mod locks;
pub mod places;
pub mod process_group;
pub mod processes;
