//! Tests of the real binary on real JVMs. docs/testing.md says how to run them and add one.

mod adopt;
mod archives;
mod bad_input;
mod bootstrap;
mod build;
mod bundles;
mod cache;
mod cases;
mod check;
mod defaults;
mod differential;
mod doctor;
mod faults;
mod fuzz;
mod host;
mod layers;
mod layout;
mod lifecycle;
mod live;
mod released;
mod server;
#[expect(unused, reason = "the tests of builds use the rest")]
mod support;
mod tomcat;
mod train;
mod trained;
mod trust;
