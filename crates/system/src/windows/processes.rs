//! Children that share this process's fate. Ctrl-C reaches each process of a console by itself.

use std::os::windows::io::AsRawHandle;
use std::process::{self, Child, Command, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{io, ptr, thread};

use windows_sys::Win32::System::Console::{
    CTRL_BREAK_EVENT, CTRL_C_EVENT, ENABLE_VIRTUAL_TERMINAL_PROCESSING, GetConsoleMode,
    SetConsoleCtrlHandler, SetConsoleMode,
};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK, JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
    JobObjectExtendedLimitInformation, SetInformationJobObject,
};

pub const SCRIPT_SUFFIX: &str = ".cmd";

/// Ctrl-C cannot be sent to one process, and nothing else lets a JVM run its shutdown hooks.
pub const CAN_TERMINATE: bool = false;

static WAS_SIGNALLED: AtomicBool = AtomicBool::new(false);

pub fn enable_escapes() -> bool {
    let (console, mut mode) = (io::stderr().as_raw_handle(), 0);
    // SAFETY: both only fail for a handle that is no console, and `mode` outlives the call.
    unsafe {
        GetConsoleMode(console, &mut mode) != 0
            && SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0
    }
}

/// No process can become another, so this one waits, and ends with the command's status.
pub fn exec(command: &mut Command) -> io::Error {
    match spawn_watched(command).and_then(|mut child| child.wait()) {
        Ok(status) => process::exit(status.code().unwrap_or(1)),
        Err(error) => error,
    }
}

pub fn spawn_watched(command: &mut Command) -> io::Result<Child> {
    // SAFETY: the handler only uses an atomic.
    unsafe { SetConsoleCtrlHandler(Some(outlast_child), 1) };
    spawn_tied(command)
}

/// The child is put in a job, whose only handle closes with this process. What the child starts is
/// left out, as it would outlive a plain `java`.
pub fn spawn_tied(command: &mut Command) -> io::Result<Child> {
    let child = command.spawn()?;
    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK;
    let (kind, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
    // SAFETY: `limits` has the layout that `kind` names. If a call fails, the child is not tied.
    unsafe {
        let job = CreateJobObjectW(ptr::null(), ptr::null());
        SetInformationJobObject(job, kind, ptr::from_ref(&limits).cast(), size);
        AssignProcessToJobObject(job, child.as_raw_handle());
    }
    Ok(child)
}

pub fn forget_watched() {}

pub fn terminate_watched() {}

pub fn was_signalled() -> bool {
    WAS_SIGNALLED.load(Ordering::SeqCst)
}

/// One that does not fit must not become a success.
pub fn status_of(status: ExitStatus) -> Option<u8> {
    status.code().map(|code| u8::try_from(code).unwrap_or(u8::MAX))
}

/// Returns whether this process goes on. Ctrl-Break only asks a JVM to print its threads.
extern "system" fn outlast_child(event: u32) -> i32 {
    WAS_SIGNALLED.fetch_or(event != CTRL_BREAK_EVENT, Ordering::SeqCst);
    // When the console closes, Windows ends this process as soon as the handler returns. The job
    // would then kill the JVM in its shutdown hooks. The main thread exits when the JVM has.
    if event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT {
        loop {
            thread::park();
        }
    }
    true.into()
}

/// A file's name as one word of a command that the user may paste. No name holds a double quote.
pub fn shell_word(text: &str) -> String {
    let is_plain = text.chars().all(|it| it.is_ascii_alphanumeric() || r"._-/\:".contains(it));
    if is_plain { text.to_owned() } else { format!("\"{text}\"") }
}
