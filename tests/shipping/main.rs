//! One app with a real conflict, as each kind of deployable and under each kind of test, from Maven
//! and from Gradle: `cargo test --test shipping`.

mod gradle;
#[expect(unused, reason = "the other tests use the rest")]
#[path = "../gradle/project.rs"]
mod gradle_project;
mod image;
mod maven;
mod sources;
mod spring_boot;
#[expect(unused, reason = "the other tests use the rest")]
#[path = "../support/mod.rs"]
mod support;
mod wars;
