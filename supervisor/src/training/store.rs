//! Where trainings are kept, and which fits a launch.

use std::ffi::OsString;
use std::fs::Permissions;
use std::io::Write;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{self, Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

use pandora_sar::archive::Tree;
use pandora_sar::blob::Blob;
use pandora_sar::{Error, Result, app, output};

use super::checksum::{self, Integrity};
use super::class_archive::{ARCHIVE, Archiver};
use crate::cache::trainings::{self, FOLDER, LAUNCHERS, ORIGIN};
use crate::cache::{self, Cache};
use crate::launch::{Launch, option};

const APP_OPTION: &str = "-Dio.pandora.app=";

/// Enough for two JDKs, each before and after a rollback.
const KEPT_PER_APP: usize = 4;

/// The JVM compares the launcher's time, so writing it again must not change that.
const LAUNCHER_TIME: Duration = Duration::from_secs(949_363_200);

/// One app's trainings: in the cache, or beside an unpacked app.
pub struct Store {
    home: PathBuf,
    /// The app's jar. In a folder, by its real path. Otherwise as named, since it may be a symlink
    /// that is switched later.
    jar: PathBuf,
}

/// How to start from a training.
pub struct Trained {
    pub options: Vec<OsString>,
    pub launcher: PathBuf,
    pub has_damaged_archive: bool,
}

impl Store {
    pub fn of(launch: &Launch, cache: Option<&Cache>) -> Option<Self> {
        let jar = match launch.is_unpacked {
            true => launch.jar.canonicalize().ok()?,
            false => path::absolute(&launch.jar).ok()?,
        };
        let parent = match launch.is_unpacked {
            true => jar.parent()?.to_owned(),
            false => cache?.name_for_class_path(cache?.root()),
        };
        Some(Self { home: parent.join(FOLDER), jar })
    }

    /// The training for exactly this JDK, app and sar. A damaged class archive is left out.
    pub fn find(&self, launch: &Launch) -> Option<Trained> {
        if !self.home.is_dir() {
            return None;
        }
        let archiver = Archiver::find().ok()?;
        let folder = self.folder_for(launch, &archiver).ok().filter(|folder| folder.is_dir())?;
        let mut trained = self.without_archive(&folder, launch).ok()?;
        if has_archive_for(&folder, launch, &archiver) {
            match checksum::check(&folder) {
                Integrity::Whole => trained.options.extend(Archiver::using(&folder)),
                Integrity::Unknown => trained.options.extend(Archiver::using_if_whole(&folder)),
                Integrity::Damaged => trained.has_damaged_archive = true,
            }
        }
        Some(trained)
    }

    fn without_archive(&self, folder: &Path, launch: &Launch) -> Result<Trained> {
        let options = vec![self.app_option(), option("-Dio.pandora.training=", folder)];
        Ok(Trained { options, launcher: self.launcher(launch)?, has_damaged_archive: false })
    }

    pub fn app_option(&self) -> OsString {
        option(APP_OPTION, &self.jar)
    }

    fn folder_for(&self, launch: &Launch, archiver: &Archiver) -> Result<PathBuf> {
        let mut facts = archiver.jdk_identity.clone();
        let mut trees = vec![launch.tree.clone()];
        if launch.is_unpacked {
            let parts = app::PARTS.iter().map(|(_, beside)| self.jar.with_file_name(beside));
            for part in parts.filter(|part| part.is_dir()) {
                trees.push(Tree::from_folder(&part)?);
            }
        }
        for (name, blob) in trees.iter().chain(&launch.sar).flat_map(|tree| &tree.files) {
            let version = match blob {
                Blob::File(path) => fs_err::metadata(path)?.mtime(),
                _ => blob.fingerprint()?.crc.into(),
            };
            facts += &format!("{name} {} {version}\n", blob.size()?);
        }
        Ok(self.home.join(hash(facts.as_bytes())?))
    }

    /// The jar's root alone, under a name that its content gives. JDK 25 does not notice when a jar
    /// on the class path is rebuilt, and would run the old one's code from its cache.
    pub fn launcher(&self, launch: &Launch) -> Result<PathBuf> {
        let mut root = launch.tree.clone();
        root.files.retain(|name, _| !app::is_payload(name) && !name.ends_with('/'));
        let folder = self.home.join(format!("{LAUNCHERS}/{:x}", root.key()?));
        let path = folder.join("app.jar");
        let content = output::zip_in_memory(&root)?.bytes()?;
        if !fs_err::read(&path).is_ok_and(|known| known == *content) {
            cache::write_inside(&path, |file| {
                file.write_all(&content)?;
                Ok(file.set_modified(UNIX_EPOCH + LAUNCHER_TIME)?)
            })?;
        }
        Ok(path)
    }

    pub fn draft(&self) -> Result<tempfile::TempDir> {
        let mut builder = tempfile::Builder::new();
        builder.prefix(".draft-").permissions(Permissions::from_mode(0o700));
        cache::create_inside(&self.home).and_then(|()| builder.tempdir_in(&self.home)).map_err(
            |error| {
                let message = format!("cannot write in {}: {}", self.home.display(), error.kind());
                Error::new(message, "train as a user who may write there")
            },
        )
    }

    /// Makes the draft the training for this launch. Returns the argument file that names it.
    pub fn keep(&self, draft: &Path, launch: &Launch, archiver: &Archiver) -> Result<PathBuf> {
        checksum::record(draft)?;
        fs_err::write(draft.join(ORIGIN), self.origin())?;
        close_to_writers(draft)?;
        let folder = self.folder_for(launch, archiver)?;
        if folder.exists() {
            fs_err::remove_dir_all(&folder)?;
        }
        fs_err::rename(draft, &folder)?;

        let mut trained = self.without_archive(&folder, launch)?;
        if has_archive_for(&folder, launch, archiver) {
            trained.options.extend(Archiver::using_if_whole(&folder));
        }
        let file = self.write_argument_file(trained, launch)?;
        self.remove_oldest()?;
        if launch.is_unpacked {
            self.open_to_all()?;
        }
        Ok(file)
    }

    fn origin(&self) -> &[u8] {
        self.jar.as_os_str().as_bytes()
    }

    fn write_argument_file(&self, trained: Trained, launch: &Launch) -> Result<PathBuf> {
        let mut words = trained.options;
        if let Some(sar) = &launch.request.location {
            words.push(option("-Dio.pandora.location=", path::absolute(sar)?));
        }
        words.extend(["-jar".into(), trained.launcher.into()]);
        let text = Vec::from_iter(words.iter().flat_map(|word| quoted(word.as_bytes())));
        let name = if launch.is_unpacked { "java".to_owned() } else { hash(self.origin())? };
        let path = self.home.join(name + ".args");
        cache::write_inside(&path, |file| Ok(file.write_all(&text)?))?;
        Ok(path)
    }

    fn remove_oldest(&self) -> Result<()> {
        let is_own = |folder: &PathBuf| {
            fs_err::read(folder.join(ORIGIN)).is_ok_and(|it| it == self.origin())
        };
        let folders = trainings::all_in(&self.home).into_iter().map(|(folder, _)| folder);
        Ok(folders.filter(is_own).skip(KEPT_PER_APP).try_for_each(fs_err::remove_dir_all)?)
    }

    /// An unpacked app runs as any user, whatever the umask was.
    fn open_to_all(&self) -> Result<()> {
        for entry in walkdir::WalkDir::new(&self.home).into_iter().flatten() {
            let mode = if entry.file_type().is_dir() { 0o755 } else { 0o644 };
            fs_err::set_permissions(entry.path(), Permissions::from_mode(mode))?;
        }
        Ok(())
    }
}

fn has_archive_for(folder: &Path, launch: &Launch, archiver: &Archiver) -> bool {
    folder.join(ARCHIVE).is_file() && archiver.takes_archive(&launch.request.jvm_options)
}

/// The JVM has made the draft's files by the umask, which may let anyone write. The folder goes
/// last, since it has kept others out.
fn close_to_writers(draft: &Path) -> Result<()> {
    for file in fs_err::read_dir(draft)? {
        let file = file?;
        let mode = file.metadata()?.mode() & 0o644;
        fs_err::set_permissions(file.path(), Permissions::from_mode(mode))?;
    }
    Ok(fs_err::set_permissions(draft, Permissions::from_mode(0o755))?)
}

/// In a copy of an unpacked folder, the argument file would start the original.
pub fn remove_if_copied(unpacked: &Path) -> Result<()> {
    let home = unpacked.join(FOLDER);
    let own = quoted(option(APP_OPTION, unpacked.join("app.jar").canonicalize()?).as_bytes());
    if fs_err::read(home.join("java.args")).is_ok_and(|text| !text.starts_with(&own)) {
        fs_err::remove_dir_all(home)?;
    }
    Ok(())
}

fn hash(bytes: &[u8]) -> Result<String> {
    let mut tree = Tree::default();
    tree.add(String::from_utf8_lossy(bytes), Blob::of([]));
    Ok(format!("{:016x}", tree.key()?))
}

/// One line of an argument file of `java`.
fn quoted(word: &[u8]) -> Vec<u8> {
    let escaped = word.iter().flat_map(|&byte| match byte {
        b'"' | b'\\' => vec![b'\\', byte],
        b'\n' => b"\\n".to_vec(),
        b'\r' => b"\\r".to_vec(),
        _ => vec![byte],
    });
    [b'"'].into_iter().chain(escaped).chain(*b"\"\n").collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_stays_one_word_in_an_argument_file() {
        let line = quoted(b"a \"b\" #c\\d\r\n");
        assert_eq!(line, [&br#""a \"b\" #c\\d\r\n""#[..], b"\n"].concat());
    }
}
