//! Candidates that take a jar out: one that duplicates or fights another, or one that has a
//! successor under another name.

use std::cmp::Ordering;

use pandora_check::{LoggingFault, Nature};
use pandora_project::Coordinates;
use pandora_project::edit::BuildChange;
use pandora_sar::Result;
use pandora_sar::jar::{Jar, NEWEST_JAVA};

use super::candidate::Candidate;
use super::versions::Maker;
use crate::blame::{has_code, is_chosen};
use crate::diagnosis::Remedy;
use crate::releases::{self, is_older, major};
use crate::suspicion::{Cause, Suspicion};

impl Maker<'_> {
    pub fn exclusions(&self, conflict: &Suspicion) -> Vec<Candidate> {
        let (user, won) = (conflict.user.as_ref(), conflict.won.as_ref());
        let Some(Nature::Logging(fault)) = conflict.nature() else {
            let copies =
                won.into_iter().chain(user).filter_map(|jar| Some((jar, self.twin_of(jar)?)));
            let without = |(jar, twin): (&Jar, &Jar)| {
                self.exclusion(jar, &format!("whose classes {} has too", twin.library().0))
            };
            return copies.flat_map(without).collect();
        };
        let mut rivals = Vec::from_iter(user.into_iter().chain(won));
        match fault {
            // A binding that nothing would use can go only if another is left.
            LoggingFault::OtherApi
                if conflict.clashes[0].is_certain || !self.has_other_binding(conflict) =>
            {
                rivals.clear()
            }
            LoggingFault::OtherApi => rivals.truncate(1),
            // The log stays where it goes now, unless the app is set up for the ignored binding.
            LoggingFault::SecondBinding if conflict.clashes[0].is_certain => rivals.reverse(),
            LoggingFault::SecondBinding => {}
            // If the app brings both, the one nearer to it in the graph is the intended one.
            LoggingFault::Loop => rivals.sort_by_key(|jar| {
                let depth =
                    self.app.libraries.of_jar(jar).map(|it| self.app.libraries.path_to(it).len());
                (
                    is_chosen(&self.app.built.app.jars, &self.app.libraries, jar),
                    std::cmp::Reverse(depth),
                    user.is_some_and(|it| it.label == jar.label),
                )
            }),
        }
        rivals
            .into_iter()
            .flat_map(|jar| self.exclusion(jar, "so that one logging system is left"))
            .collect()
    }

    fn has_other_binding(&self, conflict: &Suspicion) -> bool {
        let is_binding = |jar: &Jar| {
            let files = [
                "org/slf4j/impl/StaticLoggerBinder.class",
                "META-INF/services/org.slf4j.spi.SLF4JServiceProvider",
            ];
            jar.contents()
                .is_ok_and(|it| files.iter().any(|file| it.find(file, NEWEST_JAVA).is_some()))
        };
        let others = self
            .app
            .built
            .app
            .jars
            .iter()
            .filter(|it| conflict.user.iter().all(|user| user.label != it.label));
        others.into_iter().any(is_binding)
    }

    /// Another of the app's jars that has at least half of this one's classes.
    fn twin_of(&self, jar: &Jar) -> Option<&Jar> {
        let classes = Vec::from_iter(jar.contents().ok()?.classes(NEWEST_JAVA));
        let others =
            self.app.built.app.jars.iter().filter(|it| it.label != jar.label && !it.is_hosts);
        others.filter(|it| !it.packages().is_disjoint(jar.packages())).find(|other| {
            let has = |class: &&&str| {
                other.contents().is_ok_and(|it| it.find(class, NEWEST_JAVA).is_some())
            };
            2 * classes.iter().filter(has).count() >= classes.len()
        })
    }

    /// First with the starter that only brings it and its like, if there is one.
    fn exclusion(&self, jar: &Jar, reason: &str) -> Vec<Candidate> {
        let (libraries, jars) = (&self.app.libraries, &self.app.built.app.jars);
        let Some(library) = libraries.of_jar(jar).filter(|it| !libraries.is_module(it)) else {
            return Vec::new();
        };
        let path = libraries.path_to(library);
        let starter = path.last().and_then(|it| it.from.as_ref()).filter(|it| {
            path.len() > 2 && !libraries.is_module(it) && !has_code(jars, libraries, it)
        });
        let without = |it: &Coordinates| {
            let changes = vec![BuildChange::Exclude(it.key())];
            Candidate::new(Remedy::Exclude, changes, format!("exclude {}", it.artifact), reason)
        };
        starter.into_iter().chain([library]).map(without).collect()
    }

    /// Makers name the build for a new major version after it, in the same group.
    pub fn replacements(&self, conflict: &Suspicion) -> Result<Vec<Candidate>> {
        let libraries = &self.app.libraries;
        let mut path = conflict.path_to_user();
        path.retain(|it| !libraries.is_module(it));
        let Some(&old) = path.first().filter(|_| conflict.won.is_some()) else {
            return Ok(Vec::new());
        };
        let major_of = |word: &str| {
            let foreign = libraries
                .graph
                .nodes
                .iter()
                .map(|it| &it.coordinates)
                .filter(|it| it.group != old.group);
            let named = foreign.filter(|it| it.group.split('.').any(|part| part == word));
            named.map(|it| major(&it.version)).max()
        };
        let names = successors(&old.artifact, &major_of, matches!(conflict.cause, Cause::Renamed));
        let successors = Vec::from_iter(
            names.into_iter().map(|artifact| Coordinates { artifact, ..old.clone() }),
        );
        self.catalogue.list(successors.iter().cloned())?;
        let mut candidates = Vec::new();
        for new in successors.iter().filter(|it| libraries.get(&it.key()).is_none()) {
            let all = self.catalogue.releases(new).unwrap_or_default();
            let newer = releases::stable(&all, &old.version, Ordering::Greater).into_iter().next();
            let version = all.iter().find(|it| **it == old.version).cloned().or(newer);
            for new in version
                .filter(|it| !is_older(it, &old.version))
                .map(|it| new.with_version(&it))
                .into_iter()
            {
                let action =
                    format!("replace {} by {} {}", old.artifact, new.artifact, new.version);
                let changes = vec![BuildChange::Replace(old.key(), new)];
                candidates.push(Candidate::new(
                    Remedy::Replace,
                    changes,
                    action,
                    "its build for what the app has",
                ));
            }
        }
        Ok(candidates)
    }
}

