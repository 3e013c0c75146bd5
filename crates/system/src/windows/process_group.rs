//! A user's command, with all the processes that it starts.

use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::{io, ptr};

use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectExtendedLimitInformation,
    SetInformationJobObject,
};

pub fn shell(line: &str) -> Command {
    let mut shell = Command::new("cmd");
    shell.raw_arg(format!("/d /s /c \"{line}\""));
    shell
}

/// Its processes are in a job, which ends them when this is dropped or this process ends.
pub struct ProcessGroup {
    leader: Child,
    _job: OwnedHandle,
}

impl ProcessGroup {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        let (kind, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
        // SAFETY: it takes no name and no attributes.
        let job = unsafe { CreateJobObjectW(ptr::null(), ptr::null()) };
        if job.is_null() {
            return Err(io::Error::last_os_error());
        }
        // SAFETY: the handle is open, and nothing else owns it.
        let _job = unsafe { OwnedHandle::from_raw_handle(job) };
        let leader = command.spawn()?;
        // SAFETY: `limits` has the layout that `kind` names, and both handles are open.
        unsafe {
            SetInformationJobObject(job, kind, ptr::from_ref(&limits).cast(), size);
            AssignProcessToJobObject(job, leader.as_raw_handle());
        }
        Ok(Self { leader, _job })
    }

    /// That of the command itself, once it has ended.
    pub fn status(&mut self) -> io::Result<Option<ExitStatus>> {
        self.leader.try_wait()
    }

    /// Ctrl-C ends this process at once, and so the job.
    pub fn is_interrupted() -> bool {
        false
    }
}
