//! A library is a family of jars that are released together. It is told by evidence, not by a list.

use crate::app_wide::{self, is_app_wide};
use crate::jar::Jar;

/// Whether two jars of one graph are parts of one library.
pub(crate) fn are_family(one: &Jar, other: &Jar) -> bool {
    if one.identity.is_own || other.identity.is_own || !are_kin(one, other) {
        return false;
    }
    if !one.has_classes() || !other.has_classes() {
        return is_same_version(one, other);
    }
    // An equal version is not enough: Commons Text and Commons CSV once had the same.
    let is_related = is_same_line(one, other) || are_nested(one, other);
    is_related && (one.links_to(other) || other.links_to(one))
}

/// The plugin's jars that are the isolated library: its roots, and their families.
pub fn isolated_library(jars: &[&Jar], roots: &[usize]) -> Vec<usize> {
    let mut isolated_jars = roots.to_vec();
    // A starter has no code, and its version differs from that of the library it brings.
    for &starter in roots.iter().filter(|&&root| !jars[root].has_classes()) {
        let stands_for = |at: &usize| {
            let jar = jars[*at];
            !roots.contains(at)
                && !is_app_wide(jar)
                && !jar.identity.is_own
                && are_kin(jars[starter], jar)
        };
        isolated_jars.extend((0..jars.len()).filter(stands_for));
    }
    isolated_jars.sort_unstable();
    isolated_jars.dedup();
    let mut next = 0;
    while let Some(&member) = isolated_jars.get(next) {
        let joins = |at: &usize| {
            !isolated_jars.contains(at)
                && !is_app_wide(jars[*at])
                && are_family(jars[member], jars[*at])
        };
        isolated_jars.extend(Vec::from_iter((0..jars.len()).filter(joins)));
        next += 1;
    }
    isolated_jars
}

/// The app's jars that belong with the isolated library: those of the same release, and add-ons
/// that have classes in its packages, which they could not reach from another loader.
pub fn siblings(isolated_jars: &[&Jar], app: &[&Jar]) -> Vec<usize> {
    let mut members = isolated_jars.to_vec();
    let mut moving = Vec::new();
    let mut next = 0;
    while let Some(&member) = members.get(next) {
        for (at, &jar) in app.iter().enumerate() {
            let is_free = !moving.contains(&at) && !jar.identity.is_own && !is_app_wide(jar);
            let is_twin = isolated_jars.iter().any(|it| it.is_same_release(jar));
            let is_other_version =
                !is_twin && isolated_jars.iter().any(|it| it.is_same_artifact(jar));
            if is_free && !is_other_version && (is_twin || belongs_with(member, jar)) {
                moving.push(at);
                members.push(jar);
            }
        }
        next += 1;
    }
    moving.sort_unstable();
    moving
}

/// The plugin's Spring modules that the app lacks. They join the app's Spring, so that all of it is
/// in one loader.
pub fn joining_spring(jars: &[&Jar], isolated_jars: &[usize], app: &[&Jar]) -> Vec<usize> {
    let has_spring = app.iter().any(|jar| app_wide::is_spring(jar));
    let is_lacking = |jar: &Jar| app.iter().all(|own| jar.packages_copied_in(own).is_empty());
    let joins = |at: &usize| {
        !isolated_jars.contains(at) && app_wide::is_spring(jars[*at]) && is_lacking(jars[*at])
    };
    (0..jars.len()).filter(|at| has_spring && joins(at)).collect()
}

/// Whether the app can be given a jar that only plugins have, and keep its own log and XML parser.
pub fn is_harmless_to_app(jar: &Jar, app: &[&Jar]) -> bool {
    !is_app_wide(jar)
        && !jar.services().iter().any(|it| app_wide::is_xml_service(it))
        && app
            .iter()
            .all(|own| !own.is_same_artifact(jar) && jar.packages_copied_in(own).is_empty())
}

fn belongs_with(member: &Jar, jar: &Jar) -> bool {
    if !jar.packages_copied_in(member).is_empty() {
        return false;
    }
    let shares_package = || jar.packages.keys().any(|it| member.packages.contains_key(it));
    let is_add_on = || !member.identity.is_own && shares_package() && jar.links_to(member);
    let is_sibling = is_same_version(member, jar) && are_family(member, jar);
    is_sibling || (is_add_on() && !is_same_line_apart(member, jar))
}

/// Another release of the same project, which the app has chosen for itself.
fn is_same_line_apart(one: &Jar, other: &Jar) -> bool {
    are_kin(one, other) && !is_same_version(one, other)
}

/// Of one project, as far as coordinates tell: one group, or one organisation and one first word.
/// Two jars of one family have one of these names in common.
pub(crate) fn kin_names(jar: &Jar) -> impl Iterator<Item = &str> {
    jar.identity.group.as_deref().into_iter().chain([first_word(jar)])
}

fn first_word(jar: &Jar) -> &str {
    jar.identity.artifact.split(['-', '_', '.']).next().unwrap_or_default()
}

