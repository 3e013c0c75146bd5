//! `pandora train`: runs the app once, and keeps what makes later starts fast.

use std::io;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use pandora_sar::{Error, Result};

use crate::child;
use crate::cli::TrainArgs;
use crate::launch::{self, Launch, option};
use crate::training::jvm::{ARCHIVE, Jvm};
use crate::training::{Store, ready};
use crate::{progress, terminal};

const POLL: Duration = Duration::from_millis(50);

/// For the app to shut down, and the JVM to write its archive.
const TIME_TO_END: Duration = Duration::from_secs(300);

/// Agents change classes as they load, and the JVM will not make an archive under one.
const AGENTS: [&str; 3] = ["-javaagent:", "-agentlib:", "-agentpath:"];

pub fn run(args: &TrainArgs) -> Result<()> {
    let launch = Launch::open(&args.run)?;
    let cache = launch.unpack()?;
    let jvm = Jvm::find()?;
    let store = Store::of(&launch, cache.as_ref())
        .ok_or_else(|| Error::plain(format!("{} is gone", launch.jar.display())))?;
    if let Some(port) = args.until_port.filter(|port| ready::connect(*port).is_ok()) {
        let message = format!("something already listens on port {port}");
        return Err(Error::new(message, "stop it, or train the app on another port"));
    }
    let draft = store.draft()?;
    let launcher = store.launcher(&launch)?;
    let has_agent = (args.run.jvm_options.iter())
        .any(|it| AGENTS.iter().any(|agent| it.to_string_lossy().starts_with(agent)));
    let wants_archive = jvm.takes_archive(&args.run.jvm_options) && !has_agent;

    let mut options = vec![store.app_option(), option("-Dio.pandora.record=", draft.path())];
    options.extend(wants_archive.then(|| jvm.recording(draft.path())).into_iter().flatten());
    options.extend(args.until_refresh.then(|| "-Dspring.context.exit=onRefresh".into()));
    run_until_ready(launch.command(&options, &launcher), args)?;
    if wants_archive {
        assemble(&jvm, &launch, draft.path(), &launcher)?;
    }

    let kept = match draft.path().join(ARCHIVE).metadata() {
        Ok(file) => format!(" and {} ({})", jvm.archive_kind(), terminal::size(file.len())),
        Err(_) if jvm.version < 11 => String::new(),
        Err(_) => {
            terminal::note(match wants_archive {
                true => {
                    "warning: the JVM made no class archive; if the JDK lacks its default one, run `java -Xshare:dump`"
                }
                false => "warning: no class archive goes with an agent, or with these JVM options",
            });
            String::new()
        }
    };
    let file = store.keep(draft.path(), &launch, &jvm)?;
    terminal::note(&format!("kept the hot classes{kept}; `pandora run` now uses them"));
    if jvm.version > 8 {
        terminal::note(&format!("or start it with: java [OPTION]... @{} [ARGS]", file.display()));
    }
    Ok(())
}

fn run_until_ready(mut command: Command, args: &TrainArgs) -> Result<()> {
    let waits = args.until_port.is_some() || args.until_log.is_some();
    if !waits && !args.until_refresh {
        terminal::note("training until the app exits; for a server, press Ctrl-C once it is warm");
    }
    if args.until_log.is_some() {
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
    }
    let mut app = child::Jvm::spawn(&mut command)?;
    let logged = Arc::new(AtomicBool::new(args.until_log.is_none()));
    if let (Some(text), Some(out), Some(err)) =
        (&args.until_log, app.0.stdout.take(), app.0.stderr.take())
    {
        ready::watch(out, io::stdout(), text.clone(), logged.clone());
        ready::watch(err, io::stderr(), text.clone(), logged.clone());
    }
    let mut deadline = Instant::now() + Duration::from_secs(args.timeout.into());
    let mut is_ending = false;
    loop {
        thread::sleep(POLL);
        if let Some(status) = app.status()? {
            // Lets the last lines through. A process that the app started may hold the pipes open.
            thread::sleep(POLL);
            let was_stopped = is_ending || child::Jvm::was_signalled();
            if status == 0 && waits && !was_stopped {
                terminal::note("warning: the app ended by itself before it was seen to be ready");
            }
            if status == 0 || (was_stopped && matches!(status, 130 | 143)) {
                return Ok(());
            }
            let message = format!("the app ended with status {status}, so nothing was kept");
            return Err(Error::new(message, "make it work under `pandora run` first"));
        }
        if Instant::now() > deadline {
            return Err(match is_ending {
                true => Error::new("the app did not end when told to", "see to its shutdown hooks"),
                false => Error::new(
                    format!(
                        "the app was not done or ready after {} s, so nothing was kept",
                        args.timeout
                    ),
                    "say when it is ready with --until-port, --until-log or --until-refresh, or raise --timeout",
                ),
            });
        }
        let is_ready = || {
            logged.load(Ordering::Relaxed)
                && args.until_port.is_none_or(|port| ready::connect(port).is_ok())
        };
        if waits && !is_ending && is_ready() {
            send_requests(args)?;
            terminal::note("the app is ready; stopping it");
            app.terminate();
            (is_ending, deadline) = (true, Instant::now() + TIME_TO_END);
        }
    }
}

fn send_requests(args: &TrainArgs) -> Result<()> {
    for (port, path) in args.request.iter().filter_map(|path| Some((args.until_port?, path))) {
        let status = ready::request(port, path).map_err(|error| {
            let message = format!("GET {path} on port {port} got no answer: {error}");
            Error::new(message, "--request is for a plain HTTP port")
        })?;
        terminal::note(&format!("GET {path}: {status}"));
    }
    Ok(())
}

fn assemble(jvm: &Jvm, launch: &Launch, draft: &Path, launcher: &Path) -> Result<()> {
    let Some((options, notes)) = jvm.assembling(draft).filter(|(_, notes)| notes.exists()) else {
        return Ok(());
    };
    let make = || launch.command(&options, launcher).output().map_err(launch::cannot_run);
    let made = progress::during(format!("making {}", jvm.archive_kind()), make)?;
    if !made.status.success() {
        let said = String::from_utf8_lossy(&[made.stdout, made.stderr].concat()).into_owned();
        let last = Vec::from_iter(said.lines().rev().take(3)).join("; ");
        let message = format!("the JVM could not make {}: {last}", jvm.archive_kind());
        return Err(Error::new(message, "pass -J-Xshare:auto to train without one"));
    }
    Ok(fs_err::remove_file(notes)?)
}
