//! Changes of a Gradle build. A build file is a program, so a version is replaced where it is written,
//! and all else is a line at the end.

use std::ops::Range;
use std::path::PathBuf;

use pandora_sar::versions;

use super::change::{BuildChange, DependencyKind, newline_of};
use crate::coordinates::{ArtifactKey, Coordinates};
use crate::model::AppModel;
use crate::version_source::{Place, VersionSources};

#[derive(Default)]
pub struct ScriptEdits {
    /// From the end of each file to its start, so that each range holds when its turn comes.
    pub replacements: Vec<(PathBuf, Range<usize>, String)>,
    /// For the end of the build file.
    pub lines: Vec<String>,
}

impl ScriptEdits {
    pub fn of(changes: &[&BuildChange], model: &AppModel, sources: &VersionSources) -> Self {
        let mut plan = Self::default();
        let is_kotlin = model.file.path.extension().is_some_and(|it| it == "kts");
        for change in changes {
            match change {
                BuildChange::SetVersion(release) => {
                    plan.set_version(release, sources.setting_of(release), model, is_kotlin);
                }
                BuildChange::Exclude(library) => plan.add(exclusion(library, is_kotlin)),
                BuildChange::Replace(library, release) => {
                    plan.add(exclusion(library, is_kotlin));
                    plan.add(block("dependencies", call("implementation", &release.to_string())));
                }
                other => plan.lines.extend(line(other)),
            }
        }
        plan.replacements.sort_by(|a, b| (&a.0, b.1.start).cmp(&(&b.0, a.1.start)));
        plan.replacements.dedup();
        plan
    }

    fn add(&mut self, line: String) {
        self.lines.extend(Some(line).filter(|it| !self.lines.contains(it)));
    }

    fn set_version(
        &mut self,
        release: &Coordinates,
        setting: Option<&Place>,
        model: &AppModel,
        is_kotlin: bool,
    ) {
        let version = &release.version;
        let is_decided = match setting {
            Some(Place::Text { file, range }) => {
                self.replacements.push((file.clone(), range.clone(), version.clone()));
                // Gradle takes the highest version that anything asks for.
                let edges = model.inputs.graph.edges.iter().filter(|it| it.from.is_some());
                let mut requests = edges.filter(|it| it.to.same_artifact(release));
                requests.all(|it| versions::compare(&it.asked, version).is_le())
            }
            Some(Place::Property { name, .. }) => {
                let holder = if is_kotlin { "extra" } else { "ext" };
                self.add(format!("{holder}[{}] = {}", quoted(name), quoted(version)));
                true
            }
            _ => false,
        };
        if !is_decided {
            line(&BuildChange::SetVersion(release.clone())).into_iter().for_each(|it| self.add(it));
        }
    }
}

fn exclusion(library: &ArtifactKey, is_kotlin: bool) -> String {
    let sign = if is_kotlin { " =" } else { ":" };
    let (group, module) = (quoted(&library.group), quoted(&library.artifact));
    block(
        "configurations.configureEach",
        format!("exclude(group{sign} {group}, module{sign} {module})"),
    )
}

/// Kotlin and Groovy both take it. `None` for a change that has no such line.
pub fn line(change: &BuildChange) -> Option<String> {
    let dependency = |scope, notation: String| block("dependencies", call(scope, &notation));
    let in_place = |scope, library| {
        dependency(scope, format!("{library}:VERSION")) + "  // in place of its line"
    };
    Some(match change {
        BuildChange::Isolate(library) => block("pandora", call("isolate", &library.to_string())),
        BuildChange::AddOpens(package) => block("pandora", call("addOpens", package)),
        BuildChange::PluginSetting { plugin, isolates, list, value } => {
            let setting = call(list.names().0, value);
            match isolates {
                Some(library) => {
                    block("pandora", block(&call("isolate", &library.to_string()), setting))
                }
                None => {
                    block("pandora", block("plugin", setting))
                        + &format!("  // where the plugin {plugin} is built")
                }
            }
        }
        // Without the marks, a higher version anywhere in the graph would still win.
        BuildChange::SetVersion(release) => {
            dependency("implementation", format!("{}:{}!!", release.key(), release.version))
        }
        BuildChange::Dependency(library, DependencyKind::Optional) => in_place("inPlugin", library),
        BuildChange::Dependency(library, DependencyKind::Provided) => {
            in_place("compileOnly", library)
        }
        BuildChange::Exclude(_)
        | BuildChange::Replace(..)
        | BuildChange::AddPrepare
        | BuildChange::RemovePreparePhase(_) => return None,
    })
}

pub fn with_lines(bytes: &[u8], lines: &[String]) -> Vec<u8> {
    let newline = newline_of(bytes);
    let gaps = if bytes.ends_with(b"\n") { 1 } else { 2 };
    let gap = newline.repeat(if lines.is_empty() { 0 } else { gaps });
    let lines = String::from_iter(lines.iter().map(|it| format!("{it}{newline}")));
    [bytes, gap.as_bytes(), lines.as_bytes()].concat()
}

pub fn replaced(bytes: &[u8], range: Range<usize>, text: &str) -> Result<Vec<u8>, String> {
    let parts = bytes.get(..range.start).zip(bytes.get(range.end..));
    let (before, after) = parts.ok_or("it was changed while Pandora worked on it")?;
    Ok([before, text.as_bytes(), after].concat())
}

fn block(head: &str, body: String) -> String {
    format!("{head} {{ {body} }}")
}

fn call(name: &str, text: &str) -> String {
    format!("{name}({})", quoted(text))
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('$', "\\$"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_added_with_the_files_line_ends_and_its_text_stays_text() {
        let line = line(&BuildChange::AddOpens("m/p$\"".to_owned()));
        let after = with_lines(b"a\r\nb", &Vec::from_iter(line));
        assert_eq!(after, b"a\r\nb\r\n\r\npandora { addOpens(\"m/p\\$\\\"\") }\r\n");
    }
}
