//! Writes a first `pandora.toml` for a project that has been compiled.

use std::path::Path;

use pandora_sar::archive::Tree;
use pandora_sar::blob::Blob;
use pandora_sar::jar::Jar;
use pandora_sar::{Error, Result};
use pandora_system::files::real_path;
use toml_edit::Value;

use crate::coordinates::Coordinates;
use crate::log::Log;
use crate::main_class::MainClasses;
use crate::maven::OwnGoal;
use crate::origin::Origin;

/// Where Maven, Gradle, IntelliJ, Eclipse and people put classes. The first that has any is taken.
const CLASS_FOLDERS: [&[&str]; 7] = [
    &["target/classes"],
    &[
        "build/classes/java/main",
        "build/classes/kotlin/main",
        "build/classes/scala/main",
        "build/resources/main",
    ],
    &["out/production/*"],
    &["build/classes"],
    &["classes"],
    &["out"],
    &["bin"],
];
const JAR_FOLDERS: [&str; 5] =
    ["lib", "libs", "target/dependency", "target/lib", "build/install/*/lib"];

const EXAMPLE: &str = r#"
# To give a dependency a class loader and versions of its own, name it:
#
# isolate = ["org.apache.kafka:kafka-clients"]
#
# `pandora doctor --fix` writes that line for each conflict that it finds.
"#;

/// The text of a config that packs the project in `folder` as it is.
pub fn first_config(folder: &Path, main: Option<&str>, log: &dyn Log) -> Result<String> {
    let mut classes = Tree::default();
    let mut folders = Vec::new();
    for layout in CLASS_FOLDERS {
        folders = layout.iter().flat_map(|pattern| existing(folder, pattern)).collect();
        classes.files.clear();
        for name in &folders {
            classes.add_all("", Tree::from_folder(&folder.join(name))?);
        }
        if classes.files.keys().any(|name| name.ends_with(".class")) {
            break;
        }
        folders.clear();
    }
    if folders.is_empty() {
        return Err(Error::new(
            format!(
                "{} has no compiled classes in target/classes, build/classes, classes, out or bin",
                folder.display()
            ),
            "compile the app first",
        ));
    }
    let main = match main {
        Some(main) => main.trim().to_owned(),
        None => {
            let found = MainClasses::among(&classes)?.only(&Origin::Named(folders.join(", ")));
            found.map_err(|error| error.with_hint("name it with --main-class"))?.value
        }
    };
    let mut text = format!("format = 1\n\n[app]\nmain-class = {}\n", Value::from(main));
    text += &list("classes", &folders);
    if folder.join("pom.xml").is_file() {
        log.note("asking Maven for the dependencies in pom.xml");
        let pom = &folder.join("pom.xml");
        let goal = OwnGoal { name: "dependencies", pom, arguments: Vec::new(), log };
        let resolved: Vec<Coordinates> = goal.run()?;
        if !resolved.is_empty() {
            text += "# The list is all that Maven chose for pom.xml, and this line stops any entry from bringing\n\
                     # its own dependencies. Remove it, or list those too, when you add one.\nexclude = [\"*:*\"]\n";
            text +=
                &list("dependencies", &Vec::from_iter(resolved.iter().map(ToString::to_string)));
        }
        return Ok(text + EXAMPLE);
    }
    let mut jars = Vec::new();
    for name in JAR_FOLDERS.iter().flat_map(|pattern| existing(folder, &format!("{pattern}/*.jar")))
    {
        // Gradle installs the app's own jar among its libraries.
        let jar = Jar::new(&name, Blob::File(folder.join(&name)), &name);
        if !jar
            .contents()?
            .names()
            .any(|entry| entry.ends_with(".class") && classes.files.contains_key(entry))
        {
            jars.push(name);
        }
    }
    if jars.is_empty() && !existing(folder, "build.gradle*").is_empty() {
        log.warning("no libraries were found; run `gradle installDist` first, or list them in `dependencies`");
    }
    Ok(text + &list("jars", &jars) + EXAMPLE)
}

/// The matches, relative to the folder.
fn existing(folder: &Path, pattern: &str) -> Vec<String> {
    let folder = real_path(folder).unwrap_or_default();
    let full = format!("{}/{pattern}", glob::Pattern::escape(&folder.to_string_lossy()));
    let matches = glob::glob(&full).into_iter().flatten().flatten();
    matches
        .filter_map(|path| pandora_sar::archive::entry_name(path.strip_prefix(&folder).ok()?))
        .collect()
}

fn list(key: &str, items: &[String]) -> String {
    match items {
        [] => String::new(),
        [only] => format!("{key} = [{}]\n", Value::from(only)),
        _ => format!(
            "{key} = [\n{}]\n",
            String::from_iter(items.iter().map(|it| format!("  {},\n", Value::from(it))))
        ),
    }
}
