//! The names in an archive that a folder cannot hold. `FileNames.java` is the twin.

use std::collections::HashMap;

const DEVICES: [&str; 4] = ["con", "prn", "aux", "nul"];
const NUMBERED_DEVICES: [&str; 2] = ["com", "lpt"];

/// Why this system cannot write these entries into one folder, if it cannot.
pub fn objection<'a>(names: impl Iterator<Item = &'a str> + Clone) -> Option<String> {
    if cfg!(windows)
        && let Some(name) = names.clone().find(|name| !is_valid_on_windows(name))
    {
        return Some(format!("Windows allows no file of the name {name}"));
    }
    let (one, other) =
        cfg!(any(windows, target_os = "macos")).then(|| alike_but_for_case(names))??;
    Some(format!("{one} and {other} differ only in case, and would be one file"))
}

fn is_valid_on_windows(name: &str) -> bool {
    name.split_terminator('/').all(|part| {
        let stem = part.split('.').next().unwrap_or_default().trim_end().to_ascii_lowercase();
        let unnumbered = stem.strip_suffix(|it: char| it.is_ascii_digit());
        !(part.contains(|it: char| it < ' ' || "<>:\"|?*".contains(it))
            || part.ends_with(['.', ' '])
            || DEVICES.contains(&stem.as_str())
            || unnumbered.is_some_and(|it| NUMBERED_DEVICES.contains(&it)))
    })
}

/// Two files or folders among the names and their parents.
fn alike_but_for_case<'a>(names: impl Iterator<Item = &'a str>) -> Option<(&'a str, &'a str)> {
    let mut spellings = HashMap::new();
    let with_parents = |name: &'a str| {
        let parents = name.match_indices('/').map(move |(end, _)| &name[..end]);
        parents.chain((!name.ends_with('/')).then_some(name))
    };
    names.flat_map(with_parents).find_map(|name| {
        let first = *spellings.entry(name.to_lowercase()).or_insert(name);
        (first != name).then_some((first, name))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_refuses_devices_drives_and_some_letters() {
        for name in ["a/aux.class", "NUL/b", "a/Com1.txt", "C:/a", "a?", "a./b", ".. /a"] {
            assert!(!is_valid_on_windows(name), "{name}");
        }
        for name in ["a/", "com/acme/Auxiliary.class", "com12/a$1.class", ".hidden"] {
            assert!(is_valid_on_windows(name), "{name}");
        }
    }

    #[test]
    fn files_and_folders_may_differ_only_in_case() {
        let pair = |names: &[&'static str]| alike_but_for_case(names.iter().copied());
        assert_eq!(pair(&["a/", "a/B.class", "a/b/C.class"]), None);
        assert_eq!(pair(&["a/B.class", "a/b.class"]), Some(("a/B.class", "a/b.class")));
        assert_eq!(pair(&["a/B/x", "a/b/y"]), Some(("a/B", "a/b")));
    }
}
