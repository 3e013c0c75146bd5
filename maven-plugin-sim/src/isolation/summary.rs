//! What a build says of a boundary. `pandora explain` has the reasons.

use pandora_check::{Key, toml_lines};
use pandora_sar::jar::Jar;
use pandora_sar::names;
use pandora_sar::plugin::Plugin;

use super::isolated::Isolated;

/// A longer list ends with a count.
const MOST_NAMES: usize = 8;

pub fn lines(plugin: &Plugin, isolated: &Isolated, app: &[Jar]) -> Vec<String> {
    let (exported, hidden): (Vec<&Jar>, Vec<&Jar>) =
        plugin.jars.iter().partition(|jar| plugin.exports.jars.contains(&jar.name));
    let differs = |jar: &&Jar| {
        app.iter().any(|theirs| theirs.is_same_library(jar) && theirs.library() != jar.library())
    };
    let is_weighed = |jar: &&Jar| plugin.reasons.contains_key(jar.file_name());
    let is_shared = |jar: &&Jar| !plugin.imports.hidden_jars.iter().any(|it| it == jar.file_name());
    let is_among = |jar: &Jar, patterns: &[String]| {
        let matches = |folder| patterns.iter().any(|it| names::matches_package(it, folder));
        jar.contents().is_ok_and(|it| it.packages.iter().any(|folder| matches(folder)))
    };
    let (in_part, mut hidden): (Vec<&Jar>, Vec<&Jar>) =
        hidden.into_iter().partition(|jar| is_among(jar, &plugin.exports.packages));
    hidden.retain(|jar| !is_among(jar, &plugin.imports.packages));
    let lists = [
        ("exported", exported),
        ("exported by package", in_part),
        ("its own versions", hidden.into_iter().filter(differs).collect()),
        ("shared with the app", app.iter().filter(is_weighed).filter(is_shared).collect()),
    ];
    let (root, count) = (&isolated.roots[0], plugin.jars.len());
    let jars = if count == 1 { "jar" } else { "jars" };
    let mut lines =
        vec![format!("isolated {root} in the plugin {}, with {count} {jars}", plugin.name)];
    for (title, jars) in lists.into_iter().filter(|(_, jars)| !jars.is_empty()) {
        let mut names =
            Vec::from_iter(jars.iter().take(MOST_NAMES).map(|it| it.file_name().to_owned()));
        names.extend(
            (jars.len() > MOST_NAMES).then(|| format!("and {} more", jars.len() - MOST_NAMES)),
        );
        lines.push(format!("  {title}: {}", names.join(", ")));
    }
    if (1..=MOST_NAMES).contains(&plugin.imports.packages.len()) {
        lines.push(format!(
            "  {}",
            toml_lines::line(Key::ImportPackages.name(), &plugin.imports.packages)
        ));
    }
    lines
}