fn are_kin(one: &Jar, other: &Jar) -> bool {
    let is_named_alike = first_word(one) == first_word(other);
    match (&one.identity.group, &other.identity.group) {
        (Some(one), Some(other)) => {
            one == other || (is_named_alike && one.split('.').take(2).eq(other.split('.').take(2)))
        }
        _ => is_named_alike,
    }
}

fn is_same_version(one: &Jar, other: &Jar) -> bool {
    one.identity.version.is_some() && one.identity.version == other.identity.version
}

/// Jackson's 2.13.4 goes with 2.13.4.2, and its 2.20 with 2.20.1.
fn is_same_line(one: &Jar, other: &Jar) -> bool {
    match (&one.identity.version, &other.identity.version) {
        (Some(one), Some(other)) => one.split('.').take(2).eq(other.split('.').take(2)),
        _ => false,
    }
}

/// Whether a package of one is, or lies inside, the package that all of the other's are in.
fn are_nested(one: &Jar, other: &Jar) -> bool {
    let (one, other) = (root_package(one), root_package(other));
    let common = one.iter().zip(&other).take_while(|(a, b)| a == b).count();
    // A prefix such as `org.apache` names an organisation, not one library.
    common > 2 && common == one.len().min(other.len())
}

fn root_package(jar: &Jar) -> Vec<&str> {
    let mut folders = jar.packages.keys();
    let mut root = Vec::from_iter(folders.next().into_iter().flat_map(|it| it.split('/')));
    for folder in folders {
        root.truncate(root.iter().zip(folder.split('/')).take_while(|(a, b)| *a == b).count());
    }
    root
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::jar::tests::jar;

    #[test]
    fn one_release_that_links_is_a_family_across_groups() {
        let core = jar("com.x.json.core:json-core:2.13.4", &["com.x.core.Parser"], &[]);
        let time =
            jar("com.x.json.types:json-time:2.13.4.2", &["com.x.time.T"], &["com.x.core.Parser"]);
        assert!(are_family(&core, &time));
    }

    #[test]
    fn one_group_is_not_enough() {
        let lang = jar("org.a.commons:commons-lang:3.1", &["org.a.commons.lang.L"], &[]);
        let text = jar(
            "org.a.commons:commons-text:1.9",
            &["org.a.commons.text.T"],
            &["org.a.commons.lang.L"],
        );
        let csv = jar("org.a.commons:commons-csv:1.9", &["org.a.commons.csv.C"], &[]);
        assert!(!are_family(&lang, &text));
        assert!(!are_family(&csv, &text));
    }

    #[test]
    fn nested_packages_make_a_family_whatever_the_versions() {
        let core = jar("org.a.http:core:4.4.16", &["org.a.http.Request"], &[]);
        let client =
            jar("org.a.http:client:4.5.14", &["org.a.http.client.C"], &["org.a.http.Request"]);
        assert!(are_family(&core, &client));
    }

    #[test]
    fn siblings_of_the_same_release_move_and_other_releases_stay() {
        let api = jar("io.rpc:rpc-api:1.5", &["io.rpc.Call"], &[]);
        let stub = jar("io.rpc:rpc-stub:1.5", &["io.rpc.stub.Stub"], &["io.rpc.Call"]);
        let health = jar("io.rpc:rpc-health:1.5", &["io.rpc.health.H"], &["io.rpc.stub.Stub"]);
        let newer = jar("io.rpc:rpc-auth:1.7", &["io.rpc.auth.A"], &["io.rpc.Call"]);
        let user = jar("com.b:user:1.5", &["com.b.User"], &["io.rpc.Call"]);
        let insider = jar("com.b:insider:9", &["io.rpc.Insider"], &["io.rpc.Call"]);
        assert_eq!(siblings(&[&api], &[&health, &stub, &newer, &user, &insider]), [0, 1, 4]);
    }

    #[test]
    fn the_teams_own_modules_are_no_family() {
        let mut wrapper = jar("com.acme:old-xls:1", &["com.acme.xls.Old"], &[]);
        let mut reports = jar("com.acme:reports:1", &["com.acme.reports.R"], &["com.acme.xls.Old"]);
        assert_eq!(siblings(&[&wrapper], &[&reports]), [0]);
        (wrapper.identity.is_own, reports.identity.is_own) = (true, true);
        assert_eq!(siblings(&[&wrapper], &[&reports]), []);
    }

    #[test]
    fn a_starter_stands_for_its_project_but_not_for_spring() {
        let starter = jar("org.orm.boot:orm-starter:3.0", &[], &[]);
        let orm = jar("org.orm:orm:3.5", &["org.orm.Session"], &[]);
        let pool = jar("com.pool:pool:5", &["com.pool.Pool"], &[]);
        let jdbc = jar("org.orm:orm-jdbc:6", &["org.springframework.jdbc.T"], &[]);
        assert_eq!(isolated_library(&[&starter, &orm, &pool, &jdbc], &[0]), [0, 1]);
    }
}
