//! What a config names must be there once all is assembled.

use pandora_sar::app::App;
use pandora_sar::jar::{Jar, NEWEST_JAVA};
use pandora_sar::lookup::{ClassPath, Loader, Lookup};
use pandora_sar::plugin::Plugin;
use pandora_sar::{Error, Result, names};

use super::Project;
use crate::config::{ANY_MAIN, PluginConfig};
use crate::overrides;
use crate::toml_reader::{Text, closest};

impl Project<'_> {
    pub(super) fn check_requires(
        &self,
        configs: &[&PluginConfig],
        plugins: &[Plugin],
    ) -> Result<()> {
        let mut required = configs.iter().flat_map(|config| &config.requires);
        required.try_for_each(|name| {
            self.check_known(name, plugins, "define it; for a sar, it must not be private")
        })
    }

    pub(super) fn check_known(
        &self,
        name: &Text,
        plugins: &[Plugin],
        otherwise: &str,
    ) -> Result<()> {
        let known = || plugins.iter().map(|plugin| plugin.name.as_str());
        if known().any(|known| known == name.value) {
            return Ok(());
        }
        let hint = closest(&name.value, known())
            .map_or(otherwise.to_owned(), |meant| format!("did you mean {meant}?"));
        Err(self.config.error(&name.span, &format!("there is no plugin {}", name.value), &hint))
    }

    pub(super) fn check_app(&self, app: &App, plugins: &[Plugin], main_class: &Text) -> Result<()> {
        let lookup =
            Lookup::new(ClassPath::new(Some(&app.classes), &app.jars, NEWEST_JAVA)?, plugins)?;
        lookup.refuse_ties()?;
        if main_class.value == ANY_MAIN {
            return Ok(());
        }
        match lookup.locate(Loader::App, &names::class_file(&main_class.value)) {
            Some(_) => Ok(()),
            None => Err(self.missing_class(
                main_class,
                "the app or any plugin's exports",
                lookup.class_path(Loader::App),
            )),
        }
    }

    pub(super) fn missing_class(&self, class: &Text, place: &str, path: &ClassPath) -> Error {
        let loose = path.classes.iter().flat_map(|tree| tree.files.keys().map(String::as_str));
        let all = loose.chain(path.jars.iter().flat_map(|(_, contents)| contents.names()));
        let held: Vec<String> =
            all.filter(|name| names::is_plain_class(name)).map(names::class_name).collect();
        let simple = |name: &str| name.rsplit('.').next().map(str::to_owned);
        let moved =
            held.iter().map(String::as_str).find(|name| simple(name) == simple(&class.value));
        let hint = match moved.or_else(|| closest(&class.value, held.iter().map(String::as_str))) {
            Some(meant) => format!("did you mean {meant}?"),
            None => {
                "compile it first, and list its folder in `classes` or its jar in `jars`".to_owned()
            }
        };
        self.config.error(
            &class.span,
            &format!("the class {} is not in {place}", class.value),
            &hint,
        )
    }

    pub(super) fn check_patched(&self, plugins: &[Plugin], app_jars: &[Jar]) -> Result<()> {
        overrides::check(self.config, plugins, app_jars, &self.resolver, self.report)?;
        for jar in plugins.iter().flat_map(|plugin| &plugin.jars).chain(app_jars) {
            if jar.contents()?.zip.has_foreign_names {
                self.report.warning(&format!(
                    "{} has a file whose name is not UTF-8, so a Java later than 8 may not open it",
                    jar.label
                ));
            }
        }
        Ok(())
    }
}
