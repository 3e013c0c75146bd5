//! Changes as lines of a Gradle build file. Kotlin and Groovy both take them.

use super::change::{BuildChange, DependencyKind, newline_of};

/// `None` for a change that only Maven needs.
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
        BuildChange::Dependency(_, DependencyKind::Test)
        | BuildChange::AddPrepare
        | BuildChange::RemovePreparePhase(_) => return None,
    })
}

/// A build file is a program, so it is only added to.
pub fn edited(bytes: &[u8], changes: &[BuildChange]) -> Vec<u8> {
    let newline = newline_of(bytes);
    let gap = newline.repeat(if bytes.ends_with(b"\n") { 1 } else { 2 });
    let lines = String::from_iter(changes.iter().flat_map(line).map(|it| it + newline));
    [bytes, gap.as_bytes(), lines.as_bytes()].concat()
}

fn block(head: &str, body: String) -> String {
    format!("{head} {{ {body} }}")
}

fn call(name: &str, text: &str) -> String {
    let text = text.replace('\\', "\\\\").replace('"', "\\\"").replace('$', "\\$");
    format!("{name}(\"{text}\")")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_added_with_the_files_line_ends_and_its_text_stays_text() {
        let after = edited(b"a\r\nb", &[BuildChange::AddOpens("m/p$\"".to_owned())]);
        assert_eq!(after, b"a\r\nb\r\n\r\npandora { addOpens(\"m/p\\$\\\"\") }\r\n");
    }
}
