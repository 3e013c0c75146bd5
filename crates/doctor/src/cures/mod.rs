//! The search for one set of changes that ends all conflicts together.
//!
//! It is a heuristic. Each conflict has candidates of five kinds, and the kind that leaves the
//! plainest build comes first: raise a version, exclude or replace a jar, upgrade the broken library,
//! isolate it, lower a version. An upgrade across a major version comes after isolation.
//!
//! A candidate is resolved and checked as a whole app, on top of the cures so far. It is kept if its
//! conflict is gone, and if it does no `harm`. Harm that a further version mends makes that version
//! part of the candidate. The framework's version is never lowered.

mod candidate;
mod exclusions;
mod harm;
mod kinds;
mod search;
mod upgrades;
mod versions;

pub use candidate::{Candidate, Catalogue};
pub use search::{Case, Search, Treatment};
