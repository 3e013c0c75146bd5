//! Adds the arguments of `pandora isolate` to the model of an archive.

use pandora_sar::jar::Jar;
use pandora_sar::{Error, Result};

use crate::coordinates::{ArtifactKey, Coordinates};
use crate::model::AppModel;
use crate::origin::{Origin, closest};
use crate::plugin_model::Keep;
use crate::values::package_pattern;

/// A setting may start with `group:artifact=`, and is otherwise for every library.
pub struct IsolateArguments<'a> {
    /// Each is `group:artifact`, with a version if the jar does not tell it.
    pub artifacts: &'a [String],
    pub exports: &'a [String],
    pub imports: &'a [String],
    pub keep: &'a [String],
}

impl IsolateArguments<'_> {
    pub fn apply_to(&self, model: &AppModel) -> Result<AppModel> {
        let named = self.artifacts.iter().map(|text| library_in(model, text));
        let (libraries, releases): (Vec<_>, Vec<_>) = named.collect::<Result<_>>()?;
        if let Some(twice) =
            libraries.iter().find(|it| libraries.iter().filter(|other| other == it).count() > 1)
        {
            return Err(Error::new(format!("{twice} is named twice"), "name it once"));
        }
        let exports = flag_values("--export", self.exports, &libraries, package_pattern)?;
        let imports = flag_values("--import", self.imports, &libraries, package_pattern)?;
        let keep = flag_values("--keep", self.keep, &libraries, Keep::parse)?;
        let mut model = model.isolating(&libraries);
        for (at, plugin) in model.plugins.iter_mut().enumerate() {
            let origin = Origin::Named("--export".to_owned());
            plugin
                .exports
                .get_or_insert_default()
                .packages
                .extend(exports[at].iter().map(|it| origin.of(it.clone())));
            plugin.imports.packages.clone_from(&imports[at]);
            plugin.keep.clone_from(&keep[at]);
            plugin.inputs.dependencies.extend(releases[at].clone());
        }
        Ok(model)
    }
}

/// For each library, its values of one flag. The error of `parse` is the hint.
fn flag_values<T: Clone>(
    flag: &str,
    given: &[String],
    libraries: &[ArtifactKey],
    parse: fn(&str) -> std::result::Result<T, String>,
) -> Result<Vec<Vec<T>>> {
    let mut all = vec![Vec::new(); libraries.len()];
    for text in given {
        let refuse = |hint| Error::new(format!("{flag} cannot hold {text:?}"), hint);
        let (only, value) = text.split_once('=').map_or((None, &**text), |it| (Some(it.0), it.1));
        let is_for = |library: &ArtifactKey| only.is_none_or(|it| it.trim() == library.to_string());
        if !libraries.iter().any(is_for) {
            let hint = "before `=`, write the group:artifact of a library that is isolated";
            return Err(refuse(hint.to_owned()));
        }
        let value = parse(value.trim()).map_err(refuse)?;
        let lists = all.iter_mut().zip(libraries).filter(|(_, library)| is_for(library));
        lists.for_each(|(list, _)| list.push(value.clone()));
    }
    Ok(all)
}

/// With the release, if the text names one.
fn library_in(model: &AppModel, text: &str) -> Result<(ArtifactKey, Option<Coordinates>)> {
    if let Ok(release) = Coordinates::parse(text) {
        return Ok((release.key(), Some(release)));
    }
    let library = ArtifactKey::parse(text).map_err(|_| {
        let hint = "write group:artifact, or group:artifact:version";
        Error::new(format!("{text:?} names no artifact"), hint)
    })?;
    let versioned =
        || model.inputs.listed.jars.iter().map(Jar::library).filter(|it| it.1.is_some());
    if versioned().any(|(name, _)| name == library.artifact) {
        return Ok((library, None));
    }
    let hint = match closest(&library.artifact, versioned().map(|(name, _)| name)) {
        Some(meant) => format!("did you mean {meant}?"),
        None => format!(
            "if it is a starter, which Spring Boot leaves out, add its version: {text}:VERSION"
        ),
    };
    Err(Error::new(format!("{} has no jar of {}", model.file.label(), library.artifact), hint))
}
