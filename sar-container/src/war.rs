//! A WAR, the plugins that it may carry, and what a servlet server adds to its class path.

use crate::app::{App, Record};
use crate::archive::Tree;
use crate::blob::Blob;
use crate::jar::Jar;
use crate::plugin::JvmNeeds;
use crate::properties::Properties;
use crate::sar::Sar;
use crate::{Result, container, service_file};

/// Optional. In it a WAR chooses among a sar's plugins, with the keys of an app's descriptor.
pub const DESCRIPTOR: &str = "WEB-INF/pandora.properties";
/// The classes that stop an isolated WAR on a server that has not loaded its plugins.
pub const GUARD_JAR: &str = "WEB-INF/lib/pandora-guard.jar";

const CLASSES: &str = "WEB-INF/classes/";
const LIB: &str = "WEB-INF/lib/";
const CARRIED: &str = "WEB-INF/pandora/";

/// Each list of initializers, with the guard's line in it. The lists are among the classes, since
/// a server skips those of jars that an `absolute-ordering` leaves out.
const GUARDS: [(&str, &str); 2] = [
    (
        "META-INF/services/javax.servlet.ServletContainerInitializer",
        "io.pandora.war.WarGuard$Javax",
    ),
    (
        "META-INF/services/jakarta.servlet.ServletContainerInitializer",
        "io.pandora.war.WarGuard$Jakarta",
    ),
];

/// The app has no main class, and its root holds all but the classes, the jars and the plugins.
pub fn read(tree: &Tree) -> Result<App> {
    let origin = tree.origin.clone();
    let mut own = tree.clone();
    own.files.remove(GUARD_JAR);
    let jars = Jar::read_all(&own.folder("WEB-INF/"), &Properties::default());
    let mut classes = own.folder(CLASSES);
    for (list, guard) in GUARDS {
        if tree.files.contains_key(GUARD_JAR) {
            let mut others = providers(&classes, list)?;
            others.retain(|it| it != guard);
            set_providers(&mut classes, list, &others);
        }
    }
    own.files.retain(|name, _| {
        let is_jar = name.strip_prefix(LIB).is_some_and(|it| jars.iter().any(|jar| jar.name == it));
        !is_jar && !name.starts_with(CLASSES) && !name.starts_with(CARRIED)
    });
    let mut carried = tree.folder(CARRIED);
    carried.add_all("lib/", container::lib()?);
    let bundled = Sar { origin: origin.clone(), ..Sar::read(&carried)? };
    let mut record = Record::read(&Properties::read(tree, DESCRIPTOR)?);
    if let Some(chosen) = &mut record.plugins {
        chosen.extend(bundled.plugins.iter().map(|plugin| plugin.name.clone()));
    }
    let (main_class, jvm) = (String::new(), JvmNeeds::default());
    Ok(App {
        origin,
        main_class,
        classes,
        jars,
        record,
        jvm,
        bundled,
        launcher: own,
        is_guest: true,
    })
}

pub fn write(app: &App) -> Result<Tree> {
    let (mut tree, mut classes) = (app.launcher.clone(), app.classes.clone());
    for (list, guard) in GUARDS.iter().filter(|_| tree.files.contains_key(GUARD_JAR)) {
        let all = [vec![(*guard).to_owned()], providers(&classes, list)?].concat();
        set_providers(&mut classes, list, &all);
    }
    tree.add_all(CLASSES, classes);
    for jar in app.jars.iter().filter(|jar| !jar.is_hosts) {
        // A server reads no folder below lib/.
        tree.add(format!("{LIB}{}", jar.name.replace('/', "-")), jar.blob.clone());
    }
    for plugin in &app.bundled.plugins {
        tree.add_all(&format!("{CARRIED}plugins/{}/", plugin.name), plugin.to_tree()?);
    }
    Ok(tree)
}

fn providers(classes: &Tree, list: &str) -> Result<Vec<String>> {
    let bytes = classes.files.get(list).map(Blob::bytes).transpose()?;
    Ok(bytes.map(|it| service_file::providers(&it)).unwrap_or_default())
}

fn set_providers(classes: &mut Tree, list: &str, providers: &[String]) {
    classes.files.remove(list);
    if !providers.is_empty() {
        classes.add(list, Blob::of(providers.join("\n") + "\n"));
    }
}

/// Adds the server's jars. Its servlet API wins over a copy in the WAR, and the rest lose.
pub fn add_server(app: &mut App, jars: &[Jar]) -> Result<()> {
    for jar in jars {
        let is_api = |folder: &String| folder == "javax/servlet" || folder == "jakarta/servlet";
        let at = if jar.contents()?.packages.iter().any(is_api) { 0 } else { app.jars.len() };
        let mut jar = jar.clone().placed_among(&app.jars);
        jar.is_hosts = true;
        app.jars.insert(at, jar);
    }
    Ok(())
}
