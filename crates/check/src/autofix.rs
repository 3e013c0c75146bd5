//! Which findings `check --fix` mends, and which side effects of its edits the user must hear of.

use pandora_sar::jar::Jar;
use pandora_sar::{Result, names, versions};

use crate::baseline::Baseline;
use crate::edit::{Edit, Key};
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
    let allowed = &|edit: &Edit| allowed(edit) && !lowers_a_version(subject, edit);
    let mended = Mender { subject, jdk, baseline, wanted, allowed }.mend_from(before.clone())?;
    let hidden = mended.report.findings.iter().filter(|it| is_new(it, Kind::HiddenVersion));
    let side_effects = hidden.map(|finding| finding.message.clone()).collect();
    Ok(Fixed { mended, side_effects })
}

/// Whether an export would give the app an older version of a library than it has.
fn lowers_a_version(subject: Subject, edit: &Edit) -> bool {
    let is_exported = |folder: &String| match edit.key {
        Key::ExportPackages => names::matches_package(&edit.value, folder),
        Key::ExportClasses => names::folder_of(&names::class_file(&edit.value)) == folder,
        Key::ImportPackages | Key::Requires => false,
    };
    let is_older = |jar: &Jar, own: &Jar| {
        let both = jar.library().1.zip(own.library().1).filter(|_| jar.is_same_library(own));
        both.is_some_and(|(exported, had)| versions::compare(exported, had).is_lt())
    };
    let plugins = subject.plugins.iter().filter(|plugin| plugin.name == edit.plugin);
    let mut jars =
        plugins.flat_map(|it| &it.jars).filter(|jar| jar.packages().iter().any(is_exported));
    jars.any(|jar| subject.app.jars.iter().any(|own| is_older(jar, own)))
}
