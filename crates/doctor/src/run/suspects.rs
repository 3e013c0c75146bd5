//! Who may be behind a failure that is no linkage error.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use pandora_project::Coordinates;
use pandora_sar::jar::Jar;

use crate::blame::holds;
use crate::examiner::Examination;
use crate::libraries::{Chain, is_framework};
use crate::releases::{line, major};
use crate::suspicion::{Cause, Level, Suspicion};
use crate::trace::StackTrace;

/// Of a library's requests that got other versions, only the likeliest are tried.
const REQUESTS_OF_EACH: usize = 2;
/// Words of coordinates that say nothing of the library.
const COMMON_WORDS: [&str; 12] = [
    "apache",
    "boot",
    "client",
    "common",
    "core",
    "github",
    "google",
    "java",
    "spring",
    "springframework",
    "starter",
    "test",
];

/// In groups, each to be tried before the next: the libraries in the trace that got other versions
/// than they asked for, the declared dependencies that the output mentions, and the other ones.
pub fn of(app: &Examination, trace: &StackTrace) -> [Vec<Suspicion>; 3] {
    let libraries = &app.libraries;
    let jar_of = |library: &Coordinates| {
        app.built.app.jars.iter().find(|it| libraries.of_jar(it) == Some(library))
    };
    let in_trace = trace
        .classes
        .iter()
        .filter_map(|class| app.built.app.jars.iter().find(|jar| holds(jar, class)));
    let in_trace = Vec::from_iter(in_trace.filter_map(|jar| libraries.of_jar(jar)));
    let is_in_trace = |library: &Coordinates| {
        in_trace.iter().any(|it| libraries.family(it).contains(&library.key()))
    };
    let suspicion = |user: &Jar, won: Option<&Jar>, cause| Suspicion {
        clashes: Vec::new(),
        to_end: BTreeSet::new(),
        user: Some(user.clone()),
        won: won.cloned(),
        cause,
        level: Level::Shown,
        libraries: libraries.clone(),
    };
    let mut seen = BTreeSet::new();
    let mut of_library = |library: &Coordinates, is_declared: bool| {
        let family = libraries.family(library);
        let Some(user) = jar_of(library).filter(|_| seen.insert((family.clone(), is_declared)))
        else {
            return Vec::new();
        };
        let mut chains = libraries.overruled_for(library).to_vec();
        chains.sort_by_key(|chain| {
            let distance = |it: &Chain| {
                it.last().map(|it| {
                    (
                        major(&it.asked) != major(&it.to.version),
                        line(&it.asked) != line(&it.to.version),
                    )
                })
            };
            let is_met = chain.last().is_some_and(|it| is_in_trace(&it.to));
            (
                Reverse(distance(chain).map(|it| it.1)),
                !is_met,
                Reverse(distance(chain)),
                chain.len(),
            )
        });
        let mut families = BTreeSet::new();
        chains.retain(|chain| {
            chain.last().is_some_and(|it| families.insert(libraries.family(&it.to)))
        });
        let asked = chains.into_iter().take(REQUESTS_OF_EACH);
        let mut all =
            Vec::from_iter(asked.map(|it| {
                suspicion(user, it.last().and_then(|it| jar_of(&it.to)), Cause::Asked(it))
            }));
        all.extend(
            (all.is_empty() && is_declared && !is_framework(library))
                .then(|| suspicion(user, None, Cause::Unknown)),
        );
        all
    };
    let latent = app
        .suspicions
        .iter()
        .filter(|it| it.level == Level::Latent && it.user_library().is_some_and(is_in_trace));
    let mut first =
        Vec::from_iter(latent.map(|it| Suspicion { level: Level::Shown, ..it.clone() }));
    first.extend(in_trace.iter().flat_map(|it| of_library(it, false)));

    let text = trace.text.to_lowercase();
    let is_mentioned = |library: &Coordinates| {
        let key = library.key().to_string().to_lowercase();
        let mut words =
            key.split(['.', ':', '-']).filter(|it| it.len() > 3 && !COMMON_WORDS.contains(it));
        is_in_trace(library) || words.any(|it| text.contains(it))
    };
    let declared = libraries
        .graph
        .edges
        .iter()
        .filter(|it| it.from.as_ref().is_none_or(|it| libraries.is_module(it)));
    let declared = declared.map(|it| &it.to).filter(|it| !libraries.is_module(it));
    let (mut named, mut others) = (Vec::new(), Vec::new());
    for library in declared {
        let group = if is_mentioned(library) { &mut named } else { &mut others };
        group.extend(of_library(library, true));
    }
    // A library that got every version it asked for is only a weak suspect.
    let guesses = Vec::from_iter(named.extract_if(.., |it| it.request().is_none()));
    others.sort_by_key(|it| it.request().is_none());
    let at = others.partition_point(|it| it.request().is_some());
    others.splice(at..at, guesses);
    [first, named, others]
}
