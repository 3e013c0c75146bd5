//! What an app has from Spring Boot's way of packing, and must not lose in ours.

use pandora_sar::app::{self, App, Record};
use pandora_sar::archive::Tree;
use pandora_sar::jar::Jar;
use pandora_sar::manifest::{self, Manifest};
use pandora_sar::plugin::JvmNeeds;
use pandora_sar::sar::Sar;
use pandora_sar::{Error, Result, container};

use crate::resolver::Report;

const AGENT: &str = "Launcher-Agent-Class";
const CLASS_PATH: &str = "Class-Path";
const START_CLASS: &str = "Start-Class";
const SPRING_APPLICATION: &str = "org/springframework/boot/SpringApplication.class";

/// The starts of attribute names that describe one jar's own layout, in lower case.
const OF_THE_LAYOUT: [&str; 4] = ["spring-boot-", "pandora-", "multi-release", "sealed"];

/// Has the manifest of the app's own jar act in the fat jar, where the JVM reads it.
pub fn adopt_manifest(app: &mut App, own: &Manifest) {
    let is_kept = |name: &str| !OF_THE_LAYOUT.iter().any(|it| name.to_lowercase().starts_with(it));
    let mut manifest = own.main_section(is_kept);
    if let Some(entries) = own.get(CLASS_PATH) {
        manifest.set(CLASS_PATH, &not_packed(entries, app));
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
fn not_packed(class_path: &str, app: &App) -> String {
    let is_packed =
        |entry: &&str| app.jars.iter().any(|jar| entry.rsplit('/').next() == Some(jar.file_name()));
    Vec::from_iter(class_path.split_whitespace().filter(|it| !is_packed(it))).join(" ")
}

/// Has the launcher read `loader.path`, as Spring Boot's `PropertiesLauncher` does.
pub fn read_loader_path(app: &mut App) -> Result<()> {
    let mut manifest = app::manifest_of(&app.launcher)?;
    manifest.set("Pandora-Loader-Path", "true");
    app.launcher.add(manifest::PATH, manifest.to_blob());
    Ok(())
}

/// `ApplicationHome` looks for the main class in the manifests that the app's loader has.
pub fn name_start_class(app: &mut App) -> Result<()> {
    let is_boot =
        |jar: &Jar| jar.contents().is_ok_and(|it| it.find(SPRING_APPLICATION, 8).is_some());
    if !app.main_class.is_empty() && app.jars.iter().any(is_boot) {
        let mut own = app::manifest_of(&app.classes)?;
        own.set(START_CLASS, &app.main_class);
        app.classes.add(manifest::PATH, own.to_blob());
    }
    Ok(())
}

/// Of what works in Spring Boot's jar, says what will not in ours.
pub fn warn_of_losses(app: &App, report: &dyn Report) {
    if app.classes.files.contains_key("loader.properties") {
        report.warning(&format!(
            "the loader.properties inside {} is not read; put it in the working folder, or pass -Dloader.path",
            app.origin
        ));
    }
    let is_versioned =
        |name: &String| name.starts_with("META-INF/versions/") && name.ends_with(".class");
    if app.classes.files.keys().any(is_versioned) {
        report.warning(&format!(
            "the classes in META-INF/versions of {} are not used; move them to a library",
            app.origin
        ));
    }
}

/// Spring Boot's fat jar as an app with this launcher.
pub fn read(tree: &Tree, mut launcher: Tree) -> Result<App> {
    let original = app::manifest_of(tree)?;
    let Some(main_class) = original.get(START_CLASS).filter(|_| tree.holds("BOOT-INF")) else {
        return Err(Error::new(
            format!(
                "{} is not a Spring Boot fat jar: it lacks BOOT-INF or a Start-Class",
                tree.origin
            ),
            "name the output of `bootJar` or `spring-boot:repackage`; for any other app, use `pandora init`",
        ));
    };
    launcher.script.clone_from(&tree.script);

    // Spring Boot leaves the app's META-INF in the root, where only the system loader would see it.
    let mut classes = tree.folder("BOOT-INF/classes/");
    for (name, blob) in tree.files.iter().filter(|(name, _)| name.starts_with("META-INF/")) {
        let is_signature =
            [".SF", ".RSA", ".DSA", ".EC"].iter().any(|suffix| name.ends_with(suffix));
        let is_the_loaders = name.ends_with("/java.nio.file.spi.FileSystemProvider");
        if !is_signature && !is_the_loaders {
            classes.files.entry(name.clone()).or_insert_with(|| blob.clone());
        }
    }
    let lib = tree.folder("BOOT-INF/lib/");
    let mut files: Vec<_> = lib.files.iter().filter(|(name, _)| !name.ends_with('/')).collect();
    // Spring Boot's class path is in the order of the zip.
    files.sort_by_key(|(_, blob)| match blob {
        pandora_sar::blob::Blob::Entry(_, position) => *position,
        _ => 0,
    });
    let mut jars = Vec::new();
    for (name, blob) in files {
        jars.push(Jar::new(name, blob.clone(), lib.label(name)).placed_among(&jars));
    }
    let mut app = App {
        origin: tree.origin.clone(),
        main_class: main_class.to_owned(),
        classes,
        jars,
        record: Record::default(),
        jvm: JvmNeeds::default(),
        bundled: Sar {
            origin: tree.origin.clone(),
            container: container::lib()?,
            plugins: Vec::new(),
        },
        launcher,
        is_guest: false,
    };
    adopt_manifest(&mut app, &original);
    if original.get("Main-Class").is_some_and(|it| it.ends_with(".PropertiesLauncher")) {
        read_loader_path(&mut app)?;
    }
    Ok(app)
}
