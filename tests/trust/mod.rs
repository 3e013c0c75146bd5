//! Knowing what runs: digests and pins, what a JVM says of its sar, and the inventory of jars.

mod coverage;
mod digest;
mod rollout;
mod running;
mod sbom;
mod search;
