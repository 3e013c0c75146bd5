//! Turns the paths, globs and resolved artifacts of one table into classes, jars and plugins.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use pandora_sar::archive::Tree;
use pandora_sar::jar::Jar;
use pandora_sar::plugin::{self, Plugin};
use pandora_sar::{Result, output};
use pandora_system::files::real_path;
use rayon::prelude::*;

use crate::artifact;
use crate::config::{Config, Inputs, JarInput, KnownFile};
use crate::coordinates::Coordinates;
use crate::resolved::{Artifact, jar_at};
use crate::toml_reader::{Text, closest};

#[derive(Default)]
pub struct Loaded {
    pub classes: Tree,
    pub jars: Vec<Jar>,
    /// The ready plugins that were among the jars.
    pub plugins: Vec<Plugin>,
    /// The names of those that came as Maven artifacts, which a plain class path has too.
    pub carried: Vec<String>,
    /// The [`Jar::config_name`] of each jar that was a plugin, or carried part of a sar.
    pub sar_parts: Vec<String>,
    /// The labels of the jars that Maven resolved, as opposed to listed files.
    pub resolved: Vec<String>,
    /// A sar's `lib/`, if one of the jars carried it.
    pub container: Option<Tree>,
}

pub struct Reader<'a> {
    pub config: &'a Config,
    /// The real path of an earlier build's output, which must not become an input.
    pub output: Option<PathBuf>,
}

