//! The result of a check. These types are also its JSON, so a field is never renamed or removed.

use std::fmt;

use pandora_sar::app::App;
use serde::{Deserialize, Serialize};

use crate::edit::Change;
use crate::jdk::Jdk;
use crate::kind::Kind;
use crate::remedies::Remedies;
use crate::subject::Subject;
use crate::toml_lines;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Serialize)]
#[serde(rename_all = "kebab-case")]
pub struct Report {
    pub format: u32,
    pub app: String,
    pub java: u16,
    pub classes_read: usize,
    /// Errors first, then by key.
    pub findings: Vec<Finding>,
    /// How many more a baseline has accepted.
    pub accepted: usize,
}

#[derive(Clone, Serialize)]
#[serde(rename_all = "kebab-case")]
pub struct Finding {
    pub severity: Severity,
    pub kind: Kind,
    /// Starts with the kind. It holds no version, jar name or line number.
    pub key: String,
    pub throws: Option<&'static str>,
    pub message: String,
    pub cause: String,
    pub caller: Option<Frame>,
    /// Why the first frame of `path` runs.
    pub entry: Option<String>,
    /// From an entry to the caller, both included.
    pub path: Vec<Frame>,
    /// Alternatives. One may reveal a further finding.
    pub fixes: Vec<Fix>,
    /// The jar whose code breaks, and the jar or the packages that it disagrees with.
    pub libraries: Option<[String; 2]>,
    /// A warning whose break is on a path that will run.
    #[serde(skip)]
    pub(crate) is_certain: bool,
    #[serde(skip)]
    pub(crate) remedies: Remedies,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Frame {
    pub class: String,
    pub method: Option<String>,
    pub jar: Option<String>,
    pub loader: Option<String>,
}

#[derive(Clone, Serialize)]
pub struct Fix {
    pub advice: String,
    /// What to change, all of it. Empty if no setting can do what the advice says.
    #[serde(skip)]
    pub changes: Vec<Change>,
    /// The changes as lines of `pandora.toml`, each with its whole new value.
    pub config: Vec<String>,
}

impl Report {
    pub(crate) fn new(app: &App, jdk: &Jdk, findings: Vec<Finding>) -> Self {
        let (app, java) = (app.origin.clone(), jdk.release());
        Self { format: 1, app, java, classes_read: 0, findings, accepted: 0 }
    }

    pub fn of(&self, severity: Severity) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(move |finding| finding.severity == severity)
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.of(severity).count()
    }
}

impl Finding {
    /// One that is about archives, not about some code. `subject` completes the key.
    pub(crate) fn plain(severity: Severity, kind: Kind, subject: &str) -> Self {
        Self {
            severity,
            kind,
            key: format!("{} {subject}", kind.code()).replace(char::is_control, "?"),
            throws: None,
            message: String::new(),
            cause: String::new(),
            caller: None,
            entry: None,
            path: Vec::new(),
            fixes: Vec::new(),
            libraries: None,
            is_certain: false,
            remedies: Remedies::default(),
        }
    }

    pub fn headline(&self) -> String {
        self.throws.map_or_else(|| self.message.clone(), |it| format!("{it}: {}", self.message))
    }
}

impl Fix {
    pub(crate) fn advice(advice: impl Into<String>) -> Self {
        Self { advice: advice.into(), changes: Vec::new(), config: Vec::new() }
    }

    pub(crate) fn new(advice: impl Into<String>, changes: Vec<Change>, subject: Subject) -> Self {
        let config = toml_lines::of_changes(&changes, subject);
        Self { advice: advice.into(), changes, config }
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Error { "error" } else { "warning" })
    }
}

impl fmt::Display for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.class)?;
        if let Some(method) = &self.method {
            write!(f, ".{method}")?;
        }
        match (&self.jar, &self.loader) {
            (Some(jar), Some(loader)) => write!(f, " [{jar}, {loader}]"),
            _ => Ok(()),
        }
    }
}
