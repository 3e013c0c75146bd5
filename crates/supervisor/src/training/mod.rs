//! Runs an app once, and keeps what makes later starts fast. docs/startup.md has the design.

mod checksum;
mod class_archive;
mod probe;
mod start_jar;
pub(crate) mod store;
mod trial;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use pandora_sar::archive::Tree;
use pandora_sar::{Error, Result};
use pandora_system::processes;

use self::class_archive::{ARCHIVE, Archiver};
pub use self::store::remove_if_copied;
use self::store::{START_OPTION, Store};
use self::trial::Ending;
pub use self::trial::Until;
use crate::launch::{Launch, LaunchRequest, option};
use crate::{Events, child, jdk, port};

/// Agents change classes as they load, and the JVM will not make an archive under one.
const AGENTS: [&str; 3] = ["-javaagent:", "-agentlib:", "-agentpath:"];

/// A launcher that has this class answers a probe, and can start from a start jar.
const TRAINED_START: &str = "io/pandora/launcher/TrainedStart.class";

/// A launcher that has this class ends when a file appears.
const STOP_FILE: &str = "io/pandora/launcher/StopFile.class";

const FIRST_JAVA_WITH_ARGUMENT_FILES: u16 = 9;

/// What a training kept, besides the hot classes.
pub struct Kept {
    pub archive: ArchiveOutcome,
    /// Why the JVM's own loader does not define the app's classes. `None` if it does.
    pub objection: Option<String>,
    /// For `java @FILE`, if this JDK reads such files.
    pub argument_file: Option<PathBuf>,
    /// A faster one that no older JDK takes, if this JDK has such options.
    pub aot_argument_file: Option<PathBuf>,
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

/// A step's result, or why the JVM's own loader cannot be used.
type OrObjection<T> = std::result::Result<T, String>;

struct Trainer<'a> {
    launch: &'a Launch<'a>,
    until: &'a Until,
    events: &'a dyn Events,
    archiver: Archiver,
    store: Store,
    wants_archive: bool,
}

/// `start_classes` are those of the start jar.
pub fn train(
    request: &LaunchRequest,
    until: &Until,
    start_classes: &Tree,
    events: &dyn Events,
) -> Result<Kept> {
    let launch = &Launch::open(request)?;
    let cache = launch.unpack(events)?;
    let archiver = Archiver::find()?;
    let store = Store::of(launch, cache.as_ref())
        .ok_or_else(|| Error::plain(format!("{} is gone", launch.jar.display())))?;
    if let Some(port) = until.port.filter(|it| port::is_open(*it)) {
        let message = format!("something already listens on port {port}");
        return Err(Error::new(message, "stop it, or train the app on another port"));
    }
    if until.waits_for_ready()
        && !processes::CAN_TERMINATE
        && !launch.tree.files.contains_key(STOP_FILE)
    {
        let message = format!("{} is too old to be stopped on this system", launch.jar.display());
        return Err(Error::new(message, "build it again, or stop it with Ctrl-C"));
    }
    let wants_archive =
        archiver.takes_archive(&request.jvm_options) && !has_agent(&request.jvm_options);
    let trainer = Trainer { launch, until, events, archiver, store, wants_archive };
    let outcome = trainer.on_jvm_loader(start_classes);
    trainer.store.remove_unfinished(launch, &trainer.archiver)?;
    match outcome? {
        Ok(kept) => Ok(kept),
        Err(objection) => Ok(Kept { objection: Some(objection), ..trainer.on_own_loaders()? }),
    }
}

fn has_agent(options: &[OsString]) -> bool {
    let mut options = options.iter().map(|option| option.to_string_lossy());
    options.any(|option| AGENTS.iter().any(|agent| option.starts_with(agent)))
}

