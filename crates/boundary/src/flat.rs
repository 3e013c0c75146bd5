//! For an app that is only a list of jars, with no graph to resolve again: which of them did only
//! the isolated library bring? A jar that is wrongly removed breaks the app, so doubt keeps it.

use crate::app_wide;
use crate::jar::Jar;

pub struct FlatApp<'a> {
    pub own: &'a Jar,
    pub jars: &'a [&'a Jar],
    /// Those of `jars` that the app is known to want.
    pub kept: &'a [usize],
}

/// The app's jars that leave. `isolated_jars` and `roots` are parts of `plugin`.
pub fn leaving(
    app: &FlatApp,
    plugin: &[&Jar],
    isolated_jars: &[&Jar],
    roots: &[&Jar],
) -> Vec<usize> {
    let all = || 0..app.jars.len();
    let old_roots = Vec::from_iter(all().filter(|&at| has_artifact(roots, app.jars[at])));
    // The user may have asked for another version than the app has, and so for another family.
    let is_of_old_release = |jar: &Jar| {
        let version = &jar.identity.version;
        old_roots.iter().any(|&root| app.jars[root].identity.version == *version)
    };
    let must_leave = |at: usize| {
        let jar = app.jars[at];
        has_artifact(isolated_jars, jar)
            && (is_of_old_release(jar) || has_release(isolated_jars, jar))
    };
    let spelt = app.own.spelt();
    let may_leave = |at: usize| {
        let jar = app.jars[at];
        let is_named = || app.own.links_to(jar) || jar.class_ids().any(|it| spelt.contains(&it));
        has_release(plugin, jar)
            && !app.kept.contains(&at)
            && !app_wide::is_app_wide(jar)
            && !is_named()
    };
    let mut leaving = Vec::from_iter(all().filter(|&at| must_leave(at) || may_leave(at)));
    loop {
        let staying = Vec::from_iter(all().filter(|at| !leaving.contains(at)));
        let is_needed = |&at: &usize| {
            !must_leave(at) && staying.iter().any(|&user| app.jars[user].links_to(app.jars[at]))
        };
        let Some(needed) = leaving.iter().position(is_needed) else { return leaving };
        leaving.remove(needed);
    }
}

fn has_artifact(jars: &[&Jar], jar: &Jar) -> bool {
    jars.iter().any(|it| it.is_same_artifact(jar))
}

fn has_release(jars: &[&Jar], jar: &Jar) -> bool {
    jars.iter().any(|it| it.is_same_release(jar))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::jar::tests::jar;

    #[test]
    fn only_what_nothing_else_needs_leaves() {
        let own = jar("own:own:1", &["app.Main"], &["client.C", "named.N"]);
        let client = jar("a:client:1", &["client.C"], &["zip.Z", "named.N", "io.I", "yaml.Y"]);
        let zip = jar("b:zip:1", &["zip.Z"], &[]);
        let named = jar("c:named:1", &["named.N"], &["io.I"]);
        let io = jar("d:io:1", &["io.I"], &[]);
        let (old_yaml, new_yaml) =
            (jar("e:yaml:1", &["yaml.Y"], &[]), jar("e:yaml:2", &["yaml.Y"], &[]));
        let app = FlatApp { own: &own, jars: &[&client, &zip, &named, &io, &new_yaml], kept: &[] };
        let plugin = [&client, &zip, &named, &io, &old_yaml];
        assert_eq!(leaving(&app, &plugin, &[&client], &[&client]), [0, 1]);
    }
}
