//! Words conflicts, cures and notes.

use std::collections::BTreeMap;

use pandora_check::{Edit, Nature, toml_lines};
use pandora_project::edit::{self, BuildChange};
use pandora_project::graph::Edge;
use pandora_project::model::Product;
use pandora_project::{Coordinates, Syntax};
use pandora_sar::jar::Jar;
use pandora_sar::plugin::Plugin;
use pandora_system::processes::shell_word;

use crate::diagnosis::{Conflict, Cure, Library, Remedy};
use crate::examiner::{Evidence, Examination, Examiner, Suspicion};
use crate::trials::{Cures, Isolation};

pub fn conflict(examiner: &Examiner, suspicion: &Suspicion, found: Cures) -> Conflict {
    let Cures { version, isolation, mut obstacles, untried } = found;
    let finding = &suspicion.clashes[0].finding;
    let mut cures = Vec::from_iter(version.map(|pins| version_cure(examiner, &pins)));
    cures.extend(isolation.map(|it| isolation_cure(examiner, it)));
    if cures.is_empty() && suspicion.clashes[0].is_in_plugin {
        // The plugin's own settings may be the cause, and the check has the advice on those.
        let fixes = Vec::from_iter(finding.fixes.iter().map(|fix| fix.advice.as_str()));
        obstacles = vec![format!("the check says: {}; {}", finding.cause, fixes.join(", or "))];
    }
    let (user, asked, won) = libraries(examiner, suspicion);
    Conflict {
        summary: summary(suspicion, &user, asked.as_ref(), won.as_ref()),
        user,
        asked,
        won,
        error: finding.headline(),
        entry: finding.entry.clone().unwrap_or_default(),
        path: finding.path.clone(),
        findings: suspicion.clashes.iter().map(|it| it.finding.key.clone()).collect(),
        cures,
        obstacles,
        untried,
    }
}

fn libraries(
    examiner: &Examiner,
    suspicion: &Suspicion,
) -> (Library, Option<Library>, Option<Library>) {
    let own = Library { name: "the app's own code".to_owned(), version: None, through: Vec::new() };
    let user = suspicion.user.as_ref().map_or(own, |jar| of_jar(examiner, jar));
    let asked = match &suspicion.evidence {
        Evidence::Asked(chain) => chain.last().map(|request| Library {
            name: request.to.key().to_string(),
            version: Some(request.asked.clone()),
            through: user.through.iter().cloned().chain(chain.iter().map(step)).collect(),
        }),
        Evidence::Hidden(jar) => Some(of_jar(examiner, jar)),
        Evidence::Unknown => None,
    };
    let won = match suspicion.request() {
        Some(request) => Some(of_release(examiner, &request.to)),
        None => suspicion.won.as_ref().map(|jar| of_jar(examiner, jar)),
    };
    (user, asked, won)
}

fn step(edge: &Edge) -> String {
    format!("{}:{}", edge.to.key(), edge.asked)
}

fn of_release(examiner: &Examiner, release: &Coordinates) -> Library {
    let as_chosen = |edge: &Edge| match edge.is_overruled() {
        true => format!("{}:{} (set in place of {})", edge.to.key(), edge.to.version, edge.asked),
        false => step(edge),
    };
    Library {
        name: release.key().to_string(),
        version: Some(release.version.clone()),
        through: examiner.graph.path_to(release).into_iter().map(as_chosen).collect(),
    }
}

