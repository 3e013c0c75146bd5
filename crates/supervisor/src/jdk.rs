//! Finds the JDK: the one that the user names, or else `JAVA_HOME`, or else the `java` on `PATH`.
//! Launches, training, the host and the link check all ask here, so they agree on which it is.

use std::env::consts::EXE_EXTENSION;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, io};

use pandora_check::Jdk;
use pandora_sar::{Error, Result};
use pandora_system::files::real_path;

use crate::environment;

/// The file with the JDK's own classes, from its home: since Java 9, in a JRE 8, and in a JDK 8.
const CLASS_FILES: [&str; 3] = ["lib/modules", "lib/rt.jar", "jre/lib/rt.jar"];

/// Where a JDK is installed.
#[derive(Debug)]
pub(crate) struct JdkHome {
    folder: PathBuf,
    class_file: PathBuf,
}

#[derive(Debug, PartialEq)]
pub(crate) enum NoJdk {
    /// None is named, and `PATH` has no `java`.
    NoneNamed,
    NoClassesIn(PathBuf),
}

/// The program that starts an app. It need not belong to a JDK that we can read.
pub(crate) fn java() -> PathBuf {
    match java_home() {
        Some(home) => java_in(&home),
        None => "java".into(),
    }
}

pub(crate) fn cannot_run_java(error: io::Error) -> Error {
    Error::new(
        format!("cannot run {}: {error}", java().display()),
        "install Java 8 or later, and set JAVA_HOME to it or put `java` on PATH",
    )
}

/// The classes to check links against. With no `named` home, those of the JDK that a launch starts.
pub fn for_link_check(named: Option<&Path>) -> Result<Jdk> {
    let home = JdkHome::find(named).map_err(|reason| {
        let message = match reason {
            NoJdk::NoneNamed => "the link check needs a JDK, and found none".to_owned(),
            NoJdk::NoClassesIn(folder) => {
                format!("{} is no JDK: it lacks lib/modules and rt.jar", folder.display())
            }
        };
        Error::new(message, Jdk::HOW_TO_NAME)
    })?;
    home.classes()
}

impl JdkHome {
    pub fn find(named: Option<&Path>) -> std::result::Result<Self, NoJdk> {
        let folder = named.map(Path::to_owned).or_else(java_home).or_else(home_on_path);
        let folder = folder.ok_or(NoJdk::NoneNamed)?;
        // A package manager's prefix only links to the real home.
        let linked = home_of(&java_in(&folder));
        let found = linked.iter().chain([&folder]).find_map(|home| Self::at(home));
        let is_of_path = named.is_none() && java_home().is_none();
        let found = found.or_else(|| Self::at(&is_of_path.then(home_that_java_reports)??));
        found.ok_or(NoJdk::NoClassesIn(folder))
    }

    fn at(folder: &Path) -> Option<Self> {
        let mut class_files = CLASS_FILES.iter().map(|name| folder.join(name));
        let class_file = class_files.find(|file| file.is_file())?;
        Some(Self { folder: folder.to_owned(), class_file })
    }

    pub fn classes(&self) -> Result<Jdk> {
        Jdk::open(&self.class_file)
    }

    /// From its `release` file, which spares a trained start the reading of the classes' index.
    pub fn release(&self) -> Result<u16> {
        let text = fs_err::read_to_string(self.folder.join("release")).unwrap_or_default();
        release_in(&text).map_or_else(|| Ok(self.classes()?.release()), Ok)
    }

    /// Whether it has a default CDS archive, which lies beside the JVM's library.
    pub fn has_class_archive(&self) -> bool {
        let places = ["lib/server", "lib/client", "bin/server"];
        places.iter().any(|place| self.folder.join(place).join("classes.jsa").is_file())
    }

    /// Text that differs for any two builds or places. Stored trainings are named after it.
    pub fn identity(&self) -> Result<String> {
        let size = fs_err::metadata(&self.class_file)?.len();
        // Not every JDK has this file.
        let release = fs_err::read_to_string(self.folder.join("release")).unwrap_or_default();
        Ok(format!("{} {size} {release}", self.folder.display()))
    }
}

