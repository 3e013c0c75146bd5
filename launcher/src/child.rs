//! A JVM that runs beside this process, and gets the signals that were meant for it.

use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, ExitStatus};
use std::sync::atomic::{AtomicI32, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use pandora_sar::Result;

use crate::launch;

const TIME_TO_END: Duration = Duration::from_secs(30);

static CHILD: AtomicI32 = AtomicI32::new(0);
static RECEIVED: AtomicI32 = AtomicI32::new(0);

/// Ends its process when dropped, so that no failure leaves a JVM behind.
pub struct Jvm(pub Child);

impl Jvm {
    pub fn spawn(command: &mut Command) -> Result<Self> {
        let child = command.spawn().map_err(launch::cannot_run)?;
        CHILD.store(child.id() as i32, Ordering::SeqCst);
        for number in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
            // SAFETY: the handler only uses atomics and `kill`. A signal that was ignored stays so.
            unsafe {
                if libc::signal(number, forward as *const () as usize) == libc::SIG_IGN {
                    libc::signal(number, libc::SIG_IGN);
                }
            }
        }
        Ok(Self(child))
    }

    pub fn terminate(&self) {
        send(libc::SIGTERM);
    }

    /// Its exit status as a shell gives it, once it has ended.
    pub fn status(&mut self) -> Result<Option<u8>> {
        let code = |status: ExitStatus| status.code().or(status.signal().map(|it| 128 + it));
        let status = self.0.try_wait()?.and_then(code);
        if status.is_some() {
            CHILD.store(0, Ordering::SeqCst);
        }
        Ok(status.map(|code| code as u8))
    }

    /// Whether the user has asked it to end.
    pub fn was_signalled() -> bool {
        RECEIVED.load(Ordering::SeqCst) != 0
    }
}

impl Drop for Jvm {
    fn drop(&mut self) {
        self.terminate();
        let deadline = Instant::now() + TIME_TO_END;
        while matches!(self.status(), Ok(None)) && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(20));
        }
        CHILD.store(0, Ordering::SeqCst);
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

extern "C" fn forward(number: i32) {
    RECEIVED.store(number, Ordering::SeqCst);
    send(number);
}

fn send(number: i32) {
    let child = CHILD.load(Ordering::SeqCst);
    if child > 0 {
        // SAFETY: it takes plain numbers, and the target is our child, which is not yet reaped.
        unsafe { libc::kill(child, number) };
    }
}
