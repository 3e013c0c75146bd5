//! What a build says of a boundary. `pandora explain` has the reasons.

use std::collections::BTreeSet;

use pandora_sar::jar::Jar;
use pandora_sar::names;
use pandora_sar::plugin::Plugin;

use super::build_versions::Difference;
use super::isolated::Isolated;

/// A longer list ends with a count.
const MOST_NAMES: usize = 8;

pub fn lines(
    plugin: &Plugin,
    isolated: &Isolated,
    app: &[Jar],
    differences: &[Difference],
) -> Vec<String> {
    let (exported, hidden): (Vec<&Jar>, Vec<&Jar>) =
        plugin.jars.iter().partition(|jar| plugin.exports.jars.contains(&jar.name));
    let differs = |jar: &&Jar| differences.iter().any(|it| it.asked.label == jar.label);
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
        lines.push(format!(
            "  {title}: {}",
            list(jars.iter().map(|it| it.file_name().to_owned()).collect())
        ));
    }
    if (1..=MOST_NAMES).contains(&plugin.imports.packages.len()) {
        lines.push(format!("  imported from the app: {}", plugin.imports.packages.join(", ")));
    }
    let is_apart = differences.iter().any(|it| keeps_own_version(plugin, it))
        || !plugin.imports.hidden_jars.is_empty();
    if !is_apart {
        lines.push(
            "  nothing had to be kept apart, so the isolated library uses the build's versions"
                .to_owned(),
        );
        let candidates = differences.iter().map(|it| {
            format!(
                "{} ({} for {})",
                it.asked.config_name(),
                version_of(&it.in_build),
                version_of(&it.asked)
            )
        });
        if !differences.is_empty() {
            lines.push(format!(
                "  if the library still fails, name one of these in its `keep`: {}",
                list(candidates.collect())
            ));
        }
    }
    lines
}

/// For `pandora explain`: why each jar has its version.
pub fn add_reasons(plugin: &mut Plugin, differences: &[Difference]) {
    for difference in differences {
        let Difference { asked, in_build, obstacle, .. } = difference;
        let (jar, why) = match obstacle {
            None => {
                (in_build, format!("the build's version takes the place of {}", version_of(asked)))
            }
            Some(why) if keeps_own_version(plugin, difference) => (
                asked,
                format!(
                    "the plugin does not use the build's {}, since {why}",
                    version_of(in_build)
                ),
            ),
            Some(_) => continue,
        };
        plugin
            .reasons
            .entry(jar.file_name().to_owned())
            .and_modify(|reason| *reason += &format!("; {why}"));
    }
}

/// A warning for each library of which the plugin holds an older version than a BOM or a pin sets.
pub fn undone_pins(
    plugin: &Plugin,
    differences: &[Difference],
    managed: &BTreeSet<String>,
) -> Vec<String> {
    let mut warnings: Vec<(&String, Vec<&Difference>)> = Vec::new();
    for it in differences.iter().filter(|it| it.is_build_newer && keeps_own_version(plugin, it)) {
        let Some(why) = it.obstacle.as_ref().filter(|_| managed.contains(&it.asked.config_name()))
        else {
            continue;
        };
        match warnings.iter_mut().find(|(known, _)| *known == why) {
            Some((_, family)) => family.push(it),
            None => warnings.push((why, vec![it])),
        }
    }
    let warning = |(why, family): (&String, Vec<&Difference>)| {
        format!(
            "the plugin {} holds {}, which is older than the build's {}\n  because {why}\n  \
             hint: if the newer version has a security fix, upgrade the isolated library",
            plugin.name,
            list(family.iter().map(|it| it.asked.file_name().to_owned()).collect()),
            version_of(&family[0].in_build)
        )
    };
    warnings.into_iter().map(warning).collect()
}

/// Whether the plugin runs on the version that it asked for.
fn keeps_own_version(plugin: &Plugin, difference: &Difference) -> bool {
    plugin.jars.iter().any(|jar| jar.label == difference.asked.label)
}

fn version_of(jar: &Jar) -> &str {
    jar.library().1.unwrap_or_default()
}

fn list(mut names: Vec<String>) -> String {
    if let more @ 1.. = names.len().saturating_sub(MOST_NAMES) {
        names.truncate(MOST_NAMES);
        names.push(format!("and {more} more"));
    }
    names.join(", ")
}