/// `major_of` gives the app's major version of the project that a word names.
fn successors(
    artifact: &str,
    major_of: &dyn Fn(&str) -> Option<u64>,
    is_renamed: bool,
) -> Vec<String> {
    let words = Vec::from_iter(artifact.split('-'));
    let mut names = Vec::new();
    for (at, word) in words.iter().enumerate() {
        let stem = word.trim_end_matches(|it: char| it.is_ascii_digit());
        let Some(major) = major_of(stem).filter(|it| *it > 1) else { continue };
        let mut forms = vec![format!("{stem}{major}"), format!("{stem}-{major}")];
        forms.extend(
            (stem == "boot" && !words.contains(&"spring")).then(|| format!("spring-boot{major}")),
        );
        names.extend(
            forms
                .iter()
                .map(|form| [&words[..at], &[form.as_str()], &words[at + 1..]].concat().join("-")),
        );
    }
    if is_renamed {
        names.extend([format!("{artifact}-jakarta"), artifact.replace("javax", "jakarta")]);
    }
    names.retain(|it| it != artifact);
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_successor_is_named_after_the_major_version_that_the_app_has() {
        let major_of =
            |word: &str| [("slf4j", 2), ("boot", 3)].iter().find(|it| it.0 == word).map(|it| it.1);
        assert_eq!(
            successors("log-slf4j-impl", &major_of, false),
            ["log-slf4j2-impl", "log-slf4j-2-impl"]
        );
        assert!(
            successors("a-boot-starter", &major_of, false)
                .contains(&"a-spring-boot3-starter".to_owned())
        );
        assert_eq!(
            successors("a-spring-boot2", &major_of, false),
            ["a-spring-boot3", "a-spring-boot-3"]
        );
        assert_eq!(successors("a-web", &major_of, true), ["a-web-jakarta"]);
    }
}
