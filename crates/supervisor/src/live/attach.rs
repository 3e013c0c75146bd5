//! A client of HotSpot's local attach: a Unix socket that the JVM opens for its owner when asked.

use std::io::{Read, Write};
use std::os::unix::fs::MetadataExt;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::thread;
use std::time::{Duration, Instant};

use pandora_sar::{Error, Result};

use super::process::Process;

const TIME_TO_OPEN: Duration = Duration::from_secs(10);
const TIME_TO_ANSWER: Duration = Duration::from_secs(120);

/// Returns what the JVM answers, after its status line.
pub fn call(jvm: &Process, command: &str, arguments: [&str; 3]) -> Result<String> {
    let pid = jvm.pid;
    let failed = |why: &dyn std::fmt::Display| {
        Error::new(
            format!("cannot attach to {pid}: {why}"),
            "the JVM needs the module java.instrument, and must allow attaching and dynamic agents",
        )
    };
    let mut stream = connect(jvm)?;
    let mut answer = String::new();
    let request = format!("1\0{command}\0{}\0", arguments.join("\0"));
    stream
        .set_read_timeout(Some(TIME_TO_ANSWER))
        .and_then(|()| stream.write_all(request.as_bytes()))
        .and_then(|()| stream.read_to_string(&mut answer))
        .map_err(|error| failed(&error))?;
    match answer.split_once('\n') {
        Some(("0", rest)) => Ok(rest.trim().to_owned()),
        other => Err(failed(&other.map_or("it gave no answer", |(_, why)| why.trim()))),
    }
}

fn connect(jvm: &Process) -> Result<UnixStream> {
    let pid = jvm.pid;
    if !jvm.is_within_reach() {
        return Err(Error::new(
            format!("{pid} runs as another user, or in another container"),
            "run this command as that user, in that container",
        ));
    }
    let socket = PathBuf::from(format!("/tmp/.java_pid{pid}"));
    let owner = fs_err::metadata(format!("/proc/{pid}"))?.uid();
    let open = || {
        socket.symlink_metadata().ok().filter(|it| it.uid() == owner)?;
        UnixStream::connect(&socket).ok()
    };
    if let Some(stream) = open() {
        return Ok(stream);
    }
    let refused = || {
        Error::new(
            format!("{pid} does not take an attach"),
            "start it without -XX:+DisableAttachMechanism, and with a writable /tmp",
        )
    };
    if !jvm.takes_attach_signal() {
        return Err(refused());
    }
    // This file tells the JVM that the signal asks for the socket, not for a thread dump.
    let mark = PathBuf::from(format!("/tmp/.attach_pid{pid}"));
    let _ = fs_err::remove_file(&mark);
    fs_err::File::create_new(&mark).map_err(|_| refused())?;
    // SAFETY: it takes plain numbers. The target is a JVM that handles the signal.
    unsafe { libc::kill(pid as i32, libc::SIGQUIT) };
    let deadline = Instant::now() + TIME_TO_OPEN;
    let mut stream = None;
    while stream.is_none() && Instant::now() < deadline {
        thread::sleep(Duration::from_millis(20));
        stream = open();
    }
    let _ = fs_err::remove_file(&mark);
    stream.ok_or_else(refused)
}
