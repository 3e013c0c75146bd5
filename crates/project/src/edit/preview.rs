//! The model that a project will have after some changes, with no file touched.

use pandora_sar::Result;

use super::change::BuildChange;
use crate::coordinates::{ArtifactKey, Coordinates};
use crate::model::AppModel;
use crate::plugin_model::Inputs;
use crate::resolver::{GraphName, Request, Resolver};

/// The dependency graph is resolved again if a change touches it.
pub fn preview(
    model: &AppModel,
    changes: &[BuildChange],
    resolver: &dyn Resolver,
) -> Result<AppModel> {
    let isolated = Vec::from_iter(changes.iter().filter_map(BuildChange::isolated).cloned());
    let mut model = if isolated.is_empty() { model.clone() } else { model.isolating(&isolated) };
    change_dependencies(&mut model.inputs, changes);
    let declared = changes.iter().filter_map(BuildChange::release);
    model.versions.declared.extend(declared.map(|it| it.key().to_string()));
    if isolated.len() < changes.len() {
        let request = request(&model.inputs, GraphName::App);
        model.inputs.graph = resolver.require(&[request])?.remove(0);
    }
    Ok(model)
}

/// Asks who would ask for which version after the changes. No jar is downloaded for it.
pub fn outline(model: &AppModel, changes: &[BuildChange]) -> Request {
    let (dependencies, patches) = (model.inputs.dependencies.clone(), model.inputs.patches.clone());
    let mut inputs = Inputs { dependencies, patches, ..Inputs::default() };
    change_dependencies(&mut inputs, changes);
    request(&inputs, GraphName::Outline)
}

fn request(inputs: &Inputs, name: GraphName) -> Request {
    inputs.patches.request(name, inputs.dependencies.clone())
}

fn change_dependencies(inputs: &mut Inputs, changes: &[BuildChange]) {
    let Inputs { dependencies, patches, .. } = inputs;
    for change in changes {
        match change {
            BuildChange::SetVersion(release) => {
                patches.overrides.retain(|it| !it.same_artifact(release));
                patches.overrides.push(release.clone());
                let declared = dependencies.iter_mut().filter(|it| it.same_artifact(release));
                declared.for_each(|it| it.version.clone_from(&release.version));
            }
            BuildChange::Exclude(library) => {
                dependencies.retain(|it| !library.matches(it));
                patches.exclude.push(library.to_string());
            }
            BuildChange::Replace(library, release) => {
                put_in_place(dependencies, library, release);
                patches.exclude.push(library.to_string());
            }
            _ => {}
        }
    }
}

fn put_in_place(dependencies: &mut Vec<Coordinates>, old: &ArtifactKey, new: &Coordinates) {
    match dependencies.iter_mut().find(|it| old.matches(it)) {
        Some(declared) => *declared = new.clone(),
        None => dependencies.push(new.clone()),
    }
}
