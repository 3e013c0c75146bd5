//! What an isolated WAR needs besides its plugins, and which libraries a server must find in it.

use pandora_sar::app::App;
use pandora_sar::archive::Tree;
use pandora_sar::jar::{Jar, NEWEST_JAVA};
use pandora_sar::properties::Properties;
use pandora_sar::{Error, Result, output, war};

const FRAGMENT: &str = "META-INF/web-fragment.xml";
const FRAGMENT_PARTS: [&str; 3] = ["<servlet", "<filter", "<listener"];
const ANNOTATIONS: [&str; 4] = [
    "servlet/annotation/WebServlet;",
    "servlet/annotation/WebFilter;",
    "servlet/annotation/WebListener;",
    "websocket/server/ServerEndpoint;",
];

/// `chooses` says that the WAR needs certain plugins of the server's sar.
pub fn complete(app: &mut App, guard: &Tree, chooses: bool) -> Result<()> {
    app.launcher.add(war::GUARD_JAR, output::zip_in_memory(guard)?);
    if chooses && !app.launcher.files.contains_key(war::DESCRIPTOR) {
        let mut descriptor = Properties::default();
        descriptor.set_list("plugins", app.record.plugins.as_deref().unwrap_or_default());
        for (name, minimum) in &app.record.minimums {
            descriptor.set(&format!("minimum.{name}"), minimum);
        }
        app.launcher.add(war::DESCRIPTOR, descriptor.to_blob());
    }
    Ok(())
}

/// A server scans only `WEB-INF/lib`, so it would pass over these parts of a jar in a plugin.
/// `flat` are the WAR's jars with nothing isolated.
pub fn refuse_unscanned(app: &App, flat: &[Jar]) -> Result<()> {
    for jar in flat.iter().filter(|jar| app.jars.iter().all(|it| !it.is_same_library(jar))) {
        if let Some(part) = part_for_server(jar)? {
            return Err(Error::new(
                format!(
                    "{} has {part}, which the server finds only in WEB-INF/lib\n  Isolation would move it out of there",
                    jar.file_name()
                ),
                "declare that jar as a dependency of the WAR, and isolate only the library that has the conflict",
            ));
        }
    }
    Ok(())
}

fn part_for_server(jar: &Jar) -> Result<Option<String>> {
    let contents = jar.contents()?;
    let holds = |name: &str, words: &[&str]| -> Result<bool> {
        let Some(entry) = contents.find(name, NEWEST_JAVA) else { return Ok(false) };
        let bytes = contents.zip.read(entry)?;
        let text = String::from_utf8_lossy(&bytes);
        Ok(words.iter().any(|it| text.contains(it)))
    };
    let is_served = |name: &&str| {
        name.starts_with("META-INF/resources/")
            || name.starts_with("META-INF/") && name.ends_with(".tld")
    };
    if let Some(name) = contents.resources().find(is_served) {
        return Ok(Some(name.to_owned()));
    } else if holds(FRAGMENT, &FRAGMENT_PARTS)? {
        return Ok(Some(FRAGMENT.to_owned()));
    }
    for class in contents.classes(NEWEST_JAVA) {
        if holds(class, &ANNOTATIONS)? {
            return Ok(Some(format!("the web component {class}")));
        }
    }
    Ok(None)
}
