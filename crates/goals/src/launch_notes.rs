//! What a launch from a plain class path reads in the work folder. docs/formats.md has the keys.

use std::io::Write;
use std::path::Path;

use pandora_build::artifact;
use pandora_sar::plugin::Plugin;
use pandora_sar::properties::Properties;
use pandora_sar::{Result, output};

const NAME: &str = "classpath.properties";
const PREPARED_POM: &str = "prepared-pom";
const STAMP: &str = "stamp";

/// Every pandora-boot reads this one.
const FIXED_FORMAT: i32 = 1;
/// An older pandora-boot would not derive the boundary, so it must refuse these notes.
const DERIVED_FORMAT: i32 = 2;

pub const PLUGINS_JAR: &str = "plugins.jar";
pub const FACTS: &str = "classpath.json";

pub struct Notes {
    format: i32,
    values: Properties,
}

impl Notes {
    /// Notes that hold whatever the app's classes are.
    pub fn fixed() -> Self {
        Self { format: FIXED_FORMAT, values: Properties::default() }
    }

    /// Notes that have each launch call this binary on [`FACTS`].
    pub fn derived_at_launch() -> Result<Self> {
        let mut values = Properties::default();
        values.set("binary", std::env::current_exe()?.display());
        values.set("facts", FACTS);
        Ok(Self { format: DERIVED_FORMAT, values })
    }

    pub fn set_stamp(&mut self, stamp: &str) {
        self.values.set(STAMP, stamp);
    }

    pub fn set_all(&mut self, key: &str, items: impl IntoIterator<Item = String>) {
        for (index, item) in items.into_iter().enumerate() {
            self.values.set(&format!("{key}.{index}"), item);
        }
    }

    /// With the plugins that the class path lacks, which are in place before the notes name them.
    pub fn write_with(mut self, plugins: &[Plugin], work: &Path) -> Result<()> {
        if !plugins.is_empty() {
            output::write_zip(&artifact::carrying(plugins)?, &work.join(PLUGINS_JAR))?;
            self.values.set("plugins", PLUGINS_JAR);
        }
        self.write(work)
    }

    /// Aside and then renamed, since an IDE may launch at any time.
    pub fn write(&self, work: &Path) -> Result<()> {
        let text = self.values.to_text(self.format);
        output::write_atomically(&work.join(NAME), |file| Ok(file.write_all(text.as_bytes())?))
    }
}

/// With this copy, a launch tells an edit of the POM from a mere change of its time.
pub fn record_pom(folder: &Path, work: &Path) -> Result<()> {
    let pom = folder.join("pom.xml");
    if !pom.is_file() {
        return Ok(());
    }
    let bytes = fs_err::read(pom)?;
    output::write_atomically(&work.join(PREPARED_POM), |file| Ok(file.write_all(&bytes)?))
}

/// Of the inputs that the present notes were derived from.
pub fn stamp_in(work: &Path) -> Option<String> {
    let bytes = fs_err::read(work.join(NAME)).ok()?;
    Some(Properties::parse(&bytes, NAME.to_owned()).ok()?.text(STAMP)?.to_owned())
}

/// An IDE puts a plugin's class folder on the class path, and the launch needs its artifact.
pub fn write_for_plugin(work: &Path, artifact: &Path) -> Result<()> {
    let beside = work.parent().and_then(|folder| artifact.strip_prefix(folder).ok());
    let path = beside.map_or_else(|| artifact.to_owned(), |name| Path::new("..").join(name));
    let mut notes = Notes::fixed();
    notes.values.set("artifact", path.display());
    notes.write(work)
}
