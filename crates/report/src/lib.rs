//! What the check and the doctor have found, as an HTML page and as SARIF. The command and the build
//! plugins both write these.
//!
//! It writes no file itself. Internal to the `pandora` binary: not a stable API.

#![forbid(unsafe_code)]

pub mod pages;
pub mod sarif;
