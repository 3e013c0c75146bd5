//! The tests that spend their time in Maven: `cargo test --test with_maven`.

mod cures;
mod doctor_on_poms;
mod lock_file;
mod manual;
mod maven_plugin;
mod spring_boot;
#[expect(unused, reason = "the other tests use the rest")]
mod support;
