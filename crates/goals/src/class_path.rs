//! The class path for compilers and test runners: the app's own graph, then each plugin's jars.

use pandora_build::Unplanned;
use pandora_project::edit::{self, BuildChange};
use pandora_project::graph::{Node, Scope};
use pandora_project::load::build_tool::{Packagers, Preparation};
use pandora_project::{Coordinates, DependencyGraph};
use pandora_sar::Result;
use pandora_sar::jar::Jar;

use crate::module::Module;
use crate::pipe::ClassPathEntry;

/// `None` if nothing is isolated, since the tool's own class path is then right.
pub fn of(module: &Module, app: &Unplanned) -> Result<Option<Vec<ClassPathEntry>>> {
    if app.isolated.is_empty() {
        return Ok(None);
    }
    let (flat, apart, app_jars) = (module.resolver.flat()?, &app.built.graph, &app.built.app.jars);
    let mut own = Vec::from_iter(apart.nodes.iter().filter(|node| node.path.is_some()));
    // The app keeps every ready plugin of the flat graph, in the version that it has there.
    for node in flat.packed() {
        if module.loader().ready_in(node)?.is_some() {
            match own.iter().position(|it: &&Node| it.coordinates.is_version_of(&node.coordinates))
            {
                Some(at) => own[at] = node,
                None => own.push(node),
            }
        }
    }
    let own = own
        .into_iter()
        .map(|it| ClassPathEntry { coordinates: it.coordinates.clone(), scope: it.scope });
    // The app may have been given jars that only an isolated library brought, such as Spring's.
    let mut given = Vec::from_iter(app_jars.iter().filter_map(Coordinates::of_jar));
    given.retain(|jar| apart.packed().all(|node| node.coordinates != *jar));
    let mut others = with_scopes(given, &flat, &DependencyGraph::default());
    for plugin in &app.built.plugins {
        let Some(isolated) = app.isolated.iter().find(|it| it.plugin == plugin.name) else {
            continue;
        };
        // The app's own code keeps a pinned version, so that comes before the library's.
        let versions = plugin.jars.iter().flat_map(|jar| {
            let is_pin = |pin: &&Jar| {
                pin.is_same_library(jar) && app_jars.iter().all(|it| !it.is_same_library(jar))
            };
            let pin = app
                .pinned
                .iter()
                .find(is_pin)
                .filter(|_| !isolated.roots.contains(&jar.config_name()));
            pin.into_iter().chain([stand_in(jar, pin.map_or(app_jars, std::slice::from_ref))])
        });
        let jars = versions.filter_map(Coordinates::of_jar);
        others.extend(with_scopes(jars.collect(), &flat, &isolated.graph));
    }
    Ok(Some(join(own.collect(), others)))
}

/// The app's version of a plugin's jar, unless that lacks a package which the library's API may
/// name, as jakarta.ws.rs-api 3 lacks javax.ws.rs.
fn stand_in<'j>(jar: &'j Jar, app: &'j [Jar]) -> &'j Jar {
    let covers = |own: &&Jar| {
        own.is_same_library(jar) && jar.packages().iter().all(|it| own.packages().contains(it))
    };
    app.iter().find(covers).unwrap_or(jar)
}

/// The compiler gets a plugin's jar if it had a version of it before, or the library compiled
/// against it. It gets none of a library that the app only runs with, such as a driver.
fn with_scopes(
    jars: Vec<Coordinates>,
    flat: &DependencyGraph,
    alone: &DependencyGraph,
) -> Vec<ClassPathEntry> {
    let was_compiled_against =
        |jar: &Coordinates| flat.version_of(jar).is_some_and(|it| it.scope.is_compiled_against());
    let is_in_librarys_api =
        |jar: &Coordinates| alone.node(jar).is_some_and(|it| it.scope == Scope::Compile);
    let is_library_used = jars.first().is_some_and(was_compiled_against);
    let entry = |jar: Coordinates| {
        let is_visible = was_compiled_against(&jar) || is_library_used && is_in_librarys_api(&jar);
        let scope = if is_visible { Scope::Compile } else { Scope::Runtime };
        ClassPathEntry { coordinates: jar, scope }
    };
    jars.into_iter().map(entry).collect()
}

