//! Runs the user's command, within a number of runs and a time for each.

use std::cell::RefCell;
use std::io::{Read, Seek, SeekFrom};
use std::path::PathBuf;
use std::process::Stdio;
use std::rc::Rc;
use std::thread;
use std::time::{Duration, Instant};

use pandora_project::edit::Edits;
use pandora_project::{Log, MAX_BYTES};
use pandora_sar::{Error, ErrorKind, Result};
use pandora_system::process_group::{self, ProcessGroup};

use super::scratch::Scratch;

/// A Maven that has these would build the user's project, and not the copy.
const OF_THE_CALLING_MAVEN: [&str; 3] =
    ["MAVEN_BASEDIR", "MAVEN_PROJECTBASEDIR", "MAVEN_CMD_LINE_ARGS"];

#[derive(Clone, Copy)]
pub struct RunLimits {
    pub runs: u32,
    pub seconds: u32,
}

impl RunLimits {
    pub const USUAL: Self = Self { runs: 12, seconds: 600 };
}

pub struct Runner<'a> {
    pub command: String,
    pub limits: RunLimits,
    /// What is copied, and the folder in it where the command starts.
    pub root: PathBuf,
    pub folder: PathBuf,
    /// The build tool's output, in which a stale jar could pass for the cured app.
    pub left_out: Vec<PathBuf>,
    pub log: &'a dyn Log,
    pub history: RunHistory,
}

#[derive(Default)]
pub struct RunHistory {
    /// Each with the diff that it was run on.
    runs: RefCell<Vec<(String, Rc<Run>)>>,
    /// The cures of the build's other apps. Every run has them too.
    pub(crate) other_apps: RefCell<Edits>,
}

/// How a shell ends if it cannot run or find a program. The last is for cmd.exe.
const NOT_STARTED: [i32; 3] = [126, 127, 9009];

pub struct Run {
    pub passes: bool,
    pub is_timed_out: bool,
    /// The end of both its streams.
    pub output: String,
}

fn interrupted() -> Error {
    Error::plain("the run was interrupted").with_kind(ErrorKind::Io)
}

impl Runner<'_> {
    pub fn count(&self) -> usize {
        self.history.runs.borrow().len()
    }

    /// `None` if the runs are used up.
    pub(crate) fn run(&self, edits: &Edits) -> Result<Option<Rc<Run>>> {
        let diff = edits.diff(&self.root);
        if let Some((_, run)) = self.history.runs.borrow().iter().find(|(known, _)| *known == diff)
        {
            return Ok(Some(run.clone()));
        }
        if ProcessGroup::is_interrupted() {
            return Err(interrupted());
        }
        let (number, most) = (self.count() + 1, self.limits.runs as usize);
        if number > most {
            return Ok(None);
        }
        let subject = if diff.is_empty() { "the project as it is" } else { "the edited project" };
        self.log.note(&format!("run {number} of at most {most}, on a copy of {subject}"));
        let started = Instant::now();
        let run = Rc::new(self.start_in(&Scratch::of(&self.root, &self.left_out, edits)?)?);
        let outcome = match (run.passes, run.is_timed_out) {
            (true, _) => "passed",
            (_, true) => "was ended",
            _ => "failed",
        };
        self.log.note(&format!("run {number} {outcome} after {} s", started.elapsed().as_secs()));
        self.history.runs.borrow_mut().push((diff, run.clone()));
        Ok(Some(run))
    }

    fn start_in(&self, scratch: &Scratch) -> Result<Run> {
        let (mut log, folder) = (tempfile::tempfile()?, scratch.place_of(&self.folder)?);
        let mut shell = process_group::shell(&self.command);
        shell.current_dir(&folder).env("PWD", &folder);
        shell.stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log.try_clone()?);
        for name in OF_THE_CALLING_MAVEN {
            shell.env_remove(name);
        }
        let deadline = Instant::now() + Duration::from_secs(self.limits.seconds.into());
        let mut group = ProcessGroup::spawn(&mut shell)?;
        let status = loop {
            let status = group.status()?;
            if ProcessGroup::is_interrupted() {
                return Err(interrupted());
            } else if status.is_some() || Instant::now() > deadline {
                break status;
            }
            thread::sleep(Duration::from_millis(20));
        };
        drop(group);
        let is_unknown =
            status.and_then(|it| it.code()).is_some_and(|it| NOT_STARTED.contains(&it));
        let mut output = Vec::new();
        log.seek(SeekFrom::Start(log.metadata()?.len().saturating_sub(MAX_BYTES)))?;
        log.take(MAX_BYTES).read_to_end(&mut output)?;
        let output = String::from_utf8_lossy(&output).into_owned();
        if is_unknown && self.count() == 0 {
            let message = format!("the shell could not start the command: {}", output.trim());
            return Err(Error::new(
                message,
                "it starts in a copy of the project, with no build output",
            ));
        }
        Ok(Run {
            passes: status.is_some_and(|it| it.success()),
            is_timed_out: status.is_none(),
            output,
        })
    }
}
