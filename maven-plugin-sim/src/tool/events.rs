//! What a build tool is told. These types are the JSON that comes out, one event on each line.

use std::cell::RefCell;
use std::path::PathBuf;

use pandora_sar::{Error, ErrorKind};
use serde::Serialize;

use super::graph::{GraphRequest, Scope};
use crate::coordinates::Coordinates;
use crate::resolver::Report;

/// A step that fails gives the diagnostic that ends its goal.
pub type Outcome<T> = Result<T, Box<Diagnostic>>;

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
pub enum Event {
    /// The tool adds the answer to the facts, and runs the goal again.
    Resolve {
        request: GraphRequest,
    },
    Diagnostic(Diagnostic),
    Written {
        path: PathBuf,
    },
    /// What compilers and test runners get in place of the project's own graph. It may have
    /// several versions of one artifact.
    ClassPath {
        artifacts: Vec<ClassPathEntry>,
    },
    /// For the JVMs that run tests.
    JvmOptions {
        options: Vec<String>,
    },
    /// The tool puts this file among the project's resources.
    Resource {
        name: &'static str,
        text: String,
    },
    /// The tool makes these changes in the build file.
    Edit {
        changes: Vec<BuildChange>,
    },
    /// The tool runs the binary with these arguments, on the user's terminal.
    Launch {
        arguments: Vec<String>,
    },
}

#[derive(Debug, PartialEq, Serialize)]
pub struct ClassPathEntry {
    pub coordinates: Coordinates,
    pub scope: Scope,
}

#[derive(Debug, Serialize)]
pub struct Diagnostic {
    /// The goal has failed if any is an error.
    pub severity: Severity,
    pub code: &'static str,
    pub message: String,
    /// More lines, to show as they are.
    pub details: Vec<String>,
    /// Alternatives.
    pub fixes: Vec<Fix>,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Severity {
    Error,
    Warning,
    Note,
}

#[derive(Debug, Serialize)]
pub struct Fix {
    pub advice: String,
    pub changes: Vec<BuildChange>,
}

/// A change of the build file, which the tool words in its own syntax. A value joins those that a
/// setting has. An `artifact` is `group:artifact`.
#[derive(Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum BuildChange {
    Setting {
        name: &'static str,
        value: String,
    },
    IsolatedSetting {
        artifact: String,
        name: &'static str,
        value: String,
    },
    /// Of a ready plugin, so it goes in the build file of that plugin's project.
    PluginSetting {
        plugin: String,
        name: &'static str,
        value: String,
    },
    /// For the whole graph. `declared` if the project names the artifact itself.
    Version {
        artifact: String,
        version: String,
        declared: bool,
    },
    OptionalDependency {
        artifact: String,
    },
    ProvidedDependency {
        artifact: String,
    },
    TestDependency {
        artifact: String,
        version: String,
    },
    AddPrepare,
    RemovePrepareStage {
        stage: String,
    },
}

impl Diagnostic {
    pub fn new(severity: Severity, code: &'static str, message: impl Into<String>) -> Self {
        Self { severity, code, message: message.into(), details: Vec::new(), fixes: Vec::new() }
    }

    pub fn error(code: &'static str, message: impl Into<String>) -> Box<Self> {
        Box::new(Self::new(Severity::Error, code, message))
    }

    pub fn into_warning(self) -> Self {
        Self { severity: Severity::Warning, ..self }
    }

    /// For where no tool is there to word a change.
    pub fn into_error(self) -> Error {
        let hint = self.fixes.into_iter().next().map(|fix| fix.advice);
        Error { hint, ..Error::plain(self.message) }
    }

    pub fn with_fix(mut self, advice: impl Into<String>, changes: Vec<BuildChange>) -> Self {
        self.fixes.push(Fix { advice: advice.into(), changes });
        self
    }
}

impl From<Error> for Box<Diagnostic> {
    fn from(error: Error) -> Self {
        let code = match error.kind {
            ErrorKind::Io => "io",
            ErrorKind::Damaged => "damaged",
            ErrorKind::NewerFormat => "newer-format",
            ErrorKind::MissingPlugin => "missing-plugin",
            ErrorKind::PluginVersion => "plugin-version",
            ErrorKind::RequiresCycle => "requires-cycle",
            _ => "build",
        };
        let mut diagnostic = Diagnostic::error(code, error.message);
        diagnostic.fixes.extend(error.hint.map(|advice| Fix { advice, changes: Vec::new() }));
        diagnostic
    }
}

/// Holds a run's events back, since a run that needs more resolved will be repeated.
#[derive(Default)]
pub struct Outbox(RefCell<Vec<Event>>);

impl Outbox {
    pub fn send(&self, event: Event) {
        self.0.borrow_mut().push(event);
    }

    pub fn say(&self, diagnostic: Diagnostic) {
        self.send(Event::Diagnostic(diagnostic));
    }

    pub fn take(&self) -> Vec<Event> {
        self.0.take()
    }
}

impl Report for Outbox {
    fn progress(&self, message: &str) {
        self.say(Diagnostic::new(Severity::Note, "build", message));
    }

    fn warning(&self, message: &str) {
        self.say(Diagnostic::new(Severity::Warning, "build", message));
    }
}