fn join(mut all: Vec<ClassPathEntry>, isolated: Vec<ClassPathEntry>) -> Vec<ClassPathEntry> {
    for entry in isolated {
        for earlier in &mut all {
            let is_same = earlier.coordinates == entry.coordinates;
            // The app's own version must come first wherever the plugin's is seen.
            let would_be_passed = earlier.scope == Scope::Runtime
                && earlier.coordinates.is_version_of(&entry.coordinates);
            if would_be_passed || is_same && earlier.scope == Scope::Test {
                earlier.scope = entry.scope;
            }
        }
        // Only a compiler has a use for a second version. A launch finds it in the plugin.
        let makes_needless = |earlier: &ClassPathEntry| match entry.scope {
            Scope::Compile => earlier.coordinates == entry.coordinates,
            _ => earlier.coordinates.is_version_of(&entry.coordinates),
        };
        if !all.iter().any(makes_needless) {
            all.push(entry);
        }
    }
    all
}

/// For a build whose compiler got the flat graph: warns if `path` would have shown it other versions.
pub fn warn_if_compiled_flat(module: &Module, path: &[ClassPathEntry]) -> Result<()> {
    let (advice, change) = match Packagers(module.facts).preparation() {
        Preparation::BeforeCompile => return Ok(()),
        Preparation::AfterCompile(phase) => (
            "remove this from the goal prepare, so that it runs before the compiler",
            BuildChange::RemovePreparePhase(phase),
        ),
        Preparation::Never => ("add the goal prepare", BuildChange::AddPrepare),
    };
    let mut details = String::new();
    for node in module.resolver.flat()?.nodes.iter().filter(|it| it.scope == Scope::Compile) {
        let seen = &node.coordinates;
        let right = path.iter().map(|it| &it.coordinates).find(|it| it.is_version_of(seen));
        if let Some(right) = right.filter(|right| *right != seen) {
            details += &format!("  {seen}, in place of {}\n", right.version);
        }
    }
    if !details.is_empty() {
        let (file, fix) =
            (module.facts.build_file(), edit::advice(advice, &[change], module.facts.syntax));
        module.log.warning(&format!("In {file}, the compiler saw other versions than the app runs with:\n{details}  fix   {fix}"));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::Scope::{Compile, Runtime, Test};
    use super::*;

    fn entries(all: &[(&str, Scope)]) -> Vec<ClassPathEntry> {
        let entry = |&(text, scope): &(&str, Scope)| ClassPathEntry {
            coordinates: Coordinates::parse(text).unwrap(),
            scope,
        };
        all.iter().map(entry).collect()
    }

    #[test]
    fn the_compiler_sees_the_apps_version_first() {
        let joined = join(entries(&[("g:a:2", Runtime)]), entries(&[("g:a:1", Compile)]));
        assert_eq!(joined, entries(&[("g:a:2", Compile), ("g:a:1", Compile)]));
    }

    #[test]
    fn a_second_version_is_listed_only_for_the_compiler() {
        let joined = join(entries(&[("g:a:2", Compile)]), entries(&[("g:a:1", Runtime)]));
        assert_eq!(joined, entries(&[("g:a:2", Compile)]));
    }

    #[test]
    fn a_jar_that_tests_have_too_is_listed_once_and_stays_visible() {
        let own = entries(&[("g:a:1", Test), ("g:b:2", Test), ("g:c:1", Compile)]);
        let isolated = entries(&[("g:a:1", Compile), ("g:b:1", Compile), ("g:c:1", Runtime)]);
        let expected =
            [("g:a:1", Compile), ("g:b:2", Test), ("g:c:1", Compile), ("g:b:1", Compile)];
        assert_eq!(join(own, isolated), entries(&expected));
    }
}
