//! The file that defines a project, and how a message names what belongs to its build tool.

use std::path::{Path, PathBuf};

use pandora_sar::{Error, Result};

/// For a build file, a lock and a stack trace.
pub const MAX_BYTES: u64 = 4 << 20;

#[derive(Clone)]
pub struct BuildFile {
    pub path: PathBuf,
    pub syntax: Syntax,
    /// As it was when the project was loaded. Empty for an archive, which is never edited.
    pub bytes: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Syntax {
    Toml,
    Pom,
    Gradle,
    /// A finished jar or WAR.
    Archive,
}

/// What a message may tell the user to run.
#[derive(Clone, Copy)]
pub enum Step {
    Check,
    Doctor,
    Package,
    Prepare,
    ListDependencies,
}

impl BuildFile {
    pub fn read(path: &Path, syntax: Syntax) -> Result<Self> {
        // A Gradle project need not have a file of its own.
        let is_read = syntax != Syntax::Archive && path.exists();
        let bytes = if is_read { read_bytes(path)? } else { Vec::new() };
        Ok(Self { path: path.to_owned(), syntax, bytes })
    }

    pub fn label(&self) -> String {
        self.path.display().to_string()
    }
}

impl Syntax {
    /// A setting of a build tool's plugin, as the user writes it.
    /// One item of a list among the settings of Pandora's build plugin.
    pub fn list_item(self, name: &str, item: &str) -> String {
        match self {
            Self::Gradle => format!("{name}({item:?})"),
            _ => crate::xml::element(name, item),
        }
    }

    pub fn setting(self, name: &str) -> String {
        if self == Self::Pom { format!("<{name}>") } else { format!("pandora.{name}") }
    }

    pub fn command(self, step: Step) -> &'static str {
        let [own, maven, gradle] = match step {
            Step::Check => ["pandora check", "mvn pandora:check", "gradle pandoraCheck"],
            Step::Doctor => ["pandora doctor", "mvn pandora:doctor", "gradle pandoraDoctor"],
            Step::Package => ["pandora build", "mvn package", "gradle pandoraJar"],
            Step::Prepare => ["pandora build", "mvn process-classes", "gradle classes"],
            Step::ListDependencies => {
                ["pandora inspect", "mvn dependency:tree", "gradle dependencies"]
            }
        };
        match self {
            Self::Pom => maven,
            Self::Gradle => gradle,
            Self::Toml | Self::Archive => own,
        }
    }
}

pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    if fs_err::metadata(path)?.len() > MAX_BYTES {
        return Err(Error::plain(format!("{} is past the limit of 4 MiB", path.display())));
    }
    Ok(fs_err::read(path)?)
}

/// Of `pandora.toml` or `pandora.lock`, without a byte order mark.
pub(crate) fn text_of<'a>(bytes: &'a [u8], path: &Path) -> Result<&'a str> {
    let text = str::from_utf8(bytes).ok().filter(|text| !text.contains('\0'));
    let refusal =
        || Error::new(format!("{} is not UTF-8 text", path.display()), "save it as UTF-8");
    Ok(text.ok_or_else(refusal)?.trim_start_matches('\u{feff}'))
}
