//! Tests of the real binary on real JVMs. docs/testing.md says how to run them and add one.

mod cases;
mod check;
mod support;
