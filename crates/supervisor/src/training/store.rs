//! Where trainings are kept, and which fits a launch.

use std::ffi::OsString;
use std::io::Write;
use std::path::{self, Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use pandora_sar::archive::Tree;
use pandora_sar::blob::Blob;
use pandora_sar::{Error, Result, app, output};
use pandora_system::files::{self, real_path};

use super::class_archive::{self, ARCHIVE, Archiver};
use super::probe::ArchivableSources;
use super::{checksum, start_jar};
use crate::cache::trainings::{self, FOLDER, LAUNCHERS, ORIGIN};
use crate::cache::{self, Cache};
use crate::launch::{Launch, option};

const APP_OPTION: &str = "-Dio.pandora.app=";

/// Changes when older trainings must no longer be found.
const FORMAT: &str = "2";

/// In a training, the file that names its start jar's folder. The digit is its format's version.
const START: &str = "start-1";
const START_JAR: &str = "start.jar";

/// In a training, the jar that stands for the app's class folder on the JVM's class path.
const CLASSES_JAR: &str = "classes.jar";

/// Enough for two JDKs, each before and after a rollback.
const KEPT_PER_APP: usize = 4;

/// The JVM compares the times of its class path's jars, so writing one again must not change that.
const CLASS_PATH_TIME: Duration = Duration::from_secs(949_363_200);

/// One app's trainings: in the cache, or beside an unpacked app.
pub struct Store {
    home: PathBuf,
    /// The app's jar. In a folder, by its real path. Otherwise as named, since it may be a symlink
    /// that is switched later.
    jar: PathBuf,
}

pub struct StartJar {
    pub file: PathBuf,
    /// The jars that its manifest names.
    pub class_path: Vec<PathBuf>,
}

/// How to start from a training.
pub struct Trained {
    pub options: Vec<OsString>,
    pub launcher: PathBuf,
    pub has_damaged_archive: bool,
}

/// Tells the launcher that the JVM runs a start jar, and for which Java release that was made.
pub fn start_option(archiver: &Archiver) -> OsString {
    option("-Dio.pandora.start=", archiver.release.to_string())
}

impl Trained {
    fn add_archive(
        &mut self,
        options: Vec<OsString>,
        start_jar: Option<PathBuf>,
        archiver: &Archiver,
    ) {
        self.options.extend(options);
        if let Some(jar) = start_jar {
            self.options.push(start_option(archiver));
            self.launcher = jar;
        }
    }
}

impl Store {
    pub fn of(launch: &Launch, cache: Option<&Cache>) -> Option<Self> {
        let jar = match launch.is_unpacked {
            true => real_path(&launch.jar).ok()?,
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
        let folder =
            self.folder_for(launch, &archiver).ok().filter(|it| !trainings::is_draft(it))?;
        let mut trained = self.without_archive(&folder, launch).ok()?;
        // An archive that was made from a start jar fits no other class path.
        let needs_start = folder.join(START).exists();
        if !has_archive_for(&folder, launch, &archiver)
            || (needs_start && !launch.request.allows_jvm_loader())
            || (needs_start && class_archive::expects_agent(&launch.request.jvm_options))
        {
            return Some(trained);
        }
        let start = self.whole_start_jar(&folder);
        if checksum::matches(&folder) && (start.is_some() || !needs_start) {
            trained.add_archive(archiver.using(&folder), start, &archiver);
        } else {
            trained.has_damaged_archive = true;
        }
        Some(trained)
    }

    /// `None` if the training has no start jar, or if that is not as it was written.
    fn whole_start_jar(&self, folder: &Path) -> Option<PathBuf> {
        let name = fs_err::read_to_string(folder.join(START)).ok()?;
        let path = self.home.join(LAUNCHERS).join(&name).join(START_JAR);
        (hash_of_file(&fs_err::read(&path).ok()?).ok()? == name).then_some(path)
    }

    fn without_archive(&self, folder: &Path, launch: &Launch) -> Result<Trained> {
        let options = vec![self.app_option(), option("-Dio.pandora.training=", folder)];
        Ok(Trained { options, launcher: self.launcher(launch)?, has_damaged_archive: false })
    }

    pub fn home(&self) -> &Path {
        &self.home
    }

    pub fn app_option(&self) -> OsString {
        option(APP_OPTION, &self.jar)
    }

    fn folder_for(&self, launch: &Launch, archiver: &Archiver) -> Result<PathBuf> {
        // A class archive names its jars by their paths, so it serves only where it was made.
        let place = real_path(output::parent_of(&self.home))?;
        let mut facts = format!("{FORMAT} {} {}", place.display(), archiver.jdk_identity);
        let mut trees = vec![launch.tree.clone()];
        if launch.is_unpacked {
            let parts = app::PARTS.iter().map(|(_, beside)| self.jar.with_file_name(beside));
            for part in parts.filter(|part| part.is_dir()) {
                trees.push(Tree::from_folder(&part)?);
            }
        }
        for (name, blob) in trees.iter().chain(&launch.sar).flat_map(|tree| &tree.files) {
            let version = match blob {
                Blob::File(path) => seconds_of(fs_err::metadata(path)?.modified()?),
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
        write_class_path_jar(&path, &output::zip_in_memory(&root)?.bytes()?)?;
        Ok(path)
    }

    /// Writes the start jar for a plan, named by its content too. The jar of the class folder goes
    /// where the training will lie. `None` if a manifest cannot name some source.
    pub fn start_jar(
        &self,
        launch: &Launch,
        archiver: &Archiver,
        classes: &Tree,
        plan: &ArchivableSources,
    ) -> Result<Option<StartJar>> {
        let mut jars = vec![real_path(self.launcher(launch)?)?];
        for source in plan.paths() {
            if source.is_dir() {
                let path = self.folder_for(launch, archiver)?.join(CLASSES_JAR);
                let tree = start_jar::of_class_folder(launch, &source)?;
                write_class_path_jar(&path, &output::zip_in_memory(&tree)?.bytes()?)?;
                jars.push(real_path(path)?);
            } else {
                jars.push(source);
            }
        }
        let any_folder = real_path(self.home.join(LAUNCHERS))?.join("start");
        let entries = jars.iter().map(|jar| start_jar::entry_for(&any_folder, jar));
        let Some(class_path) = entries.collect::<Option<Vec<_>>>() else { return Ok(None) };
        let tree = start_jar::of(launch, classes, plan, &class_path)?;
        let content = output::zip_in_memory(&tree)?.bytes()?;
        let path = self.home.join(LAUNCHERS).join(hash_of_file(&content)?).join(START_JAR);
        write_class_path_jar(&path, &content)?;
        Ok(Some(StartJar { file: path, class_path: jars }))
    }

    /// Removes what [`Self::start_jar`] left for a training that was then not kept.
    pub fn remove_unfinished(&self, launch: &Launch, archiver: &Archiver) -> Result<()> {
        let folder = self.folder_for(launch, archiver)?;
        if folder.exists() && trainings::is_draft(&folder) {
            fs_err::remove_dir_all(folder)?;
        }
        Ok(())
    }

    pub fn draft(&self) -> Result<tempfile::TempDir> {
        let mut builder = files::drafts(0o700);
        builder.prefix(".draft-");
        cache::create_inside(&self.home).and_then(|()| builder.tempdir_in(&self.home)).map_err(
            |error| {
                let message = format!("cannot write in {}: {}", self.home.display(), error.kind());
                Error::new(message, "train as a user who may write there")
            },
        )
    }

    /// Makes the draft the training for this launch. Returns the argument files that name it:
    /// one for any JDK, and one with the options of this one.
    pub fn keep(
        &self,
        draft: &Path,
        start_jar: Option<&Path>,
        launch: &Launch,
        archiver: &Archiver,
    ) -> Result<[PathBuf; 2]> {
        let folder = self.folder_for(launch, archiver)?;
        if let Some(name) = start_jar.and_then(|jar| jar.parent()?.file_name()) {
            fs_err::write(draft.join(START), name.as_encoded_bytes())?;
            if folder.join(CLASSES_JAR).exists() {
                fs_err::rename(folder.join(CLASSES_JAR), draft.join(CLASSES_JAR))?;
            }
        }
        checksum::record(draft)?;
        fs_err::write(draft.join(ORIGIN), self.origin())?;
        close_to_writers(draft)?;
        if folder.exists() {
            fs_err::remove_dir_all(&folder)?;
        }
        fs_err::rename(draft, &folder)?;

        let write = |ending: &str, using| {
            let mut trained = self.without_archive(&folder, launch)?;
            if has_archive_for(&folder, launch, archiver) {
                trained.add_archive(
                    class_archive::if_whole(using),
                    start_jar.map(Path::to_owned),
                    archiver,
                );
            }
            self.write_argument_file(trained, launch, ending)
        };
        let files = [
            write(".args", class_archive::using_on_any_jdk(&folder))?,
            write("-aot.args", archiver.using(&folder))?,
        ];
        self.remove_oldest()?;
        if launch.is_unpacked {
            self.open_to_all()?;
        }
        Ok(files)
    }

    fn origin(&self) -> &[u8] {
        self.jar.as_os_str().as_encoded_bytes()
    }

    fn write_argument_file(
        &self,
        trained: Trained,
        launch: &Launch,
        ending: &str,
    ) -> Result<PathBuf> {
        let mut words = trained.options;
        if let Some(sar) = &launch.request.location {
            words.push(option("-Dio.pandora.location=", path::absolute(sar)?));
        }
        words.extend(["-jar".into(), trained.launcher.into()]);
        let text = Vec::from_iter(words.iter().flat_map(|word| quoted(word.as_encoded_bytes())));
        let name = if launch.is_unpacked { "java".to_owned() } else { hash(self.origin())? };
        let path = self.home.join(name + ending);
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
            files::set_mode(entry.path(), mode)?;
        }
        Ok(())
    }
}

fn write_class_path_jar(path: &Path, content: &[u8]) -> Result<()> {
    if fs_err::read(path).is_ok_and(|known| known == content) {
        return Ok(());
    }
    cache::write_inside(path, |file| {
        file.write_all(content)?;
        Ok(file.set_modified(UNIX_EPOCH + CLASS_PATH_TIME)?)
    })
}

fn has_archive_for(folder: &Path, launch: &Launch, archiver: &Archiver) -> bool {
    folder.join(ARCHIVE).is_file() && archiver.takes_archive(&launch.request.jvm_options)
}

/// The JVM has made the draft's files by the umask, which may let anyone write. The folder goes
/// last, since it has kept others out.
fn close_to_writers(draft: &Path) -> Result<()> {
    for file in fs_err::read_dir(draft)? {
        files::limit_mode(&file?.path(), 0o644)?;
    }
    Ok(files::set_mode(draft, 0o755)?)
}

/// In a copy of an unpacked folder, the argument file depends on the original.
pub fn remove_if_copied(unpacked: &Path) -> Result<()> {
    let home = unpacked.join(FOLDER);
    let own = quoted(option(APP_OPTION, real_path(unpacked.join("app.jar"))?).as_encoded_bytes());
    if fs_err::read(home.join("java.args")).is_ok_and(|text| !text.starts_with(&own)) {
        fs_err::remove_dir_all(home)?;
    }
    Ok(())
}

fn seconds_of(time: SystemTime) -> u64 {
    time.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs()
}

fn hash(bytes: &[u8]) -> Result<String> {
    let mut tree = Tree::default();
    tree.add(String::from_utf8_lossy(bytes), Blob::of([]));
    Ok(format!("{:016x}", tree.key()?))
}

fn hash_of_file(content: &[u8]) -> Result<String> {
    Ok(Blob::of(content.to_vec()).sha256()?[..16].to_owned())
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
