//! Decides which jar goes where, so that an isolated library behaves as on a flat class path but
//! keeps its own versions. Jars and class facts go in, and a plan with reasons comes out.
//!
//! It knows nothing of files or Maven. Internal to the `pandora` binary: not a stable API.
//!
//! 1. `family` tells which jars are the isolated library, and which of the app's move with it.
//! 2. `world` sorts all other jars into libraries. One that both sides have is *contested*.
//! 3. `crossing` finds the types of contested libraries that pass between the two sides.
//! 4. `decide` gives each such library one copy, that for which `breaks` finds no fault.
//! 5. `exports` shows the app what it needs of the libraries that only the plugin has.

#![forbid(unsafe_code)]

mod breaks;
mod class;
mod crossing;
mod decide;
mod exports;
pub mod family;
pub mod flat;
mod id;
mod jar;
mod layout;
mod plan;
mod request;
mod shared;
mod wording;
mod world;
mod xml;

pub use decide::plan;
pub use jar::{Entries, Identity, Jar, JdkClasses};
pub use plan::{AppJar, AppPlace, Plan, PluginJar, PluginPlace, Problem, ProblemKind};
pub use request::{Request, Settings};
