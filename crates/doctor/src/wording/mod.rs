//! Words what the search has found.

mod conflicts;
mod cures;
mod verdict;

pub use verdict::{NO_LINKAGE_ERROR, diagnosis, unexplained};
