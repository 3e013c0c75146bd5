//! `override` and `exclude` for jars that Maven did not choose: files, and ready plugins' jars.

use pandora_project::coordinates::parse_exclusion;
use pandora_project::plugin_model::Patches;
use pandora_project::{Coordinates, JarCache};
use pandora_sar::jar::Jar;
use pandora_sar::{Result, library};

/// What a jar is: from Maven, else from its one `pom.properties`, else from its file name.
struct Identity {
    /// Unknown if only the file name says what it is.
    group: Option<String>,
    artifact: String,
    classifier: String,
    version: String,
}

impl Identity {
    fn of(jar: &Jar) -> Result<Option<Self>> {
        if let Some(known) = Coordinates::of_jar(jar) {
            let Coordinates { group, artifact, classifier, version, .. } = known;
            return Ok(Some(Self { group: Some(group), artifact, classifier, version }));
        }
        let stem = library::stem(jar.file_name());
        let (name, version) = library::from_file_name(jar.file_name());
        let named = version.map(|version| (name, version));
        let contents = jar.contents()?;
        let packed = contents.maven_artifacts();
        // A jar that merges several artifacts, or a library and its user, is none of them.
        let own = packed.iter().find(|[_, artifact, _]| {
            stem == artifact
                || named.is_some_and(|(name, _)| {
                    name == artifact
                        || stem.starts_with(&format!("{artifact}-")) && packed.len() == 1
                })
        });
        Ok(match (own, named) {
            (Some([group, artifact, version]), _) => Some(Self {
                group: Some(group.clone()),
                artifact: artifact.clone(),
                classifier: stem
                    .strip_prefix(&format!("{artifact}-{version}-"))
                    .unwrap_or("")
                    .to_owned(),
                version: version.clone(),
            }),
            (None, Some((artifact, version))) => Some(Self {
                group: None,
                artifact: artifact.to_owned(),
                classifier: String::new(),
                version: version.to_owned(),
            }),
            (None, None) => None,
        })
    }

    fn is(&self, group: &str, artifact: &str) -> bool {
        self.artifact == artifact && self.group.as_ref().is_none_or(|own| own == group)
    }
}

/// The version of this artifact that the jar is, if it is that artifact.
pub fn version_in(jar: &Jar, artifact: &Coordinates) -> Result<Option<String>> {
    let identity =
        Identity::of(jar)?.filter(|identity| identity.is(&artifact.group, &artifact.artifact));
    Ok(identity.map(|identity| identity.version))
}

/// Applies the patches, and keeps `exported` pointing at the same jars. `fetch` gives a jar for each override.
pub fn apply(
    patches: &Patches,
    (jars, exported): (&mut Vec<Jar>, &mut Vec<String>),
    cache: &JarCache,
    fetch: &dyn Fn(&[Coordinates]) -> Result<Vec<Jar>>,
) -> Result<()> {
    if patches.is_empty() {
        return Ok(());
    }
    let mut kept = Vec::new();
    for jar in jars.drain(..) {
        let Some(identity) = Identity::of(&jar)? else {
            kept.push((jar, None));
            continue;
        };
        let mut exclusions =
            patches.exclude.iter().filter_map(|exclusion| parse_exclusion(exclusion));
        if exclusions.any(|(group, artifact)| identity.is(group, artifact)) {
            exported.retain(|name| *name != jar.name);
            continue;
        }
        let patch =
            patches.overrides.iter().find(|patch| identity.is(&patch.group, &patch.artifact));
        let patch =
            patch.filter(|patch| patch.version != identity.version && !patch.version.contains(','));
        kept.push((
            jar,
            patch.map(|patch| Coordinates { classifier: identity.classifier, ..patch.clone() }),
        ));
    }
    let given = |patch: &Coordinates| patches.files.iter().find(|file| file.coordinates == *patch);
    let wanted = kept.iter().filter_map(|(_, patch)| patch.clone());
    let wanted = Vec::from_iter(wanted.filter(|patch| given(patch).is_none()));
    let fetched = fetch(&wanted)?;
    let were_exported = std::mem::take(exported);
    for (old, patch) in kept {
        let was_exported = were_exported.contains(&old.name);
        let fetched_at = wanted.iter().position(|it| Some(it) == patch.as_ref());
        let jar = match patch.as_ref().and_then(given) {
            Some(file) => file.jar(cache)?,
            None => fetched_at.map_or(old, |at| fetched[at].clone()),
        };
        let jar = jar.placed_among(jars);
        exported.extend(was_exported.then(|| jar.name.clone()));
        jars.push(jar);
    }
    Ok(())
}
