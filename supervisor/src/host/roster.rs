//! A host's state folder: the apps that it has, kept so that it can start with them again.

use std::fs::{DirBuilder, File, TryLockError};
use std::io::{self, Write};
use std::os::unix::fs::DirBuilderExt;
use std::path::{self, Path, PathBuf};

use pandora_sar::archive::Tree;
use pandora_sar::blob::Blob;
use pandora_sar::{Error, ErrorKind, Result, output};
use serde::{Deserialize, Serialize};

use super::change::Deployment;
use crate::cache;

const FORMAT: u64 = 1;
const RECORD: &str = "host.json";
const FILES: &str = "deployed";

#[derive(Default, Serialize, Deserialize)]
pub struct Record {
    /// In starting order. Their paths are relative to the state folder.
    pub apps: Vec<Deployment>,
    /// Each one's name and version.
    pub plugins: Vec<String>,
}

/// One host has the folder at a time.
pub struct Roster {
    folder: PathBuf,
    _lock: File,
}

impl Roster {
    pub fn open(folder: &Path) -> Result<Self> {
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
        Ok(Self { folder: path::absolute(folder)?, _lock: lock })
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

    /// Keeps the app's files and its baseline, and returns the deployment as the record lists it.
    pub fn keep(&self, deployment: &Deployment, app: &Tree) -> Result<Deployment> {
        let mut recorded = deployment.clone();
        recorded.jar = format!("{FILES}/{:x}.jar", app.key()?).into();
        self.write_durably(&recorded.jar, |file| output::write_zip_to(app, file))?;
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
        let used = Vec::from_iter(apps.flat_map(|app| [Some(app.jar), app.options.baseline]));
        for file in self.folder.join(FILES).read_dir().into_iter().flatten().flatten() {
            if !used.contains(&Some(file.path())) {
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
