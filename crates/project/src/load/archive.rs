//! Lowers a finished archive into the model: Pandora's or Spring Boot's fat jar, any other executable
//! jar, or a WAR.

use std::collections::{BTreeSet, VecDeque};
use std::path::{Path, PathBuf};

use pandora_sar::app::{self, App};
use pandora_sar::archive::Tree;
use pandora_sar::blob::Blob;
use pandora_sar::jar::Jar;
use pandora_sar::manifest::Manifest;
use pandora_sar::sar::Sar;
use pandora_sar::{Error, Result, names, selection};
use pandora_system::files::real_path;
use percent_encoding::percent_decode_str;

use crate::build_file::{BuildFile, Syntax};
use crate::contents::Contents;
use crate::jar_cache::jar_at;
use crate::model::{AppModel, Product};
use crate::origin::Origin;

/// The libraries of a shaded jar. Under that jar's name, they would pass for a release whose POM is
/// in some repository.
pub const MERGED_JAR: &str = "merged-libraries.jar";

/// Within a package's name, these start the name that a library had before it was relocated.
const RELOCATED: [&str; 8] = ["com", "org", "net", "io", "jakarta", "javax", "shaded", "shadow"];

/// Of an executable jar. A WAR needs its server's jars, and goes through [`of_app`].
pub fn open(path: &Path) -> Result<AppModel> {
    let tree = Tree::open(path)?;
    if tree.files.contains_key(app::DESCRIPTOR) {
        return of_app(App::read(&tree)?, None);
    }
    let manifest = app::manifest_of(&tree)?;
    let start_class = manifest.get("Start-Class").filter(|_| tree.holds("BOOT-INF"));
    let Some(main_class) = start_class.or(manifest.get("Main-Class")) else {
        return Err(Error::new(
            format!("{} is no executable jar: its manifest has no Main-Class", tree.origin),
            "name the jar that `java -jar` starts; for any other app, use `pandora init`",
        ));
    };
    if start_class.is_some()
        && tree.files.contains_key(&format!("BOOT-INF/classes/{}", app::DESCRIPTOR))
    {
        return Err(Error::new(
            format!(
                "{} cannot start: Spring Boot's plugin has wrapped Pandora's jar again",
                tree.origin
            ),
            "give that plugin's execution `repackage` the <phase>none</phase>, and build it again",
        ));
    }
    let mut model = empty(&tree.origin, main_class)?;
    if start_class.is_some() {
        model.inputs.listed = of_spring_boot(&tree);
        model.modules = modules_in_layers(&tree)?;
        model.packaging.root_files = root_files(&tree);
        model.packaging.spring_boot_version =
            manifest.get("Spring-Boot-Version").map(str::to_owned);
        let launcher = manifest.get("Main-Class").unwrap_or_default();
        model.packaging.reads_loader_path = launcher.ends_with(".PropertiesLauncher");
    } else if manifest.get("Class-Path").is_some() {
        model.inputs.listed = with_class_path(&tree, path)?;
    } else {
        model.inputs.listed = of_merged(&tree, path, main_class);
    }
    model.packaging.script.clone_from(&tree.script);
    model.packaging.manifest = Some(manifest);
    Ok(model)
}

/// With the plugins that a launch on this sar would pick.
pub fn of_app(app: App, location: Option<&Sar>) -> Result<AppModel> {
    let hint = "name the app's fat jar, not a thin one";
    let plugins = selection::select(&app, location).map_err(|it| it.with_hint(hint))?.plugins;
    let mut model = empty(&app.origin, &app.main_class)?;
    if app.is_war() {
        model.main_class = Err(Error::plain("a WAR has no main class"));
        model.packaging.product = Product::War;
        let message = format!("{} is a finished WAR, which is not converted", app.origin);
        model.packaging.obstacle = Some(Error::new(message, "run the doctor in its project"));
    }
    let origin = Origin::Named(app.origin);
    let minimum = |(name, it): (String, String)| (origin.of(name), Some(it));
    let minimums = Vec::from_iter(app.record.minimums.into_iter().map(minimum));
    model.uses = (!minimums.is_empty()).then_some(minimums);
    model.inputs.listed = Contents { classes: app.classes, jars: app.jars, ..Contents::default() };
    model.inputs.listed.ready.plugins = plugins;
    model.inputs.listed.ready.container = Some(app.bundled.container);
    model.packaging.root = Some(app.launcher);
    model.jvm = app.jvm;
    Ok(model)
}

fn empty(label: &str, main_class: &str) -> Result<AppModel> {
    let main_class = Origin::Named(label.to_owned()).of(main_class.trim().replace('/', "."));
    let mut model =
        AppModel::new(BuildFile::read(Path::new(label), Syntax::Archive)?, Ok(main_class));
    model.lists_jars = true;
    model.packaging.is_flat = true;
    model.checks.baseline_folders.push(PathBuf::new());
    Ok(model)
}

fn is_signature(name: &str) -> bool {
    name.starts_with("META-INF/")
        && [".SF", ".RSA", ".DSA", ".EC"].iter().any(|it| name.ends_with(it))
}

