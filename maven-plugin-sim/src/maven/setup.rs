//! How the project in a folder runs Maven: its `.mvn`, its wrapper and its POM.

use std::env;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use pandora_sar::Result;
use pandora_system::files::{self, real_path};
use pandora_system::processes::SCRIPT_SUFFIX;

const SETTINGS: &str = ".mvn";

pub struct Setup {
    folder: PathBuf,
    /// The nearest folder with a `.mvn`, from `folder` upwards.
    top: Option<PathBuf>,
}

impl Setup {
    pub fn of(folder: &Path) -> Result<Self> {
        let folder = real_path(Path::new(".").join(folder))?;
        let top = folder.ancestors().find(|it| it.join(SETTINGS).is_dir()).map(Path::to_owned);
        Ok(Self { folder, top })
    }

    /// Runs Maven as the project would, whichever POM the arguments name.
    pub fn run(&self, arguments: &[OsString]) -> io::Result<Output> {
        let run =
            |program: &Path| self.command(program).args(arguments).stdin(Stdio::null()).output();
        let maven = PathBuf::from(format!("mvn{SCRIPT_SUFFIX}"));
        let Some(wrapper) = self
            .top
            .as_ref()
            .map(|top| top.join(format!("mvnw{SCRIPT_SUFFIX}")))
            .filter(|it| it.is_file())
        else {
            return run(&maven);
        };
        let has_run_maven = |it: &Output| {
            it.status.success() || String::from_utf8_lossy(&it.stdout).contains("[ERROR]")
        };
        match run(&wrapper) {
            Ok(output) if has_run_maven(&output) => Ok(output),
            // It could not download its Maven. Its words help only if there is no other.
            Ok(output) => run(&maven).or(Ok(output)),
            Err(_) => run(&maven),
        }
    }

    fn command(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        if let Some(top) = &self.top {
            // The paths in maven.config are written for a run from there.
            command.current_dir(top).env("MAVEN_BASEDIR", top);
        }
        command.env("MAVEN_OPTS", quick_start());
        command
    }

    /// Not every Maven reads `MAVEN_BASEDIR`, but each looks for a `.mvn` beside the POM.
    pub fn lend_settings_to(&self, project: &Path) -> Result<()> {
        if let Some(top) = &self.top {
            files::lend_folder(&top.join(SETTINGS), &project.join(SETTINGS))?;
        }
        Ok(())
    }

    pub fn pom(&self) -> Option<PathBuf> {
        Some(self.folder.join("pom.xml")).filter(|pom| pom.is_file())
    }

    /// The text of the project's POM, and of those in the folders above it.
    pub fn poms_text(&self) -> String {
        let poms = self.folder.ancestors().map_while(|it| fs_err::read(it.join("pom.xml")).ok());
        poms.map(|bytes| String::from_utf8_lossy(&bytes).into_owned()).collect()
    }
}

/// Maven's run is too short for its JVM's second compiler to pay. The user's own options win.
fn quick_start() -> OsString {
    let mut options = OsString::from("-XX:TieredStopAtLevel=1 ");
    options.push(env::var_os("MAVEN_OPTS").unwrap_or_default());
    options
}

/// The project's own `<repositories>` element. A profile's is indented further.
pub fn repositories_in(effective_pom: &str) -> &str {
    const END: &str = "\n  </repositories>";
    let bounds = effective_pom.find("\n  <repositories>").zip(effective_pom.find(END));
    bounds.and_then(|(start, end)| effective_pom.get(start..end + END.len())).unwrap_or_default()
}
