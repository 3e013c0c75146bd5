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

/// The coordinates of `asked`, with the version of a plain file.
fn with_version_of(asked: &Jar, plain: &Jar) -> Option<String> {
    let (artifact, _) = asked.coordinates.as_deref()?.rsplit_once(':')?;
    Some(format!("{artifact}:{}", plain.library().1?))
}