impl Reader<'_> {
    pub fn load(&self, inputs: &Inputs, artifacts: &[Artifact]) -> Result<Loaded> {
        let mut loaded = Loaded::default();
        let mut found = self.merge_classes(&inputs.classes, &mut loaded.classes)?;
        found.extend(self.jars(&inputs.jars)?);
        // A zip that the table names itself is meant as a jar.
        let is_named_zip = |it: &Coordinates| {
            it.kind == "zip" && inputs.dependencies.iter().any(|named| named.value == *it)
        };
        let is_code =
            |it: &&Artifact| it.coordinates.is_on_class_path() || is_named_zip(&it.coordinates);
        let resolved =
            artifacts.iter().filter(is_code).map(Artifact::jar).collect::<Result<Vec<_>>>()?;
        loaded.resolved = resolved.iter().map(|jar| jar.label.clone()).collect();
        found.extend(resolved);
        Self::sort(found, loaded)
    }

    pub fn load_jars(&self, inputs: &[JarInput]) -> Result<Loaded> {
        Self::sort(self.jars(inputs)?, Loaded::default())
    }

    /// Tells libraries from ready plugins and containers.
    fn sort(found: Vec<Jar>, mut loaded: Loaded) -> Result<Loaded> {
        // Opening them all now reports a damaged one before anything is written.
        found.par_iter().map(|jar| jar.contents().map(drop)).collect::<Result<()>>()?;
        for jar in found {
            let contents = jar.contents()?;
            let is_plugin = contents.names().any(|name| name == plugin::DESCRIPTOR)
                && contents.packages.is_empty();
            if let Some(carried) = artifact::carried_by(&jar)? {
                loaded.carried.extend(carried.plugins.iter().map(|plugin| plugin.name.clone()));
                loaded.plugins.extend(carried.plugins);
                loaded.container = loaded.container.or(carried.container);
            } else if is_plugin || jar.name.ends_with(plugin::FILE_SUFFIX) {
                let tree = Tree::from_zip(jar.blob.bytes()?, &jar.label)?.at_sar_root()?;
                loaded.plugins.push(Plugin::read(tree, &jar.name)?);
            } else {
                loaded.jars.push(jar.placed_among(&loaded.jars));
                continue;
            }
            loaded.sar_parts.push(jar.config_name());
        }
        Ok(loaded)
    }

    /// The first folder's copy of a file wins. Later copies, such as a second service file, are
    /// returned as jars, so that `getResources` still finds them all.
    fn merge_classes(&self, folders: &[Text], merged: &mut Tree) -> Result<Vec<Jar>> {
        let mut jars = Vec::new();
        for (index, folder) in self.expand_folders(folders)?.iter().enumerate() {
            let mut shadowed = Tree::default();
            let real = real_path(folder)?;
            for (name, blob) in Tree::from_folder(folder)?.files {
                if self.output == Some(real.join(&name)) {
                    continue;
                }
                let taken = merged.files.contains_key(&name) && !name.ends_with('/');
                if taken { &mut shadowed } else { &mut *merged }.add(name, blob);
            }
            if !shadowed.files.is_empty() {
                let name = format!("shadowed-classes-{}.jar", index + 1);
                jars.push(Jar::new(
                    name,
                    output::zip_in_memory(&shadowed)?,
                    folder.display().to_string(),
                ));
            }
        }
        Ok(jars)
    }

    /// In the order written, each file once.
    fn jars(&self, inputs: &[JarInput]) -> Result<Vec<Jar>> {
        let mut seen = HashSet::new();
        let mut jars = Vec::new();
        for input in inputs {
            match input {
                JarInput::Known(file) => {
                    let jar = self.known_jar(file)?;
                    let path = self.config.folder().join(&file.path.value);
                    jars.extend(seen.insert(real_path(path)?).then_some(jar));
                }
                JarInput::Pattern(pattern) => {
                    for path in self.expand(pattern, Kind::Jar)? {
                        let is_new = seen.insert(real_path(&path)?);
                        jars.extend(is_new.then(|| jar_at(&path)));
                    }
                }
            }
        }
        Ok(jars)
    }

    pub fn known_jar(&self, file: &KnownFile) -> Result<Jar> {
        let KnownFile { path: text, coordinates } = file;
        let path = self.config.folder().join(&text.value);
        if !path.exists() {
            let message = format!("{} does not exist", text.value);
            return Err(self.config.error(&text.span, &message, RELATIVE));
        }
        Artifact { coordinates: coordinates.clone(), path, is_own: false }.jar()
    }

    /// In the order written, each once.
    fn expand_folders(&self, patterns: &[Text]) -> Result<Vec<PathBuf>> {
        let mut seen = HashSet::new();
        let mut paths = Vec::new();
        for pattern in patterns {
            for path in self.expand(pattern, Kind::Folder)? {
                if seen.insert(real_path(&path)?) {
                    paths.push(path);
                }
            }
        }
        Ok(paths)
    }

    fn expand(&self, pattern: &Text, kind: Kind) -> Result<Vec<PathBuf>> {
        let refuse = |problem: &str, hint: &str| {
            self.config.error(&pattern.span, &format!("{} {problem}", pattern.value), hint)
        };
        let is_output = |path: &Path| self.output.is_some() && real_path(path).ok() == self.output;
        let literal = self.config.folder().join(&pattern.value);
        if literal.exists() {
            return match (kind, literal.is_dir()) {
                (Kind::Jar, true) => Err(refuse(
                    "is a folder",
                    "put a class folder in `classes`, or end the path in /*.jar",
                )),
                (Kind::Folder, false) => Err(refuse("is not a folder", "put a jar in `jars`")),
                _ if is_output(&literal) => {
                    Err(refuse("is also the output", "name another output with -o"))
                }
                _ => Ok(vec![literal]),
            };
        }
        if !pattern.value.contains(['*', '?', '[']) {
            let siblings = output::parent_of(&literal).read_dir().into_iter().flatten().flatten();
            let names: Vec<String> =
                siblings.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect();
            let wanted = literal.file_name().unwrap_or_default().to_string_lossy();
            let hint = closest(&wanted, names.iter().map(String::as_str))
                .map(|name| format!("did you mean {name}? "));
            return Err(refuse("does not exist", &(hint.unwrap_or_default() + RELATIVE)));
        }
        let base = glob::Pattern::escape(&self.config.folder().to_string_lossy());
        let options =
            glob::MatchOptions { require_literal_leading_dot: true, ..glob::MatchOptions::new() };
        let matches =
            glob::glob_with(&Path::new(&base).join(&pattern.value).to_string_lossy(), options)
                .map_err(|error| refuse("is not a valid glob", error.msg))?;
        let mut paths = Vec::new();
        for path in matches {
            let path = path.map_err(|error| refuse("cannot be searched", &error.to_string()))?;
            if path.is_dir() == (kind == Kind::Folder) && !is_output(&path) {
                paths.push(path);
            }
        }
        if paths.is_empty() {
            return Err(refuse("matches nothing", RELATIVE));
        }
        Ok(paths)
    }
}

const RELATIVE: &str = "build it first, or correct the path, which is relative to this file";

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Jar,
    Folder,
}