/// What the build has added to Spring Boot's jar, outside the class path that Boot makes.
pub(super) fn root_files(tree: &Tree) -> Tree {
    const BOOTS_OWN: [&str; 6] = [
        "BOOT-INF/classes/",
        "BOOT-INF/lib/",
        "BOOT-INF/classpath.idx",
        "BOOT-INF/layers.idx",
        "META-INF/",
        "org/springframework/boot/loader/",
    ];
    let mut files = tree.clone();
    files.script = None;
    files
        .files
        .retain(|name, _| !name.ends_with('/') && !BOOTS_OWN.iter().any(|it| name.starts_with(it)));
    files
}

pub(super) fn of_spring_boot(tree: &Tree) -> Contents {
    // Spring Boot leaves the app's META-INF in the root, where only the system loader would see it.
    let mut classes = tree.folder("BOOT-INF/classes/");
    for (name, blob) in tree.files.iter().filter(|(name, _)| name.starts_with("META-INF/")) {
        let is_the_loaders = name.ends_with("/java.nio.file.spi.FileSystemProvider");
        if !is_signature(name) && !is_the_loaders {
            classes.files.entry(name.clone()).or_insert_with(|| blob.clone());
        }
    }
    // The system loader comes first there, and it sees the jar's root.
    classes.add_all("", root_files(tree));
    let lib = tree.folder("BOOT-INF/lib/");
    let mut files: Vec<_> = lib.files.iter().filter(|(name, _)| !name.ends_with('/')).collect();
    // Spring Boot's class path is in the order of the zip.
    files.sort_by_key(|(_, blob)| match blob {
        Blob::Entry(_, position) => *position,
        _ => 0,
    });
    let mut jars = Vec::new();
    for (name, blob) in files {
        jars.push(Jar::new(name, blob.clone(), lib.label(name)).placed_among(&jars));
    }
    Contents { classes, jars, ..Contents::default() }
}

/// Spring Boot lists the jars of the build's own modules in the layer `application`.
fn modules_in_layers(tree: &Tree) -> Result<BTreeSet<String>> {
    let Some(index) = tree.files.get("BOOT-INF/layers.idx") else { return Ok(BTreeSet::new()) };
    let bytes = index.bytes()?;
    let text = String::from_utf8_lossy(&bytes);
    let layer = text.lines().skip_while(|line| *line != "- \"application\":").skip(1);
    let entries = layer.map_while(|line| line.strip_prefix("  - \"")?.strip_suffix('"'));
    Ok(entries.filter_map(|it| it.strip_prefix("BOOT-INF/lib/")).map(str::to_owned).collect())
}

/// As in the JVM, each jar's entries come right after it, and one that does not exist is ignored.
fn with_class_path(tree: &Tree, path: &Path) -> Result<Contents> {
    let entries = |manifest: &Manifest, jar: &Path| {
        let urls = manifest.get("Class-Path").unwrap_or_default().split_whitespace();
        let file = |url: &str| {
            let url = url.strip_prefix("file:").unwrap_or(url);
            jar.with_file_name("").join(&*percent_decode_str(url).decode_utf8_lossy())
        };
        Vec::from_iter(urls.map(file))
    };
    let mut contents = Contents { classes: tree.clone(), ..Contents::default() };
    contents.classes.files.retain(|name, _| !is_signature(name));
    let own = real_path(path)?;
    let mut pending = VecDeque::from(entries(&app::manifest_of(tree)?, &own));
    let mut seen = BTreeSet::from([own]);
    while let Some(entry) = pending.pop_front() {
        let Some(file) = real_path(&entry).ok().filter(|it| seen.insert(it.clone())) else {
            continue;
        };
        // A folder holds files that stay outside the jar, such as config.
        if file.is_file() {
            let jar = jar_at(&entry).placed_among(&contents.jars);
            let below = entries(&jar.contents()?.manifest, &entry);
            below.into_iter().rev().for_each(|it| pending.push_front(it));
            contents.jars.push(jar);
        } else {
            let mut folder = Tree::from_folder(&file)?;
            folder.files.retain(|name, _| names::is_class(name));
            contents.add_classes(folder, seen.len())?;
        }
    }
    Ok(contents)
}

/// A shaded jar does not say which classes are whose. If all were entry points, every optional
/// dependency would count as missing. So the package of the main class is, with those below it
/// that do not look like a relocated library.
fn of_merged(tree: &Tree, path: &Path, main_class: &str) -> Contents {
    let main_file = names::class_file(main_class.trim());
    let package = names::folder_of(&main_file);
    let mut classes = tree.clone();
    classes.files.retain(|name, _| {
        let below = name.strip_prefix(package).and_then(|rest| rest.strip_prefix('/'));
        let is_below = below.is_some_and(|rest| !rest.split('/').any(|it| RELOCATED.contains(&it)));
        let is_own = is_below || names::folder_of(name) == package;
        is_own && !is_signature(name)
    });
    let mut merged = jar_at(path);
    MERGED_JAR.clone_into(&mut merged.name);
    Contents { classes, jars: vec![merged], ..Contents::default() }
}
