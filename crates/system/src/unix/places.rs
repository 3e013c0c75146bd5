//! The user's folders, and whom they belong to. `PrivateFolder.java` is the twin.

use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::{env, io};

pub const CLASS_PATH_SEPARATOR: u8 = b':';

pub fn home() -> Option<PathBuf> {
    #[cfg(all(target_env = "gnu", target_feature = "crt-static"))]
    {
        unsafe extern "C" {
            fn __nss_configure_lookup(
                database: *const libc::c_char,
                how: *const libc::c_char,
            ) -> i32;
        }
        // Any other source of users would load the machine's own C library beside this one.
        static ONLY_FILES: std::sync::Once = std::sync::Once::new();
        // SAFETY: both strings are constants, and no user has been looked up yet.
        ONLY_FILES.call_once(|| unsafe {
            __nss_configure_lookup(c"passwd".as_ptr(), c"files".as_ptr());
        });
    }
    env::home_dir()
}

/// Where programs keep this user's caches.
pub fn caches() -> Option<PathBuf> {
    let xdg = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|it| it.is_absolute());
    xdg.or_else(|| Some(home().filter(|it| it.is_absolute() && it.is_dir())?.join(".cache")))
}

/// A JVM's, which on Linux ignores `TMPDIR`.
pub fn java_temp() -> PathBuf {
    match cfg!(target_os = "macos") {
        true => env::temp_dir(),
        false => "/tmp".into(),
    }
}

/// As the launcher names it: by number where there is a `/proc`.
pub fn user() -> String {
    let name = env::var("USER").ok().filter(|_| cfg!(target_os = "macos"));
    name.unwrap_or_else(|| user_id().to_string())
}

fn user_id() -> u32 {
    // SAFETY: geteuid takes nothing and cannot fail.
    unsafe { libc::geteuid() }
}

/// An owner of a link or its target who is neither this user nor root.
pub fn foreign_owner(path: &Path) -> io::Result<Option<u32>> {
    let owners = [fs_err::symlink_metadata(path)?.uid(), fs_err::metadata(path)?.uid()];
    Ok(owners.into_iter().find(|&owner| owner != 0 && owner != user_id()))
}

pub fn is_writable_by_others(path: &Path) -> io::Result<bool> {
    Ok(fs_err::metadata(path)?.mode() & 0o022 != 0)
}
