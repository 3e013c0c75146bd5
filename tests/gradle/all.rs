//! The Gradle plugin, on the builds in `tests/projects/gradle`: `cargo test --test gradle`. A run
//! of Gradle takes many seconds, so there are few, and many tests read the result of each.

mod apps;
mod cures;
mod modules;
mod project;
mod routes;
mod rules;
#[expect(unused, reason = "the other tests use the rest")]
#[path = "../support/mod.rs"]
mod support;
