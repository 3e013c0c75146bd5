//! Children that share this process's fate. One is watched at a time, since signal handlers belong
//! to the whole process.

use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::sync::atomic::{AtomicI32, Ordering};

/// What follows the name of a program that is a script, as Maven is.
pub const SCRIPT_SUFFIX: &str = "";

/// Whether [`terminate_watched`] does anything.
pub const CAN_TERMINATE: bool = true;

static WATCHED: AtomicI32 = AtomicI32::new(0);
static LAST_SIGNAL: AtomicI32 = AtomicI32::new(0);

/// Whether a terminal on stderr takes escape sequences.
pub fn enable_escapes() -> bool {
    true
}

/// This process becomes the command, so only a failure returns.
pub fn exec(command: &mut Command) -> io::Error {
    command.exec()
}

/// Starts a child that ends if this process is killed, and that gets the signals meant for it.
/// On Linux that is tied to the calling thread, so call it on one that lasts.
pub fn spawn_watched(command: &mut Command) -> io::Result<Child> {
    let child = spawn_tied(command)?;
    WATCHED.store(child.id() as i32, Ordering::SeqCst);
    for number in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGQUIT] {
        // SAFETY: the handler only uses atomics and `kill`.
        let before = unsafe { libc::signal(number, forward as *const () as usize) };
        // As in a JVM, a signal that was ignored stays so, but for the one that prints threads.
        if before == libc::SIG_IGN && number != libc::SIGQUIT {
            // SAFETY: it takes plain numbers.
            unsafe { libc::signal(number, libc::SIG_IGN) };
        }
    }
    Ok(child)
}

/// The same, with no signals passed on. Only Linux can tie it; elsewhere it is a plain child.
pub fn spawn_tied(command: &mut Command) -> io::Result<Child> {
    #[cfg(target_os = "linux")]
    {
        let parent = std::process::id() as libc::pid_t;
        // SAFETY: both calls take plain numbers, and are safe between fork and exec.
        unsafe {
            command.pre_exec(move || {
                libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGTERM as libc::c_ulong);
                match libc::getppid() == parent {
                    true => Ok(()),
                    false => Err(io::ErrorKind::BrokenPipe.into()),
                }
            })
        };
    }
    command.spawn()
}

/// Call it once the child is reaped, since its id may then be given to another.
pub fn forget_watched() {
    WATCHED.store(0, Ordering::SeqCst);
}

/// Asks it to shut down in order.
pub fn terminate_watched() {
    send(libc::SIGTERM);
}

/// Whether the user has asked a watched child to end.
pub fn was_signalled() -> bool {
    LAST_SIGNAL.load(Ordering::SeqCst) != 0
}

/// As a shell gives it.
pub fn status_of(status: ExitStatus) -> Option<u8> {
    status.code().or(status.signal().map(|it| 128 + it)).map(|code| code as u8)
}

extern "C" fn forward(number: i32) {
    // SIGQUIT only asks a JVM to print its threads.
    if number != libc::SIGQUIT {
        LAST_SIGNAL.store(number, Ordering::SeqCst);
    }
    send(number);
}

fn send(number: i32) {
    let child = WATCHED.load(Ordering::SeqCst);
    if child > 0 {
        // SAFETY: it takes plain numbers, and the target is our child, which is not yet reaped.
        unsafe { libc::kill(child, number) };
    }
}

/// The text as one word of a command that the user may paste.
pub fn shell_word(text: &str) -> String {
    let is_plain = text.chars().all(|it| it.is_ascii_alphanumeric() || "._-/@".contains(it));
    if is_plain { text.to_owned() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}
