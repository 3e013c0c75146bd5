//! The libraries that a plugin has in an older version than before, as when a release has lost an
//! emergency patch.

use std::fmt;

use pandora_sar::jar::Jar;
use pandora_sar::plugin::Plugin;
use pandora_sar::versions;
use serde::Serialize;

#[derive(Serialize)]
pub struct Downgrade {
    pub plugin: String,
    pub library: String,
    pub old: String,
    pub new: String,
}

impl fmt::Display for Downgrade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { plugin, library, old, new } = self;
        write!(f, "in the plugin {plugin}, {library} goes back from {old} to the older {new}")
    }
}

pub fn between(old: &[Plugin], new: &[Plugin]) -> Vec<Downgrade> {
    let mut found = Vec::new();
    for before in old {
        let Some(after) = new.iter().find(|it| it.name == before.name) else { continue };
        for jar in &before.jars {
            let successors = after.jars.iter().filter(|it| it.is_same_library(jar));
            let newest = successors.filter_map(version_of).max_by(|a, b| versions::compare(a, b));
            if let Some((old, new)) = version_of(jar).zip(newest)
                && versions::compare(&new, &old).is_lt()
            {
                let (plugin, library) = (before.name.clone(), jar.library().0.to_owned());
                found.push(Downgrade { plugin, library, old, new });
            }
        }
    }
    found
}

/// A patched jar may have kept the old file's name, so what it says of itself comes first.
fn version_of(jar: &Jar) -> Option<String> {
    let (name, named) = jar.library();
    let artifacts = jar.contents().ok()?.maven_artifacts();
    let own = artifacts.into_iter().find(|[_, artifact, _]| artifact == name);
    let stated = own.map(|[_, _, version]| version);
    // A vendor's rebuild may add to the version in the name alone.
    let extends = |it: &&str| stated.as_ref().is_none_or(|stated| it.starts_with(stated));
    named.filter(extends).map(str::to_owned).or(stated)
}
