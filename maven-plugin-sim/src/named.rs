//! The plugins and classes that a project names must be there once all is assembled.

use pandora_project::origin::{Origin, Text, closest};
use pandora_project::plugin_model::PluginModel;
use pandora_sar::app::App;
use pandora_sar::jar::NEWEST_JAVA;
use pandora_sar::lookup::{ClassPath, Loader, Lookup};
use pandora_sar::plugin::Plugin;
use pandora_sar::{Error, Result, names};

pub fn check_requires(models: &[PluginModel], plugins: &[Plugin]) -> Result<()> {
    let mut required = models.iter().flat_map(|model| &model.requires);
    required.try_for_each(|name| {
        check_plugin(name, plugins, "define it; for a sar, it must not be private")
    })
}

pub fn check_plugin(name: &Text, plugins: &[Plugin], otherwise: &str) -> Result<()> {
    let known = || plugins.iter().map(|plugin| plugin.name.as_str());
    if known().any(|known| known == name.value) {
        return Ok(());
    }
    let hint = closest(&name.value, known())
        .map_or(otherwise.to_owned(), |meant| format!("did you mean {meant}?"));
    Err(name.origin.error(&format!("there is no plugin {}", name.value), &hint))
}

pub fn check_app(app: &App, plugins: &[Plugin], main_class: Option<&Text>) -> Result<()> {
    let lookup = Lookup::new(ClassPath::new(Some(&app.classes), &app.jars, NEWEST_JAVA)?, plugins)?;
    lookup.refuse_ties()?;
    match main_class
        .filter(|it| lookup.locate(Loader::App, &names::class_file(&it.value)).is_none())
    {
        Some(class) => Err(missing_class(
            class,
            "the app or any plugin's exports",
            lookup.class_path(Loader::App),
        )),
        None => Ok(()),
    }
}

pub fn missing_class(class: &Text, place: &str, path: &ClassPath) -> Error {
    let loose = path.classes.iter().flat_map(|tree| tree.files.keys().map(String::as_str));
    let all = loose.chain(path.jars.iter().flat_map(|(_, contents)| contents.names()));
    let present: Vec<String> =
        all.filter(|name| names::is_plain_class(name)).map(names::class_name).collect();
    let simple = |name: &str| name.rsplit('.').next().map(str::to_owned);
    let moved =
        present.iter().map(String::as_str).find(|name| simple(name) == simple(&class.value));
    let hint = match moved.or_else(|| closest(&class.value, present.iter().map(String::as_str))) {
        Some(meant) => format!("did you mean {meant}?"),
        None if matches!(class.origin, Origin::Named(_)) => {
            "correct the name, or add the dependency that has the class".to_owned()
        }
        None => {
            "compile it first, and list its folder in `classes` or its jar in `jars`".to_owned()
        }
    };
    class.origin.error(&format!("the class {} is not in {place}", class.value), &hint)
}