fn release_in(release_file: &str) -> Option<u16> {
    let version = release_file.lines().find_map(|line| line.strip_prefix("JAVA_VERSION=\""))?;
    let version = version.strip_prefix("1.").unwrap_or(version);
    version.split(|it: char| !it.is_ascii_digit()).next()?.parse().ok()
}

fn java_in(home: &Path) -> PathBuf {
    home.join("bin").join("java").with_extension(EXE_EXTENSION)
}

fn java_home() -> Option<PathBuf> {
    environment::path_in("JAVA_HOME")
}

fn home_on_path() -> Option<PathBuf> {
    let path = env::var_os("PATH")?;
    env::split_paths(&path)
        .find_map(|folder| home_of(&folder.join("java").with_extension(EXE_EXTENSION)))
}

/// The `java` on `PATH` may be a stub that picks a JDK, as on macOS and under asdf or jenv.
fn home_that_java_reports() -> Option<PathBuf> {
    let mut java = Command::new("java");
    let settings = java.args(["-XshowSettings:properties", "-version"]).output().ok()?.stderr;
    let settings = String::from_utf8_lossy(&settings);
    settings.lines().find_map(|line| line.trim().strip_prefix("java.home = ")).map(PathBuf::from)
}

fn home_of(java: &Path) -> Option<PathBuf> {
    let real = real_path(java).ok()?;
    let bin = real.parent()?;
    bin.parent().map(Path::to_owned)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn folder_with(files: &[(&str, &str)]) -> (tempfile::TempDir, PathBuf) {
        let temp = tempfile::tempdir().unwrap();
        let folder = temp.path().canonicalize().unwrap();
        for (name, content) in files {
            let file = folder.join(name);
            fs_err::create_dir_all(file.parent().unwrap()).unwrap();
            fs_err::write(file, content).unwrap();
        }
        (temp, folder)
    }

    #[test]
    fn each_layout_of_a_home_is_known() {
        for name in ["lib/modules", "lib/rt.jar", "jre/lib/rt.jar"] {
            let (_temp, home) = folder_with(&[(name, "")]);
            assert_eq!(JdkHome::find(Some(&home)).unwrap().class_file, home.join(name));
        }
    }

    #[test]
    fn a_prefix_that_links_to_a_java_leads_to_its_home() {
        let files = [("real/bin/java", ""), ("real/lib/modules", ""), ("prefix/bin/other", "")];
        let (_temp, root) = folder_with(&files);
        std::os::unix::fs::symlink(root.join("real/bin/java"), root.join("prefix/bin/java"))
            .unwrap();
        assert_eq!(JdkHome::find(Some(&root.join("prefix"))).unwrap().folder, root.join("real"));
    }

    #[test]
    fn a_release_is_read_in_each_spelling() {
        let read = |version| release_in(&format!("OS=\"x\"\nJAVA_VERSION=\"{version}\"\n"));
        assert_eq!(
            ["1.8.0_452", "17.0.15", "25", "26-ea", ""].map(read),
            [Some(8), Some(17), Some(25), Some(26), None]
        );
    }

    #[test]
    fn a_folder_without_classes_is_named() {
        let (_temp, home) = folder_with(&[("bin/java", "")]);
        assert_eq!(JdkHome::find(Some(&home)).unwrap_err(), NoJdk::NoClassesIn(home));
    }

    #[test]
    fn the_identity_holds_the_place_the_size_and_any_release_file() {
        let (_temp, home) = folder_with(&[("lib/modules", "four")]);
        let identity = || JdkHome::find(Some(&home)).unwrap().identity().unwrap();
        assert_eq!(identity(), format!("{} 4 ", home.display()));
        fs_err::write(home.join("release"), "JAVA_VERSION=\"17.0.1\"\n").unwrap();
        assert_eq!(identity(), format!("{} 4 JAVA_VERSION=\"17.0.1\"\n", home.display()));
    }
}
