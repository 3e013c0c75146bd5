//! Runs Maven, once for all graphs, on a throwaway project with one module for each.

mod listing;
mod memory;
mod setup;

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use pandora_sar::jar::Jar;
use pandora_sar::{Error, Result, output};

use crate::coordinates::{Coordinates, parse_exclusion};
use crate::lock::Request;
use crate::resolved::Artifact;
use listing::artifacts_in;
pub use listing::listed_in;
use memory::Question;
pub use memory::remember_graphs_in;
use setup::Setup;

const LIST_GOAL: &str = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:list";
const TREE_GOAL: &str = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:tree";
const EFFECTIVE_POM_GOAL: &str = "org.apache.maven.plugins:maven-help-plugin:3.5.1:effective-pom";
const LISTING: &str = "resolved.txt";
/// Maven would copy each build of a snapshot to one file, and name that.
const KEEP_BUILDS_APART: &str = "-Daether.artifactResolver.snapshotNormalization=false";
const PROJECT: &str = "<project xmlns=\"http://maven.apache.org/POM/4.0.0\">\
    <modelVersion>4.0.0</modelVersion><groupId>io.pandora.resolve</groupId><version>1</version>";

/// Each graph's artifacts, in class path order. `config` is only for messages.
pub fn resolve(requests: &[Request], config: &str) -> Result<Vec<Vec<Artifact>>> {
    resolve_in(Path::new("."), requests, config)
}

/// The same, with the settings and repositories of the Maven project in this folder, if any.
pub fn resolve_in(folder: &Path, requests: &[Request], config: &str) -> Result<Vec<Vec<Artifact>>> {
    let repositories = local_repositories();
    let question = |request| Question { pom: pom(0, request, ""), repositories: &repositories };
    let read = |request, answer: &str| artifacts_in(answer, &pom(0, request, ""));
    let recall = |request| {
        let artifacts = read(request, &question(request).recall()?).ok()?;
        (!artifacts.is_empty() && artifacts.iter().all(|it| it.path.exists())).then_some(artifacts)
    };
    if let Some(known) = requests.iter().map(recall).collect() {
        return Ok(known);
    }
    let mut arguments = listing_arguments(Path::new(LISTING), "runtime");
    if memory::is_on() {
        arguments = tree_and_listing_arguments(Path::new(LISTING), "runtime");
    }
    arguments
        .extend(for_pinned_builds(&String::from_iter(requests.iter().map(|it| pom(0, it, "")))));
    let answers = ask(&Setup::of(folder)?, requests, &arguments, config)?;
    requests.iter().zip(&answers).for_each(|(request, answer)| question(request).keep(answer));
    requests.iter().zip(&answers).map(|(request, answer)| read(request, answer)).collect()
}

fn for_pinned_builds(pom: &str) -> Option<String> {
    listing::builds_named_in(pom).next().map(|_| KEEP_BUILDS_APART.to_owned())
}

/// What the goals wrote for each graph. To learn the project's repositories costs a run of Maven,
/// so those of a parent that is not on disk are looked for only after a failure.
fn ask(
    setup: &Setup,
    requests: &[Request],
    arguments: &[String],
    config: &str,
) -> Result<Vec<String>> {
    let ask = |repositories: &str| ask_with(repositories, setup, requests, arguments, config);
    let poms = setup.poms_text();
    if poms.contains("<repositories>") {
        // A POM that Maven cannot read must not stop a build that needs none of its repositories.
        return ask(&repositories_of(setup).unwrap_or_default());
    }
    match ask("") {
        Err(failure) if poms.contains("<parent>") => ask(&repositories_of(setup).or(Err(failure))?),
        answers => answers,
    }
}

fn repositories_of(setup: &Setup) -> Result<String> {
    let Some(pom) = setup.pom() else { return Ok(String::new()) };
    let effective = tempfile::NamedTempFile::new()?;
    let output = format!("-Doutput={}", effective.path().display());
    run_on_project(&pom, &["--non-recursive".to_owned(), EFFECTIVE_POM_GOAL.to_owned(), output])?;
    Ok(setup::repositories_in(&String::from_utf8_lossy(&fs_err::read(effective.path())?))
        .to_owned())
}

fn ask_with(
    repositories: &str,
    setup: &Setup,
    requests: &[Request],
    arguments: &[String],
    config: &str,
) -> Result<Vec<String>> {
    let project = tempfile::Builder::new().prefix("pandora-maven-").tempdir()?;
    setup.lend_settings_to(project.path())?;
    let module = |index: usize| project.path().join(format!("graph{index}"));
    let mut modules = String::new();
    for (index, request) in requests.iter().enumerate() {
        fs_err::create_dir(module(index))?;
        fs_err::write(module(index).join("pom.xml"), pom(index, request, repositories))?;
        modules += &format!("<module>graph{index}</module>");
    }
    let root = format!(
        "{PROJECT}<artifactId>all</artifactId><packaging>pom</packaging><modules>{modules}</modules></project>"
    );
    fs_err::write(project.path().join("pom.xml"), root)?;

    run(setup, &project.path().join("pom.xml"), arguments, requests, config)?;
    (0..requests.len())
        .map(|index| Ok(fs_err::read_to_string(module(index).join(LISTING))?))
        .collect()
}

