//! Says what Spring Boot's jar would have had, and ours will not.

use super::facts::Facts;
use super::settings::Setting;
use crate::graph::DependencyGraph;
use crate::log::Log;

const NO_SCRIPT: &str =
    "the jar has no launch script. `pandora isolate` of Spring Boot's jar keeps it";
const USUAL_LAYERS: &str = "the jar has the four usual layers";

/// The settings of Spring Boot's plugin that do nothing for our jar, each with what follows.
const LOST: [(&str, &str); 7] = [
    ("executable", NO_SCRIPT),
    ("embeddedLaunchScript", NO_SCRIPT),
    ("layoutFactory", "the jar has Pandora's layout"),
    ("layered", USUAL_LAYERS),
    ("classifier", "only a classifier among Pandora's settings names the isolated jar"),
    ("outputDirectory", "the isolated jar is written beside the project's own"),
    ("image", "an image that it builds has no isolation. Build it with a Dockerfile"),
];

pub fn warn_of_losses(facts: &Facts, graph: &DependencyGraph, log: &dyn Log) {
    let (boots, file) = (facts.spring_boot_settings(), facts.build_file());
    let warn = |name: &str, result: &str| {
        let setting = facts.syntax.setting(name);
        log.warning(&format!(
            "In {file}, {setting} of Spring Boot's plugin does not apply: {result}."
        ));
    };
    let is_ours_too = |name: &str| name == "classifier" && facts.settings().text(name).is_some();
    let is_given =
        |it: &&Setting| !it.children.is_empty() || it.text().is_some_and(|it| it != "false");
    for (name, result) in LOST.into_iter().filter(|(name, _)| !is_ours_too(name)) {
        if boots.all(name).iter().any(is_given) {
            warn(name, result);
        }
    }
    if boots.all("layers").iter().flat_map(|it| &it.children).any(|it| it.name == "configuration") {
        warn("layers", USUAL_LAYERS);
    }
    // Spring Boot puts any zip on the class path, although Maven keeps it off.
    for node in graph.shipped().filter(|it| ["zip", "war"].contains(&&*it.coordinates.kind)) {
        log.warning(&format!(
            "In {file}, {} is no jar, so it is not packed. If the app needs its files, \
             unpack them among its resources.",
            node.coordinates
        ));
    }
}
