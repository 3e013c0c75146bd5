//! Says which settings of Spring Boot's plugin do nothing for our jar.

use pandora_sar::Result;

use super::facts::Facts;
use super::settings::Setting;
use crate::log::Log;

const USUAL_LAYERS: &str = "the jar has the four usual layers";
const NO_SCRIPT: &str = "the jar has no launch script. Leave that plugin's repackage on to get one";

/// Each setting, whether it acts when our jar is made from Spring Boot's, and what follows if not.
const LOST: [(&str, bool, &str); 6] = [
    ("executable", true, NO_SCRIPT),
    ("embeddedLaunchScript", true, NO_SCRIPT),
    ("classifier", true, "only a classifier among Pandora's settings names the isolated jar"),
    ("outputDirectory", true, "the isolated jar is written beside the project's own"),
    ("layoutFactory", false, "the jar has Pandora's layout"),
    ("layered", false, USUAL_LAYERS),
];

pub fn warn_of_losses(facts: &Facts, log: &dyn Log) -> Result<()> {
    let (boots, file) = (facts.spring_boot_settings(), facts.build_file());
    let warn = |name: &str, result: &str| {
        let setting = facts.syntax.setting(name);
        log.warning(&format!(
            "In {file}, {setting} of Spring Boot's plugin does not apply: {result}."
        ));
    };
    let is_from_boots = facts.packed()?.is_some();
    let is_given =
        |it: &&Setting| !it.children.is_empty() || it.text().is_some_and(|it| it != "false");
    for (name, acts, result) in LOST {
        let is_ours_too = name == "classifier" && facts.settings().text(name).is_some();
        let applies = is_ours_too || (acts && is_from_boots);
        if !applies && boots.all(name).iter().any(is_given) {
            warn(name, result);
        }
    }
    if boots.all("layers").iter().flat_map(|it| &it.children).any(|it| it.name == "configuration") {
        warn("layers", USUAL_LAYERS);
    }
    Ok(())
}
