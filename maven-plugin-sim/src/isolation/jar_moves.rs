//! Moves jars between the two sides before a plan is made, where no resolver can do that.

use pandora_boundary::{family, flat};
use pandora_sar::Result;
use pandora_sar::archive::Tree;
use pandora_sar::jar::Jar;
use pandora_sar::plugin::Plugin;

use super::class_facts::ClassFacts;
use super::isolated::Isolated;

/// Takes from a list of jars the isolated library, its siblings, and what only they brought.
/// `is_kept` tells the jars that the app is known to want.
pub fn take_from_list(
    (classes, jars): (&Tree, &mut Vec<Jar>),
    (plugin, isolated): (&mut Plugin, &mut Isolated),
    is_kept: &dyn Fn(&Jar) -> bool,
    facts: &ClassFacts,
) -> Result<()> {
    let apps = facts.of(jars.iter())?;
    let own = facts.of(&plugin.jars)?;
    let face = family::face(&own.all(), &isolated.roots_in(&plugin.jars));
    for at in family::siblings(&own.at(&face), &apps.all()) {
        if !plugin.jars.iter().any(|jar| jar.is_same_library(&jars[at])) {
            let moved = jars[at].clone().placed_among(&plugin.jars);
            isolated.roots.push(moved.config_name());
            plugin.jars.push(moved);
        }
    }
    let own = facts.of(&plugin.jars)?;
    let roots = isolated.roots_in(&plugin.jars);
    let face = family::face(&own.all(), &roots);
    let kept = Vec::from_iter((0..jars.len()).filter(|&at| is_kept(&jars[at])));
    let app = flat::FlatApp { own: &facts.of_folder(classes), jars: &apps.all(), kept: &kept };
    for at in flat::leaving(&app, &own.all(), &own.at(&face), &own.at(&roots)).into_iter().rev() {
        jars.remove(at);
    }
    Ok(())
}

/// Gives the app the Spring modules that only the plugin has, each in the version that `flat`, the
/// app's class path without isolation, has of it.
pub fn join_spring(
    jars: &mut Vec<Jar>,
    (plugin, isolated): (&Plugin, &Isolated),
    flat: &[Jar],
    facts: &ClassFacts,
) -> Result<()> {
    let own = facts.of(&plugin.jars)?;
    let face = family::face(&own.all(), &isolated.roots_in(&plugin.jars));
    for at in family::joining_spring(&own.all(), &face, &facts.of(jars.iter())?.all()) {
        let asked = &plugin.jars[at];
        let managed = flat.iter().find(|jar| jar.config_name() == asked.config_name());
        jars.push(managed.unwrap_or(asked).clone().placed_among(jars));
    }
    Ok(())
}
