//! Words conflicts, cures and notes.

use std::collections::BTreeMap;

use pandora_boundary::dependencies::Edge;
use pandora_check::{Edit, Nature, toml_lines};
use pandora_sar::jar::Jar;
use pandora_sar::plugin::Plugin;
use pandora_system::processes::shell_word;

use super::blame::{self, Case, Evidence, Judge, State};
use super::cures::Isolation;
use super::diagnosis::{Conflict, Cure, Library, Remedy};
use super::patient::Syntax;
use crate::coordinates::Coordinates;

pub fn conflict(
    judge: &Judge,
    case: &Case,
    version: Option<Vec<Coordinates>>,
    isolation: Isolation,
) -> Conflict {
    let finding = &case.clashes[0].finding;
    let mut cures = Vec::from_iter(version.map(|pins| version_cure(judge, &pins)));
    let mut obstacles = Vec::new();
    match isolation {
        Isolation::Proved { artifacts, warnings, plugins } => {
            cures.push(Cure { warnings, ..isolation_cure(judge, &artifacts, &plugins) });
        }
        Isolation::Failed(reasons) => obstacles = reasons,
    }
    if cures.is_empty() && case.clashes[0].is_in_plugin {
        // The plugin's own settings may be the cause, and the check has the advice on those.
        let fixes = Vec::from_iter(finding.fixes.iter().map(|fix| fix.advice.as_str()));
        obstacles = vec![format!("the check says: {}; {}", finding.cause, fixes.join(", or "))];
    }
    let (user, asked, won) = libraries(judge, case);
    Conflict {
        summary: summary(case, &user, asked.as_ref(), won.as_ref()),
        user,
        asked,
        won,
        error: finding.headline(),
        entry: finding.entry.clone().unwrap_or_default(),
        path: finding.path.clone(),
        findings: case.clashes.iter().map(|it| it.finding.key.clone()).collect(),
        cures,
        obstacles,
    }
}

fn libraries(judge: &Judge, case: &Case) -> (Library, Option<Library>, Option<Library>) {
    let own = Library { name: "the app's own code".to_owned(), version: None, through: Vec::new() };
    let user = case.user.as_ref().map_or(own, |jar| of_jar(judge, jar));
    let asked = match &case.evidence {
        Evidence::Asked(chain) => chain.last().map(|request| Library {
            name: request.to.clone(),
            version: Some(request.asked.clone()),
            through: user.through.iter().cloned().chain(chain.iter().map(step)).collect(),
        }),
        Evidence::Hidden(jar) => Some(of_jar(judge, jar)),
        Evidence::Unknown => None,
    };
    let won = match case.request() {
        Some(request) => Some(of_key(judge, &request.to)),
        None => case.won.as_ref().map(|jar| of_jar(judge, jar)),
    };
    (user, asked, won)
}

fn step(edge: &Edge) -> String {
    format!("{}:{}", edge.to, edge.asked)
}

fn of_key(judge: &Judge, key: &str) -> Library {
    let graph = judge.graph();
    let as_chosen = |edge: &Edge| match graph.is_overruled(edge) {
        true => format!("{}:{} (set in place of {})", edge.to, graph.won[&edge.to], edge.asked),
        false => step(edge),
    };
    Library {
        name: key.to_owned(),
        version: graph.won.get(key).cloned(),
        through: graph.path_to(key).into_iter().map(as_chosen).collect(),
    }
}

fn of_jar(judge: &Judge, jar: &Jar) -> Library {
    let (artifact, version) = jar.library();
    let mut library = judge.key_of(jar).map(|key| of_key(judge, key));
    // A plugin may have another version than the app's graph.
    library.take_if(|it| jar.coordinates.is_some() && it.version.as_deref() != version);
    library.unwrap_or_else(|| Library {
        name: if jar.coordinates.is_some() { jar.config_name() } else { artifact.to_owned() },
        version: version.map(str::to_owned),
        through: Vec::new(),
    })
}

fn short(library: &Library) -> String {
    let artifact = library.name.rsplit(':').next().unwrap_or(&library.name);
    library.version.as_ref().map_or(artifact.to_owned(), |version| format!("{artifact} {version}"))
}

fn summary(case: &Case, user: &Library, asked: Option<&Library>, won: Option<&Library>) -> String {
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
        (None, Some(won)) => format!("{user} was built for another version than {}", short(won)),
        (_, None) => match &case.clashes[0].nature {
            Nature::Absent(class) => format!("{user} needs {class}, which no jar has"),
            _ => format!("{user} does not agree with itself"),
        },
    }
}

