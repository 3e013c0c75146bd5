//! Runs Maven as the project in a folder would: with its `.mvn`, and by its wrapper.

use std::cell::Cell;
use std::env;
use std::ffi::OsString;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use pandora_sar::{Error, Result};
use pandora_system::files::{self, real_path};
use pandora_system::processes::{self, SCRIPT_SUFFIX};

use crate::log::Log;

const SETTINGS: &str = ".mvn";

/// What the doctor's goal puts in front of each line that says how far it is.
const PROGRESS: &str = "] doctor: ";

pub struct MavenCommand<'a> {
    pub folder: PathBuf,
    /// The nearest folder with a `.mvn`, from `folder` upwards.
    top: Option<PathBuf>,
    has_named_wrapper: Cell<bool>,
    pub log: &'a dyn Log,
}

pub struct Finished {
    pub is_success: bool,
    /// Both of Maven's streams.
    pub log: String,
}

impl<'a> MavenCommand<'a> {
    pub fn in_folder(folder: &Path, log: &'a dyn Log) -> Result<Self> {
        let folder = real_path(Path::new(".").join(folder))?;
        let top = folder.ancestors().find(|it| it.join(SETTINGS).is_dir()).map(Path::to_owned);
        Ok(Self { folder, top, has_named_wrapper: Cell::default(), log })
    }

    /// `pom` is absolute, and may be another than the project's.
    pub fn run(&self, pom: &Path, arguments: &[impl AsRef<str>]) -> Result<Finished> {
        let run = |program: &Path| {
            let mut command = self.command(program);
            command.args(["--batch-mode", "--file"]).arg(pom);
            command.args(arguments.iter().map(AsRef::as_ref));
            self.wait_for(command)
        };
        let maven = PathBuf::from(format!("mvn{SCRIPT_SUFFIX}"));
        let wrapper = self.top.as_ref().map(|top| top.join(format!("mvnw{SCRIPT_SUFFIX}")));
        let finished = match wrapper.filter(|it| it.is_file()) {
            None => run(&maven),
            Some(wrapper) => {
                if !self.has_named_wrapper.replace(true) {
                    let script = wrapper.display();
                    self.log.note(&format!("running the project's Maven wrapper, {script}"));
                }
                match run(&wrapper) {
                    Ok(it) if it.is_success || it.log.contains("[ERROR]") => Ok(it),
                    // The wrapper could not download Maven. Show its error only if `mvn` is missing too.
                    Ok(it) => run(&maven).or(Ok(it)),
                    Err(_) => run(&maven),
                }
            }
        };
        finished.map_err(|error| {
            let hint = "install Maven 3.6.3 or later, and put it on PATH";
            Error::new(format!("`mvn` cannot be run: {error}"), hint)
        })
    }

    fn command(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        if let Some(top) = &self.top {
            // The paths in maven.config are written for a run from there.
            command.current_dir(top).env("MAVEN_BASEDIR", top);
        }
        // Maven's run is too short for its JVM's second compiler to pay. The user's options win.
        let mut options = OsString::from("-XX:TieredStopAtLevel=1 ");
        options.push(env::var_os("MAVEN_OPTS").unwrap_or_default());
        command.env("MAVEN_OPTS", options);
        command
    }

    fn wait_for(&self, mut command: Command) -> io::Result<Finished> {
        let (reader, writer) = io::pipe()?;
        command.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer);
        let mut child = processes::spawn_tied(&mut command)?;
        // The pipe reaches its end only after `command` has closed its own handle.
        drop(command);
        let mut log = String::new();
        for line in BufReader::new(reader).split(b'\n') {
            let line = String::from_utf8_lossy(&line?).into_owned();
            if let Some((_, step)) = line.split_once(PROGRESS) {
                self.log.note(step.trim_end());
            }
            log += &(line + "\n");
        }
        Ok(Finished { is_success: child.wait()?.success(), log })
    }

    /// Not every Maven reads `MAVEN_BASEDIR`, but each looks for a `.mvn` beside the POM.
    pub fn lend_settings_to(&self, project: &Path) -> Result<()> {
        if let Some(top) = &self.top {
            files::lend_folder(&top.join(SETTINGS), &project.join(SETTINGS))?;
        }
        Ok(())
    }
}

impl Finished {
    /// What Maven says went wrong, without its advice on how to learn more.
    pub fn errors(&self) -> String {
        let errors = self.log.lines().filter_map(|line| Some(line.split_once("[ERROR]")?.1.trim()));
        let errors = errors.take_while(|line| !line.starts_with("To see the full stack trace"));
        let mut lines = Vec::from_iter(errors.filter(|it| !it.is_empty() && !it.starts_with("->")));
        if lines.is_empty() {
            lines = self.log.lines().take(4).collect();
        }
        lines.join("\n  ").replace(" -> [Help 1]", "")
    }
}
