//! `pandora doctor`: from the link check's findings to conflicts, each with a cure that is checked.
//!
//! 1. `examiner` finds the two libraries behind each break, and says whether the app will meet it.
//! 2. `trials` tries versions and `isolate` lines, and checks the app again under each.
//! 3. `wording` writes the outcome as a `diagnosis`, in the syntax of the user's build.
//! 4. `fix` edits the build files, has the project loaded again, and keeps the edit only if it is cured.
//!
//! It knows nothing of how a project is loaded. Internal to the `pandora` binary: not a stable API.

#![forbid(unsafe_code)]

mod diagnosis;
mod doctor;
mod examiner;
mod fix;
mod stack_trace;
pub mod text;
mod trials;
mod wording;

pub use diagnosis::{Conflict, Cure, Diagnosis, FixOutcome, Library, Remedy, Status, Verdict};
pub use doctor::Doctor;
pub use fix::{confirm, fix, refusal};
pub use stack_trace::StackTrace;
