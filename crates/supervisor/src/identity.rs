//! Which sar a JVM runs on.

use std::io::Write;
use std::path::Path;

use pandora_sar::archive::Tree;
use pandora_sar::digest::Digest;
use pandora_sar::properties::Properties;
use pandora_sar::{Result, sar};
use serde::Serialize;

use crate::cache;

/// In the copy of the container that a host's JVM starts from. `RunningSar.java` reads it too.
const HOSTS_NOTE: &str = "lib/running.properties";

/// Each is `None` where it cannot be told.
#[derive(Clone, Default, Serialize)]
#[serde(rename_all = "kebab-case")]
pub struct SarIdentity {
    pub release: Option<String>,
    pub digest: Option<String>,
    /// Of the zip, the folder or the app's jar, behind any symlink at the start.
    pub real_path: Option<String>,
}

impl SarIdentity {
    pub(crate) fn of(sar: &Tree, real_path: &Path) -> Result<Self> {
        Ok(Self {
            release: sar::release_of(sar)?,
            digest: Some(Digest::of_sar(sar)?.to_string()),
            real_path: Some(real_path.display().to_string()),
        })
    }

    pub(crate) fn write_for_host(&self, container: &Path) -> Result<()> {
        let mut note = Properties::default();
        let values =
            [("release", &self.release), ("digest", &self.digest), ("path", &self.real_path)];
        for (key, value) in values {
            note.set(key, value.as_deref().unwrap_or_default());
        }
        let text = note.to_blob().bytes()?;
        cache::write_inside(&container.join(HOSTS_NOTE), |file| Ok(file.write_all(&text)?))
    }

    /// `None` until the host has written its note.
    pub(crate) fn read_for_host(container: &Path) -> Option<Self> {
        let bytes = fs_err::read(container.join(HOSTS_NOTE)).ok()?;
        let note = Properties::parse(&bytes, String::new()).ok()?;
        let value = |key| note.text(key).map(str::to_owned);
        Some(Self { release: value("release"), digest: value("digest"), real_path: value("path") })
    }
}
