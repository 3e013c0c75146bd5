//! A JVM that runs beside this process, and gets the signals that were meant for it.

use std::os::unix::process::ExitStatusExt;
use std::process::{Child, ChildStderr, ChildStdout, Command, ExitStatus};
use std::sync::atomic::{AtomicI32, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use pandora_sar::Result;

use crate::jdk;

const TIME_TO_END: Duration = Duration::from_secs(30);

static CHILD_PID: AtomicI32 = AtomicI32::new(0);
static LAST_SIGNAL: AtomicI32 = AtomicI32::new(0);

/// Ends its process when dropped, so that no failure leaves a JVM behind.
/// One runs at a time, since signal handlers belong to the whole process.
pub struct ChildJvm {
    process: Child,
    /// How long it may take to shut down when dropped, before it is killed.
    pub time_to_end: Duration,
}

impl ChildJvm {
    pub fn spawn(command: &mut Command) -> Result<Self> {
        end_with_this_process(command);
        let child = command.spawn().map_err(jdk::cannot_run_java)?;
        CHILD_PID.store(child.id() as i32, Ordering::SeqCst);
        for number in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGQUIT] {
            // SAFETY: the handler only uses atomics and `kill`.
            let before = unsafe { libc::signal(number, forward as *const () as usize) };
            // As in a JVM, a signal that was ignored stays so, but for the one that prints threads.
            if before == libc::SIG_IGN && number != libc::SIGQUIT {
                // SAFETY: it takes plain numbers.
                unsafe { libc::signal(number, libc::SIG_IGN) };
            }
        }
        Ok(Self { process: child, time_to_end: TIME_TO_END })
    }

    pub fn pid(&self) -> u32 {
        self.process.id()
    }

    /// Its stdout and stderr, if both were piped.
    pub fn take_output(&mut self) -> Option<(ChildStdout, ChildStderr)> {
        self.process.stdout.take().zip(self.process.stderr.take())
    }

    pub fn terminate(&self) {
        send(libc::SIGTERM);
    }

    /// Its exit status as a shell gives it, once it has ended.
    pub fn status(&mut self) -> Result<Option<u8>> {
        let code = |status: ExitStatus| status.code().or(status.signal().map(|it| 128 + it));
        let status = self.process.try_wait()?.and_then(code);
        if status.is_some() {
            CHILD_PID.store(0, Ordering::SeqCst);
        }
        Ok(status.map(|code| code as u8))
    }

    /// Whether the user has asked it to end.
    pub fn was_signalled() -> bool {
        LAST_SIGNAL.load(Ordering::SeqCst) != 0
    }
}

impl Drop for ChildJvm {
    fn drop(&mut self) {
        self.terminate();
        let deadline = Instant::now() + self.time_to_end;
        while matches!(self.status(), Ok(None)) && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(20));
        }
        CHILD_PID.store(0, Ordering::SeqCst);
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// Has the kernel send the JVM SIGTERM if this process is killed. That is tied to the thread that
/// starts it, so start it on one that lasts.
#[cfg(target_os = "linux")]
pub fn end_with_this_process(command: &mut Command) {
    use std::os::unix::process::CommandExt;

    let parent = std::process::id() as libc::pid_t;
    // SAFETY: both calls take plain numbers, and are safe between fork and exec.
    unsafe {
        command.pre_exec(move || {
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGTERM as libc::c_ulong);
            match libc::getppid() == parent {
                true => Ok(()),
                false => Err(std::io::ErrorKind::BrokenPipe.into()),
            }
        })
    };
}

/// Elsewhere only a host's JVM notices, by its pipe.
#[cfg(not(target_os = "linux"))]
pub fn end_with_this_process(_: &mut Command) {}

extern "C" fn forward(number: i32) {
    // SIGQUIT only asks a JVM to print its threads.
    if number != libc::SIGQUIT {
        LAST_SIGNAL.store(number, Ordering::SeqCst);
    }
    send(number);
}

fn send(number: i32) {
    let child = CHILD_PID.load(Ordering::SeqCst);
    if child > 0 {
        // SAFETY: it takes plain numbers, and the target is our child, which is not yet reaped.
        unsafe { libc::kill(child, number) };
    }
}
