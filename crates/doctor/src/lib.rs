//! `pandora doctor`: from a failing app to the smallest edit that is shown to work.
//!
//! 1. `examiner` builds the app in memory and link-checks it. `blame` finds the two libraries behind
//!    each break, and says whether the app will meet it. `trace` adds what a failed run has shown.
//! 2. `cures` lists the candidates of each kind, and keeps those under which the app has no new break.
//! 3. `run` has the user's command confirm them, in a copy of the project.
//! 4. `wording` writes the outcome as a `diagnosis`, with the edit in the syntax of the user's build.
//! 5. `fix` edits the build files, has the project loaded again, and keeps the edit only if it is cured.
//!
//! It knows nothing of how a project is loaded. Internal to the `pandora` binary: not a stable API.

#![forbid(unsafe_code)]

mod blame;
mod cures;
mod diagnosis;
mod doctor;
mod examiner;
mod fix;
mod libraries;
mod releases;
mod run;
mod several_apps;
mod suspicion;
pub mod text;
mod trace;
mod wording;

pub use diagnosis::{
    Conflict, Cure, Diagnosis, FixOutcome, Library, Proof, Remedy, Status, Verdict,
};
pub use doctor::Doctor;
pub use fix::{confirm, fix, refusal};
pub use run::{RunLimits, Runner};
pub use several_apps::diagnose_all;
pub use trace::StackTrace;