/// The jars of some graphs of Pandora's own choosing, each resolved alone.
pub fn fetch(graphs: &[Vec<String>]) -> Result<Vec<Jar>> {
    let request = |graph: &Vec<String>| {
        Request::of(&graph.join(", "), graph.iter().flat_map(|it| Coordinates::parse(it)).collect())
    };
    let resolved = resolve(&Vec::from_iter(graphs.iter().map(request)), "the check")?;
    resolved.iter().flatten().map(Artifact::jar).collect()
}

/// The file of one artifact. Maven runs unless it is a release in the local repository.
pub fn fetch_file(artifact: &Coordinates) -> Result<PathBuf> {
    let mut paths = local_repositories().into_iter().map(|it| it.join(artifact.repository_path()));
    if let Some(path) = paths.find(|path| path.is_file() && !artifact.is_snapshot()) {
        return Ok(path);
    }
    let name = artifact.to_string();
    let request =
        Request { exclude: vec!["*:*".to_owned()], ..Request::of(&name, vec![artifact.clone()]) };
    let file = resolve(&[request], "the command line")?.concat().into_iter().next();
    file.map(|it| it.path).ok_or_else(|| Error::plain(format!("Maven gave no file for {name}")))
}

/// Of these artifacts alone, the jars that some repository has.
pub fn fetch_available(artifacts: &[Coordinates]) -> Result<Vec<Jar>> {
    let repositories = local_repositories();
    let find = |coordinates: &Coordinates| {
        let mut paths = repositories.iter().map(|it| it.join(coordinates.repository_path()));
        let path = paths.find(|path| path.is_file())?;
        Some(Artifact { coordinates: coordinates.clone(), path, is_own: false })
    };
    let lacking = Vec::from_iter(artifacts.iter().filter(|it| find(it).is_none()).cloned());
    let request = Request { exclude: vec!["*:*".to_owned()], ..Request::of("versions", lacking) };
    let mut fetched = Vec::new();
    if !request.dependencies.is_empty() {
        // A POM may hold one version of an artifact. Maven fails if any is missing, but gets the rest.
        let alone =
            |it: &Coordinates| Request { dependencies: vec![it.clone()], ..request.clone() };
        let requests = Vec::from_iter(request.dependencies.iter().map(alone));
        fetched = resolve(&requests, "the doctor").unwrap_or_default().concat();
    }
    let elsewhere =
        |wanted: &Coordinates| fetched.iter().find(|it| it.coordinates == *wanted).cloned();
    artifacts
        .iter()
        .filter_map(|it| find(it).or_else(|| elsewhere(it)))
        .map(|it| it.jar())
        .collect()
}

/// The verbose tree of one graph, for which Maven needs only POMs.
pub fn tree(request: &Request, config: &str) -> Result<String> {
    let question = Question { pom: pom(0, request, ""), repositories: &local_repositories() };
    if let Some(known) = question.recall() {
        return Ok(known);
    }
    let arguments = tree_arguments(Path::new(LISTING));
    let setup = Setup::of(Path::new("."))?;
    let answer = ask(&setup, std::slice::from_ref(request), &arguments, config)?.concat();
    question.keep(&answer);
    Ok(answer)
}

pub fn run_on_project(pom: &Path, arguments: &[String]) -> Result<()> {
    let setup = Setup::of(output::parent_of(pom))?;
    run(&setup, &std::path::absolute(pom)?, arguments, &[], &pom.display().to_string())
}

fn listing_arguments(file: &Path, scope: &str) -> Vec<String> {
    let own = [LIST_GOAL, "-DoutputAbsoluteArtifactFilename=true", "-DoutputEncoding=UTF-8"];
    let chosen = [format!("-DincludeScope={scope}"), format!("-DoutputFile={}", file.display())];
    own.map(str::to_owned).into_iter().chain(chosen).collect()
}

/// Both goals add to one file: first the tree, and after a blank line the list of files.
pub fn tree_and_listing_arguments(file: &Path, scope: &str) -> Vec<String> {
    [tree_arguments(file), listing_arguments(file, scope), vec!["-DappendOutput".to_owned()]]
        .concat()
}

fn tree_arguments(file: &Path) -> Vec<String> {
    vec![TREE_GOAL.to_owned(), "-Dverbose".to_owned(), format!("-DoutputFile={}", file.display())]
}

/// The run-time class path of a user's own project.
pub fn of_project(pom: &Path) -> Result<Vec<Artifact>> {
    let listing = tempfile::NamedTempFile::new()?;
    let mut arguments = listing_arguments(listing.path(), "runtime");
    arguments.push(KEEP_BUILDS_APART.to_owned());
    run_on_project(pom, &arguments)?;
    let answer = fs_err::read_to_string(listing.path())?;
    // A library's POM may pin a build of a snapshot too.
    let mut poms = Setup::of(output::parent_of(pom))?.poms_text();
    for (library, _) in listed_in(&answer)? {
        let own = fs_err::read(library.path.with_extension("pom")).unwrap_or_default();
        poms += &String::from_utf8_lossy(&own);
    }
    artifacts_in(&answer, &poms)
}

