//! Words one cure, with its lines in the syntax of the user's build.

use pandora_check::{Edit, toml_lines};
use pandora_project::edit::{self, BuildChange};
use pandora_project::model::Product;
use pandora_project::{AppModel, ArtifactKey, Syntax};
use pandora_sar::plugin::Plugin;
use pandora_system::processes::shell_word;

use crate::cures::Candidate;
use crate::diagnosis::{Cure, Remedy};

/// `plugins` are the app's, with all its cures.
pub fn cure(
    candidate: &Candidate,
    warnings: &[String],
    model: &AppModel,
    plugins: &[Plugin],
) -> Cure {
    let Candidate { remedy, changes, actions, reason } = candidate;
    let name = |it: &BuildChange| {
        let library = it.excluded().or(it.isolated()).map(ToString::to_string);
        it.release().map(ToString::to_string).or(library)
    };
    let artifacts = Vec::from_iter(changes.iter().filter_map(name));
    let (place, lines) = match (remedy, model.file.syntax) {
        (Remedy::Isolate, _) if model.packaging.product == Product::War => {
            let libraries = changes.iter().filter_map(BuildChange::isolated);
            (
                " as a plugin of Tomcat's sar",
                libraries.flat_map(|it| table_of(it, plugins)).collect(),
            )
        }
        (Remedy::Isolate, Syntax::Archive) => {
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

/// For the `pandora.toml` of a sar.
fn table_of(library: &ArtifactKey, plugins: &[Plugin]) -> Vec<String> {
    let Some(plugin) = plugins.iter().find(|it| it.name == library.artifact) else {
        return Vec::new();
    };
    let source = toml_lines::line("dependencies", &[format!("{library}:{}", plugin.version)]);
    let mut lines = vec![toml_lines::header(&library.artifact), source];
    let exports = &plugin.exports;
    let lists = [("export.packages", &exports.packages), ("export.classes", &exports.classes)];
    let lists = Vec::from_iter(lists.into_iter().filter(|(_, values)| !values.is_empty()));
    lines.extend(
        (!lists.is_empty()).then(|| toml_lines::line("export.jars", &Edit::exported_jars(plugin))),
    );
    lines.extend(lists.into_iter().map(|(key, values)| toml_lines::line(key, values)));
    lines
}
