//! `--run`: the user's command says whether a cure works, also where no link breaks.

mod proof;
mod runner;
mod scratch;
mod suspects;

pub use proof::{Proved, prove};
pub use runner::{RunLimits, Runner};
