//! The jars that `tests/libraries.toml` names, fetched by one run of Maven and then kept.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::Command;
use std::sync::{LazyLock, Mutex, PoisonError};

use super::kept_folder;
use super::process::Run;

/// `None` if the list has no such name.
pub fn named(name: &str) -> Option<&'static [PathBuf]> {
    static LIBRARIES: LazyLock<BTreeMap<String, Vec<PathBuf>>> = LazyLock::new(|| {
        let listed: BTreeMap<String, Vec<String>> =
            toml::from_str(include_str!("../libraries.toml")).unwrap();
        fetch(&listed.values().flatten().collect::<Vec<_>>());
        listed.into_iter().map(|(name, jars)| (name, fetch(&jars))).collect()
    });
    LIBRARIES.get(name).map(Vec::as_slice)
}

/// The jar of each `group:artifact:version[:classifier[:type]]`, without its dependencies.
pub fn fetch(coordinates: &[impl AsRef<str>]) -> Vec<PathBuf> {
    // Two runs of Maven that download one file get in each other's way.
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    let folder = kept_folder("libraries");
    let mut items = String::new();
    let mut jars = Vec::new();
    for text in coordinates {
        let parts: Vec<&str> = text.as_ref().split(':').collect();
        let stem = Vec::from_iter(parts[1..].iter().take(3).copied().filter(|it| !it.is_empty()))
            .join("-");
        let jar = folder.join(format!("{stem}.{}", parts.get(4).unwrap_or(&"jar")));
        if !jar.exists() {
            let tags = ["groupId", "artifactId", "version", "classifier", "type"].iter().zip(parts);
            let fields: String =
                tags.map(|(tag, value)| format!("<{tag}>{value}</{tag}>")).collect();
            items += &format!("<artifactItem>{fields}</artifactItem>");
        }
        jars.push(jar);
    }
    if !items.is_empty() {
        let project = tempfile::tempdir_in(&folder).unwrap();
        let pom = format!(
            "<project><modelVersion>4.0.0</modelVersion><groupId>t</groupId><artifactId>t</artifactId>\
             <version>1</version><build><plugins><plugin><artifactId>maven-dependency-plugin</artifactId>\
             <version>3.8.1</version><configuration><artifactItems>{items}</artifactItems></configuration>\
             </plugin></plugins></build></project>"
        );
        fs_err::write(project.path().join("pom.xml"), pom).unwrap();
        Command::new("mvn").args(["-B", "-q", "dependency:copy"]).current_dir(&project).run().ok();
        for jar in super::files_under(&project.path().join("target/dependency")) {
            fs_err::rename(&jar, folder.join(jar.file_name().unwrap())).unwrap();
        }
    }
    jars
}