fn run(
    setup: &Setup,
    pom: &Path,
    arguments: &[String],
    requests: &[Request],
    config: &str,
) -> Result<()> {
    let mut words =
        ["--batch-mode", "--quiet", "--fail-at-end", "--file"].map(OsString::from).to_vec();
    words.push(pom.into());
    words.extend(arguments.iter().map(OsString::from));
    let output = setup.run(&words).map_err(|error| {
        Error::new(
            format!("{config} has Maven coordinates to resolve, but `mvn` cannot be run: {error}"),
            "install Maven 3.6.3 or later and put it on PATH, or list the files in `jars`",
        )
    })?;
    if !output.status.success() {
        let log = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        return Err(failure(&log, requests, config));
    }
    Ok(())
}

fn pom(index: usize, request: &Request, repositories: &str) -> String {
    let exclusions: String = request
        .exclude
        .iter()
        .filter_map(|exclusion| parse_exclusion(exclusion))
        .map(|(group, artifact)| format!("<exclusion><groupId>{group}</groupId><artifactId>{artifact}</artifactId></exclusion>"))
        .collect();
    // Management reaches only transitive dependencies, so direct ones are overridden here.
    let direct = request.dependencies.iter().map(|asked| {
        let patched = request.overrides.iter().find(|patch| patch.same_artifact(asked));
        dependency(asked, &patched.unwrap_or(asked).version, &exclusions)
    });
    let managed: String =
        request.overrides.iter().map(|patch| dependency(patch, &patch.version, "")).collect();
    format!(
        "{PROJECT}<artifactId>graph{index}</artifactId><packaging>pom</packaging>{repositories}\
         <dependencyManagement><dependencies>{managed}</dependencies></dependencyManagement>\
         <dependencies>{}</dependencies></project>",
        direct.collect::<String>()
    )
}

fn dependency(coordinates: &Coordinates, version: &str, exclusions: &str) -> String {
    let Coordinates { group, artifact, kind, classifier, .. } = coordinates;
    format!(
        "<dependency><groupId>{group}</groupId><artifactId>{artifact}</artifactId>\
         <version>{version}</version><type>{kind}</type><classifier>{classifier}</classifier>\
         <exclusions>{exclusions}</exclusions></dependency>"
    )
}

fn failure(log: &str, requests: &[Request], config: &str) -> Error {
    let errors = log.lines().filter_map(|line| Some(line.split_once("[ERROR]")?.1.trim()));
    let mut reasons: Vec<&str> =
        errors.take_while(|line| !line.starts_with("->") && !line.is_empty()).take(4).collect();
    if reasons.is_empty() {
        reasons = log.lines().take(4).collect();
    }
    let reason = reasons.join("\n  ");
    let failed = |index: &usize| reason.contains(&format!(":graph{index}:"));
    let (subject, detail) = match (0..requests.len()).find(failed) {
        Some(index) => (
            format!("[{}] of {config}", requests[index].name),
            reason.split_once(":pom:1").map(|(_, rest)| rest),
        ),
        None => (config.to_owned(), None),
    };
    let detail =
        detail.unwrap_or(&reason).trim_start_matches([':', ' ', '\n']).replace(" -> [Help 1]", "");
    Error::new(
        format!("Maven could not resolve {subject}:\n  {detail}"),
        "check the coordinates, and that `mvn` runs and reaches the repositories in its settings.xml",
    )
}

/// Where the local repository may be, found without starting Maven. A wrong guess is harmless,
/// since files are taken only by their locked hash.
pub fn local_repositories() -> Vec<PathBuf> {
    let options =
        ["MAVEN_ARGS", "MAVEN_OPTS"].map(|name| env::var(name).unwrap_or_default()).join(" ");
    let property = |name: &str| {
        options
            .split_whitespace()
            .filter_map(|word| word.strip_prefix(name))
            .map(PathBuf::from)
            .next_back()
    };
    if let Some(repository) = property("-Dmaven.repo.local=") {
        return vec![repository];
    }
    let homes = property("-Duser.home=").into_iter().chain(pandora_system::places::home());
    homes
        .flat_map(|home| {
            configured_repository(&home).into_iter().chain([home.join(".m2/repository")])
        })
        .collect()
}

fn configured_repository(home: &Path) -> Option<PathBuf> {
    let settings = fs_err::read_to_string(home.join(".m2/settings.xml")).ok()?;
    let uncommented: String =
        settings.split("<!--").map(|part| part.rsplit("-->").next().unwrap_or(part)).collect();
    let value = uncommented.split_once("<localRepository>")?.1.split_once("</localRepository>")?.0;
    Some(value.trim().replace("${user.home}", home.to_str()?).into())
}
