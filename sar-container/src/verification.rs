//! Compares an app or a sar with what its build recorded. It reads no jar and no plugin, so it also
//! serves for one that is too broken to launch.

use std::collections::BTreeSet;
use std::fmt;
use std::path::Path;

use pandora_system::files::real_path;

use crate::app::{self, App};
use crate::archive::Tree;
use crate::blob::Blob;
use crate::digest::{Digest, Hashes, RECORD};
use crate::sar::{self, Sar};
use crate::{Error, Result, container, plugin};

pub struct Verified {
    /// Of an app, these are its bundled sar's.
    pub digest: Digest,
    pub release: Option<String>,
    /// `None` if its build recorded nothing, as with release 0.1.0.
    pub differences: Option<Vec<Difference>>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Difference {
    pub file: String,
    pub change: Change,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    Added,
    Changed,
    Removed,
}

impl Change {
    pub fn name(self) -> &'static str {
        match self {
            Self::Added => "added",
            Self::Changed => "changed",
            Self::Removed => "removed",
        }
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} was {}", self.file.replace(char::is_control, "?"), self.change.name())
    }
}

/// Takes a zip or a folder.
pub fn archive(path: &Path) -> Result<Verified> {
    if path.join(app::BUNDLED).is_dir() {
        let mut tree = Tree::open(path)?;
        tree.files.retain(|name, blob| !is_boots_launcher(name, blob));
        return of_app(&tree);
    }
    if !path.is_dir() || App::is_in(path) {
        let tree = App::open_tree(path)?;
        if tree.holds(app::BUNDLED) && tree.holds("PANDORA-INF/conf") {
            let mut verified = of_app(&tree)?;
            if let (Some(all), true) = (&mut verified.differences, App::is_unpacked(&tree)?) {
                all.extend(in_trainings(&real_path(App::jar_at(path))?)?);
            }
            return Ok(verified);
        }
    }
    let tree = match path.is_dir() {
        true => Sar::open_tree(path)?,
        false => Tree::open(path)?.at_sar_root().unwrap_or_default(),
    };
    let is_plugin = tree.holds(plugin::DESCRIPTOR) || path.join(plugin::DESCRIPTOR).exists();
    if is_plugin || !(tree.holds(container::JAR) || tree.holds(sar::DESCRIPTOR)) {
        let message = format!("{} is not a Pandora app or sar", path.display());
        return Err(Error::new(
            message,
            "only those have a digest; a plugin is verified in its sar",
        ));
    }
    of_sar(&tree)
}

/// Whether it is one of the empty classes that `ExplodedLauncher.java` writes under Spring Boot's names.
fn is_boots_launcher(file: &str, blob: &Blob) -> bool {
    let Some(name) = file.strip_suffix(".class") else { return false };
    let simple = name.strip_prefix("org/springframework/boot/loader/");
    let parent = match simple.map(|it| it.trim_start_matches("launch/")) {
        Some("JarLauncher") => "io/pandora/launcher/ExplodedLauncher",
        Some("PropertiesLauncher") => "io/pandora/launcher/ExplodedLauncher$WithLoaderPath",
        _ => return false,
    };
    let class =
        |name: &str, at: u8| [&[1, 0, name.len() as u8], name.as_bytes(), &[7, 0, at]].concat();
    let (start, end) = (b"\xca\xfe\xba\xbe\0\0\0\x34\0\x05", b"\0\x01\0\x02\0\x04\0\0\0\0\0\0\0\0");
    let expected = [&start[..], &class(name, 1), &class(parent, 3), end].concat();
    blob.bytes().is_ok_and(|it| *it == *expected)
}

/// A trained start runs the launcher and the classes that are kept there.
fn in_trainings(jar: &Path) -> Result<Vec<Difference>> {
    let folder = jar.with_file_name(app::TRAINING);
    if !folder.exists() {
        return Ok(Vec::new());
    }
    let tree = Tree::from_folder(&folder)?;
    let mut all = compare(&tree, RECORD, Hashes::of(&tree, |_| true)?)?;
    all.iter_mut().for_each(|it| it.file = format!("{}/{}", app::TRAINING, it.file));
    Ok(all)
}

pub fn of_sar(tree: &Tree) -> Result<Verified> {
    let hashes = Hashes::of_sar(tree)?;
    let record = format!("lib/{RECORD}");
    // A descriptor that a patch has spoilt is named below.
    let is_recorded = tree.holds(&record) || sar::has_record(tree).unwrap_or(true);
    Ok(Verified {
        digest: hashes.digest()?,
        release: sar::release_of(tree).unwrap_or_default(),
        differences: is_recorded.then(|| compare(tree, &record, hashes)).transpose()?,
    })
}

/// `tree` has the files under their names in a fat jar.
pub fn of_app(tree: &Tree) -> Result<Verified> {
    let mut verified = of_sar(&tree.folder(app::BUNDLED))?;
    if verified.differences.is_none() && !tree.holds(app::RECORD) {
        return Ok(verified);
    }
    let mut all = BTreeSet::from_iter(compare(tree, app::RECORD, app::own_hashes(tree)?)?);
    for Difference { file, change } in verified.differences.into_iter().flatten() {
        all.insert(Difference { file: format!("{}{file}", app::BUNDLED), change });
    }
    // An image's layers have no script, and need none.
    all.remove(&Difference { file: app::SCRIPT.to_owned(), change: Change::Removed });
    let mut all = Vec::from_iter(all);
    if App::is_unpacked(tree)? {
        let jar = Path::new(&tree.origin).file_name().unwrap_or_default().to_string_lossy();
        all.iter_mut().for_each(|it| it.file = name_when_unpacked(&it.file, &jar));
    }
    verified.differences = Some(all);
    Ok(verified)
}

fn name_when_unpacked(name: &str, jar: &str) -> String {
    let mut parts = app::PARTS.iter();
    let beside = parts.find_map(|(inside, beside)| Some([*beside, name.strip_prefix(inside)?]));
    beside.map_or_else(|| format!("{jar}!/{name}"), |it| it.concat())
}

fn compare(tree: &Tree, record: &str, mut actual: Hashes) -> Result<Vec<Difference>> {
    let difference = |file: &str, change| Difference { file: file.to_owned(), change };
    let Some(blob) = tree.files.get(record) else {
        return Ok(vec![difference(record, Change::Removed)]);
    };
    let Some(recorded) = Hashes::parse(&blob.bytes()?) else {
        return Ok(vec![difference(record, Change::Changed)]);
    };
    actual.0.remove(record);
    let names = BTreeSet::from_iter(recorded.0.keys().chain(actual.0.keys()));
    let changed = |name: &String| match (recorded.0.get(name), actual.0.get(name)) {
        (None, _) => Some(difference(name, Change::Added)),
        (_, None) => Some(difference(name, Change::Removed)),
        (before, now) => (before != now).then(|| difference(name, Change::Changed)),
    };
    Ok(names.into_iter().filter_map(changed).collect())
}
