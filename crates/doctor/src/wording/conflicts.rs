//! Words one conflict, without its cure.

use pandora_check::{LoggingFault, Nature};
use pandora_project::graph::Edge;
use pandora_project::version_source::VersionSources;
use pandora_project::{AppModel, Coordinates, edit};
use pandora_sar::jar::Jar;

use crate::diagnosis::{Conflict, Library};
use crate::libraries::Libraries;
use crate::suspicion::{Cause, Suspicion};

/// `symptom` is how a run has failed, for a suspicion with no broken link.
pub fn conflict(
    suspicion: &Suspicion,
    model: &AppModel,
    sources: &VersionSources,
    symptom: &str,
) -> Conflict {
    let finding = suspicion.clashes.first().map(|it| &it.finding);
    let (user, asked, won) = libraries(suspicion);
    let path = suspicion.path_to_user();
    let declared = path.iter().copied().chain(suspicion.won_library());
    Conflict {
        summary: summary(suspicion, &user, asked.as_ref(), won.as_ref()),
        user,
        asked,
        won,
        chosen_by: suspicion.won_library().and_then(|it| sources.of(it)?.chooser.clone()),
        declared_at: declared.into_iter().find_map(|it| edit::line_of(it, model, sources)),
        error: finding.map_or_else(|| symptom.to_owned(), |it| it.headline()),
        entry: finding.and_then(|it| it.entry.clone()).unwrap_or_default(),
        path: finding.map(|it| it.path.clone()).unwrap_or_default(),
        findings: suspicion.clashes.iter().map(|it| it.finding.key.clone()).collect(),
        cures: Vec::new(),
        obstacles: Vec::new(),
        untried: Vec::new(),
    }
}

/// For a break that is only suspect.
pub fn note(suspicion: &Suspicion) -> String {
    let (user, asked, won) = libraries(suspicion);
    let summary = summary(suspicion, &user, asked.as_ref(), won.as_ref());
    let finding = &suspicion.clashes[0].finding;
    let caller = finding.caller.as_ref().map_or("", |frame| &frame.class);
    format!("{summary}; if {caller} is used, it may meet {}", finding.headline())
}

fn libraries(suspicion: &Suspicion) -> (Library, Option<Library>, Option<Library>) {
    let all = &suspicion.libraries;
    let caller = suspicion.clashes.first().and_then(|it| it.finding.caller.as_ref());
    let file =
        caller.filter(|it| it.jar.is_none() && it.loader.is_some()).map(|it| it.class.clone());
    let name = file.unwrap_or_else(|| "the app's own code".to_owned());
    let own = Library { name, version: None, through: Vec::new() };
    let user = suspicion.user.as_ref().map_or(own, |jar| of_jar(all, jar));
    let asked = match &suspicion.cause {
        Cause::Asked(chain) => chain.last().map(|request| {
            let asker = chain[0].from.iter().flat_map(|it| of_release(all, it).through);
            let through = asker.chain(chain.iter().map(step)).collect();
            Library {
                name: request.to.key().to_string(),
                version: Some(request.asked.clone()),
                through,
            }
        }),
        Cause::Hidden(jar) => Some(of_jar(all, jar)),
        _ => None,
    };
    let won = match suspicion.request() {
        Some(request) => Some(of_release(all, &request.to)),
        None => suspicion.won.as_ref().map(|jar| of_jar(all, jar)),
    };
    (user, asked, won)
}

fn step(edge: &Edge) -> String {
    format!("{}:{}", edge.to.key(), edge.asked)
}

fn of_release(all: &Libraries, release: &Coordinates) -> Library {
    let as_chosen = |edge: &Edge| match edge.is_overruled() {
        true => format!("{}:{} (set in place of {})", edge.to.key(), edge.to.version, edge.asked),
        false => step(edge),
    };
    Library {
        name: release.key().to_string(),
        version: Some(release.version.clone()),
        through: all.path_to(release).into_iter().map(as_chosen).collect(),
    }
}

fn of_jar(all: &Libraries, jar: &Jar) -> Library {
    let (artifact, version) = jar.library();
    // A plugin may have another version than the app's graph.
    let release =
        all.of_jar(jar).filter(|it| jar.coordinates.is_none() || Some(&*it.version) == version);
    release.map(|it| of_release(all, it)).unwrap_or_else(|| Library {
        name: if jar.coordinates.is_some() { jar.config_name() } else { artifact.to_owned() },
        version: version.map(str::to_owned),
        through: Vec::new(),
    })
}

fn short(library: &Library) -> String {
    let artifact = library.name.rsplit(':').next().unwrap_or(&library.name);
    library.version.as_ref().map_or(artifact.to_owned(), |version| format!("{artifact} {version}"))
}

fn summary(
    suspicion: &Suspicion,
    user: &Library,
    asked: Option<&Library>,
    won: Option<&Library>,
) -> String {
    let (user, other) = (short(user), won.map(short).unwrap_or_default());
    match (suspicion.nature(), &suspicion.cause, asked.zip(won)) {
        (Some(Nature::TooNew(java)), ..) => format!("{other} needs Java {java}"),
        (Some(Nature::Logging(fault)), ..) => match fault {
            LoggingFault::OtherApi => {
                format!("{user} is a binding for another major version than {other}")
            }
            LoggingFault::SecondBinding => format!("{user} and {other} are both bindings of SLF4J"),
            LoggingFault::Loop => format!("{user} and {other} send each log message to each other"),
        },
        (_, cause, Some((asked, won)))
            if matches!(cause, Cause::Asked(_)) || asked.name == won.name =>
        {
            let version = won.version.as_deref().unwrap_or("another version");
            format!("{user} needs {}, but gets {version}", short(asked))
        }
        (_, _, Some((asked, _))) => {
            format!("{user} needs the classes of {}, but gets those of {other}", short(asked))
        }
        (_, Cause::OutOfStep, _) => {
            format!("{user} and {other} are of one family, but of different releases")
        }
        (Some(Nature::Absent(class)), Cause::Renamed, _) => {
            let (old, new) = if class.starts_with("javax.") {
                ("javax", "jakarta")
            } else {
                ("jakarta", "javax")
            };
            format!("{user} needs the {old} packages, but {other} has the {new} ones")
        }
        (None, ..) => format!("{user} does not work with the app's other libraries"),
        _ if other == user => format!("{user} holds classes that were not built for each other"),
        _ if won.is_some() => format!("{user} was built for another version than {other}"),
        (Some(Nature::Absent(class)), ..) => format!("{user} needs {class}, which no jar has"),
        _ => format!("{user} does not agree with itself"),
    }
}
