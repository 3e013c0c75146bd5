//! The training run: starts the app, waits until it is ready, and stops it.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use pandora_sar::{Error, Result};

use crate::child::ChildJvm;
use crate::{Events, port};

const POLL: Duration = Duration::from_millis(50);

/// For the app to shut down, and the JVM to write its archive.
const TIME_TO_END: Duration = Duration::from_secs(300);

/// The exit statuses of a JVM after SIGINT and SIGTERM.
const STOPPED_STATUSES: [u8; 2] = [130, 143];

/// When the app has done enough. With no condition, it runs until it exits.
pub struct Until {
    pub port: Option<u16>,
    /// Paths to GET from that port before the app is stopped.
    pub requests: Vec<String>,
    /// Text in a line that the app prints.
    pub log: Option<String>,
    /// Spring ends the app once its context is refreshed.
    pub spring_refresh: bool,
    pub timeout_seconds: u32,
}

impl Until {
    pub(super) fn waits_for_ready(&self) -> bool {
        self.port.is_some() || self.log.is_some()
    }
}

/// How a run that came to an end did so.
pub enum Ending {
    Done,
    Failed(u8),
}

/// The app is stopped by making `stop_file`, if there is one, and otherwise by a signal.
pub fn run(
    mut command: Command,
    stop_file: Option<&Path>,
    until: &Until,
    events: &dyn Events,
) -> Result<Ending> {
    let waits_for_ready = until.waits_for_ready();
    if !waits_for_ready && !until.spring_refresh {
        events.note("training until the app exits; for a server, press Ctrl-C once it is warm");
    }
    if until.log.is_some() {
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
    }
    let mut app = ChildJvm::spawn(&mut command)?;
    let has_logged = Arc::new(AtomicBool::new(until.log.is_none()));
    if let (Some(text), Some((out, err))) = (&until.log, app.take_output()) {
        watch(out, io::stdout(), text.clone(), has_logged.clone());
        watch(err, io::stderr(), text.clone(), has_logged.clone());
    }
    let is_ready = || has_logged.load(Ordering::Relaxed) && until.port.is_none_or(port::is_open);

    let mut deadline = Instant::now() + Duration::from_secs(until.timeout_seconds.into());
    let mut is_ending = false;
    let status = loop {
        thread::sleep(POLL);
        if let Some(status) = app.status()? {
            break status;
        }
        if Instant::now() > deadline {
            return Err(if is_ending { did_not_end() } else { never_ready(until) });
        }
        if waits_for_ready && !is_ending && is_ready() {
            send_requests(until, events)?;
            events.note("the app is ready; stopping it");
            match stop_file {
                Some(file) => fs_err::write(file, "")?,
                None => app.terminate(),
            }
            is_ending = true;
            deadline = Instant::now() + TIME_TO_END;
        }
    };
    // Lets the last lines through. A process that the app started may hold the pipes open.
    thread::sleep(POLL);
    let was_stopped = is_ending || ChildJvm::was_signalled();
    if status == 0 && waits_for_ready && !was_stopped {
        events.warning("the app ended by itself before it was seen to be ready");
    }
    if status == 0 || (was_stopped && STOPPED_STATUSES.contains(&status)) {
        return Ok(Ending::Done);
    }
    Ok(Ending::Failed(status))
}

pub fn failure(status: u8) -> Error {
    let message = format!("the app ended with status {status}, so nothing was kept");
    Error::new(message, "make it work under `pandora run` first")
}

fn did_not_end() -> Error {
    Error::new("the app did not end when told to", "look for a shutdown hook that never returns")
}

fn never_ready(until: &Until) -> Error {
    let seconds = until.timeout_seconds;
    Error::new(
        format!("the app was not done or ready after {seconds} s, so nothing was kept"),
        "say when it is ready with --until-port, --until-log or --until-refresh, or raise --timeout",
    )
}

/// Passes the app's output on, and sets `seen` at a line that holds the text.
fn watch(
    from: impl Read + Send + 'static,
    mut to: impl Write + Send + 'static,
    text: String,
    seen: Arc<AtomicBool>,
) {
    thread::spawn(move || {
        for line in BufReader::new(from).split(b'\n').map_while(io::Result::ok) {
            // The app must not block because nobody reads us.
            let _ = to.write_all(&[&line[..], b"\n"].concat());
            if String::from_utf8_lossy(&line).contains(&text) {
                seen.store(true, Ordering::Relaxed);
            }
        }
    });
}

fn send_requests(until: &Until, events: &dyn Events) -> Result<()> {
    let Some(port) = until.port else { return Ok(()) };
    for path in &until.requests {
        let status = port::get(port, path).map_err(|error| {
            let message = format!("GET {path} on port {port} got no answer: {error}");
            Error::new(message, "--request is for a plain HTTP port")
        })?;
        events.note(&format!("GET {path}: {status}"));
    }
    Ok(())
}
