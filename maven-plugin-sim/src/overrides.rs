//! Holds each `override` to its purpose. In an emergency, a patch that misses is worse than none.

use std::collections::HashSet;

use pandora_project::plugin_model::PluginModel;
use pandora_project::{Coordinates, Resolution};
use pandora_sar::jar::{Jar, NEWEST_JAVA};
use pandora_sar::plugin::Plugin;
use pandora_sar::{Error, Result, versions};

use crate::patches;
use crate::plugin_assembler::PluginAssembler;

/// The most slips of the hand by which a name that no repository has stands for another.
const MAX_TYPOS: usize = 2;

/// Judges each override of a project by what the build has packed.
pub fn check(
    models: &[PluginModel],
    plugins: &[Plugin],
    app_jars: &[Jar],
    maker: &PluginAssembler,
) -> Result<()> {
    let log = maker.log;
    let own_overrides = |plugin: &Plugin| {
        let table = models.iter().find(|it| it.name.value == plugin.name);
        table.map_or(&[][..], |it| &it.inputs.patches.overrides)
    };
    for plugin in plugins {
        let own = Patched { reached: plugin.jars.iter().collect(), beyond: &[], maker };
        for patch in own_overrides(plugin) {
            if !own.check(patch)? {
                let name = &plugin.name;
                log.warning(&format!("the override {patch} matches no jar of the plugin {name}"));
            }
        }
    }
    for patch in &maker.general.overrides {
        // A plugin's own override of an artifact wins there.
        let has_own =
            |plugin: &Plugin| own_overrides(plugin).iter().any(|it| it.same_artifact(patch));
        let reached = plugins.iter().filter(|it| !has_own(it)).flat_map(|it| &it.jars).collect();
        let is_applied = Patched { reached, beyond: app_jars, maker }.check(patch)?;
        if !is_applied && !plugins.iter().any(has_own) {
            log.warning(&format!("the override {patch} matches no jar of any plugin"));
        }
    }
    Ok(())
}

/// What a build has packed, once its overrides are applied.
struct Patched<'a> {
    /// The jars that the override applies to.
    reached: Vec<&'a Jar>,
    /// The app's jars, if it is an override for all plugins.
    beyond: &'a [Jar],
    maker: &'a PluginAssembler<'a>,
}

impl Patched<'_> {
    /// Returns whether some jar is now the artifact that the override names.
    fn check(&self, patch: &Coordinates) -> Result<bool> {
        let relocations = self.maker.relocations.borrow();
        let moved = relocations.iter().find(|(old, _)| old.same_artifact(patch));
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
                self.maker.log.warning(&format!(
                    "{label} still holds another version than the override {patch}\n  \
                     An override reaches neither the app's jars nor a copy merged into another jar"
                ));
            }
        }
        Ok(is_applied || self.is_met_by_another_name(patch)?)
    }

    /// True if Maven has followed a relocation. An error if a jar of another name was meant.
    fn is_met_by_another_name(&self, patch: &Coordinates) -> Result<bool> {
        self.refuse_near_name(patch, |present| present.artifact == patch.artifact)?;
        if self.reached.is_empty() {
            return Ok(false);
        }
        let given = match self.maker.resolver.look_up(std::slice::from_ref(patch))?.remove(0) {
            Resolution::Found(given) => given,
            Resolution::NotFound(_) => {
                let is_mistyped = |present: &Coordinates| {
                    strsim::damerau_levenshtein(
                        &present.key().to_string(),
                        &patch.key().to_string(),
                    ) <= MAX_TYPOS
                };
                return self.refuse_near_name(patch, is_mistyped).map(|()| false);
            }
            // With no network, no name is known to be wrong.
            Resolution::Unavailable(_) => return Ok(false),
        };
        let Some(replacement) = self.maker.jars.jars_of(&given.nodes)?.pop() else {
            return Ok(false);
        };
        let mut is_met = false;
        for jar in &self.reached {
            let is_older =
                jar.library().1.is_some_and(|it| versions::compare(it, &patch.version).is_lt());
            if is_older && have_the_same_classes(jar, &replacement)? {
                let label = &jar.label;
                return Err(Error::new(
                    format!("the override {patch} changed nothing, and {label} has its classes"),
                    "override that jar by its own name, or exclude it and add the new one",
                ));
            }
            for node in &given.nodes {
                is_met |= patches::version_in(jar, &node.coordinates)?.is_some();
            }
        }
        Ok(is_met)
    }

    fn refuse_near_name(
        &self,
        patch: &Coordinates,
        is_near: impl Fn(&Coordinates) -> bool,
    ) -> Result<()> {
        let known = self.reached.iter().filter_map(|jar| jar.coordinates.as_deref());
        let is_meant = |it: &Coordinates| {
            is_near(it) && versions::compare(&it.version, &patch.version).is_lt()
        };
        let Some(meant) = known.flat_map(Coordinates::parse).find(is_meant) else { return Ok(()) };
        Err(Error::new(
            format!("the override {patch} changed nothing, and a plugin still has {meant}"),
            format!("name it as it is named there, {}", meant.key()),
        ))
    }
}

/// Most of each one's, as two releases of one library have.
fn have_the_same_classes(one: &Jar, other: &Jar) -> Result<bool> {
    let ones = HashSet::<&str>::from_iter(one.contents()?.classes(NEWEST_JAVA));
    let others = HashSet::from_iter(other.contents()?.classes(NEWEST_JAVA));
    Ok(2 * ones.intersection(&others).count() > ones.len().max(others.len()))
}

const REACH: &str = "an override reaches neither the app's jars nor a copy merged into another jar.\n\
                Upgrade that jar, or remove the override";

fn allows(patch: &Coordinates, version: &str) -> bool {
    if !patch.version.starts_with(['[', '(']) {
        let present = patch.with_version(version);
        return present.floating().version == patch.floating().version;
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
    let present = merged.map(|[.., version]| version).chain(patches::version_in(jar, patch)?);
    Ok(present.filter(|version| !allows(patch, version)).collect())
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
