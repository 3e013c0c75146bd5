//! Tests of the real binary on real JVMs. docs/testing.md says how to run them and add one.

mod adopt;
mod archives;
mod bad_input;
mod bootstrap;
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
mod jvm_loader;
mod layers;
mod layout;
mod lifecycle;
mod live;
mod packaging;
mod released;
mod server;
mod shortcuts;
#[expect(unused, reason = "the tests with Maven use the rest")]
mod support;
mod tomcat;
mod train_command;
mod trust;
