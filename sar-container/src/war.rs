//! A WAR as an app, so that it can be checked. It has no main class, and records no plugins.

use crate::app::{App, Record};
use crate::archive::Tree;
use crate::jar::Jar;
use crate::plugin::JvmNeeds;
use crate::properties::Properties;
use crate::sar::Sar;
use crate::{Result, container};

pub fn is_war(tree: &Tree) -> bool {
    tree.holds("WEB-INF") && !tree.files.contains_key(crate::app::DESCRIPTOR)
}

pub fn read(tree: &Tree) -> Result<App> {
    let origin = tree.origin.clone();
    Ok(App {
        main_class: String::new(),
        classes: tree.folder("WEB-INF/classes/"),
        jars: Jar::read_all(&tree.folder("WEB-INF/"), &Properties::default()),
        record: Record::default(),
        jvm: JvmNeeds::default(),
        bundled: Sar { origin: origin.clone(), container: container::lib()?, plugins: Vec::new() },
        launcher: Tree::default(),
        is_guest: true,
        origin,
    })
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
