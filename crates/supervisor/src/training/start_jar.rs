//! The jar that a trained app starts from when the JVM's own loader defines its classes. Its
//! manifest puts the launcher and the plan's sources on the JVM's class path.

use std::path::{Component, Path};

use pandora_sar::archive::Tree;
use pandora_sar::blob::Blob;
use pandora_sar::manifest::{self, Manifest};
use pandora_sar::{Result, app};

use super::probe::ArchivableSources;
use crate::launch::Launch;

const PLAN: &str = "META-INF/pandora-plan";
const OPENED: &str = "java.base/jdk.internal.loader";

/// The section of the manifest that has the whole class path. `JvmLoader.java` reads it.
const SECTION: &str = "pandora-plan";

/// `class_path` has the launcher, and then a jar for each source of the plan.
///
/// HotSpot must see these jars to archive their classes, but Java code that runs before `main` must
/// not, since the app may have changed. HotSpot takes a line that starts with `Class-Path: ` from
/// anywhere in a manifest, and Java takes that name in any case from the main section alone.
pub fn of(
    launch: &Launch,
    classes: &Tree,
    plan: &ArchivableSources,
    class_path: &[String],
) -> Result<Tree> {
    let mut manifest = app::manifest_of(&launch.tree)?.main_section(|_| true);
    let opens = Vec::from_iter(manifest.get("Add-Opens").into_iter().chain([OPENED])).join(" ");
    manifest.set("Add-Opens", &opens);
    manifest.set("class-path", &class_path[0]);
    manifest.set_only_section(SECTION, "Class-Path", &class_path.join(" "));
    let mut jar = classes.clone();
    jar.add(manifest::PATH, manifest.to_blob());
    jar.add(PLAN, Blob::of(plan.0.clone()));
    Ok(jar)
}

/// The JVM archives no class of a folder, so it gets a jar with the classes of the app's.
pub fn of_class_folder(launch: &Launch, folder: &Path) -> Result<Tree> {
    let mut jar = match launch.is_unpacked {
        true => Tree::from_folder(folder)?,
        false => launch.tree.folder("BOOT-INF/classes/"),
    };
    let manifest = jar.files.get(manifest::PATH).map(Blob::bytes).transpose()?;
    jar.files.retain(|name, _| name.ends_with(".class") && !name.starts_with("META-INF/"));
    if let Some(bytes) = manifest {
        // It gives the packages their versions. In a folder, its Class-Path meant nothing.
        let mut manifest = Manifest::parse(&bytes);
        manifest.set("Class-Path", "");
        jar.add(manifest::PATH, manifest.to_blob());
    }
    Ok(jar)
}

/// How a manifest in `folder` names `target`. Both are absolute. `None` if HotSpot, which decodes
/// nothing there, and Java would read it differently.
pub fn entry_for(folder: &Path, target: &Path) -> Option<String> {
    let common = folder.components().zip(target.components()).take_while(|(a, b)| a == b).count();
    let up = folder.components().skip(common).map(|_| Some(".."));
    let down = target.components().skip(common).map(|part| match part {
        Component::Normal(name) => name.to_str(),
        _ => None,
    });
    let entry = up.chain(down).collect::<Option<Vec<_>>>()?.join("/");
    entry.chars().all(|it| it.is_ascii_alphanumeric() || "._+-/".contains(it)).then_some(entry)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entry(target: &str) -> Option<String> {
        entry_for(Path::new("/my app/training/launchers/1f"), Path::new(target))
    }

    #[test]
    fn an_entry_leaves_out_what_both_paths_share() {
        assert_eq!(entry("/my app/lib/a-1.0.jar").unwrap(), "../../../lib/a-1.0.jar");
        assert_eq!(entry("/my app/training/launchers/2e/app.jar").unwrap(), "../2e/app.jar");
    }

    #[test]
    fn a_name_that_needs_encoding_is_no_entry() {
        for target in ["/my app/lib/a b.jar", "/my app/lib/a%20b.jar", "/other place/a.jar"] {
            assert_eq!(entry(target), None);
        }
    }
}
