//! Looks into running JVMs: which there are, what they have loaded, and what holds a loader.

pub mod attach;
pub mod heap;
pub mod process;
pub mod wire;
