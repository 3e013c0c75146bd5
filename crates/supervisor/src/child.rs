//! A JVM that runs beside this process, and gets the signals that were meant for it.

use std::process::{Child, ChildStderr, ChildStdout, Command};
use std::thread;
use std::time::{Duration, Instant};

use pandora_sar::Result;
use pandora_system::processes;

use crate::jdk;

const TIME_TO_END: Duration = Duration::from_secs(30);

/// Ends its process when dropped, so that no failure leaves a JVM behind.
/// One runs at a time, since signal handlers belong to the whole process.
pub struct ChildJvm {
    process: Child,
    /// How long it may take to shut down when dropped, before it is killed.
    pub time_to_end: Duration,
}

impl ChildJvm {
    pub fn spawn(command: &mut Command) -> Result<Self> {
        let child = processes::spawn_watched(command).map_err(jdk::cannot_run_java)?;
        Ok(Self { process: child, time_to_end: TIME_TO_END })
    }

    #[cfg(unix)]
    pub fn pid(&self) -> u32 {
        self.process.id()
    }

    /// Its stdout and stderr, if both were piped.
    pub fn take_output(&mut self) -> Option<(ChildStdout, ChildStderr)> {
        self.process.stdout.take().zip(self.process.stderr.take())
    }

    pub fn terminate(&self) {
        processes::terminate_watched();
    }

    /// Its exit status as a shell gives it, once it has ended.
    pub fn status(&mut self) -> Result<Option<u8>> {
        let status = self.process.try_wait()?.and_then(processes::status_of);
        if status.is_some() {
            processes::forget_watched();
        }
        Ok(status)
    }

    /// Whether the user has asked it to end.
    pub fn was_signalled() -> bool {
        processes::was_signalled()
    }
}

impl Drop for ChildJvm {
    fn drop(&mut self) {
        self.terminate();
        let deadline = Instant::now() + self.time_to_end;
        while processes::CAN_TERMINATE
            && matches!(self.status(), Ok(None))
            && Instant::now() < deadline
        {
            thread::sleep(Duration::from_millis(20));
        }
        processes::forget_watched();
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
