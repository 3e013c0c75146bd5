//! The limit on files that are read whole and parsed, such as manifests and classes. Files that are
//! only copied or hashed have the limits of their archive.

use crate::{Error, Result};

/// The JDK has about this limit for a manifest.
const MAX_BYTES: u64 = 16 << 20;

const ENDINGS: [&str; 11] = [
    ".class",
    ".mf",
    ".properties",
    ".xml",
    ".yml",
    ".yaml",
    ".json",
    ".idx",
    ".factories",
    ".imports",
    ".handlers",
];

/// `label` names the file for the user, and ends in its name.
pub fn check_size(size: u64, label: impl FnOnce() -> String) -> Result<()> {
    if size <= MAX_BYTES {
        return Ok(());
    }
    let label = label();
    let name = label.to_ascii_lowercase().replace('\\', "/");
    let is_list = name.contains("meta-inf/services/") || name.contains("meta-inf/dubbo/");
    if !is_list && !ENDINGS.iter().any(|it| name.ends_with(it)) {
        return Ok(());
    }
    Err(Error::new(
        format!(
            "{label} has {} MiB, which is past the limit of 16 MiB for such a file",
            size >> 20
        ),
        "replace the damaged archive, or keep large data in a file of another name",
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_large_file_that_is_parsed_is_refused() {
        let is_refused = |size, name: &str| check_size(size, || name.to_owned()).is_err();
        assert!(is_refused(MAX_BYTES + 1, "a.jar: META-INF/MANIFEST.MF"));
        assert!(is_refused(MAX_BYTES + 1, "a.jar: META-INF/services/a.B"));
        assert!(!is_refused(MAX_BYTES, "a.jar: a/B.class"));
        assert!(!is_refused(1 << 30, "app.jar: BOOT-INF/lib/a.jar"));
    }
}
