//! Tells which sar a JVM runs on, from the files that it holds open: the container's jar in a
//! folder, or the two that `Tree.anchor` in the container opens for a zip.

use std::collections::{BTreeMap, HashMap};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use pandora_sar::archive::Tree;
use pandora_sar::blob::{Blob, Bytes};
use pandora_sar::digest::{Digest, Hashes, RECORD};
use pandora_sar::sar::{self, Sar};
use pandora_sar::{app, container};
use walkdir::WalkDir;

use crate::identity::SarIdentity;

/// Where the container leaves the sar's zip open.
const ANCHOR_POSITION: u64 = 0x7fff_5a12;

/// Remembers each digest, since the JVMs of one machine mostly share a sar.
#[derive(Default)]
pub struct OpenSars {
    /// By the device and inode of a sar's folder, or of its folder in the cache.
    digests: HashMap<(u64, u64), Option<String>>,
}

struct OpenFile {
    /// Opens it, even if it has been deleted or replaced by a rename.
    link: PathBuf,
    path: PathBuf,
    is_deleted: bool,
}

impl OpenSars {
    pub fn of_host(pid: u32) -> SarIdentity {
        let copy = folder_above(&open_files(pid), container::JAR);
        copy.and_then(|it| SarIdentity::read_for_host(&as_seen_by(pid, &it))).unwrap_or_default()
    }

    pub fn of_jvm(&mut self, pid: u32) -> SarIdentity {
        let files = open_files(pid);
        if let Some(zip) = files.iter().find(|file| is_anchor(pid, file)) {
            let cached = folder_above(&files, sar::DESCRIPTOR).map(|it| as_seen_by(pid, &it));
            let digest_of = |folder: &Path| digest_of_cached(folder, &zip.link);
            return self.identity(cached.as_deref(), &zip.path, digest_of);
        }
        let Some(folder) = folder_above(&files, container::JAR) else {
            return SarIdentity::default();
        };
        let digest_of = |folder: &Path| Digest::of_sar(&Sar::open_tree(folder).ok()?).ok();
        let seen = Some(as_seen_by(pid, &folder)).filter(|it| !has_changed_under(pid, it));
        self.identity(seen.as_deref(), &folder, digest_of)
    }

    fn identity(
        &mut self,
        folder: Option<&Path>,
        real_path: &Path,
        digest_of: impl Fn(&Path) -> Option<Digest>,
    ) -> SarIdentity {
        let mut identity =
            SarIdentity { real_path: Some(real_path.display().to_string()), ..Default::default() };
        if let Some((folder, Ok(facts))) = folder.map(|it| (it, it.metadata())) {
            let known = self.digests.entry((facts.dev(), facts.ino()));
            let digest = known.or_insert_with(|| digest_of(folder).map(|it| it.to_string()));
            identity.digest.clone_from(digest);
            identity.release =
                Sar::open_tree(folder).and_then(|it| sar::release_of(&it)).ok().flatten();
        }
        identity
    }
}

/// The latest that the process can have started. The kernel counts that in ticks since it booted.
fn start_of(pid: u32) -> Option<SystemTime> {
    const TICK: Duration = Duration::from_millis(10);
    const FIELD_AFTER_NAME: usize = 19;
    let stat = fs_err::read_to_string(format!("/proc/{pid}/stat")).ok()?;
    let field = stat.rsplit_once(')')?.1.split_whitespace().nth(FIELD_AFTER_NAME)?;
    let since_boot =
        Duration::from_secs_f64((field.parse::<f64>().ok()? + 1.0) * TICK.as_secs_f64());
    let uptime = fs_err::read_to_string("/proc/uptime").ok()?;
    let uptime = Duration::from_secs_f64(uptime.split_whitespace().next()?.parse().ok()?);
    Some(SystemTime::now() - uptime + since_boot)
}

/// Whether a file of the sar's folder is newer than the process, which may then run other code.
fn has_changed_under(pid: u32, folder: &Path) -> bool {
    let Some(started) = start_of(pid) else { return false };
    let files = ["lib", "plugins"].into_iter().flat_map(|part| WalkDir::new(folder.join(part)));
    let mut changes = files.flatten().flat_map(|file| file.path().symlink_metadata());
    changes
        .any(|it| UNIX_EPOCH + Duration::new(it.ctime() as u64, it.ctime_nsec() as u32) > started)
}