fn of_jar(examiner: &Examiner, jar: &Jar) -> Library {
    let (artifact, version) = jar.library();
    // A plugin may have another version than the app's graph.
    let release = examiner
        .in_graph(jar)
        .filter(|it| jar.coordinates.is_none() || Some(&*it.version) == version);
    release.map(|it| of_release(examiner, it)).unwrap_or_else(|| Library {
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
    let user = short(user);
    match (asked, won) {
        (Some(asked), Some(won)) if asked.name == won.name => {
            let version = won.version.as_deref().unwrap_or("another version");
            format!("{user} needs {}, but gets {version}", short(asked))
        }
        (Some(asked), Some(won)) => {
            format!(
                "{user} needs the classes of {}, but gets those of {}",
                short(asked),
                short(won)
            )
        }
        (None, Some(won)) if short(won) == user => {
            format!("{user} holds classes that were not built for each other")
        }
        (None, Some(won)) => format!("{user} was built for another version than {}", short(won)),
        (_, None) => match &suspicion.clashes[0].nature {
            Nature::Absent(class) => format!("{user} needs {class}, which no jar has"),
            _ => format!("{user} does not agree with itself"),
        },
    }
}

fn version_cure(examiner: &Examiner, pins: &[Coordinates]) -> Cure {
    let names = Vec::from_iter(pins.iter().map(|it| it.artifact.as_str())).join(", ");
    let artifacts = Vec::from_iter(pins.iter().map(Coordinates::to_string));
    let is_declared = pins.iter().all(|pin| examiner.graph.declaration_of(pin).is_some());
    let changes = Vec::from_iter(pins.iter().cloned().map(BuildChange::SetVersion));
    let syntax = examiner.model.file.syntax;
    let lines =
        if syntax == Syntax::Archive { artifacts.clone() } else { edit::lines(&changes, syntax) };
    let place = match (syntax, is_declared) {
        (Syntax::Toml, true) => ", in `dependencies` of [app]",
        (Syntax::Toml, false) => ", added to `dependencies` of [app]",
        (Syntax::Pom, true) => ", in <dependencies>",
        (Syntax::Pom, false) => ", in <dependencyManagement>",
        (Syntax::Archive, _) => ", where the app is built",
        (Syntax::Gradle, _) => "",
    };
    let advice = format!("use {names} {}{place}; it satisfies every library", pins[0].version);
    Cure { remedy: Remedy::Version, artifacts, advice, lines, warnings: Vec::new() }
}

fn isolation_cure(examiner: &Examiner, isolation: Isolation) -> Cure {
    let (Isolation { libraries, warnings, plugins }, file) = (isolation, &examiner.model.file);
    let artifacts = Vec::from_iter(libraries.iter().map(|it| it.key().to_string()));
    let names = Vec::from_iter(libraries.iter().map(|it| it.artifact.as_str())).join(" and ");
    let as_plugin = |library: &Coordinates| {
        let plugin = plugins.iter().filter(|it| it.name == library.artifact);
        let source = toml_lines::line("dependencies", &[library.to_string()]);
        [toml_lines::header(&library.artifact), source]
            .into_iter()
            .chain(Vec::from_iter(plugin.flat_map(export_lines)))
    };
    let changes = Vec::from_iter(libraries.iter().map(|it| BuildChange::Isolate(it.key())));
    let (place, lines) = match file.syntax {
        _ if examiner.model.packaging.product == Product::War => {
            (", as a plugin of Tomcat's sar", libraries.iter().flat_map(as_plugin).collect())
        }
        Syntax::Archive => {
            let (jar, all) = (shell_word(&file.label()), artifacts.join(" "));
            ("", vec![format!("pandora isolate {jar} {all} -o isolated.jar")])
        }
        Syntax::Pom => {
            (", in the <configuration> of pandora-maven-plugin", edit::lines(&changes, Syntax::Pom))
        }
        syntax => ("", edit::lines(&changes, syntax)),
    };
    let advice = format!("isolate {names}{place}; each side then keeps its versions");
    Cure { remedy: Remedy::Isolate, artifacts, advice, lines, warnings }
}

/// None if it has the default exports.
fn export_lines(plugin: &Plugin) -> Vec<String> {
    let exports = &plugin.exports;
    let lists = [("export.packages", &exports.packages), ("export.classes", &exports.classes)];
    let lists = lists.iter().filter(|(_, values)| !values.is_empty());
    let mut lines = Vec::from_iter(lists.map(|(key, values)| toml_lines::line(key, values)));
    if !lines.is_empty() {
        lines.insert(0, toml_lines::line("export.jars", &Edit::exported_jars(plugin)));
    }
    lines
}

/// What is only suspect: breaks that may never be met, and jumps of a major version.
pub fn notes(examiner: &Examiner, examination: &Examination) -> Vec<String> {
    let model = examiner.model;
    let mut notes = Vec::new();
    if model.packaging.is_flat && !model.plugins.is_empty() {
        notes.push("the isolate lines have no effect on what this build packages".to_owned());
    }
    for suspicion in examination.conflicts.iter().filter(|it| !it.will_break) {
        let (user, asked, won) = libraries(examiner, suspicion);
        let summary = summary(suspicion, &user, asked.as_ref(), won.as_ref());
        let finding = &suspicion.clashes[0].finding;
        let caller = finding.caller.as_ref().map_or("", |frame| &frame.class);
        notes.push(format!("{summary}; if {caller} runs, it may meet {}", finding.headline()));
    }
    let is_told = |library: &Coordinates| {
        let mut winners = examination.conflicts.iter().flat_map(|it| &it.won);
        winners.any(|jar| examiner.in_graph(jar).is_some_and(|it| it.group == library.group))
    };
    let mut jumps = BTreeMap::new();
    for edge in examiner.graph.edges.iter().filter(|it| it.is_overruled() && !is_told(&it.to)) {
        if let Some(from) = &edge.from
            && edge.asked.split('.').next() != edge.to.version.split('.').next()
        {
            jumps.entry(edge.to.key()).or_insert((from, edge));
        }
    }
    for (from, edge) in jumps.into_values() {
        let [user, won] = [from, &edge.to].map(|it| format!("{} {}", it.artifact, it.version));
        notes.push(format!(
            "{user} gets {won} in place of {}, a major version away; no break was found",
            edge.asked
        ));
    }
    notes
}
