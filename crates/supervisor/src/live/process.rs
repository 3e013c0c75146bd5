//! Finds Pandora JVMs in `/proc`, by the container's jar that each holds open. None is disturbed.

use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use pandora_sar::{Error, Result};
use serde::Serialize;

use super::command_line::CommandLine;
pub use super::command_line::JvmKind;
use super::open_sar::OpenSars;
use crate::environment;
use crate::identity::SarIdentity;

const CONTAINER: &str = "/pandora-container.jar";

#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
pub struct Process {
    pub pid: u32,
    pub kind: JvmKind,
    /// The jar, the main class or Tomcat's base folder. For a host, its sar.
    pub name: String,
    /// Where the command line or the environment names one.
    pub location: Option<String>,
    #[serde(skip)]
    pub parent: u32,
}

/// Those that this user may look at, in order of id.
pub fn all() -> Result<Vec<Process>> {
    if !Path::new("/proc/self/fd").exists() {
        return Err(Error::plain("this command needs Linux's /proc"));
    }
    let entries = Path::new("/proc").read_dir()?;
    let ids = entries.flatten().filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    let mut found = Vec::from_iter(ids.filter_map(Process::of));
    found.sort_by_key(|process| process.pid);
    Ok(found)
}

/// The sar of each. This reads all of their files.
pub fn sars_of(jvms: &[Process]) -> Vec<SarIdentity> {
    let mut sars = OpenSars::default();
    let sar_of = |jvm: &Process| match jvm.kind {
        JvmKind::Host => OpenSars::of_host(jvm.pid),
        _ => sars.of_jvm(jvm.pid),
    };
    jvms.iter().map(sar_of).collect()
}

/// `pandora host` stands for its JVM.
pub fn find(pid: u32) -> Result<Process> {
    let is_it = |it: &Process| it.pid == pid || (it.kind == JvmKind::Host && it.parent == pid);
    all()?.into_iter().find(is_it).ok_or_else(|| {
        let message = format!("{pid} is not a Pandora JVM that this user may look at");
        Error::new(message, "`pandora ps` lists them; run it as the user that runs the app")
    })
}

impl Process {
    fn of(pid: u32) -> Option<Self> {
        // An editor or a backup may have the jar open too, and must never get a signal.
        if !holds_container(pid) || !is_jvm(pid) {
            return None;
        }
        let command_line = CommandLine(with_argument_files(pid));
        let (kind, name) = command_line.kind_and_name();
        let named = match kind {
            JvmKind::Host => Some(name),
            _ => command_line.property("pandora.location"),
        };
        let location = named.map(str::to_owned).or_else(|| variable(pid, "PANDORA_LOCATION"));
        let trained = || command_line.property("io.pandora.location").map(str::to_owned);
        let location = location.or_else(trained);
        let parent = status(pid, "PPid")?.parse().ok()?;
        Some(Self { pid, kind, name: name.to_owned(), location, parent })
    }

    /// Whether it shares this user and this `/tmp`, as the JDK's attach needs.
    pub fn is_within_reach(&self) -> bool {
        let identity = |path: PathBuf| path.metadata().map(|it| (it.dev(), it.ino())).ok();
        let own = std::process::id();
        effective_user(self.pid) == effective_user(own)
            && identity(path(self.pid, "root/tmp")) == identity("/tmp".into())
            && identity(path(self.pid, "ns/pid")) == identity(path(own, "ns/pid"))
    }

    pub fn resident_bytes(&self) -> u64 {
        let kilobytes =
            status(self.pid, "RssAnon").and_then(|it| it.trim_end_matches(" kB").parse().ok());
        kilobytes.unwrap_or(0u64) << 10
    }

    /// Otherwise SIGQUIT would end it, or make it print its threads.
    pub fn takes_attach_signal(&self) -> bool {
        let caught = status(self.pid, "SigCgt").and_then(|it| u64::from_str_radix(&it, 16).ok());
        let settings = [words(self.pid, "cmdline"), words(self.pid, "environ")].concat();
        let quit_bit = 1 << (libc::SIGQUIT - 1);
        caught.is_some_and(|mask| mask & quit_bit != 0)
            && !settings.iter().any(|it| it.contains("+DisableAttachMechanism"))
    }
}

fn holds_container(pid: u32) -> bool {
    let descriptors = path(pid, "fd").read_dir().into_iter().flatten().flatten();
    let mut files = descriptors.filter_map(|descriptor| descriptor.path().read_link().ok());
    files.any(|file| file.to_string_lossy().trim_end_matches(" (deleted)").ends_with(CONTAINER))
}

fn is_jvm(pid: u32) -> bool {
    fs_err::read_to_string(path(pid, "maps")).is_ok_and(|maps| maps.contains("/libjvm.so"))
}

fn effective_user(pid: u32) -> Option<String> {
    let real_effective_and_more = status(pid, "Uid")?;
    real_effective_and_more.split('\t').nth(1).map(str::to_owned)
}

fn path(pid: u32, file: &str) -> PathBuf {
    format!("/proc/{pid}/{file}").into()
}

fn words(pid: u32, file: &str) -> Vec<String> {
    let bytes = fs_err::read(path(pid, file)).unwrap_or_default();
    String::from_utf8_lossy(&bytes).split_terminator('\0').map(str::to_owned).collect()
}

/// The command line, with the words of a training's argument file in place of its name.
fn with_argument_files(pid: u32) -> Vec<String> {
    let read = |word: &str| {
        let name = word.strip_prefix('@').filter(|name| name.ends_with(".args"))?;
        let base = if name.starts_with('/') { "root" } else { "cwd/" };
        let file = Some(path(pid, &format!("{base}{name}"))).filter(|it| it.is_file())?;
        let words = environment::words(&fs_err::read_to_string(file).ok()?);
        Some(Vec::from_iter(words.iter().filter_map(|it| it.to_str()).map(str::to_owned)))
    };
    let words = words(pid, "cmdline").into_iter();
    let words = words.flat_map(|word| read(&word).unwrap_or_else(|| vec![word]));
    words.filter(|word| !word.is_empty()).collect()
}

fn variable(pid: u32, name: &str) -> Option<String> {
    let prefix = format!("{name}=");
    words(pid, "environ").iter().find_map(|it| it.strip_prefix(&prefix)).map(str::to_owned)
}

fn status(pid: u32, key: &str) -> Option<String> {
    let text = fs_err::read_to_string(path(pid, "status")).ok()?;
    let (_, value) = text.lines().filter_map(|line| line.split_once(':')).find(|it| it.0 == key)?;
    Some(value.trim().to_owned())
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn this_process_is_read_and_is_no_pandora_jvm() {
        let own = std::process::id();
        assert_eq!(words(own, "cmdline"), Vec::from_iter(std::env::args()));
        assert_eq!(status(own, "PPid"), Some(std::os::unix::process::parent_id().to_string()));
        assert_eq!(variable(own, "PATH"), std::env::var("PATH").ok());
        assert!(Process::of(own).is_none());
    }
}
