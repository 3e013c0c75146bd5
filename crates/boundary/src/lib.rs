//! Decides which jar goes where, so that an isolated library behaves as on a flat class path, but
//! for the versions that it cannot run on. Jars and class facts go in, and a plan with reasons comes
//! out. It knows nothing of files or Maven. Internal to the `pandora` binary: not a stable API.
//!
//! # The policy
//!
//! Objects pass between an app and a library in ways that no analysis sees: as `Object`, as
//! exceptions, in thread locals and in the JDK's registries. Two copies of a library may therefore
//! fail in silence. One copy fails at worst as the flat class path did, which the user sees at once.
//! So the plan starts from the flat class path, and keeps a library apart only for a reason.
//!
//! These constraints always hold. If no plan meets them, the build fails.
//!
//! - The app's version of a library is never lowered, and never changes its major version. A version
//!   that the user declared does not change at all.
//! - A library that the user names in `keep` stays the plugin's own.
//! - A library has one copy if the app's own code passes its types across the boundary, hands over
//!   objects with its annotations, or provides a service of it to the isolated library.
//! - There is one Spring.
//! - Tests change no version. They may only be shown more jars.
//!
//! Within those, it prefers, in this order:
//!
//! 1. The build's version of a library to the one that the isolated library asked for, if that is
//!    newer in the same major version and all of the plugin links against it (`versions`).
//! 2. One copy to two, if both sides have the same version (`sharing`).
//! 3. One copy to two, if a type is seen to cross (`crossing`): the app's if the plugin links against
//!    it, or else the plugin's newer one if the app does (`decide`). Only if a type is sure or likely
//!    to cross is a copy taken that lacks something in code which nothing reaches.
//! 4. Hiding a jar that only the plugin has to exporting it, unless the app or a shared library may
//!    need it (`exports`).
//!
//! It is a heuristic: it decides one library at a time, and does not go back. The link check judges
//! the result.
//!
//! `family` tells which jars are one library. `world` sorts all jars into libraries, of which one
//! that both sides have is *contested*. `breaks` says what stops linking when a copy goes.

#![forbid(unsafe_code)]

mod app_wide;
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
mod one_copy;
mod plan;
mod problems;
mod record;
mod request;
mod sharing;
#[cfg(test)]
mod tests;
pub mod versions;
mod wording;
mod world;
mod xml;

pub use decide::plan;
pub use jar::{Entries, Identity, Jar, JdkClasses};
pub use plan::{AppJar, AppPlace, Plan, PluginJar, PluginPlace, Problem, ProblemKind};
pub use request::{Request, Settings};
