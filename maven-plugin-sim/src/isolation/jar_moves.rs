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
    let isolated_jars = family::isolated_library(&own.all(), &isolated.roots_in(&plugin.jars));
    for at in family::siblings(&own.at(&isolated_jars), &apps.all()) {
        if !plugin.jars.iter().any(|jar| jar.is_same_library(&jars[at])) {
            let moved = jars[at].clone().placed_among(&plugin.jars);
            isolated.roots.push(moved.config_name());
            plugin.jars.push(moved);
        }
    }
    let own = facts.of(&plugin.jars)?;
    let roots = isolated.roots_in(&plugin.jars);
    let isolated_jars = family::isolated_library(&own.all(), &roots);
    let kept = Vec::from_iter((0..jars.len()).filter(|&at| is_kept(&jars[at])));
    let app = flat::FlatApp { own: &facts.of_folder(classes), jars: &apps.all(), kept: &kept };
    for at in
        flat::leaving(&app, &own.all(), &own.at(&isolated_jars), &own.at(&roots)).into_iter().rev()
    {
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
    let isolated_jars = family::isolated_library(&own.all(), &isolated.roots_in(&plugin.jars));
    for at in family::joining_spring(&own.all(), &isolated_jars, &facts.of(jars.iter())?.all()) {
        let asked = &plugin.jars[at];
        let managed = flat.iter().find(|jar| jar.config_name() == asked.config_name());
        jars.push(managed.unwrap_or(asked).clone().placed_among(jars));
    }
    Ok(())
}

/// Gives the app each library that it lacks and that several plugins have in one major version, so
/// that they can share it. The app gets the newest of those versions and that of `flat`.
pub fn lift_common(
    jars: &mut Vec<Jar>,
    (plugins, isolated): (&[Plugin], &[Isolated]),
    flat: &[Jar],
    facts: &ClassFacts,
) -> Result<()> {
    if plugins.len() < 2 {
        return Ok(());
    }
    let (mut free, mut shown) = (Vec::new(), Vec::from_iter(jars.iter()));
    for (plugin, isolated) in plugins.iter().zip(isolated) {
        let isolated_jars = family::isolated_library(
            &facts.of(&plugin.jars)?.all(),
            &isolated.roots_in(&plugin.jars),
        );
        let kept = isolated.kept_in(&plugin.jars);
        for (at, jar) in plugin.jars.iter().enumerate() {
            if isolated_jars.contains(&at) {
                shown.push(jar);
            } else if !isolated.keeps_all && !kept.contains(&at) {
                free.push(jar);
            }
        }
    }
    let (read, in_flat, shown) =
        (facts.of(free.iter().copied())?, facts.of(flat)?, facts.of(shown)?);
    let (all, in_flat, shown) = (read.all(), in_flat.all(), shown.all());
    let mut lifted = Vec::new();
    for (at, &first) in all.iter().enumerate() {
        let same = Vec::from_iter((0..all.len()).filter(|&it| all[it].is_version_of(first)));
        let is_common =
            same.len() > 1 && same[0] == at && same.iter().all(|&it| all[it].is_same_major(first));
        if is_common && family::is_harmless_to_app(first, &shown) {
            let of_build = in_flat
                .iter()
                .zip(flat)
                .filter(|(it, _)| it.is_version_of(first) && it.is_same_major(first));
            let candidates = same.iter().map(|&it| (&all[it], free[it])).chain(of_build);
            let newest =
                candidates.reduce(|best, it| if it.0.is_newer_than(best.0) { it } else { best });
            lifted.extend(newest.map(|(_, jar)| jar.clone()));
        }
    }
    for jar in lifted {
        jars.push(jar.placed_among(jars));
    }
    Ok(())
}
