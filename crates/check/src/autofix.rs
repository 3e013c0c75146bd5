//! Which findings `check --fix` mends, and which side effects of its edits the user must hear of.

use pandora_sar::Result;

use crate::baseline::Baseline;
use crate::edit::Edit;
use crate::jdk::Jdk;
use crate::kind::Kind;
use crate::mend::{Mended, Mender};
use crate::report::{Finding, Severity};
use crate::steps::check;
use crate::subject::Subject;

pub struct Fixed {
    pub mended: Mended,
    /// The message of each version that the edits hide.
    pub side_effects: Vec<String>,
}

pub fn fix(
    subject: Subject,
    jdk: &Jdk,
    baseline: &Baseline,
    allowed: &dyn Fn(&Edit) -> bool,
) -> Result<Fixed> {
    let before = check(subject, jdk)?;
    let is_new = |finding: &Finding, kind: Kind| {
        finding.kind == kind && before.findings.iter().all(|old| old.key != finding.key)
    };
    // An export that mends a crash must not leave wrong output in its place.
    let wanted = &|finding: &Finding| {
        finding.severity == Severity::Error || is_new(finding, Kind::SplitAnnotation)
    };
    let mended = Mender { subject, jdk, baseline, wanted, allowed }.mend_from(before.clone())?;
    let hidden = mended.report.findings.iter().filter(|it| is_new(it, Kind::HiddenVersion));
    let side_effects = hidden.map(|finding| finding.message.clone()).collect();
    Ok(Fixed { mended, side_effects })
}
