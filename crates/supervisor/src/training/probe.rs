//! Asks the app's own launcher and container about the JVM's loader. No code of the app runs.

use std::ffi::OsString;
use std::io::{self, Seek};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::thread;
use std::time::{Duration, Instant};

use pandora_sar::{Error, Result};

use crate::child::ChildJvm;
use crate::launch::{Launch, option};

const ANSWER: &str = "probe";
const POLL: Duration = Duration::from_millis(5);

/// A probe reads each jar once. Only a JVM that waits, as for a debugger, takes this long.
const TIME_LIMIT: Duration = Duration::from_secs(120);

/// The sources of the app that the JVM may archive, in the container's words.
#[derive(Debug, PartialEq)]
pub struct ArchivableSources(pub String);

impl ArchivableSources {
    /// Each source's jar or folder, in class path order.
    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.0.split('\n').skip(1).filter_map(|line| Some(line.splitn(3, '\t').nth(2)?.into()))
    }
}

/// The plan, or why the JVM's loader cannot be used.
pub type Answer = std::result::Result<ArchivableSources, String>;

pub fn ask(launch: &Launch, options: &[OsString], jar: &Path, draft: &Path) -> Result<Answer> {
    let file = draft.join(ANSWER);
    let options = [options, &[option("-Dio.pandora.probe=", &file)]].concat();
    let mut printed = tempfile::tempfile_in(draft)?;
    let mut command = launch.command(&options, jar);
    command.stdin(Stdio::null()).stdout(printed.try_clone()?).stderr(printed.try_clone()?);
    let mut jvm = ChildJvm::spawn(&mut command)?;
    let deadline = Instant::now() + TIME_LIMIT;
    while jvm.status()?.is_none() {
        if Instant::now() > deadline {
            return Ok(Err("a trial start did not end".to_owned()));
        }
        thread::sleep(POLL);
    }
    if ChildJvm::was_signalled() {
        return Err(Error::plain("the training was stopped before the app ran"));
    }
    let Ok(text) = fs_err::read_to_string(&file) else {
        printed.rewind()?;
        let said = io::read_to_string(printed).unwrap_or_default();
        return Ok(Err(format!(
            "a trial start failed: {}",
            said.lines().next().unwrap_or_default()
        )));
    };
    fs_err::remove_file(file)?;
    Ok(parse(&text))
}

fn parse(text: &str) -> Answer {
    match text.split_once('\n') {
        Some(("yes", plan)) => Ok(ArchivableSources(plan.to_owned())),
        other => Err(other.map_or(text, |(_, reason)| reason).to_owned()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_is_a_plan_or_a_reason() {
        let plan =
            parse("yes\npandora-plan 1\t25\tx\n1f\tclasses\t/a b/classes\n2e\tc.jar\t/c.jar\n");
        let paths = Vec::from_iter(plan.unwrap().paths());
        assert_eq!(paths, [Path::new("/a b/classes"), Path::new("/c.jar")]);
        assert_eq!(parse("no\nit has a loader.path"), Err("it has a loader.path".to_owned()));
    }
}
