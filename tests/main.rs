//! Tests of the real binary on real JVMs. docs/testing.md says how to run them and add one.

mod adopt;
mod archives;
mod bad_input;
mod bootstrap;
mod build;
mod cache;
mod cases;
mod check;
mod differential;
mod fuzz;
mod lifecycle;
mod maven;
mod mojo;
mod server;
mod support;
