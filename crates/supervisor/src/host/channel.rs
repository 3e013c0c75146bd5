//! Requests and replies on a host's socket, by which commands reach it.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::os::unix::net::UnixStream;
use std::thread;
use std::time::{Duration, Instant};

use pandora_sar::{Error, Result};
use serde::{Deserialize, Serialize};

use super::change::Change;
use crate::Events;
use crate::cache::{Cache, hosts};
use crate::live::process;

const FORMAT: u32 = 1;
const MAX_REQUEST_BYTES: u64 = 4 << 20;
const TIME_TO_SEND: Duration = Duration::from_secs(10);

/// A script may have started the host only just now.
const TIME_TO_APPEAR: Duration = Duration::from_secs(1);
const POLL: Duration = Duration::from_millis(50);

#[derive(Serialize, Deserialize)]
struct Request {
    format: u32,
    change: Change,
}

/// One line of JSON each. `Done` or `Failed` is the last.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Reply {
    Note(String),
    Done,
    Failed { message: String, hint: Option<String> },
}

/// Reads one request and answers it. One whose client gave up while it waited its turn is dropped.
/// A change that has begun goes on to its end.
pub fn serve(stream: &UnixStream, apply: impl FnOnce(Change, &dyn Events) -> Result<()>) {
    let send = |reply: Reply| {
        let _ = writeln!(&mut { stream }, "{}", serde_json::json!(reply));
    };
    let outcome = match read_request(stream) {
        Some(_) if has_hung_up(stream) => return,
        Some(Request { format: FORMAT, change }) => {
            apply(change, &|note: &str| send(Reply::Note(note.to_owned())))
        }
        _ => Err(Error::new(
            "the host does not understand this request",
            "use the pandora that started it",
        )),
    };
    send(match outcome {
        Ok(()) => Reply::Done,
        Err(Error { message, hint, .. }) => Reply::Failed { message, hint },
    });
}

fn read_request(stream: &UnixStream) -> Option<Request> {
    stream.set_nonblocking(false).ok()?;
    stream.set_read_timeout(Some(TIME_TO_SEND)).ok()?;
    let mut line = String::new();
    BufReader::new(stream.take(MAX_REQUEST_BYTES)).read_line(&mut line).ok()?;
    serde_json::from_str(&line).ok()
}

/// A client sends nothing after its request, and keeps its end open for the replies.
fn has_hung_up(mut stream: &UnixStream) -> bool {
    let is_at_end = stream.set_nonblocking(true).is_ok() && matches!(stream.read(&mut [0]), Ok(0));
    let _ = stream.set_nonblocking(false);
    is_at_end
}

/// `pid` is the host's or its JVM's. With none, there must be one host.
pub fn send(pid: Option<u32>, change: Change, events: &dyn Events) -> Result<()> {
    let mut stream = connect(pid)?;
    let request =
        serde_json::to_string(&Request { format: FORMAT, change }).map_err(io::Error::from)?;
    writeln!(stream, "{request}")?;
    for line in BufReader::new(stream).lines().map_while(io::Result::ok) {
        match serde_json::from_str(&line).map_err(io::Error::from)? {
            Reply::Note(note) => events.note(&note),
            Reply::Done => return Ok(()),
            Reply::Failed { message, hint } => return Err(Error { hint, ..Error::plain(message) }),
        }
    }
    Err(Error::new("the host ended before it answered", "its own output may say why"))
}

fn connect(pid: Option<u32>) -> Result<UnixStream> {
    let jvm = pid.and_then(|pid| process::find(pid).ok());
    let jvms_parent = jvm.map(|jvm| jvm.parent);
    let is_named = |host: u32| pid.is_none() || [pid, jvms_parent].contains(&Some(host));
    let parent = Cache::usual()?.root().join(hosts::FOLDER);
    let deadline = Instant::now() + TIME_TO_APPEAR;
    loop {
        let is_last_try = Instant::now() >= deadline;
        let named = hosts::all_in(&parent).into_iter().filter(|host| is_named(host.pid));
        let connected = |host: hosts::Listed| Some((hosts::connect(&host.folder).ok()?, host));
        let mut answering = Vec::from_iter(named.filter_map(connected));
        // In a container, the host of that container is meant. Another must be asked for by name.
        let may_be_another = is_last_try && pid.is_some();
        if !may_be_another || answering.iter().any(|(_, host)| host.is_in_this_namespace) {
            answering.retain(|(_, host)| host.is_in_this_namespace);
        }
        let answering = answering.into_iter().map(|(stream, host)| (host.pid, stream));
        let (pids, mut streams): (Vec<u32>, Vec<UnixStream>) = answering.unzip();
        if pids.len() > 1 {
            let message = format!("several hosts are running: {pids:?}");
            return Err(Error::new(message, "name one with --host"));
        }
        if let Some(stream) = streams.pop() {
            return Ok(stream);
        }
        if is_last_try {
            break;
        }
        thread::sleep(POLL);
    }
    let message = match pid {
        Some(pid) => format!("{pid} is no running host"),
        None => "no host is running".to_owned(),
    };
    let hint = "start one with `pandora host`, as this user and with the same PANDORA_CACHE";
    Err(Error::new(message, hint))
}
