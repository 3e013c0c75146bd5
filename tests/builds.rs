//! The tests that spend their time in Maven: `cargo test --test builds`.

mod cures;
mod maven;
mod mojo;
mod poms;
mod spring_boot;
#[expect(unused, reason = "the other tests use the rest")]
mod support;
