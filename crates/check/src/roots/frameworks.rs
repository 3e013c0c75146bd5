//! What Quarkus, Micronaut and JAX-RS start, with no call from the app's own code.

use pandora_linkage::classfile::ClassFile;
use pandora_sar::app::App;
use pandora_sar::jar::{Contents, NEWEST_JAVA};
use pandora_sar::lookup::{Loader, Lookup};
use pandora_sar::{names, service_file};

use super::entry::ReadClass;

const QUARKUS_EXTENSION: &str = "META-INF/quarkus-extension.properties";
/// It has an empty file for each bean, named after the class that makes the bean.
const MICRONAUT_BEANS: &str = "META-INF/micronaut/io.micronaut.inject.BeanDefinitionReference/";
/// In `javax` or `jakarta`.
const RESOURCE_MARK: &[u8] = b"/ws/rs/Path;";

/// In words, from where the app is known to start. Empty if only its own classes can be read.
pub fn entry_points(app: &App) -> Vec<String> {
    let jars = || app.jars.iter().filter_map(|jar| jar.contents().ok());
    let known = [
        (!app.main_class.is_empty(), "the main class"),
        (app.is_war(), "the WAR's servlets"),
        (jars().any(is_quarkus_extension), "Quarkus's extensions"),
        (jars().any(|jar| micronaut_beans(jar).next().is_some()), "Micronaut's beans"),
        (has_resources(app), "the JAX-RS resources"),
    ];
    known.into_iter().filter(|(is_there, _)| *is_there).map(|(_, words)| words.to_owned()).collect()
}

/// Each class with the names of the methods that are called.
pub fn started(app: &App, lookup: &Lookup, read: ReadClass) -> Vec<(String, Vec<String>)> {
    let constructed = |class: String| (class, vec!["<init>".to_owned()]);
    let with_all_methods = |class: String| {
        let bytes = read(&class).unwrap_or_default();
        let methods =
            ClassFile::parse(&bytes).map(|it| it.methods().map(|it| it.name.to_string()).collect());
        (class, methods.unwrap_or_default())
    };
    let (path, serves_resources) = (lookup.class_path(Loader::App), has_resources(app));
    let mut started = Vec::new();
    for (_, jar) in path.jars.iter().filter(|(jar, _)| !jar.is_hosts) {
        // Quarkus generates a main class that calls the recorders.
        if is_quarkus_extension(jar) {
            let recorders = jar.classes(path.java).filter(|it| it.ends_with("Recorder.class"));
            started.extend(recorders.map(names::class_name).map(with_all_methods));
        }
        started.extend(micronaut_beans(jar).map(str::to_owned).map(constructed));
        let is_of_jax_rs = |file: &&str| serves_resources && file.contains(".ws.rs.");
        for entry in
            jar.service_files().filter(is_of_jax_rs).filter_map(|it| jar.find(it, path.java))
        {
            let providers = jar.kept(entry).map(service_file::providers).unwrap_or_default();
            started.extend(providers.into_iter().map(with_all_methods));
        }
    }
    started
}

fn is_quarkus_extension(jar: &Contents) -> bool {
    jar.find(QUARKUS_EXTENSION, NEWEST_JAVA).is_some()
}

fn micronaut_beans(jar: &Contents) -> impl Iterator<Item = &str> {
    jar.resources().filter_map(|name| name.strip_prefix(MICRONAUT_BEANS))
}

fn has_resources(app: &App) -> bool {
    let has_api = |folder: &String| folder.ends_with("/ws/rs");
    let mut classes = app.classes.files.iter().filter(|(name, _)| names::is_class(name));
    app.jars.iter().any(|jar| jar.packages().iter().any(has_api))
        && classes.any(|(_, blob)| {
            blob.bytes()
                .is_ok_and(|it| it.windows(RESOURCE_MARK.len()).any(|it| it == RESOURCE_MARK))
        })
}