impl Trainer<'_> {
    fn on_own_loaders(&self) -> Result<Kept> {
        let draft = self.store.draft()?;
        let launcher = self.store.launcher(self.launch)?;
        if let Ending::Failed(status) = self.run_app(&[], &launcher, draft.path())? {
            return Err(trial::failure(status));
        }
        if let Err(problem) = self.assemble(&launcher, draft.path())? {
            return Err(Error::new(problem, "pass -J-Xshare:auto to train without one"));
        }
        self.keep(draft.path(), None)
    }

    fn on_jvm_loader(&self, start_classes: &Tree) -> Result<OrObjection<Kept>> {
        let draft = self.store.draft()?;
        let start = match self.plan_start(start_classes, draft.path())? {
            Ok(start) => start,
            Err(objection) => return Ok(Err(objection)),
        };
        if let Err(objection) = self.prove(&start, draft.path())? {
            self.events.note(&format!("{objection}; training again with Pandora's own loader"));
            return Ok(Err(objection));
        }
        Ok(Ok(self.keep(draft.path(), Some(&start))?))
    }

    /// Writes the start jar, and sees that this JDK starts from it. The app does not run.
    fn plan_start(&self, start_classes: &Tree, draft: &Path) -> Result<OrObjection<PathBuf>> {
        if let Some(objection) = self.objection() {
            return Ok(Err(objection.to_owned()));
        }
        let launcher = self.store.launcher(self.launch)?;
        let plan = match probe::ask(self.launch, &[self.store.app_option()], &launcher, draft)? {
            Ok(plan) => plan,
            Err(objection) => return Ok(Err(objection)),
        };
        let Some(start) =
            self.store.start_jar(self.launch, &self.archiver, start_classes, &plan)?
        else {
            return Ok(Err("a manifest cannot name the place of its jars".to_owned()));
        };
        Ok(self.starts_from(&start, &[], draft)?.map(|()| start))
    }

    fn objection(&self) -> Option<&'static str> {
        if !self.launch.request.allows_jvm_loader() {
            Some("pandora.jvm-loader is false")
        } else if !self.wants_archive || !self.archiver.archives_own_loader() {
            Some("that needs a class archive of JDK 17 or later")
        } else if self.archiver.would_bypass_agent(&self.launch.request.jvm_options) {
            Some("an agent would miss the classes that the JVM loads ahead")
        } else if !self.launch.tree.files.contains_key(TRAINED_START) {
            Some("the app's launcher is too old; build the app again")
        } else {
            None
        }
    }

    fn starts_from(
        &self,
        start: &Path,
        more: &[OsString],
        draft: &Path,
    ) -> Result<OrObjection<()>> {
        let options = [&[self.store.app_option(), START_OPTION.into()], more].concat();
        Ok(probe::ask(self.launch, &options, start, draft)?.map(drop))
    }

    /// Runs the app from the start jar, makes the archive, and starts once more with that.
    fn prove(&self, start: &Path, draft: &Path) -> Result<OrObjection<()>> {
        if let Ending::Failed(status) = self.run_app(&[START_OPTION.into()], start, draft)? {
            if child::ChildJvm::was_signalled() {
                return Err(trial::failure(status));
            }
            return Ok(Err(format!("on the JVM's own loader, the app ended with status {status}")));
        }
        if let Err(problem) = self.assemble(start, draft)? {
            return Ok(Err(problem));
        }
        if !draft.join(ARCHIVE).exists() {
            return Ok(Err("the JVM made no archive for its own loader".to_owned()));
        }
        self.starts_from(start, &self.archiver.using(draft), draft)
    }

    fn run_app(&self, more: &[OsString], jar: &Path, draft: &Path) -> Result<Ending> {
        let mut options = vec![self.store.app_option(), option("-Dio.pandora.record=", draft)];
        options.extend_from_slice(more);
        if self.wants_archive {
            options.extend(self.archiver.recording(draft));
        }
        if self.until.spring_refresh {
            options.push("-Dspring.context.exit=onRefresh".into());
        }
        let stop_file = (!processes::CAN_TERMINATE).then(|| draft.join("stop"));
        options.extend(stop_file.iter().map(|file| option("-Dio.pandora.stop=", file)));
        trial::run(
            self.launch.command(&options, jar),
            stop_file.as_deref(),
            self.until,
            self.events,
        )
    }

    /// On some JDKs, a second JVM makes the archive from the notes of the first.
    fn assemble(&self, jar: &Path, draft: &Path) -> Result<OrObjection<()>> {
        let assembly = self.archiver.assembling(draft);
        let Some((options, notes)) = assembly.filter(|(_, notes)| notes.exists()) else {
            return Ok(Ok(()));
        };
        let kind = self.archiver.archive_kind();
        let mut command = self.launch.command(&options, jar);
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut run = || processes::spawn_tied(&mut command)?.wait_with_output();
        let mut outcome = None;
        self.events.during(&format!("making {kind}"), &mut || outcome = Some(run()));
        let output = outcome.expect("`during` runs its step").map_err(jdk::cannot_run_java)?;
        if !output.status.success() {
            let printed = [output.stdout, output.stderr].concat();
            let printed = String::from_utf8_lossy(&printed);
            let last_lines = Vec::from_iter(printed.lines().rev().take(3)).join("; ");
            return Ok(Err(format!("the JVM could not make {kind}: {last_lines}")));
        }
        fs_err::remove_file(notes)?;
        Ok(Ok(()))
    }

    fn keep(&self, draft: &Path, start: Option<&Path>) -> Result<Kept> {
        let archiver = &self.archiver;
        let archive = match draft.join(ARCHIVE).metadata() {
            Ok(file) => ArchiveOutcome::Made { kind: archiver.archive_kind(), bytes: file.len() },
            Err(_) if !archiver.has_archives() => ArchiveOutcome::JdkTooOld,
            Err(_) if self.wants_archive => ArchiveOutcome::NotMade,
            Err(_) => ArchiveOutcome::RuledOutByOptions,
        };
        let [file, aot_file] = self.store.keep(draft, start, self.launch, archiver)?;
        let is_faster =
            archiver.has_own_spelling() && matches!(archive, ArchiveOutcome::Made { .. });
        let argument_file = (archiver.release >= FIRST_JAVA_WITH_ARGUMENT_FILES).then_some(file);
        Ok(Kept {
            archive,
            objection: None,
            argument_file,
            aot_argument_file: is_faster.then_some(aot_file),
        })
    }
}
