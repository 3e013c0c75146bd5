//! The check as a bare oracle, for a plan that has to choose between two copies of a library.

use std::collections::BTreeSet;

use pandora_linkage::FixInputs;
use pandora_sar::Result;

use crate::deployment::Deployment;
use crate::jdk::Jdk;
use crate::subject::Subject;

/// The classes on either end of a link that fails in reachable code, however the check rates it.
pub fn failing_classes(subject: Subject, jdk: &Jdk) -> Result<BTreeSet<String>> {
    let deployment = Deployment::new(subject, jdk)?;
    let linked = pandora_linkage::check(&deployment);
    deployment.refuse_damage()?;
    let mut classes = BTreeSet::new();
    for finding in linked.findings {
        if let FixInputs::MissingClass { class, .. } | FixInputs::Mismatch { class, .. } =
            finding.facts
        {
            classes.extend([class, finding.caller.class]);
        }
    }
    Ok(classes)
}
