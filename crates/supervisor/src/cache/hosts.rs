//! The layout of the folder of hosts, as far as finding and pruning them needs it.
//!
//! A host's folder is `PID-NAMESPACE-RANDOM`, since containers that share a cache share process ids
//! too.

use std::os::unix::fs::MetadataExt;
use std::os::unix::net::{SocketAddr, UnixStream};
use std::path::{Path, PathBuf};
use std::{env, io};

use pandora_sar::claim;

pub const FOLDER: &str = "hosts";

const SOCKET: &str = "socket";

/// The folder of a host that may or may not still run.
pub struct Listed {
    pub pid: u32,
    /// Whether `pid` means the same to this process.
    pub is_in_this_namespace: bool,
    pub folder: PathBuf,
}

/// How the name of this process's folder starts.
pub fn own_prefix() -> String {
    format!("{}-{}-", std::process::id(), pid_namespace())
}

fn pid_namespace() -> u64 {
    Path::new("/proc/self/ns/pid").metadata().map_or(0, |it| it.ino())
}

pub fn all_in(parent: &Path) -> Vec<Listed> {
    let own_namespace = pid_namespace().to_string();
    let entries = parent.read_dir().into_iter().flatten().flatten();
    let folders = entries.filter(|entry| entry.file_type().is_ok_and(|it| it.is_dir()));
    let listed = folders.filter_map(|entry| {
        let name = entry.file_name();
        let mut words = name.to_str()?.split('-');
        Some(Listed {
            pid: words.next()?.parse().ok()?,
            is_in_this_namespace: words.next()? == own_namespace,
            folder: entry.path(),
        })
    });
    listed.collect()
}

/// Removes what killed hosts have left.
pub fn remove_dead(parent: &Path) {
    claim::remove_abandoned(parent, |name| name.contains('-'));
}

pub fn connect(folder: &Path) -> io::Result<UnixStream> {
    open_socket(folder, UnixStream::connect_addr)
}

/// A socket's path may have only about 100 bytes. A longer one is named from its own folder.
pub fn open_socket<T>(
    folder: &Path,
    open: impl FnOnce(&SocketAddr) -> io::Result<T>,
) -> io::Result<T> {
    let about = |path: &Path, error: io::Error| {
        io::Error::new(error.kind(), format!("cannot use {}: {error}", path.display()))
    };
    let socket = folder.join(SOCKET);
    if let Ok(address) = SocketAddr::from_pathname(&socket) {
        return open(&address).map_err(|error| about(&socket, error));
    }
    let before = env::current_dir().map_err(|error| about(Path::new("."), error))?;
    env::set_current_dir(folder).map_err(|error| about(folder, error))?;
    let opened = SocketAddr::from_pathname(SOCKET).and_then(|address| open(&address));
    env::set_current_dir(&before).map_err(|error| about(&before, error))?;
    opened.map_err(|error| about(&socket, error))
}
