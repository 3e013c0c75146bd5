//! Finds the coordinates of a jar that came without them.

use std::collections::BTreeMap;
use std::path::Path;

use pandora_sar::blob::Blob;
use pandora_sar::jar::Jar;

use crate::coordinates::Coordinates;
use crate::local_repository;

/// Deeper than any group's folders, and the two of artifact and version.
const DEEPEST_RELEASE: usize = 12;

/// What Gradle has for a plain file, or a project, that is no release of anything.
const NO_VERSION: &str = "unspecified";

/// From the resolver that supplied the jar, or else from its `pom.properties`. A jar that merges
/// others has their descriptors too, so the one of its own name counts.
pub fn stated_by(jar: &Jar) -> Option<Coordinates> {
    if let Some(resolved) = Coordinates::of_jar(jar).filter(|it| it.version != NO_VERSION) {
        return Some(resolved);
    }
    let packed = jar.contents().ok()?.maven_artifacts();
    let is_own = |[_, artifact, version]: &&[String; 3]| {
        jar.file_name().starts_with(&format!("{artifact}-{version}"))
    };
    Coordinates::parse(&packed.iter().find(is_own)?.join(":")).ok()
}

/// By file name, for each jar that Maven or Gradle has downloaded here with the same content.
pub fn groups_on_this_machine(jars: &[&Jar]) -> BTreeMap<String, String> {
    let wanted = BTreeMap::from_iter(jars.iter().filter_map(|jar| {
        let (artifact, version) = jar.library();
        Some((Path::new(artifact).join(version?), *jar))
    }));
    let gradle =
        pandora_system::places::home().map(|home| home.join(".gradle/caches/modules-2/files-2.1"));
    let mut groups = BTreeMap::new();
    for repository in local_repository::candidates().into_iter().chain(gradle) {
        let walk =
            walkdir::WalkDir::new(&repository).max_depth(DEEPEST_RELEASE).sort_by_file_name();
        for folder in walk.into_iter().filter_entry(|it| it.file_type().is_dir()).flatten() {
            let parts =
                Vec::from_iter(folder.path().strip_prefix(&repository).into_iter().flatten());
            let [group @ .., artifact, version] = &parts[..] else { continue };
            let Some(jar) = wanted.get(&Path::new(artifact).join(version)) else { continue };
            // Gradle has one more folder, named after the file's hash.
            let mut files = walkdir::WalkDir::new(folder.path()).max_depth(2).into_iter().flatten();
            let is_there = files.any(|it| {
                let download = || Blob::File(it.path().to_owned()).sha256().ok();
                it.file_name() == jar.file_name()
                    && download().is_some_and(|it| Some(it) == jar.blob.sha256().ok())
            });
            let group = Vec::from_iter(group.iter().map(|it| it.to_string_lossy())).join(".");
            groups.extend(is_there.then(|| (jar.file_name().to_owned(), group)));
        }
    }
    groups
}
