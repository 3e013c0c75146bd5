//! What the doctor says. These types are also its JSON, so a field is never renamed or removed.

use std::path::PathBuf;

use pandora_check::Frame;
use pandora_check::text::count;
use pandora_project::edit::BuildChange;
use pandora_project::version_source::VersionSources;
use pandora_project::{ArtifactKey, Coordinates};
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
    /// The app's jars, outside its plugins, as far as their coordinates are known.
    pub libraries: Vec<Coordinates>,
    pub jars: usize,
    /// In words, from where the app's code was followed. Empty if it has none that the doctor knows.
    pub entry_points: Vec<String>,
    /// The strongest evidence that the verdict has.
    #[serde(rename = "evidence")]
    pub proof: Proof,
    pub conflicts: Vec<Conflict>,
    /// Real breaks in code that the app may never run. Under `strict` they are conflicts.
    pub latent: Vec<Conflict>,
    /// How many keys the baseline has.
    pub accepted: usize,
    /// The edit that all the cures make together, as a unified diff.
    pub diff: String,
    /// The headlines of the link check's errors, for which a build would fail.
    pub errors: Vec<String>,
    /// What the reader of the verdict must know.
    pub warnings: Vec<String>,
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
    #[serde(skip)]
    pub plan: PlannedFix,
}

/// What `--fix` needs.
#[derive(Clone, Default)]
pub struct PlannedFix {
    pub changes: Vec<BuildChange>,
    pub sources: VersionSources,
    /// Why the changes may not end the failure that the user has shown.
    pub open_question: Option<String>,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Proof {
    #[default]
    LinkCheck,
    StackTrace,
    /// The user's command has passed, with the cures if there are any.
    Run,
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
    /// The parent or the BOM that has set the version of `won`.
    pub chosen_by: Option<String>,
    /// The file and the line that declare the dependency which brings `user`.
    pub declared_at: Option<(PathBuf, usize)>,
    /// What the JVM will throw.
    pub error: String,
    /// Why the first frame of `path` runs.
    pub entry: String,
    pub path: Vec<Frame>,
    /// The keys of the link check's findings that it stands for.
    pub findings: Vec<String>,
    /// Its part of the recommended edit. Empty if it has no cure.
    pub cures: Vec<Cure>,
    /// Why each candidate has failed, if all have.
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
    /// Coordinates for what the app gets, and `group:artifact` for what is excluded or isolated.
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
    /// A higher one that the graph asks for.
    Version,
    Exclude,
    Replace,
    Upgrade,
    Isolate,
    Lower,
}

impl Verdict {
    pub fn status(&self) -> Status {
        let is_broken = self.apps.iter().any(Diagnosis::will_break);
        // The fix has judged the apps that it edited once more.
        let is_unjudged = |it: &Diagnosis| !it.will_break() && !it.unjudged.is_empty();
        // A library module gets a verdict, but only an app's verdict can pass the build.
        let has_no_app =
            self.apps.iter().all(|it| it.entry_points.is_empty() && it.proof != Proof::Run);
        match &self.fix {
            Some(FixOutcome::Unfinished(_)) => Status::Unjudged,
            Some(FixOutcome::Refused(_)) | None if is_broken => Status::Broken,
            _ if self.apps.iter().any(is_unjudged) => Status::Unjudged,
            None if has_no_app => Status::Unjudged,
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

    /// What was found.
    pub fn headline(&self) -> String {
        let found = match (self.conflicts.len(), self.errors.len()) {
            (0, 0) if !self.unjudged.is_empty() => "could not be judged".to_owned(),
            (0, 0) if self.entry_points.is_empty() && self.proof != Proof::Run => {
                "could not be judged as an app".to_owned()
            }
            (0, 0) => "no conflict found".to_owned(),
            (0, _) => "the link check has errors".to_owned(),
            (number, _) => format!("{} found", count(number, "conflict")),
        };
        let latent =
            Some(self.latent.len()).filter(|it| *it > 0).map(|it| format!(", {it} latent"));
        format!("{}: {found}{}", self.app, latent.unwrap_or_default())
    }

    /// The headline, and below it how much was looked at.
    pub fn summary(&self) -> String {
        if self.classes_read == 0 {
            return self.headline();
        }
        let starts =
            ["the app's own classes".to_owned()].into_iter().chain(self.entry_points.clone());
        let evidence = match self.proof {
            Proof::LinkCheck => {
                "the link check. It does not see changes of behaviour, which a run would."
            }
            Proof::StackTrace => "the stack trace and the link check. The app was not run.",
            Proof::Run if self.will_break() => {
                "the link check, and a run of the command that passed with the edit."
            }
            Proof::Run => "the link check, and a run of the command that passed.",
        };
        let accepted = Some(self.accepted)
            .filter(|it| *it > 0)
            .map(|it| format!("\n  The baseline accepts {}.", count(it, "key")));
        format!(
            "{} (Java {}, {} classes read in {})\n  Followed from: {}.\n  Evidence: {evidence}{}",
            self.headline(),
            self.java,
            self.classes_read,
            count(self.jars, "jar"),
            Vec::from_iter(starts).join(", "),
            accepted.unwrap_or_default()
        )
    }

    /// What to say once the cures in `file` are confirmed.
    pub fn success_in(&self, file: &str) -> String {
        let libraries = match self.isolate.len() {
            ..=3 => Vec::from_iter(self.isolate.iter().map(ToString::to_string)).join(" and "),
            count => format!("{count} libraries"),
        };
        let mut done = Vec::new();
        done.extend(
            (self.plan.changes.len() > self.isolate.len())
                .then(|| "has the recommended dependencies".to_owned()),
        );
        done.extend((!libraries.is_empty()).then(|| format!("isolates {libraries}")));
        format!("{file} now {}, so no conflict is left", done.join(" and now "))
    }
}