fn open_files(pid: u32) -> Vec<OpenFile> {
    let descriptors = Path::new(&format!("/proc/{pid}/fd")).read_dir();
    let open = |link: PathBuf| {
        let target = link.read_link().ok()?;
        let deleted =
            target.to_str().and_then(|it| it.strip_suffix(" (deleted)")).map(PathBuf::from);
        Some(OpenFile { link, is_deleted: deleted.is_some(), path: deleted.unwrap_or(target) })
    };
    descriptors.into_iter().flatten().flatten().filter_map(|it| open(it.path())).collect()
}

fn is_anchor(pid: u32, file: &OpenFile) -> bool {
    let number = file.link.file_name().unwrap_or_default();
    let facts = || fs_err::read_to_string(Path::new(&format!("/proc/{pid}/fdinfo")).join(number));
    file.path.is_absolute()
        && facts().is_ok_and(|text| text.starts_with(&format!("pos:\t{ANCHOR_POSITION}\n")))
}

/// `name` lies in a sar's `lib/`. If that file is gone, another sar may have its place by now.
fn folder_above(files: &[OpenFile], name: &str) -> Option<PathBuf> {
    let file = files.iter().find(|file| file.path.ends_with(name) && !file.is_deleted)?;
    file.path.ancestors().nth(2).map(Path::to_owned)
}

/// The process may be in a container.
fn as_seen_by(pid: u32, path: &Path) -> PathBuf {
    Path::new(&format!("/proc/{pid}/root")).join(path.strip_prefix("/").unwrap_or(path))
}

/// `folder` has the sar's files but for the jars, under the cache's `archives/KEY`.
fn digest_of_cached(folder: &Path, zip: &Path) -> Option<Digest> {
    let is_archive = |it: &&Path| it.parent().is_some_and(|above| above.ends_with("archives"));
    let home = folder.ancestors().find(is_archive)?;
    let key = u64::from_str_radix(home.file_name()?.to_str()?, 16).ok()?;
    let sar = sar_in(zip, key).or_else(|| as_recorded(folder, home))?;
    Digest::of_sar(&sar).ok()
}

/// `None` if the zip has been overwritten since it had this key.
fn sar_in(zip: &Path, key: u64) -> Option<Tree> {
    // A mapped file that is overwritten just now would end this process.
    let tree = Tree::from_zip(Bytes::new(fs_err::read(zip).ok()?), "").ok()?;
    let is_app = tree.files.contains_key(app::DESCRIPTOR);
    let unpacked = if is_app { app::payload(&tree) } else { tree.at_sar_root().ok()? };
    let sar = if is_app { tree.folder(app::BUNDLED) } else { unpacked.clone() };
    (unpacked.key().ok()? == key).then_some(sar)
}

/// The cache does not know the jars' names, so the sar's record gives them. `None` if a jar was
/// patched, since the record then does not fit.
fn as_recorded(folder: &Path, home: &Path) -> Option<Tree> {
    let mut jars = BTreeMap::new();
    let uses = fs_err::read_to_string(home.join("uses")).ok()?;
    for key in uses.lines() {
        let copies = home.ancestors().nth(2)?.join("jars").join(key).read_dir().ok()?;
        let jar = Blob::File(copies.flatten().next()?.path());
        jars.insert(jar.sha256().ok()?, jar);
    }
    let mut sar = Sar::open_tree(folder).ok()?;
    sar.files.retain(|name, _| !name.ends_with('/'));
    let record = Hashes::parse(&fs_err::read(folder.join("lib").join(RECORD)).ok()?)?;
    for (name, hash) in record.0.iter().filter(|(name, _)| name.ends_with(".jar")) {
        sar.add(name, jars.get(hash)?.clone());
    }
    let key = format!("{:x}", sar.key().ok()?);
    home.ends_with(key).then_some(sar)
}
