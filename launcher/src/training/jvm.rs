//! Which JVM will run, and how its release makes and uses a class archive.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use pandora_check::Jdk;
use pandora_sar::{Error, Result};

use crate::launch::{self, option};

pub const ARCHIVE: &str = "archive";
const NOTES: &str = "recording";

/// A mismatch is harmless, and would otherwise be reported on the app's stdout.
const QUIET: &str = "-Xlog:cds*=off";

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

pub struct Jvm {
    /// Differs for any two builds or places.
    pub build: String,
    pub version: u16,
}

impl Jvm {
    pub fn find() -> Result<Self> {
        let java = launch::java();
        let folders = env::var_os("PATH").unwrap_or_default();
        let real = env::split_paths(&folders)
            .map(
                |folder| {
                    if java.components().count() > 1 { java.clone() } else { folder.join(&java) }
                },
            )
            .find_map(|path| path.canonicalize().ok());
        // Java 8 has its `java` in jre/bin too.
        let mut homes = real.iter().flat_map(|real| real.ancestors().skip(2).take(2));
        homes.find_map(Self::at).ok_or_else(|| {
            Error::new(
                format!("cannot tell which JDK {} is", java.display()),
                "set JAVA_HOME to a JDK's home",
            )
        })
    }

    fn at(home: &Path) -> Option<Self> {
        let classes = ["lib/modules", "lib/rt.jar", "jre/lib/rt.jar"];
        let classes = classes.iter().find_map(|name| home.join(name).metadata().ok())?;
        // Not every JDK has this file.
        let release = fs_err::read_to_string(home.join("release")).unwrap_or_default();
        let build = format!("{} {} {release}", home.display(), classes.len());
        Some(Self { build, version: Jdk::find(Some(home)).ok()?.release() })
    }

    /// Whether an archive of ours can go with these options, and those that the JVM adds to them.
    pub fn takes_archive(&self, options: &[OsString]) -> bool {
        let variables = ["JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"];
        let mut all = options.iter().cloned().chain(variables.iter().filter_map(env::var_os));
        self.version >= 11
            && !all.any(|text| CONFLICTS.iter().any(|it| text.to_string_lossy().contains(it)))
    }

    pub fn archive_kind(&self) -> &'static str {
        if self.version >= 25 { "an AOT cache" } else { "a CDS archive" }
    }

    /// For the training run.
    pub fn recording(&self, folder: &Path) -> Vec<OsString> {
        match self.version {
            25.. => vec![
                "-XX:AOTMode=record".into(),
                option("-XX:AOTConfiguration=", folder.join(NOTES)),
                "-Xlog:aot*=off".into(),
            ],
            13.. => vec![option("-XX:ArchiveClassesAtExit=", folder.join(ARCHIVE)), QUIET.into()],
            _ => vec![option("-XX:DumpLoadedClassList=", folder.join(NOTES))],
        }
    }

    /// For a second JVM that makes the archive from the notes of the first, and those notes.
    pub fn assembling(&self, folder: &Path) -> Option<(Vec<OsString>, PathBuf)> {
        let (notes, archive) = (folder.join(NOTES), folder.join(ARCHIVE));
        let options = match self.version {
            25.. => vec![
                "-XX:AOTMode=create".into(),
                option("-XX:AOTConfiguration=", &notes),
                option("-XX:AOTCache=", archive),
            ],
            13.. => return None,
            _ => vec![
                "-Xshare:dump".into(),
                option("-XX:SharedClassListFile=", &notes),
                option("-XX:SharedArchiveFile=", archive),
            ],
        };
        Some((options, notes))
    }

    /// The older spelling takes an AOT cache too, so an argument file starts any JDK from 11.
    pub fn using(folder: &Path) -> [OsString; 2] {
        [option("-XX:SharedArchiveFile=", folder.join(ARCHIVE)), QUIET.into()]
    }
}
