//! Turns the paths and globs of one table into classes and jars.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use pandora_sar::archive::Tree;
use pandora_sar::jar::Jar;
use pandora_sar::{Result, output};
use pandora_system::files::real_path;

use crate::contents::Contents;
use crate::jar_cache::{JarCache, jar_at};
use crate::origin::{Text, closest};
use crate::plugin_model::{KnownFile, RELATIVE};

/// What a table names, relative to the config's folder.
#[derive(Default)]
pub struct Files {
    pub classes: Vec<Text>,
    /// Plugin files may be among them.
    pub jars: Vec<JarInput>,
}

pub enum JarInput {
    /// A path or a glob.
    Pattern(Text),
    Known(KnownFile),
}

impl Files {
    pub fn is_empty(&self) -> bool {
        self.classes.is_empty() && self.jars.is_empty()
    }
}

pub struct FileReader<'a> {
    pub folder: &'a Path,
    /// The real path of an earlier build's output, which must not become an input.
    pub output: Option<PathBuf>,
    pub jars: &'a JarCache,
}

impl FileReader<'_> {
    /// In the order written, each folder and each file once.
    pub fn read(&self, files: &Files) -> Result<Contents> {
        let (mut contents, mut seen) = (Contents::default(), HashSet::new());
        for pattern in &files.classes {
            for folder in self.expand(pattern, Kind::Folder)? {
                let real = real_path(&folder)?;
                if seen.insert(real.clone()) {
                    let mut classes = Tree::from_folder(&folder)?;
                    classes.files.retain(|name, _| self.output != Some(real.join(name)));
                    contents.add_classes(classes, seen.len() - 1)?;
                }
            }
        }
        let mut jars: Vec<Jar> = Vec::new();
        for input in &files.jars {
            match input {
                JarInput::Known(file) => {
                    let jar = file.jar(self.jars)?;
                    jars.extend(seen.insert(real_path(&file.path.value)?).then_some(jar));
                }
                JarInput::Pattern(pattern) => {
                    for path in self.expand(pattern, Kind::Jar)? {
                        jars.extend(seen.insert(real_path(&path)?).then(|| jar_at(&path)));
                    }
                }
            }
        }
        contents.add_jars(jars)?;
        Ok(contents)
    }

    fn expand(&self, pattern: &Text, kind: Kind) -> Result<Vec<PathBuf>> {
        let refuse = |problem: &str, hint: &str| {
            pattern.origin.error(&format!("{} {problem}", pattern.value), hint)
        };
        let is_output = |path: &Path| self.output.is_some() && real_path(path).ok() == self.output;
        let literal = self.folder.join(&pattern.value);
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
        let base = glob::Pattern::escape(&self.folder.to_string_lossy());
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

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Jar,
    Folder,
}
