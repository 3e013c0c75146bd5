//! Runs an app once, and keeps what makes later starts fast. docs/startup.md has the design.

mod checksum;
mod class_archive;
mod probe;
mod record;
mod start_jar;
pub(crate) mod store;
mod trial;

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use pandora_sar::app::App;
use pandora_sar::archive::Tree;
use pandora_sar::sar::Sar;
use pandora_sar::{Error, Result, selection};
use pandora_system::processes;

use self::class_archive::{ARCHIVE, Archiver};
pub use self::store::remove_if_copied;
use self::store::{StartJar, Store, start_option};
use self::trial::Ending;
pub use self::trial::Until;
use crate::launch::{Launch, LaunchRequest, option};
use crate::{Events, jdk, port};

/// A launcher that has this class answers a probe, and can start from today's start jar.
const TRAINED_START: &str = "io/pandora/launcher/TrainedApp.class";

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
    /// What went wrong with the archive for the JVM's own loader.
    Failed(String),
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
    let cache = launch.unpack()?;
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
    let wants_archive = archiver.takes_archive(&request.jvm_options)
        && !class_archive::has_agent(&request.jvm_options);
    let before = launch.is_unpacked.then(|| record::Before::of(store.home())).transpose()?;
    let trainer = Trainer { launch, until, events, archiver, store, wants_archive };
    let outcome = trainer.train(start_classes);
    trainer.store.remove_unfinished(launch, &trainer.archiver)?;
    let recorded = before.map_or(Ok(()), record::Before::record_changes);
    outcome.and_then(|kept| recorded.map(|()| kept))
}

impl Trainer<'_> {
    /// An app has side effects, so it runs once, whatever goes wrong.
    fn train(&self, start_classes: &Tree) -> Result<Kept> {
        let draft = self.store.draft()?;
        match self.plan_start(start_classes, draft.path())? {
            Ok(start) => self.on_jvm_loader(&start, draft.path()),
            Err(objection) => {
                self.store.remove_unfinished(self.launch, &self.archiver)?;
                Ok(Kept { objection: Some(objection), ..self.on_own_loaders(draft.path())? })
            }
        }
    }

    fn on_own_loaders(&self, draft: &Path) -> Result<Kept> {
        let launcher = self.store.launcher(self.launch)?;
        if let Ending::Failed(status) = self.run_app(&[], &launcher, draft)? {
            return Err(trial::failure(status));
        }
        if let Err(problem) = self.assemble(&[], &launcher, draft)? {
            return Err(Error::new(problem, "pass -J-Xshare:auto to train without one"));
        }
        self.keep(draft, None)
    }

    fn on_jvm_loader(&self, start: &StartJar, draft: &Path) -> Result<Kept> {
        let option = [start_option(&self.archiver)];
        if let Ending::Failed(status) = self.run_app(&option, &start.file, draft)? {
            let hint = "make it work under `pandora run` first.\n\
                If it does, it needs Pandora's own class loader, so train with -J-Dpandora.jvm-loader=false";
            return Err(trial::failure(status).with_hint(hint));
        }
        let Err(problem) = self.make_archive(start, draft)? else {
            return self.keep(draft, Some(&start.file));
        };
        if draft.join(ARCHIVE).exists() {
            fs_err::remove_file(draft.join(ARCHIVE))?;
        }
        let objection = Some("it needs a class archive".to_owned());
        Ok(Kept { archive: ArchiveOutcome::Failed(problem), objection, ..self.keep(draft, None)? })
    }

    /// Writes the start jar, and sees that this JDK starts from it. The app does not run.
    fn plan_start(&self, start_classes: &Tree, draft: &Path) -> Result<OrObjection<StartJar>> {
        if let Some(objection) = self.objection() {
            return Ok(Err(objection.to_owned()));
        }
        let app = App::open(&self.launch.jar)?;
        let sar = self.launch.sar.as_ref().map(Sar::read).transpose()?;
        let plugins = selection::select(&app, sar.as_ref())?.plugins;
        if let Some(code) = app.code_with(&plugins).that_attaches()? {
            return Ok(Err(format!("{code} can attach an agent")));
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
        Ok(self.starts_from(&start.file, &[], draft)?.map(|()| start))
    }

    fn objection(&self) -> Option<&'static str> {
        if !self.launch.request.allows_jvm_loader() {
            Some("pandora.jvm-loader is false")
        } else if class_archive::expects_agent(&self.launch.request.jvm_options) {
            Some("the JVM's options have an agent, or expect one")
        } else if !self.wants_archive || !self.archiver.archives_own_loader() {
            Some("that needs a class archive of JDK 17 or later")
        } else if self.archiver.is_too_new_for_own_loader() {
            Some("Java 26 and later do not allow the changes to it")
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
        let options = [&[self.store.app_option(), start_option(&self.archiver)], more].concat();
        Ok(probe::ask(self.launch, &options, start, draft)?.map(drop))
    }

    /// Makes the archive from the run, and sees that the JVM starts with it. The app does not run.
    fn make_archive(&self, start: &StartJar, draft: &Path) -> Result<OrObjection<()>> {
        if let Err(problem) = self.assemble(&start.class_path, &start.file, draft)? {
            return Ok(Err(problem));
        }
        if !draft.join(ARCHIVE).exists() {
            return Ok(Err("the JVM made no archive for its own loader".to_owned()));
        }
        self.starts_from(&start.file, &self.archiver.using(draft), draft)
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

    /// On some JDKs, a second JVM makes the archive from the notes of the first. It loads classes
    /// to verify others, so it is given the `hidden` jars of a start jar.
    fn assemble(&self, hidden: &[PathBuf], jar: &Path, draft: &Path) -> Result<OrObjection<()>> {
        let assembly = self.archiver.assembling(draft);
        let Some((options, notes)) = assembly.filter(|(_, notes)| notes.exists()) else {
            return Ok(Ok(()));
        };
        let kind = self.archiver.archive_kind();
        let class_path = env::join_paths([jar].into_iter().chain(hidden.iter().map(|it| &**it)));
        let mut command = Command::new(jdk::java());
        command.args(options).args(&self.launch.request.jvm_options);
        command.arg("-cp").arg(class_path.map_err(|error| Error::plain(error.to_string()))?);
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
