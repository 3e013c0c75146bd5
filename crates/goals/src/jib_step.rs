//! Makes Jib's image an isolated one. Jib still packs the app's classes and resources, and starts
//! the launcher in place of the main class.

use pandora_build::{Packing, image};
use pandora_project::contents::Contents;
use pandora_project::load::build_tool::deployables::Deployable;
use pandora_project::model::Product;
use pandora_project::origin::Origin;
use pandora_sar::{Result, app, output};

use crate::module::Module;
use crate::pipe::{Event, Pipe};
use crate::{archive_goals, isolation};

/// Each would overrule a setting that is changed here.
const PROPERTIES: [&str; 5] = [
    "jib.container.appRoot",
    "jib.container.entrypoint",
    "jib.container.extraClasspath",
    "jib.container.mainClass",
    "jib.extraDirectories.paths",
];
const MODE_PROPERTY: &str = "jib.containerizingMode";
const FLAGS_PROPERTY: &str = "jib.container.jvmFlags";

pub fn isolate(module: &Module, jib: Deployable, pipe: &Pipe) -> Result<()> {
    let facts = module.facts;
    let mut model = module.loader().app()?;
    if let Some(name) = jib.execution.text(&["container", "mainClass"]) {
        model.main_class = Ok(Origin::Named(facts.build_file()).of(name.to_owned()));
        model.packaging.product = Product::Executable;
    }
    let packing = if facts.settings().is_set("thin")? { Packing::Thin } else { Packing::Fat };
    let app = archive_goals::build(module, &model, packing)?;
    let mut jvm_flags = isolation::opening(module, &app.jvm);
    jvm_flags
        .extend(app.jvm.native_access.then(|| "--enable-native-access=ALL-UNNAMED".to_owned()));
    if !jvm_flags.is_empty() {
        // The image may have an older Java than the build.
        jvm_flags.insert(0, "-XX:+IgnoreUnrecognizedVMOptions".to_owned());
    }
    if let Some(fix) = obstacle(jib, !jvm_flags.is_empty()) {
        return Err(jib.flat_error("Jib would make an image with no isolation", &fix));
    }

    let folder = facts.project.work.join("image");
    if folder.exists() {
        fs_err::remove_dir_all(&folder)?;
    }
    let compiled = Contents::of_folders(facts.project.class_folders())?.classes;
    let mut layers = Vec::new();
    for (name, files) in image::layers(&app, &compiled)? {
        output::write_folder(&files, &folder.join(name))?;
        layers.push(folder.join(name));
    }
    let root = jib.execution.text(&["container", "appRoot"]).unwrap_or("/app");
    let into = format!("{}/pandora", root.trim_end_matches('/'));
    let class_path = image::CLASS_PATH.map(|name| format!("{into}/{name}")).into();
    pipe.send(&Event::Image { layers, into, main_class: app::LAUNCHER, class_path, jvm_flags });
    Ok(())
}

/// What the user must change first.
fn obstacle(jib: Deployable, needs_flags: bool) -> Option<String> {
    let mut properties = jib.facts.step.iter().flat_map(|it| &it.properties);
    let overrules =
        |it: &&String| PROPERTIES.contains(&it.as_str()) || needs_flags && *it == FLAGS_PROPERTY;
    if jib.execution.text(&["containerizingMode"]) == Some("packaged")
        || properties.clone().any(|it| it == MODE_PROPERTY)
    {
        return Some("remove Jib's containerizingMode".to_owned());
    }
    if let Some(name) = properties.find(overrules) {
        return Some(format!("write {name} in Jib's own settings, and not as a property"));
    }
    let parts = jib.execution.setting(&["container", "entrypoint"])?.tree();
    let reads_jibs_files =
        parts.iter().filter_map(|it| it.text()).any(|it| it.contains("jib-main-class-file"));
    (!reads_jibs_files || needs_flags).then(|| {
        "remove Jib's entrypoint, or have it run java -cp @/app/jib-classpath-file @/app/jib-main-class-file".to_owned()
    })
}
