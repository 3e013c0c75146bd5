//! Holds each `override` to its purpose. In an emergency, a patch that misses is worse than none.

use pandora_sar::jar::Jar;
use pandora_sar::{Error, Result, versions};

use crate::coordinates::Coordinates;
use crate::patches;
use crate::resolver::Report;

/// What a build has packed, once its overrides are applied.
pub struct Patched<'a> {
    /// The jars that the override applies to.
    pub reached: Vec<&'a Jar>,
    /// The app's jars, if it is an override for all plugins.
    pub beyond: &'a [Jar],
    /// Each artifact that Maven answered with another, and that one.
    pub relocations: &'a [(Coordinates, Coordinates)],
    pub report: &'a dyn Report,
}

impl Patched<'_> {
    /// Returns whether some jar is now the artifact that the override names.
    pub fn check(&self, patch: &Coordinates) -> Result<bool> {
        let moved = self.relocations.iter().find(|(old, _)| old.same_artifact(patch));
        let mut is_applied = false;
        for jar in &self.reached {
            match patches::version_in(jar, patch)? {
                Some(version) if !allows(patch, &version) => {
                    let message = format!("the override {patch} has left {} as it was", jar.label);
                    return Err(Error::new(message, "name one version, and no range"));
                }
                Some(_) => is_applied = true,
                None => {}
            }
            if let Some((_, new)) = moved {
                is_applied |= patches::version_in(jar, new)?.is_some();
            }
        }
        for jar in self.reached.iter().copied().chain(self.beyond) {
            let others = other_versions_in(jar, patch)?;
            let is_older = |version: &String| versions::compare(version, &patch.version).is_lt();
            if !is_applied && others.iter().any(is_older) {
                let message = format!(
                    "the override {patch} changed nothing, and {} still holds an older version",
                    jar.label
                );
                return Err(Error::new(message, REACH));
            }
            if !others.is_empty() {
                let label = &jar.label;
                self.report.warning(&format!(
                    "{label} still holds another version than the override {patch}, which reaches \
                     neither the app's jars nor a copy merged into another jar"
                ));
            }
        }
        if !is_applied {
            self.refuse_other_group(patch)?;
        }
        Ok(is_applied)
    }

    fn refuse_other_group(&self, patch: &Coordinates) -> Result<()> {
        let known = self.reached.iter().filter_map(|jar| jar.coordinates.as_deref());
        let mut known = known.flat_map(Coordinates::parse);
        let is_meant = |it: &Coordinates| {
            it.artifact == patch.artifact && versions::compare(&it.version, &patch.version).is_lt()
        };
        let Some(meant) = known.find(is_meant) else { return Ok(()) };
        Err(Error::new(
            format!("the override {patch} changed nothing, and a plugin still has {meant}"),
            format!("name it by its group there, {}", meant.group),
        ))
    }
}

const REACH: &str = "an override reaches neither the app's jars nor a copy merged into another \
                     jar; upgrade that jar, or remove the override";

fn allows(patch: &Coordinates, version: &str) -> bool {
    if !patch.version.starts_with(['[', '(']) {
        let held = Coordinates { version: version.to_owned(), ..patch.clone() };
        return held.floating().version == patch.floating().version;
    }
    // Of several intervals, as in `[1,2),[3,4)`, one must hold it.
    let mut intervals =
        patch.version.split_inclusive([']', ')']).map(|it| it.trim_start_matches(','));
    let is_met = |bound: &String| versions::meets(version, bound) == Some(true);
    intervals.any(|it| versions::bounds_of(it).is_some_and(|bounds| bounds.iter().all(is_met)))
}

/// The versions of the artifact that the jar is, or has merged in, and that the override rules out.
fn other_versions_in(jar: &Jar, patch: &Coordinates) -> Result<Vec<String>> {
    let merged = jar.contents()?.maven_artifacts().into_iter();
    let merged =
        merged.filter(|[group, artifact, _]| (group, artifact) == (&patch.group, &patch.artifact));
    let held = merged.map(|[.., version]| version).chain(patches::version_in(jar, patch)?);
    Ok(held.filter(|version| !allows(patch, version)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_override_allows_its_version_or_its_range() {
        let allowed = |patch: &str, version| {
            allows(&Coordinates::parse(&format!("g:a:{patch}")).unwrap(), version)
        };
        assert!(allowed("2", "2") && !allowed("2", "1"));
        assert!(allowed("[1,2),[3,)", "3.1") && !allowed("[1,2),[3,)", "2.5"));
        assert!(allowed("1-20240101.120000-1", "1-SNAPSHOT"));
    }
}
