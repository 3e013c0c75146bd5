//! Names and patterns, as in `Names.java`. A package is its folder here: `com/acme`.

pub fn class_file(class_name: &str) -> String {
    class_name.replace('.', "/") + ".class"
}

pub fn class_name(class_file: &str) -> String {
    class_file.strip_suffix(".class").unwrap_or(class_file).replace('/', ".")
}

pub fn is_class(name: &str) -> bool {
    name.ends_with(".class")
}

/// Whether this is a class that code can name, so not a module's or a versioned entry.
pub fn is_plain_class(name: &str) -> bool {
    is_class(name) && !name.starts_with("META-INF/") && name != "module-info.class"
}

pub fn without_slash(name: &str) -> &str {
    name.strip_suffix('/').unwrap_or(name)
}

pub fn folder_of(name: &str) -> &str {
    // Every lookup comes here, and on names this short a plain loop beats the library's search.
    let slash = without_slash(name).bytes().rposition(|byte| byte == b'/');
    &name[..slash.unwrap_or(0)]
}

/// The Java release of an entry under `META-INF/versions`, and the name that it is asked for by.
pub fn split_versioned(entry: &str) -> Option<(&str, &str)> {
    entry.strip_prefix("META-INF/versions/")?.split_once('/')
}

/// Whether `a.b`, or `a.b.**` with its subpackages, covers the folder.
pub fn matches_package(pattern: &str, folder: &str) -> bool {
    let stem = pattern.strip_suffix(".**").unwrap_or(pattern).as_bytes();
    let Some((head, rest)) = folder.as_bytes().split_at_checked(stem.len()) else { return false };
    stem.iter().map(|&b| if b == b'.' { b'/' } else { b }).eq(head.iter().copied())
        && (rest.is_empty() || (stem.len() < pattern.len() && rest[0] == b'/'))
}

/// One star stays within a folder and two cross folders.
pub fn matches_glob(glob: &str, name: &str) -> bool {
    let name = name.as_bytes();
    // reached[i]: the glob so far can match the first i bytes.
    let mut reached = vec![false; name.len() + 1];
    reached[0] = true;
    let mut rest = glob.as_bytes();
    while let Some(&first) = rest.first() {
        let width =
            if rest.starts_with(b"**/") { 3 } else { 1 + usize::from(rest.starts_with(b"**")) };
        let mut next = vec![false; reached.len()];
        let mut started = false;
        for i in 0..reached.len() {
            let last = i.checked_sub(1).map(|before| name[before]);
            started |= reached[i];
            next[i] = match (width, first) {
                (3, _) => reached[i] || (started && last == Some(b'/')),
                (2, _) => started,
                (_, b'*') => reached[i] || (i > 0 && next[i - 1] && last != Some(b'/')),
                _ => last == Some(first) && reached[i - 1],
            };
        }
        reached = next;
        rest = &rest[width..];
    }
    reached[name.len()]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_package_pattern_stops_at_a_name_boundary() {
        assert!(matches_package("a.b", "a/b"));
        assert!(!matches_package("a.b", "a/b/c"));
        assert!(matches_package("a.b.**", "a/b"));
        assert!(matches_package("a.b.**", "a/b/c"));
        assert!(!matches_package("a.b.**", "a/bc"));
    }

    #[test]
    fn only_two_stars_cross_folders() {
        assert!(matches_glob("sql/*.sql", "sql/a.sql"));
        assert!(!matches_glob("sql/*.sql", "sql/x/a.sql"));
        assert!(matches_glob("sql/**/*.sql", "sql/a.sql"));
        assert!(matches_glob("sql/**/*.sql", "sql/x/y/a.sql"));
        assert!(matches_glob("sql/**", "sql/x/a.txt"));
        assert!(!matches_glob("**/a.sql", "xa.sql"));
    }

    #[test]
    fn a_class_name_and_its_file_convert_both_ways() {
        assert_eq!(class_file("a.B$C"), "a/B$C.class");
        assert_eq!(class_name("a/B$C.class"), "a.B$C");
    }

    #[test]
    fn a_folder_lies_in_its_parent() {
        assert_eq!(folder_of("a/b/C.class"), "a/b");
        assert_eq!(folder_of("a/b/"), "a");
        assert_eq!(folder_of("C.class"), "");
    }

    #[test]
    fn code_cannot_name_a_module_or_a_versioned_entry() {
        let versioned = "META-INF/versions/11/a/B.class";
        assert!(is_plain_class("a/B.class"));
        assert!(!is_plain_class("module-info.class"));
        assert!(!is_plain_class(versioned));
        assert_eq!(split_versioned(versioned), Some(("11", "a/B.class")));
    }
}
