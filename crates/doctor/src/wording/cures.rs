//! Words one cure, with its lines in the syntax of the user's build.

use pandora_project::edit::{self, BuildChange};
use pandora_project::model::Product;
use pandora_project::{AppModel, Syntax};
use pandora_system::processes::shell_word;

use crate::cures::Candidate;
use crate::diagnosis::{Cure, Remedy};

pub fn cure(candidate: &Candidate, warnings: &[String], model: &AppModel) -> Cure {
    let Candidate { remedy, changes, actions, reason } = candidate;
    let name = |it: &BuildChange| {
        let library = it.excluded().or(it.isolated()).map(ToString::to_string);
        it.release().map(ToString::to_string).or(library)
    };
    let artifacts = Vec::from_iter(changes.iter().filter_map(name));
    let (place, lines) = match (remedy, model.file.syntax) {
        (Remedy::Isolate, Syntax::Archive) if model.packaging.product != Product::War => {
            let (jar, all) = (shell_word(&model.file.label()), artifacts.join(" "));
            ("", vec![format!("pandora isolate {jar} {all} -o isolated.jar")])
        }
        (_, Syntax::Archive) => (" where the app is built", artifacts.clone()),
        (_, syntax) => ("", edit::lines(changes, syntax)),
    };
    let mut advice = format!("{}{place}", actions[0]);
    advice.extend(Some(reason).filter(|it| !it.is_empty()).map(|it| format!(", {it}")));
    advice.extend(actions[1..].iter().map(|it| format!("; {it} for it")));
    let mut warnings = warnings.to_vec();
    warnings.extend(
        (*remedy == Remedy::Lower).then(|| "an older release may lack security fixes".to_owned()),
    );
    Cure { remedy: *remedy, artifacts, advice, lines, warnings }
}
