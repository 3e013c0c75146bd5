//! The edits of all the files that some changes touch. Every other byte stays as it is.

use std::path::{Path, PathBuf};

use pandora_sar::{Error, Result};
use similar::TextDiff;

use super::change::BuildChange;
use super::file::FileEdit;
use super::{gradle, gradle_places, pom, pom_dependencies, toml};
use crate::build_file::{Syntax, read_bytes};
use crate::coordinates::Coordinates;
use crate::model::AppModel;
use crate::resolver::Resolver;
use crate::version_source::VersionSources;

#[derive(Clone, Default)]
pub struct Edits(pub Vec<FileEdit>);

impl Edits {
    /// On top of the earlier ones, which may be for another module with the same parent.
    pub fn add(
        &mut self,
        model: &AppModel,
        sources: &VersionSources,
        changes: &[BuildChange],
    ) -> Result<()> {
        let own = &model.file.path;
        if changes.is_empty() {
            return Ok(());
        }
        match model.file.syntax {
            Syntax::Toml => self.change(model, own, |it| toml::edited(it, changes, &model.inputs)),
            Syntax::Pom => {
                for step in
                    changes.iter().flat_map(|it| pom_dependencies::steps(it, model, sources))
                {
                    self.change(model, step.file(), |bytes| step.apply(bytes))?;
                }
                let mut new =
                    Vec::from_iter(changes.iter().filter(|it| it.isolated().is_some()).cloned());
                if new.is_empty() {
                    return Ok(());
                }
                new.retain(|it| is_new(it, model));
                self.change(model, own, |it| pom::edited(it, &new, &model.packaging.pom))
            }
            Syntax::Gradle => {
                let changes = Vec::from_iter(changes.iter().filter(|it| is_new(it, model)));
                let plan = gradle::ScriptEdits::of(&changes, model, sources);
                for (file, range, text) in plan.replacements {
                    self.change(model, &file, |bytes| gradle::replaced(bytes, range, &text))?;
                }
                self.change(model, own, |bytes| Ok(gradle::with_lines(bytes, &plan.lines)))
            }
            Syntax::Archive => Err(cannot_edit(own, "it is no build file")),
        }
    }

    fn change(
        &mut self,
        model: &AppModel,
        path: &Path,
        edit: impl FnOnce(&[u8]) -> std::result::Result<Vec<u8>, String>,
    ) -> Result<()> {
        let at = self.0.iter().position(|it| it.path == path).unwrap_or(self.0.len());
        if at == self.0.len() {
            let before =
                if path == model.file.path { model.file.bytes.clone() } else { read_bytes(path)? };
            self.0.push(FileEdit { path: path.to_owned(), after: before.clone(), before });
        }
        self.0[at].after = edit(&self.0[at].after).map_err(|why| cannot_edit(path, &why))?;
        self.0.retain(|it| it.before != it.after);
        Ok(())
    }

    /// Writes all the files, or none.
    pub fn apply(&self) -> Result<()> {
        for (done, edit) in self.0.iter().enumerate() {
            if let Err(error) = edit.apply() {
                self.0[..done].iter().try_for_each(FileEdit::undo)?;
                return Err(error);
            }
        }
        Ok(())
    }

    /// In the unified format, with the files named from `root`.
    pub fn diff(&self, root: &Path) -> String {
        let of_file = |edit: &FileEdit| {
            let name = edit.path.strip_prefix(root).unwrap_or(&edit.path).display().to_string();
            let [before, after] = [&edit.before, &edit.after].map(|it| String::from_utf8_lossy(it));
            let lines = TextDiff::from_lines(&before, &after);
            lines.unified_diff().context_radius(2).header(&name, &name).to_string()
        };
        self.0.iter().map(of_file).collect()
    }
}

/// The file may have an `isolate` line already, with no goal that carries it out.
fn is_new(change: &BuildChange, model: &AppModel) -> bool {
    change.isolated().is_none_or(|library| !model.isolates(library))
}

fn cannot_edit(file: &Path, why: &str) -> Error {
    Error::new(format!("cannot edit {}: {why}", file.display()), "make the change by hand")
}

/// What the build tool says, and under Gradle what only the text of its files tells.
pub fn sources_of(model: &AppModel, resolver: &dyn Resolver) -> Result<VersionSources> {
    let mut sources = resolver.version_sources()?;
    sources.keep_winners(&model.inputs.graph);
    if model.file.syntax == Syntax::Gradle {
        gradle_places::add(&mut sources, model)?;
    }
    Ok(sources)
}

/// The file and the line, from 1, that declare a dependency.
pub fn line_of(
    library: &Coordinates,
    model: &AppModel,
    sources: &VersionSources,
) -> Option<(PathBuf, usize)> {
    let (file, bytes, offset) = match sources.of(library).and_then(|it| it.declaration.as_ref()) {
        Some(place) => {
            let bytes = read_bytes(place.file()).ok()?;
            let offset = pom_dependencies::offset_of(place, &bytes)?;
            (place.file(), bytes, offset)
        }
        None => {
            let (name, bytes) = (library.key().to_string() + ":", &model.file.bytes);
            let offset = bytes.windows(name.len()).position(|it| it == name.as_bytes())?;
            (&model.file.path, bytes.clone(), offset)
        }
    };
    Some((file.clone(), bytes.get(..offset)?.split(|&byte| byte == b'\n').count()))
}
