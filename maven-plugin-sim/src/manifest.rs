//! What an app has from the manifest of its own jar, and from Spring Boot's way of packing.

use pandora_check::late_properties;
use pandora_project::model::Packaging;
use pandora_sar::app::{self, App};
use pandora_sar::blob::Blob;
use pandora_sar::jar::Jar;
use pandora_sar::manifest::{self, Manifest};
use pandora_sar::{Result, names};

const AGENT: &str = "Launcher-Agent-Class";
const CLASS_PATH: &str = "Class-Path";
const START_CLASS: &str = "Start-Class";
const SPRING_APPLICATION: &str = "org/springframework/boot/SpringApplication.class";

/// The starts of attribute names that describe one jar's own layout, in lower case.
const OF_THE_LAYOUT: [&str; 4] = ["spring-boot-", "pandora-", "multi-release", "sealed"];

/// `flat` are the app's jars with nothing isolated.
pub fn complete(app: &mut App, packaging: &Packaging, flat: &[Jar]) -> Result<()> {
    name_start_class(app)?;
    if let Some(own) = &packaging.manifest {
        adopt(app, own, flat);
    }
    let mut attributes = Vec::new();
    attributes.extend(packaging.reads_loader_path.then_some(("Pandora-Loader-Path", "true")));
    let main = names::class_file(&app.main_class);
    let in_jar = |jar: &Jar| {
        let contents = jar.contents().ok()?;
        contents.zip.read(contents.find(&main, 8)?).ok()
    };
    let own = app.classes.files.get(&main).map(Blob::bytes).transpose()?;
    if own
        .or_else(|| app.jars.iter().find_map(in_jar))
        .is_some_and(|it| late_properties::is_set_at_once(&it))
    {
        attributes.push((late_properties::ATTRIBUTE, "true"));
    }
    // Spring Boot's packager then leaves the jar alone, and its buildpack asks for the two folders.
    if let Some(version) = &packaging.spring_boot_version {
        attributes.extend([
            ("Spring-Boot-Version", version.as_str()),
            ("Spring-Boot-Classes", "BOOT-INF/classes/"),
            ("Spring-Boot-Lib", "BOOT-INF/lib/"),
        ]);
    }
    for (name, value) in attributes {
        let mut manifest = app::manifest_of(&app.launcher)?;
        manifest.set(name, value);
        app.launcher.add(manifest::PATH, manifest.to_blob());
    }
    for (name, blob) in &packaging.root_files.files {
        app.launcher.files.entry(name.clone()).or_insert_with(|| blob.clone());
    }
    app.launcher.script = packaging.script.clone().or(app.launcher.script.take());
    Ok(())
}

/// Has the manifest of the app's own jar act in the fat jar, where the JVM reads it.
fn adopt(app: &mut App, own: &Manifest, flat: &[Jar]) {
    let is_kept = |name: &str| !OF_THE_LAYOUT.iter().any(|it| name.to_lowercase().starts_with(it));
    let mut manifest = own.main_section(is_kept);
    if let Some(entries) = own.get(CLASS_PATH) {
        manifest.set(CLASS_PATH, &not_packed(entries, flat));
    }
    if let Some(agent) = own.get(AGENT) {
        manifest.set("Pandora-Launcher-Agent", agent);
        manifest.set(AGENT, "io.pandora.launcher.LauncherAgent");
    }
    let opens = own.get("Add-Opens").unwrap_or_default().split_whitespace();
    app.jvm.add_opens.extend(opens.map(str::to_owned));
    app.jvm.native_access |= own.get("Enable-Native-Access").is_some();
    app.launcher.add(manifest::PATH, manifest.to_blob());
}

/// An unpacked app has its libraries in `lib/`, where the JVM's own loader would find them too.
fn not_packed(class_path: &str, jars: &[Jar]) -> String {
    let is_packed =
        |entry: &&str| jars.iter().any(|jar| entry.rsplit('/').next() == Some(jar.file_name()));
    Vec::from_iter(class_path.split_whitespace().filter(|it| !is_packed(it))).join(" ")
}

/// `ApplicationHome` looks for the main class in the manifests that the app's loader has.
fn name_start_class(app: &mut App) -> Result<()> {
    let is_boot =
        |jar: &Jar| jar.contents().is_ok_and(|it| it.find(SPRING_APPLICATION, 8).is_some());
    if !app.main_class.is_empty() && app.jars.iter().any(is_boot) {
        let mut own = app::manifest_of(&app.classes)?;
        own.set(START_CLASS, &app.main_class);
        app.classes.add(manifest::PATH, own.to_blob());
    }
    Ok(())
}
