//! What the doctor says. These types are also its JSON, so a field is never renamed or removed.

use pandora_check::Frame;
use pandora_project::ArtifactKey;
use serde::{Deserialize, Serialize};

/// All that one run of the doctor has found and done.
#[derive(Serialize, Deserialize)]
pub struct Verdict {
    /// A build with several modules may have several.
    pub apps: Vec<Diagnosis>,
    pub fix: Option<FixOutcome>,
}

/// Each with what to tell the user.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FixOutcome {
    Done(String),
    /// The app would not be cured, so the files are as they were.
    Refused(String),
    /// The same, since it could not be learned whether the app would be cured.
    Unfinished(String),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Status {
    Clean,
    Broken,
    Unjudged,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Diagnosis {
    pub app: String,
    pub java: u16,
    pub classes_read: usize,
    /// Those that will break the app.
    pub conflicts: Vec<Conflict>,
    /// The headlines of the link check's errors, for which a build would fail.
    pub errors: Vec<String>,
    /// What is only suspect.
    pub notes: Vec<String>,
    /// All that the cures isolate. They were checked together.
    pub isolate: Vec<ArtifactKey>,
    /// What could not be looked at, although the verdict depends on it.
    pub unjudged: Vec<String>,
    /// Why `--fix` cannot make the build package the cured app.
    pub fix_obstacle: Option<String>,
    /// The build runs none of Pandora's goals that isolate.
    #[serde(rename = "flat")]
    pub is_flat: bool,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Conflict {
    pub summary: String,
    /// The library whose code breaks, in the version that the app has.
    pub user: Library,
    /// What it asked for, if it says so.
    pub asked: Option<Library>,
    /// What it got, if anything.
    pub won: Option<Library>,
    /// What the JVM will throw.
    pub error: String,
    /// Why the first frame of `path` runs.
    pub entry: String,
    pub path: Vec<Frame>,
    /// The keys of the link check's findings that it stands for.
    pub findings: Vec<String>,
    /// Each was proved by checking the app with it. The cheapest is first.
    pub cures: Vec<Cure>,
    /// Why isolation is no cure, if it is none.
    pub obstacles: Vec<String>,
    /// The cures that could not be tried since a download failed, each with the failure.
    pub untried: Vec<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Library {
    /// `group:artifact`, or else the name of a file.
    pub name: String,
    pub version: Option<String>,
    /// The coordinates from a declared dependency down to it, as each was asked for.
    pub through: Vec<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Cure {
    pub remedy: Remedy,
    /// Coordinates for a version, and `group:artifact` for isolation.
    pub artifacts: Vec<String>,
    pub advice: String,
    /// What to write, in the syntax of the user's build.
    pub lines: Vec<String>,
    /// What a build with it will warn of.
    pub warnings: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Remedy {
    Version,
    Isolate,
}

impl Verdict {
    pub fn status(&self) -> Status {
        let is_broken = self.apps.iter().any(Diagnosis::will_break);
        // The fix has judged the apps that it edited once more.
        let is_unjudged = |it: &Diagnosis| !it.will_break() && !it.unjudged.is_empty();
        match &self.fix {
            Some(FixOutcome::Unfinished(_)) => Status::Unjudged,
            Some(FixOutcome::Refused(_)) | None if is_broken => Status::Broken,
            _ if self.apps.iter().any(is_unjudged) => Status::Unjudged,
            _ => Status::Clean,
        }
    }
}

impl FixOutcome {
    pub fn message(&self) -> &str {
        let (Self::Done(message) | Self::Refused(message) | Self::Unfinished(message)) = self;
        message
    }
}

impl Diagnosis {
    pub fn will_break(&self) -> bool {
        !self.conflicts.is_empty() || !self.errors.is_empty()
    }

    pub fn summary(&self) -> String {
        let verdict = match (self.conflicts.len(), self.errors.len()) {
            (0, 0) if !self.unjudged.is_empty() => {
                return format!("{}: could not be judged", self.app);
            }
            (0, 0) => "no conflict will break the app".to_owned(),
            (0, _) => "the link check has errors".to_owned(),
            (1, _) => "1 conflict will break the app".to_owned(),
            (count, _) => format!("{count} conflicts will break the app"),
        };
        format!("{}: {verdict} (Java {}, {} classes read)", self.app, self.java, self.classes_read)
    }

    /// What to say once the cures in `file` are confirmed.
    pub fn success_in(&self, file: &str) -> String {
        let libraries = Vec::from_iter(self.isolate.iter().map(ToString::to_string)).join(" and ");
        format!("{file} now isolates {libraries}, so no conflict is left")
    }
}
