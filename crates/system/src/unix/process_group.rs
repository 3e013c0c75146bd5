//! A user's command, with all the processes that it starts.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use super::processes::spawn_tied;

const SIGNALS: [i32; 3] = [libc::SIGINT, libc::SIGTERM, libc::SIGHUP];
/// For a JVM's shutdown hooks.
const TIME_TO_END: Duration = Duration::from_secs(3);

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub fn shell(line: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.arg("-c").arg(line);
    shell
}

/// Ends its processes when it is dropped. Until then, a signal to this process is only noted.
pub struct ProcessGroup {
    leader: Child,
    handlers: [libc::sighandler_t; 3],
}

impl ProcessGroup {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        let leader = spawn_tied(command.process_group(0))?;
        // SAFETY: the handler only uses an atomic.
        let handlers = SIGNALS.map(|it| unsafe { libc::signal(it, note as *const () as usize) });
        Ok(Self { leader, handlers })
    }

    /// That of the command itself, once it has ended.
    pub fn status(&mut self) -> io::Result<Option<ExitStatus>> {
        self.leader.try_wait()
    }

    pub fn is_interrupted() -> bool {
        IS_INTERRUPTED.load(Ordering::SeqCst)
    }

    /// Returns whether any process is left in the group. Its id is given to no other until then.
    fn send(&self, signal: i32) -> bool {
        // SAFETY: it takes plain numbers.
        unsafe { libc::killpg(self.leader.id() as libc::pid_t, signal) == 0 }
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        let deadline = Instant::now() + TIME_TO_END;
        let mut is_alive = self.send(libc::SIGTERM);
        while is_alive && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(20));
            let _ = self.leader.try_wait();
            is_alive = self.send(0);
        }
        if is_alive {
            self.send(libc::SIGKILL);
        }
        let _ = self.leader.wait();
        for (signal, handler) in SIGNALS.into_iter().zip(self.handlers) {
            // SAFETY: it puts back what the same call has returned.
            unsafe { libc::signal(signal, handler) };
        }
    }
}

extern "C" fn note(_: i32) {
    IS_INTERRUPTED.store(true, Ordering::SeqCst);
}
