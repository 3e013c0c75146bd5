//! The classes of each jar that the binary ships. A jar is made of whole source roots of
//! `launcher/java/`, so where a class lies decides where it ships.

use pandora_sar::archive::Tree;
use pandora_sar::blob::Blob;

/// The entry names and class files of one source root.
type Root = &'static [(&'static str, &'static [u8])];

const CORE: Root = include!(concat!(env!("OUT_DIR"), "/core.rs"));
const APP: Root = include!(concat!(env!("OUT_DIR"), "/app.rs"));
const BOOT: Root = include!(concat!(env!("OUT_DIR"), "/boot.rs"));
const TOMCAT: Root = include!(concat!(env!("OUT_DIR"), "/tomcat.rs"));
const WAR: Root = include!(concat!(env!("OUT_DIR"), "/war.rs"));
const HOST: Root = include!(concat!(env!("OUT_DIR"), "/host.rs"));
const AGENT: Root = include!(concat!(env!("OUT_DIR"), "/agent.rs"));
const START: Root = include!(concat!(env!("OUT_DIR"), "/start.rs"));

/// The root of a packaged app, fat or thin.
pub fn app() -> Tree {
    jar_of(&[CORE, APP])
}

/// `pandora-boot`, for an app on a plain class path. It has `app` too, since the JUnit listener
/// links to `SarLauncher`.
pub fn boot() -> Tree {
    jar_of(&[CORE, APP, BOOT])
}

/// What `pandora tomcat` writes.
pub fn tomcat() -> Tree {
    jar_of(&[CORE, TOMCAT])
}

/// What stops an isolated WAR on a server with no plugins.
pub fn war() -> Tree {
    jar_of(&[WAR])
}

/// The class path of `pandora host`'s JVM.
pub fn host() -> Tree {
    jar_of(&[CORE, HOST])
}

/// What `pandora status` attaches.
pub fn agent() -> Tree {
    jar_of(&[AGENT])
}

/// The classes of the jar that a trained app starts from.
pub fn start() -> Tree {
    jar_of(&[START])
}

fn jar_of(roots: &[Root]) -> Tree {
    let mut tree = Tree::default();
    for (name, bytes) in roots.concat() {
        tree.add(name, Blob::of(bytes));
    }
    tree
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::path::Path;

    use pandora_linkage::classfile::ClassFile;

    use super::*;

    /// The classes of ours that the jar links to and lacks.
    fn missing_from(jar: &Tree) -> BTreeSet<String> {
        let mut linked = BTreeSet::new();
        for blob in jar.files.values() {
            let bytes = blob.bytes().unwrap();
            for text in ClassFile::parse(&bytes).unwrap().pool.texts() {
                let names = text.mentioned_classes().chain([text]).map(|name| name.to_str());
                // The name of a class's file or of a folder is no link.
                let is_entry = |name: &str| name.ends_with(".class") || name.ends_with('/');
                let ours = names.filter(|it| it.starts_with("io/pandora/") && !is_entry(it));
                linked.extend(ours.map(|name| format!("{name}.class")));
            }
        }
        linked.retain(|name| !jar.files.contains_key(name));
        linked
    }

    #[test]
    fn each_jar_holds_every_class_of_ours_that_it_links_to() {
        for jar in [app(), boot(), tomcat(), war(), host(), agent(), start()] {
            assert!(!jar.files.is_empty());
            assert_eq!(missing_from(&jar), BTreeSet::new());
        }
    }

    #[test]
    fn a_jar_without_core_is_found_out() {
        assert!(missing_from(&jar_of(&[APP])).contains("io/pandora/launcher/Refusal.class"));
    }

    #[test]
    fn roots_hold_only_our_classes_and_none_twice() {
        let mut seen = BTreeSet::new();
        for (name, _) in [CORE, APP, BOOT, TOMCAT, WAR, HOST, AGENT, START].concat() {
            let is_ours =
                name.starts_with("io/pandora/") || name.starts_with("jdk/internal/loader/Pandora");
            assert!(is_ours, "{name} is a declaration");
            assert!(seen.insert(name), "{name} is in two roots");
        }
    }

    #[test]
    fn the_java_unit_tests_pass() {
        let out = Path::new(env!("OUT_DIR"));
        let run = pandora_java_build::junit::run(
            Path::new("java/test"),
            &["core", "app"].map(|it| out.join(it)),
            out,
        );
        run.unwrap_or_else(|report| panic!("{report}"));
    }
}
