//! How each release of the JDK makes and uses a class archive.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use pandora_sar::{Error, Result};

use crate::environment;
use crate::jdk::{self, JdkHome};
use crate::launch::option;

pub const ARCHIVE: &str = "archive";
const NOTES: &str = "recording";

const FIRST_WITH_ARCHIVES: u16 = 11;
const FIRST_TO_ARCHIVE_AT_EXIT: u16 = 13;
const FIRST_FOR_OWN_LOADER: u16 = 17;
const FIRST_WITH_AOT_CACHE: u16 = 25;

/// The start jar writes final fields of the JDK, which Java 26 refuses (JEP 500).
const LAST_FOR_OWN_LOADER: u16 = 25;

/// Agents change classes as they load, and the JVM will not make an archive under one.
const AGENTS: [&str; 4] = ["-javaagent:", "-agentlib:", "-agentpath:", "-Xrun"];

/// With one of these, an agent is expected later. `JvmLoader.java` has the same list.
const LATER_AGENTS: [&str; 3] =
    ["java.instrument", "+EnableDynamicAgentLoading", "jdk.attach.allowAttachSelf"];

/// A mismatch is harmless, and would otherwise be reported on the app's stdout.
const QUIET: &str = "-Xlog:cds*=off";
const QUIET_AOT: &str = "-Xlog:aot*=off";

/// With one of these, the user has an archive of their own, or the JVM would object to ours.
const CONFLICTS: [&str; 9] = [
    "-Xshare",
    "-XX:Shared",
    "-XX:AOT",
    "-XX:ArchiveClassesAtExit",
    "-XX:+AutoCreateSharedArchive",
    "-Djava.system.class.loader",
    "--patch-module",
    "--upgrade-module-path",
    "--limit-modules",
];

/// The JDK that a launch starts, as a maker and user of class archives.
pub struct Archiver {
    /// An archive fits only the JDK of this identity.
    pub jdk_identity: String,
    pub release: u16,
    /// An archive that is made at exit adds to the JDK's own, which a jlink image may lack.
    has_own_archive: bool,
}

impl Archiver {
    pub fn find() -> Result<Self> {
        let home = JdkHome::find(None).ok();
        home.and_then(|home| Self::of(&home).ok()).ok_or_else(|| {
            Error::new(
                format!("cannot tell which JDK {} is", jdk::java().display()),
                "set JAVA_HOME to a JDK's home",
            )
        })
    }

    fn of(home: &JdkHome) -> Result<Self> {
        let (jdk_identity, release) = (home.identity()?, home.release()?);
        Ok(Self { jdk_identity, release, has_own_archive: home.has_class_archive() })
    }

    pub fn has_archives(&self) -> bool {
        self.release >= FIRST_WITH_ARCHIVES
    }

    pub fn is_too_new_for_own_loader(&self) -> bool {
        self.release > LAST_FOR_OWN_LOADER
    }

    /// Whether a training run can leave the classes of the JVM's own loader in an archive.
    pub fn archives_own_loader(&self) -> bool {
        self.release >= FIRST_WITH_AOT_CACHE
            || (self.release >= FIRST_FOR_OWN_LOADER && self.has_own_archive)
    }

    /// Whether an archive of ours can go with these options, and those that the JVM adds to them.
    pub fn takes_archive(&self, options: &[OsString]) -> bool {
        self.has_archives() && !mention_any(options, &CONFLICTS)
    }

