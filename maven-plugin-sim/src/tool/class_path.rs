//! The class path for compilers and test runners: the app's own graph, then each plugin's jars.

use pandora_sar::jar::Jar;

use super::app_config::AppPlan;
use super::events::{BuildChange, ClassPathEntry, Diagnostic, Outcome, Severity};
use super::facts::Preparation;
use super::graph::{Graph, GraphRequest, Node, Scope, are_versions_of_one};
use super::job::{self, Job};
use crate::coordinates::Coordinates;

/// `None` if nothing is isolated, since the tool's own class path is then right.
pub fn of(job: &Job, plan: &AppPlan) -> Outcome<Option<Vec<ClassPathEntry>>> {
    let Some(apart) = job.answers.apart() else { return Ok(None) };
    let flat = job.answers.flat()?;
    let mut own = Vec::from_iter(apart.artifacts.iter().filter(|node| node.path.is_some()));
    // The app keeps every ready plugin of the flat graph, in the version that it has there.
    for node in flat.packed() {
        if job::sar_part(node)?.is_some() {
            let is_it = |it: &&Node| are_versions_of_one(&it.coordinates, &node.coordinates);
            match own.iter().position(is_it) {
                Some(at) => own[at] = node,
                None => own.push(node),
            }
        }
    }
    let own = own
        .into_iter()
        .map(|it| ClassPathEntry { coordinates: it.coordinates.clone(), scope: it.scope });
    // The app may have been given jars that only an isolated library brought, such as Spring's.
    let mut given = coordinates_of(&plan.graphs.app);
    given.retain(|jar| apart.packed().all(|node| node.coordinates != *jar));
    let mut others = with_scopes(given, flat, &[]);
    for plugin in &plan.graphs.isolated {
        let jars = plugin.jars.iter().map(|jar| stand_in(jar, &plan.graphs.app));
        others.extend(with_scopes(coordinates_of(jars), flat, &job.facts.graphs));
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

fn coordinates_of<'j>(jars: impl IntoIterator<Item = &'j Jar>) -> Vec<Coordinates> {
    let known = jars.into_iter().filter_map(|jar| jar.coordinates.as_deref());
    known.filter_map(|text| Coordinates::parse(text).ok()).collect()
}

/// The compiler gets a plugin's jar if it had a version of it before, or the library compiled
/// against it. It gets none of a library that the app only runs with, such as a driver.
fn with_scopes(jars: Vec<Coordinates>, flat: &Graph, graphs: &[Graph]) -> Vec<ClassPathEntry> {
    let was_compiled_against =
        |jar: &Coordinates| flat.version_of(jar).is_some_and(|it| it.scope.is_compiled_against());
    let is_in_librarys_api = |jar: &Coordinates| {
        let alone = graphs.iter().filter(|it| matches!(it.request, GraphRequest::Alone { .. }));
        alone.filter_map(|graph| graph.node(jar)).any(|node| node.scope == Scope::Compile)
    };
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
                && are_versions_of_one(&earlier.coordinates, &entry.coordinates);
            if would_be_passed || is_same && earlier.scope == Scope::Test {
                earlier.scope = entry.scope;
            }
        }
        // Only a compiler has a use for a second version. A launch finds it in the plugin.
        let makes_needless = |earlier: &ClassPathEntry| match entry.scope {
            Scope::Compile => earlier.coordinates == entry.coordinates,
            _ => are_versions_of_one(&earlier.coordinates, &entry.coordinates),
        };
        if !all.iter().any(makes_needless) {
            all.push(entry);
        }
    }
    all
}

/// For a build whose compiler got the flat graph: warns if `path` would have shown it other versions.
pub fn warn_if_compiled_flat(job: &Job, path: &[ClassPathEntry]) -> Outcome<()> {
    let (advice, change) = match &job.facts.project.prepare {
        Preparation::BeforeCompile | Preparation::Planned => return Ok(()),
        Preparation::AfterCompile { stage } => (
            "remove this from the goal prepare, so that it runs before the compiler",
            BuildChange::RemovePrepareStage { stage: stage.clone() },
        ),
        Preparation::Never => ("add the goal prepare", BuildChange::AddPrepare),
    };
    let mut details = Vec::new();
    for node in job.answers.flat()?.artifacts.iter().filter(|it| it.scope == Scope::Compile) {
        let seen = &node.coordinates;
        let right = path.iter().map(|it| &it.coordinates).find(|it| are_versions_of_one(it, seen));
        if let Some(right) = right.filter(|right| *right != seen) {
            details.push(format!("  {seen}, in place of {}", right.version));
        }
    }
    if !details.is_empty() {
        let file = job.facts.build_file();
        let message = format!("In {file}, the compiler saw other versions than the app runs with:");
        let warning = Diagnostic::new(Severity::Warning, "compiled-flat", message);
        job.outbox.say(Diagnostic { details, ..warning }.with_fix(advice, vec![change]));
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
