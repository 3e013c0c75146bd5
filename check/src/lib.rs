//! Puts archives before the link checker, and words what it finds: `check`, `explain` and `diff`.
//! It knows nothing of Maven or the terminal. Internal to the `pandora` binary: not a stable API.

mod advice;
pub mod annotations;
pub mod baseline;
mod deployment;
pub mod diff;
mod edit;
pub mod explain;
pub mod html;
pub mod isolate;
mod jdk;
mod launch;
pub mod mend;
mod overlaps;
mod remedies;
mod report;
mod roots;

pub use deployment::Subject;
pub use edit::{Edit, Key};
pub use jdk::Jdk;
pub use launch::check_launch;
pub use report::{Finding, Fix, Frame, Report, Severity};

use deployment::Deployment;
use pandora_sar::Result;

/// An error means that the app could not be checked.
pub fn check(subject: Subject, jdk: &Jdk) -> Result<Report> {
    let deployment = Deployment::new(subject, jdk)?;
    let linked = pandora_linkage::check(&deployment);
    deployment.refuse_damage()?;
    let mut findings = launch::refusals(&deployment);
    findings.extend(linked.findings.iter().filter_map(|found| advice::finding(&deployment, found)));
    findings.extend(overlaps::warnings(&deployment)?);
    findings.extend(annotations::warnings(&deployment)?);
    findings.sort_by(|a, b| (a.severity, &a.key).cmp(&(b.severity, &b.key)));
    findings.dedup_by(|later, first| later.key == first.key);
    Ok(Report { classes_read: linked.classes_read, ..Report::new(subject.app, jdk, findings) })
}
