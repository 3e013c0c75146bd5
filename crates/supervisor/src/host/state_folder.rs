//! A host's state folder: the apps and reloaded plugins that it has, kept so that it can start with them again.

use std::fs::{DirBuilder, File, TryLockError};
use std::io::{self, Write};
use std::os::unix::fs::DirBuilderExt;
use std::path::{self, Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use pandora_sar::archive::Tree;
use pandora_sar::blob::Blob;
use pandora_sar::{Error, ErrorKind, Result, output};
use serde::{Deserialize, Serialize};

use super::change::Deployment;
use crate::cache;

const FORMAT: u64 = 1;
const RECORD: &str = "host.json";
const FILES: &str = "deployed";
const JVM_LOCK: &str = "jvm.lock";
const POLL: Duration = Duration::from_millis(50);

#[derive(Default, Serialize, Deserialize)]
pub struct Record {
    /// In starting order. Their paths are relative to the state folder.
    pub apps: Vec<Deployment>,
    /// Each one's name and version.
    pub plugins: Vec<String>,
    #[serde(default)]
    pub reloaded: Vec<Reloaded>,
}

/// A plugin that `reload --from` has brought.
#[derive(Clone, Serialize, Deserialize)]
pub struct Reloaded {
    pub name: String,
    /// Relative to the state folder.
    pub file: PathBuf,
    /// A hash of the sar's plugin of that name at the time, if there was one.
    pub replaces: Option<String>,
}

/// One host has the folder at a time.
pub struct StateFolder {
    folder: PathBuf,
    _lock: File,
    /// The host's JVM shares it, so it is held until that has ended too.
    pub jvm_lock: File,
}

impl StateFolder {
    /// The JVM of a host that was killed may still be draining, and gets `patience` to end.
    pub fn open(folder: &Path, patience: Duration) -> Result<Self> {
        let cannot = |error: io::Error| {
            let message = format!("cannot use {}: {error}", folder.display());
            Error::new(message, "give --state a writable folder")
        };
        // The apps' arguments may be secrets.
        DirBuilder::new().recursive(true).mode(0o700).create(folder).map_err(cannot)?;
        let lock = File::open(folder).map_err(cannot)?;
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            let message = format!("another host is using {}", folder.display());
            return Err(Error::new(message, "give each host a --state folder of its own"));
        }
        let jvm_lock = File::create(folder.join(JVM_LOCK)).map_err(cannot)?;
        let deadline = Instant::now() + patience;
        while let Err(TryLockError::WouldBlock) = jvm_lock.try_lock() {
            if Instant::now() >= deadline {
                let message =
                    format!("the JVM of the last host of {} still runs", folder.display());
                return Err(Error::new(message, "end it, and start the host again"));
            }
            thread::sleep(POLL);
        }
        Ok(Self { folder: path::absolute(folder)?, _lock: lock, jvm_lock })
    }

    pub fn read(&self) -> Result<Record> {
        let path = self.folder.join(RECORD);
        let bytes = match fs_err::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Record::default()),
            read => read?,
        };
        let damaged = |error: serde_json::Error| {
            let message = format!("{} is damaged: {error}", path.display());
            Error::new(message, "delete it, and deploy the apps again")
        };
        let text = String::from_utf8_lossy(&bytes);
        let json: serde_json::Value =
            serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(damaged)?;
        if let Some(format) = json["format"].as_u64().filter(|it| *it > FORMAT) {
            let message = format!("{} has format {format}, not {FORMAT}", path.display());
            return Err(
                Error::new(message, "use a newer pandora").with_kind(ErrorKind::NewerFormat)
            );
        }
        serde_json::from_value(json).map_err(damaged)
    }

    /// A deployment of the record, as the host can take it.
    pub fn resolved(&self, recorded: &Deployment) -> Deployment {
        let mut deployment = recorded.clone();
        deployment.jar = self.folder.join(&recorded.jar);
        let baseline = recorded.options.baseline.as_ref();
        deployment.options.baseline = baseline.map(|file| self.folder.join(file));
        deployment
    }

    pub fn path_of(&self, recorded: &Path) -> PathBuf {
        self.folder.join(recorded)
    }

    /// Returns the path for the record.
    pub fn keep_zipped(&self, files: &Tree) -> Result<PathBuf> {
        let name = PathBuf::from(format!("{FILES}/{:x}.jar", files.key()?));
        self.write_durably(&name, |file| output::write_zip_to(files, file))?;
        Ok(name)
    }

    /// Keeps the app's files and its baseline, and returns the deployment as the record lists it.
    pub fn keep(&self, deployment: &Deployment, app: &Tree) -> Result<Deployment> {
        let mut recorded = deployment.clone();
        recorded.jar = self.keep_zipped(app)?;
        if let Some(baseline) = &mut recorded.options.baseline {
            let content = Blob::of(fs_err::read(&baseline)?);
            let print = content.fingerprint()?;
            *baseline = format!("{FILES}/{:x}-{}.baseline", print.crc, print.size).into();
            self.write_durably(baseline, |file| content.copy_to(file))?;
        }
        Ok(recorded)
    }

    /// Also removes the files that the record no longer names.
    pub fn write(&self, record: &Record) -> Result<()> {
        let mut json = serde_json::to_value(record).map_err(io::Error::from)?;
        json["format"] = FORMAT.into();
        self.write_durably(Path::new(RECORD), |file| Ok(writeln!(file, "{json:#}")?))?;

        let apps = record.apps.iter().map(|app| self.resolved(app));
        let mut used = Vec::from_iter(apps.flat_map(|app| [Some(app.jar), app.options.baseline]));
        used.extend(record.reloaded.iter().map(|it| Some(self.path_of(&it.file))));
        for file in self.folder.join(FILES).read_dir().into_iter().flatten().flatten() {
            if is_kept_file(&file.path()) && !used.contains(&Some(file.path())) {
                fs_err::remove_file(file.path())?;
            }
        }
        Ok(())
    }

    /// A host most often starts again because its machine did.
    fn write_durably(
        &self,
        name: &Path,
        write: impl FnOnce(&mut File) -> Result<()>,
    ) -> Result<()> {
        let path = self.folder.join(name);
        cache::write_inside(&path, |file| {
            write(file)?;
            Ok(file.sync_all()?)
        })?;
        Ok(fs_err::File::open(output::parent_of(&path))?.sync_all()?)
    }
}

/// Whether `StateFolder::keep` gives such names. The folder may hold a user's files too.
fn is_kept_file(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_hex = |word: &str| u64::from_str_radix(word, 16).is_ok();
    // A key has sixteen digits, less any leading zeros, and `cafe.jar` is no key.
    let is_app = name.strip_suffix(".jar").is_some_and(|key| key.len() > 8 && is_hex(key));
    let baseline = name.strip_suffix(".baseline").and_then(|it| it.split_once('-'));
    is_app || baseline.is_some_and(|(crc, size)| is_hex(crc) && size.parse::<u64>().is_ok())
}
