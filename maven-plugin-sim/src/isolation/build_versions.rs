//! Puts the build's version of each library into a plugin, wherever the plugin can run on it.

use pandora_boundary::versions::{self, Question};
use pandora_sar::Result;
use pandora_sar::jar::Jar;
use pandora_sar::plugin::Plugin;

use super::class_facts::{ClassFacts, InJdk};
use super::isolated::Isolated;

/// A library of which the build has another version than the isolated library asked for.
#[derive(Clone)]
pub struct Difference {
    pub asked: Jar,
    pub in_build: Jar,
    pub is_build_newer: bool,
    /// Why the plugin did not take the build's version. `None` if it did.
    pub obstacle: Option<String>,
}

/// `in_app` are the jars that the app sees, and `flat` those that it has when nothing is isolated.
pub fn apply(
    (plugin, isolated): (&mut Plugin, &Isolated),
    in_app: &[Jar],
    flat: &[Jar],
    facts: &ClassFacts,
) -> Result<Vec<Difference>> {
    let build = Vec::from_iter(in_app.iter().chain(flat));
    let (own, offered) = (facts.of(&plugin.jars)?, facts.of(build.iter().copied())?);
    let (own, offered) = (own.all(), offered.all());
    let choices = versions::choose(&Question {
        plugin: &own,
        fixed: &match isolated.keeps_all {
            true => Vec::from_iter(0..own.len()),
            false => isolated.fixed_in(&plugin.jars),
        },
        build: &offered,
        version_tests: &pandora_check::version_tests(),
        jdk: &InJdk(&facts.jdk),
    });
    let (mut differences, mut taken) = (Vec::new(), Vec::new());
    for choice in choices {
        let (asked, in_build) = (plugin.jars[choice.asked].clone(), build[choice.in_build].clone());
        if choice.obstacle.is_none() {
            let mut jar = in_build.clone().placed_among(&plugin.jars);
            jar.coordinates = jar.coordinates.or_else(|| with_version_of(&asked, &in_build));
            plugin
                .exports
                .jars
                .iter_mut()
                .filter(|it| **it == asked.name)
                .for_each(|it| it.clone_from(&jar.name));
            plugin.jars[choice.asked] = jar;
            taken.push(offered[choice.in_build]);
        }
        let is_build_newer = offered[choice.in_build].is_newer_than(own[choice.asked]);
        differences.push(Difference { asked, in_build, is_build_newer, obstacle: choice.obstacle });
    }
    let is_nowhere = |&at: &usize| {
        own.iter().chain(&offered[..in_app.len()]).all(|it| !it.is_same_artifact(offered[at]))
    };
    let spare = Vec::from_iter((in_app.len()..build.len()).filter(is_nowhere));
    for at in versions::needed_by(&taken, &Vec::from_iter(spare.iter().map(|&at| offered[at]))) {
        plugin.jars.push(build[spare[at]].clone().placed_among(&plugin.jars));
    }
    Ok(differences)
}

/// If the plugin would show the app its own version in place of one that a BOM or a pin sets, gives
/// the app the build's versions, and the jars of `flat` that those need. Returns whether it did.
pub fn restore_pins(
    app_jars: &mut Vec<Jar>,
    (plugin, exported): (&Plugin, &[&Jar]),
    pins: &[&Difference],
    flat: &[Jar],
    facts: &ClassFacts,
) -> Result<bool> {
    let is_lacking = |jar: &Jar| app_jars.iter().all(|own| !own.is_same_library(jar));
    let pins = Vec::from_iter(pins.iter().filter(|it| is_lacking(&it.in_build)));
    let is_shown = |it: &&&&Difference| exported.iter().any(|jar| jar.label == it.asked.label);
    let shown = Vec::from_iter(pins.iter().filter(is_shown).map(|it| &it.in_build));
    if shown.is_empty() {
        return Ok(false);
    }
    let is_nowhere =
        |jar: &&Jar| is_lacking(jar) && plugin.jars.iter().all(|it| !it.is_same_library(jar));
    let spare = pins.iter().map(|it| &it.in_build).chain(flat.iter().filter(is_nowhere));
    let spare = Vec::from_iter(spare.filter(|jar| shown.iter().all(|it| it.label != jar.label)));
    let (users, offered) = (facts.of(shown.iter().copied())?, facts.of(spare.iter().copied())?);
    let needed = versions::needed_by(&users.all(), &offered.all()).into_iter().map(|at| spare[at]);
    let restored = Vec::from_iter(shown.iter().copied().chain(needed).cloned());
    for jar in restored {
        app_jars.push(jar.placed_among(app_jars));
    }
    Ok(true)
}

/// The coordinates of `asked`, with the version of a plain file.
fn with_version_of(asked: &Jar, plain: &Jar) -> Option<String> {
    let (artifact, _) = asked.coordinates.as_deref()?.rsplit_once(':')?;
    Some(format!("{artifact}:{}", plain.library().1?))
}