    pub fn archive_kind(&self) -> &'static str {
        if self.release >= FIRST_WITH_AOT_CACHE { "an AOT cache" } else { "a CDS archive" }
    }

    /// For the training run.
    pub fn recording(&self, folder: &Path) -> Vec<OsString> {
        match self.release {
            FIRST_WITH_AOT_CACHE.. => vec![
                "-XX:AOTMode=record".into(),
                option("-XX:AOTConfiguration=", folder.join(NOTES)),
                QUIET_AOT.into(),
                // It says where it has put its notes, which is no output of the app.
                "-XX:+DisplayVMOutputToStderr".into(),
            ],
            FIRST_TO_ARCHIVE_AT_EXIT.. if self.has_own_archive => {
                vec![option("-XX:ArchiveClassesAtExit=", folder.join(ARCHIVE)), QUIET.into()]
            }
            _ => vec![option("-XX:DumpLoadedClassList=", folder.join(NOTES))],
        }
    }

    /// For a second JVM that makes the archive from the notes of the first, and those notes.
    pub fn assembling(&self, folder: &Path) -> Option<(Vec<OsString>, PathBuf)> {
        let (notes, archive) = (folder.join(NOTES), folder.join(ARCHIVE));
        let options = match self.release {
            FIRST_WITH_AOT_CACHE.. => vec![
                "-XX:AOTMode=create".into(),
                option("-XX:AOTConfiguration=", &notes),
                option("-XX:AOTCache=", archive),
            ],
            FIRST_TO_ARCHIVE_AT_EXIT.. if self.has_own_archive => return None,
            _ => vec![
                "-Xshare:dump".into(),
                option("-XX:SharedClassListFile=", &notes),
                option("-XX:SharedArchiveFile=", archive),
            ],
        };
        Some((options, notes))
    }

    /// Whether [`Self::using`] has options that an older JDK refuses.
    pub fn has_own_spelling(&self) -> bool {
        self.release >= FIRST_WITH_AOT_CACHE
    }

    /// Only under an AOT cache's own option does the JIT get the profiles that the cache holds.
    pub fn using(&self, folder: &Path) -> Vec<OsString> {
        match self.has_own_spelling() {
            true => {
                vec![option("-XX:AOTCache=", folder.join(ARCHIVE)), QUIET_AOT.into(), QUIET.into()]
            }
            false => using_on_any_jdk(folder),
        }
    }
}

pub fn has_agent(options: &[OsString]) -> bool {
    mention_any(options, &AGENTS)
}

/// An agent would share the JVM's own loader with the app, and miss the classes that it loads ahead.
pub fn expects_agent(options: &[OsString]) -> bool {
    has_agent(options) || mention_any(options, &LATER_AGENTS)
}

/// Also among the options that the JVM adds from its environment.
fn mention_any(options: &[OsString], words: &[&str]) -> bool {
    let all = environment::with_those_of_environment(options);
    all.iter().any(|text| words.iter().any(|word| text.to_string_lossy().contains(word)))
}

/// The older spelling takes an AOT cache too, and starts any JDK from 11.
pub fn using_on_any_jdk(folder: &Path) -> Vec<OsString> {
    vec![option("-XX:SharedArchiveFile=", folder.join(ARCHIVE)), QUIET.into()]
}

/// For an archive that we cannot check first. The JVM then does, and passes over a damaged one.
pub fn if_whole(mut using: Vec<OsString>) -> Vec<OsString> {
    using.push("-XX:+VerifySharedSpaces".into());
    using
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of_release(release: u16) -> Archiver {
        Archiver { jdk_identity: String::new(), release, has_own_archive: true }
    }

    #[test]
    fn only_some_releases_need_a_second_jvm() {
        let needs_one = |release| of_release(release).assembling(Path::new("draft")).is_some();
        assert_eq!([11, 13, 24, 25].map(needs_one), [true, false, false, true]);
    }

    #[test]
    fn java_26_keeps_pandoras_loader() {
        assert_eq!([25, 26].map(|it| of_release(it).is_too_new_for_own_loader()), [false, true]);
    }

    #[test]
    fn java_8_and_an_archive_of_the_users_own_rule_ours_out() {
        assert!(of_release(11).takes_archive(&["-Xmx1g".into()]));
        assert!(!of_release(8).takes_archive(&[]));
        assert!(!of_release(17).takes_archive(&["-XX:SharedArchiveFile=own.jsa".into()]));
    }
}
