//! The binary and the runtime on Windows, under Wine. `.ci/platforms` sets that up and runs these.

mod builds;
mod cache;
#[path = "../cases.rs"]
mod cases;
mod commands;
mod project;
#[expect(unused, reason = "the other tests use the rest")]
#[path = "../support/mod.rs"]
mod support;
