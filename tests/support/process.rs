//! Child processes that cannot outlive their time limit or their test.

use std::io::{BufRead, BufReader, Read};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

const TIME_LIMIT: Duration = Duration::from_secs(300);

#[derive(Debug, PartialEq)]
pub struct Outcome {
    /// As a shell reports it: 128 plus the signal, if one ended the process.
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    /// The output of a run that must have succeeded.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.status, 0, "\n{}{}", self.stdout, self.stderr);
        self.stdout
    }

    /// Asserts a short failure on stderr that has these words and no stack trace.
    #[track_caller]
    pub fn refused(&self, words: &[&str]) {
        let Self { status, stdout, stderr } = self;
        assert!(matches!(status, 1 | 2) && stdout.is_empty(), "not refused: {self:?}");
        let short = stderr.lines().count() <= 12
            && !stderr.contains("\tat ")
            && !stderr.contains("panicked");
        assert!(short, "not a short message:\n{stderr}");
        for word in words {
            assert!(stderr.contains(word), "{word:?} is not in:\n{stderr}");
        }
    }
}

pub trait Run {
    fn start(&mut self) -> Running;

    fn run(&mut self) -> Outcome {
        self.start().finish()
    }
}

impl Run for Command {
    fn start(&mut self) -> Running {
        self.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).process_group(0);
        // A shell's background job ignores SIGINT, and would pass that on.
        // SAFETY: signal is safe to call between fork and exec.
        unsafe {
            self.pre_exec(|| {
                libc::signal(libc::SIGINT, libc::SIG_DFL);
                Ok(())
            })
        };
        let mut child =
            self.spawn().unwrap_or_else(|error| panic!("cannot start {self:?}: {error}"));
        let (alive, watched) = mpsc::channel();
        let group = child.id() as i32;
        thread::spawn(move || {
            if watched.recv_timeout(TIME_LIMIT) == Err(RecvTimeoutError::Timeout) {
                signal(-group, libc::SIGKILL);
            }
        });
        let stdout = BufReader::new(child.stdout.take().unwrap());
        let stderr = child.stderr.take().unwrap();
        Running { child, stdout, stderr: Some(thread::spawn(|| read_all(stderr))), _alive: alive }
    }
}

pub struct Running {
    child: Child,
    stdout: BufReader<ChildStdout>,
    stderr: Option<JoinHandle<String>>,
    _alive: Sender<()>,
}

impl Running {
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// Waits for the probe app's `wait` step, and returns what it printed before.
    #[track_caller]
    pub fn until_waiting(&mut self) -> String {
        let mut text = String::new();
        while !text.ends_with("waiting\n") {
            if self.stdout.read_line(&mut text).unwrap() == 0 {
                panic!("it ended early:\n{text}{}", self.stderr.take().unwrap().join().unwrap());
            }
            text = with_unix_line_ends(&text);
        }
        text.strip_suffix("waiting\n").unwrap().to_owned()
    }

    pub fn signal(&self, number: i32) {
        signal(self.id() as i32, number);
    }

    /// Closes its input, which ends a `wait`, and collects the rest.
    pub fn finish(mut self) -> Outcome {
        drop(self.child.stdin.take());
        self.outcome()
    }

    /// Waits for its end with its input still open.
    pub fn outcome(mut self) -> Outcome {
        let stdout = read_all(&mut self.stdout);
        let status = self.child.wait().unwrap();
        let status = status.code().unwrap_or_else(|| 128 + status.signal().unwrap());
        Outcome { status, stdout, stderr: self.stderr.take().unwrap().join().unwrap() }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            signal(-(self.id() as i32), libc::SIGKILL);
            self.child.wait().unwrap();
        }
    }
}

fn signal(target: i32, number: i32) {
    // SAFETY: it takes plain numbers, and the target is our own child or its group.
    unsafe { libc::kill(target, number) };
}

fn with_unix_line_ends(text: &str) -> String {
    if super::wine::is_on() { text.replace("\r\n", "\n") } else { text.to_owned() }
}

fn read_all(mut stream: impl Read) -> String {
    let mut bytes = Vec::new();
    stream.read_to_end(&mut bytes).unwrap();
    with_unix_line_ends(&String::from_utf8_lossy(&bytes))
}
