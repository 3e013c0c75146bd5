//! `isolate`. `separation` resolves the app and each library apart, and `planner` puts their jars
//! before the boundary crate and carries its plans out.

mod build_versions;
mod class_facts;
mod class_patches;
mod exclusions;
mod isolated;
mod jar_moves;
mod planner;
mod separation;
mod summary;

pub use class_facts::{ClassFacts, FactCache};
pub use isolated::Isolated;
pub use planner::{Planner, Tests};
pub use separation::{Separated, Separation};
