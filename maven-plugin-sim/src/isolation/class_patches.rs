//! An app may patch a library with a class of the same name, which wins on a flat class path. Such
//! classes go in front of the library in its plugin.

use std::collections::BTreeSet;

use pandora_sar::app::App;
use pandora_sar::archive::Tree;
use pandora_sar::jar::{Jar, NEWEST_JAVA};
use pandora_sar::plugin::Plugin;
use pandora_sar::{Error, Result, names, output};

use super::isolated::Isolated;

/// What follows the name of a class in the name of one that is generated for it.
const GENERATED: [&str; 2] = ["__", "$$SpringCGLIB$$"];

pub struct Patching<'a> {
    /// The modules of this build, by [`Jar::config_name`].
    pub modules: &'a BTreeSet<String>,
    /// The app's jars when nothing is isolated, in class path order.
    pub flat: &'a [Jar],
}

impl Patching<'_> {
    pub fn apply(&self, app: &mut App, plugin: &mut Plugin, isolated: &Isolated) -> Result<()> {
        let mut sources = vec![(0, app.classes.clone())];
        for module in app.jars.iter().filter(|jar| self.is_module(jar)) {
            sources.push((
                self.position(module),
                Tree::from_zip(module.blob.bytes()?, &module.label)?,
            ));
        }
        let kept = isolated.kept_in(&plugin.jars);
        let mut made = Vec::new();
        for (at, library) in plugin.jars.iter().enumerate() {
            let (mut patches, position) = (Tree::default(), self.position(library));
            for (_, own) in sources.iter().filter(|(place, _)| *place < position) {
                let Some(first) = self.add_patches(own, library, plugin, &mut patches) else {
                    continue;
                };
                let mut others = app.jars.iter().filter(|jar| !self.is_module(jar));
                match others.find(|jar| holds(jar, &first) && jar.library() != library.library()) {
                    // The user has said that this version is the plugin's own affair.
                    Some(_) if kept.contains(&at) => patches = Tree::default(),
                    Some(apps) => {
                        return Err(made_for_another_version(&first, apps, library, isolated));
                    }
                    None => {}
                }
            }
            if !patches.files.is_empty() {
                made.push((library.clone(), patches));
            }
        }
        for (library, patches) in made {
            let file = format!("patches-{}", library.file_name());
            let jar =
                Jar::new(&file, output::zip_in_memory(&patches)?, &file).placed_among(&plugin.jars);
            if plugin.exports.jars.contains(&library.name) {
                plugin.exports.jars.push(jar.name.clone());
                app.classes.files.retain(|name, _| !patches.files.contains_key(name));
            }
            plugin.reasons.insert(
                file,
                format!("it has the app's classes that patch {}", library.file_name()),
            );
            plugin.jars.insert(0, jar);
        }
        Ok(())
    }

    fn is_module(&self, jar: &Jar) -> bool {
        self.modules.contains(&jar.config_name())
    }

    /// On the flat class path, where the app's class folders are at 0.
    fn position(&self, jar: &Jar) -> usize {
        self.flat.iter().position(|it| it.is_same_library(jar)).map_or(usize::MAX, |at| at + 1)
    }

    /// Adds the app's classes in each package that it patches, since they may use each other's
    /// package-private members. Returns the file of the first patch.
    fn add_patches(
        &self,
        own: &Tree,
        library: &Jar,
        plugin: &Plugin,
        patches: &mut Tree,
    ) -> Option<String> {
        let classes = own.files.iter().filter(|(name, _)| names::is_plain_class(name));
        // Spring's AOT step writes such classes beside a bean's, and they call its package-private parts.
        let is_generated_for = |name: &str| {
            let origin = GENERATED.iter().filter_map(|it| name.split_once(it)).map(|it| it.0);
            let mut files = origin.map(|it| format!("{it}.class"));
            files.any(|it| holds(library, &it) && plugin.exports.covers_class(library, &it))
        };
        let is_patch = |name: &&String| {
            (holds(library, name) && !self.is_module(library) || is_generated_for(name))
                && !name.ends_with("package-info.class")
                && !plugin.imports.covers_package(names::folder_of(name))
        };
        let patched = Vec::from_iter(classes.clone().map(|(name, _)| name).filter(is_patch));
        let folders = BTreeSet::from_iter(patched.iter().map(|name| names::folder_of(name)));
        for (name, blob) in classes.filter(|(name, _)| folders.contains(names::folder_of(name))) {
            patches.files.entry(name.clone()).or_insert_with(|| blob.clone());
        }
        patched.first().map(|&name| name.clone())
    }
}

fn holds(jar: &Jar, file: &str) -> bool {
    jar.contents().is_ok_and(|it| it.find(file, NEWEST_JAVA).is_some())
}

fn made_for_another_version(file: &str, apps: &Jar, library: &Jar, isolated: &Isolated) -> Error {
    let message = format!(
        "cannot isolate {}: the app's class {} patches {}, and the plugin would run {} without that patch",
        isolated.roots[0],
        names::class_name(file),
        apps.file_name(),
        library.file_name()
    );
    let hint =
        format!("if the plugin needs no patch, name {} in its `keep`", library.config_name());
    Error::new(message, hint)
}
