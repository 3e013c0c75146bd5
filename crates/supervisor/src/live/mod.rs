//! Looks into running JVMs: which there are, what they have loaded, and what holds a loader.

pub(crate) mod attach;
mod command_line;
pub(crate) mod heap;
mod open_sar;
pub mod process;
pub mod status;
