//! Puts archives before the link checker, and words what it finds: `check`, `explain` and `diff`.
//! It knows nothing of Maven or the terminal. Internal to the `pandora` binary: not a stable API.

mod advice;
mod annotations;
pub mod autofix;
pub mod baseline;
mod clash;
pub mod copies;
mod declared;
mod deployment;
pub mod diff;
mod edit;
pub mod explain;
mod exporters;
mod failing;
pub mod groups;
mod inspection;
mod jdk;
mod jvm_wide;
mod kind;
pub mod late_properties;
mod launch;
mod logging;
pub mod mend;
mod natives;
mod overlaps;
mod remedies;
mod report;
mod roots;
mod steps;
mod subject;
pub mod text;
pub mod toml_lines;
mod version_tests;
pub mod witness;

pub use clash::{Clash, LoggingFault, Nature};
pub use edit::{Change, Edit, Key};
pub use failing::failing_classes;
pub use jdk::Jdk;
pub use kind::Kind;
pub use report::{Finding, Fix, Frame, Report, Severity};
pub use roots::entry_points;
pub use steps::{check, check_launch, examine};
pub use subject::Subject;
pub use version_tests::version_tests;
