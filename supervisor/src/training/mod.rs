//! Runs an app once, and keeps what makes later starts fast. docs/startup.md has the design.

mod checksum;
mod class_archive;
pub(crate) mod store;
mod trial;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use pandora_sar::{Error, Result};

use self::class_archive::{ARCHIVE, Archiver};
use self::store::Store;
pub use self::store::remove_if_copied;
pub use self::trial::Until;
use crate::launch::{Launch, LaunchRequest, option};
use crate::{Events, child, jdk, port};

/// Agents change classes as they load, and the JVM will not make an archive under one.
const AGENTS: [&str; 3] = ["-javaagent:", "-agentlib:", "-agentpath:"];

const FIRST_JAVA_WITH_ARGUMENT_FILES: u16 = 9;

/// What a training kept, besides the hot classes.
pub struct Kept {
    pub archive: ArchiveOutcome,
    /// For `java @FILE`, if this JDK reads such files.
    pub argument_file: Option<PathBuf>,
}

/// What came of the JVM's own class archive.
pub enum ArchiveOutcome {
    Made {
        kind: &'static str,
        bytes: u64,
    },
    JdkTooOld,
    RuledOutByOptions,
    /// The JVM was asked for one, and made none.
    NotMade,
}

pub fn train(request: &LaunchRequest, until: &Until, events: &dyn Events) -> Result<Kept> {
    let launch = Launch::open(request)?;
    let cache = launch.unpack(events)?;
    let archiver = Archiver::find()?;
    let store = Store::of(&launch, cache.as_ref())
        .ok_or_else(|| Error::plain(format!("{} is gone", launch.jar.display())))?;
    if let Some(port) = until.port.filter(|it| port::is_open(*it)) {
        let message = format!("something already listens on port {port}");
        return Err(Error::new(message, "stop it, or train the app on another port"));
    }
    let draft = store.draft()?;
    let launcher = store.launcher(&launch)?;
    let wants_archive =
        archiver.takes_archive(&request.jvm_options) && !has_agent(&request.jvm_options);

    let mut options = vec![store.app_option(), option("-Dio.pandora.record=", draft.path())];
    if wants_archive {
        options.extend(archiver.recording(draft.path()));
    }
    if until.spring_refresh {
        options.push("-Dspring.context.exit=onRefresh".into());
    }
    trial::run(launch.command(&options, &launcher), until, events)?;
    if wants_archive {
        assemble(&archiver, &launch, draft.path(), &launcher, events)?;
    }

    let archive = match draft.path().join(ARCHIVE).metadata() {
        Ok(file) => ArchiveOutcome::Made { kind: archiver.archive_kind(), bytes: file.len() },
        Err(_) if !archiver.has_archives() => ArchiveOutcome::JdkTooOld,
        Err(_) if wants_archive => ArchiveOutcome::NotMade,
        Err(_) => ArchiveOutcome::RuledOutByOptions,
    };
    let file = store.keep(draft.path(), &launch, &archiver)?;
    let argument_file = (archiver.release >= FIRST_JAVA_WITH_ARGUMENT_FILES).then_some(file);
    Ok(Kept { archive, argument_file })
}

fn has_agent(options: &[OsString]) -> bool {
    let mut options = options.iter().map(|option| option.to_string_lossy());
    options.any(|option| AGENTS.iter().any(|agent| option.starts_with(agent)))
}

/// On some JDKs, a second JVM makes the archive from the notes of the first.
fn assemble(
    archiver: &Archiver,
    launch: &Launch,
    draft: &Path,
    launcher: &Path,
    events: &dyn Events,
) -> Result<()> {
    let assembly = archiver.assembling(draft);
    let Some((options, notes)) = assembly.filter(|(_, notes)| notes.exists()) else {
        return Ok(());
    };
    let kind = archiver.archive_kind();
    let mut command = launch.command(&options, launcher);
    child::end_with_this_process(&mut command);
    let mut outcome = None;
    events.during(&format!("making {kind}"), &mut || outcome = Some(command.output()));
    let output = outcome.expect("`during` runs its step").map_err(jdk::cannot_run_java)?;
    if !output.status.success() {
        let printed = [output.stdout, output.stderr].concat();
        let printed = String::from_utf8_lossy(&printed);
        let last_lines = Vec::from_iter(printed.lines().rev().take(3)).join("; ");
        let message = format!("the JVM could not make {kind}: {last_lines}");
        return Err(Error::new(message, "pass -J-Xshare:auto to train without one"));
    }
    Ok(fs_err::remove_file(notes)?)
}
