//! The goals of the Maven and Gradle plugins. Facts go in as JSON, and events come out.
//!
//! The build tool reads the build file and resolves. All else is decided here. The binary runs once
//! for a goal, and asks for each graph over its pipes. Internal to the `pandora` binary: not a
//! stable API.

#![forbid(unsafe_code)]

mod archive_goals;
mod class_path;
mod derive;
mod dispatch;
mod doctor_goal;
mod isolation;
mod jib_step;
mod launch_notes;
mod module;
mod pipe;
mod plan_goal;
mod prepare_goal;
mod step_goal;

pub use derive::derive;
pub use dispatch::run_goal;