fn version_cure(judge: &Judge, pins: &[Coordinates]) -> Cure {
    let names = Vec::from_iter(pins.iter().map(|it| it.artifact.as_str())).join(", ");
    let artifacts = Vec::from_iter(pins.iter().map(Coordinates::to_string));
    let is_declared = pins.iter().all(|pin| judge.graph().is_declared(&pin.key()));
    let dependency = |it: &Coordinates| {
        let Coordinates { group, artifact, version, .. } = it;
        format!(
            "<dependency><groupId>{group}</groupId><artifactId>{artifact}</artifactId>\
             <version>{version}</version></dependency>"
        )
    };
    let (place, lines) = match (judge.patient.syntax(), is_declared) {
        (Syntax::Config, true) => (", in `dependencies` of [app]", quoted(&artifacts)),
        (Syntax::Config, false) => (", added to `dependencies` of [app]", quoted(&artifacts)),
        (Syntax::Pom, true) => (", in <dependencies>", pins.iter().map(dependency).collect()),
        (Syntax::Pom, false) => {
            (", in <dependencyManagement>", pins.iter().map(dependency).collect())
        }
        (Syntax::Jar | Syntax::War, _) => (", where the app is built", artifacts.clone()),
        (Syntax::Tool, _) => ("", Vec::new()),
    };
    let advice = format!("use {names} {}{place}; it satisfies every library", pins[0].version);
    Cure { remedy: Remedy::Version, artifacts, advice, lines, warnings: Vec::new() }
}

fn quoted(artifacts: &[String]) -> Vec<String> {
    artifacts.iter().map(|it| format!("\"{it}\",")).collect()
}

fn isolation_cure(judge: &Judge, isolated: &[Coordinates], plugins: &[Plugin]) -> Cure {
    let artifacts = Vec::from_iter(isolated.iter().map(Coordinates::key));
    let names = Vec::from_iter(isolated.iter().map(|it| it.artifact.as_str())).join(" and ");
    let as_plugin = |library: &Coordinates| {
        let plugin = plugins.iter().filter(|it| it.name == library.artifact);
        let source = toml_lines::line("dependencies", &[library.to_string()]);
        [toml_lines::header(&library.artifact), source]
            .into_iter()
            .chain(Vec::from_iter(plugin.flat_map(export_lines)))
    };
    let (place, lines) = match judge.patient.syntax() {
        Syntax::Config => ("", vec!["[app]".to_owned(), toml_lines::line("isolate", &artifacts)]),
        Syntax::Pom => (
            ", in the <configuration> of pandora-maven-plugin",
            artifacts.iter().map(|it| format!("<isolate>{it}</isolate>")).collect(),
        ),
        Syntax::Jar => {
            let (jar, all) = (shell_word(&judge.patient.name()), artifacts.join(" "));
            ("", vec![format!("pandora isolate {jar} {all} -o isolated.jar")])
        }
        Syntax::War => {
            (", as a plugin of Tomcat's sar", isolated.iter().flat_map(as_plugin).collect())
        }
        Syntax::Tool => ("", Vec::new()),
    };
    let advice = format!("isolate {names}{place}; each side then keeps its versions");
    Cure { remedy: Remedy::Isolate, artifacts, advice, lines, warnings: Vec::new() }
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
pub fn notes(judge: &Judge, state: &State) -> Vec<String> {
    let mut notes = Vec::new();
    for case in state.conflicts.iter().filter(|it| !it.will_break) {
        let (user, asked, won) = libraries(judge, case);
        let summary = summary(case, &user, asked.as_ref(), won.as_ref());
        let finding = &case.clashes[0].finding;
        let caller = finding.caller.as_ref().map_or("", |frame| &frame.class);
        notes.push(format!("{summary}; if {caller} runs, it may meet {}", finding.headline()));
    }
    let graph = judge.graph();
    let is_told = |key: &str| {
        let mut cases = state.conflicts.iter().flat_map(|it| &it.won);
        cases.any(|jar| judge.key_of(jar).map(blame::group_of) == Some(blame::group_of(key)))
    };
    let mut jumps: BTreeMap<&str, &Edge> = BTreeMap::new();
    for edge in graph.edges.iter().filter(|it| graph.is_overruled(it) && !is_told(&it.to)) {
        if edge.from.is_some()
            && edge.asked.split('.').next() != graph.won[&edge.to].split('.').next()
        {
            jumps.entry(&edge.to).or_insert(edge);
        }
    }
    for (key, edge) in jumps {
        let user = short(&of_key(judge, edge.from.as_deref().unwrap_or_default()));
        let (asked, won) = (&edge.asked, short(&of_key(judge, key)));
        notes.push(format!(
            "{user} gets {won} in place of {asked}, a major version away; no break was found"
        ));
    }
    notes
}
