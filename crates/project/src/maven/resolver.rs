//! Resolves with one run of Maven for all requests, on a throwaway project with a module for each.

use std::cell::OnceCell;
use std::path::Path;

use pandora_sar::{Error, Result};

use super::command::MavenCommand;
use super::{listing, metadata, tree};
use crate::coordinates::{Coordinates, parse_exclusion, snapshot_of};
use crate::graph::{DependencyGraph, Node};
use crate::local_repository;
use crate::log::Log;
use crate::resolver::{GraphName, Releases, Request, Resolution, Resolver, fill_in};
use crate::xml::{Document, ROOT};

const EFFECTIVE_POM: &str = "org.apache.maven.plugins:maven-help-plugin:3.5.1:effective-pom";
/// Maven would copy each build of a snapshot to one file, and name that.
const KEEP_BUILDS_APART: &str = "-Daether.artifactResolver.snapshotNormalization=false";
const PROJECT: &str = "<project xmlns=\"http://maven.apache.org/POM/4.0.0\">\
    <modelVersion>4.0.0</modelVersion><groupId>io.pandora.resolve</groupId><version>1</version>\
    <packaging>pom</packaging>";
const TREE: &str = "tree.txt";
const LISTING: &str = "list.txt";

pub struct MavenResolver<'a> {
    command: MavenCommand<'a>,
    /// What has the coordinates, for messages.
    label: String,
    /// The `<repositories>` element of the Maven project in the folder, if there is one.
    repositories: OnceCell<String>,
}

impl<'a> MavenResolver<'a> {
    /// A Maven project in `folder` lends its settings and its repositories.
    pub fn new(folder: &Path, label: &str, log: &'a dyn Log) -> Result<Self> {
        let command = MavenCommand::in_folder(folder, log)?;
        Ok(Self { command, label: label.to_owned(), repositories: OnceCell::new() })
    }

    /// `None` also for a POM that Maven cannot read, which must not stop a build that needs no
    /// repository of it.
    fn read_repositories(&self) -> Option<String> {
        let pom = Some(self.command.folder.join("pom.xml")).filter(|pom| pom.is_file())?;
        let file = tempfile::NamedTempFile::new().ok()?;
        let output = format!("-Doutput={}", file.path().display());
        self.command.run(&pom, &["--quiet", "--non-recursive", EFFECTIVE_POM, &output]).ok()?;
        let effective = Document::parse(fs_err::read(file.path()).ok()?).ok()?;
        let element = &effective.elements[effective.find(ROOT, &["repositories"])?];
        Some(String::from_utf8_lossy(&effective.bytes[element.whole.clone()]).into_owned())
    }

    fn ask(&self, requests: &[&Request]) -> Result<Vec<Resolution>> {
        let mut names = Vec::from_iter(requests.iter().map(|it| it.name.to_string()));
        names.dedup();
        self.command.log.note(&format!("resolving {} with Maven", names.join(", ")));
        let repositories =
            self.repositories.get_or_init(|| self.read_repositories().unwrap_or_default());
        let project = tempfile::Builder::new().prefix("pandora-maven-").tempdir()?;
        self.command.lend_settings_to(project.path())?;
        let module = |index: usize| project.path().join(format!("graph{index}"));
        let mut modules = String::new();
        for (index, request) in requests.iter().enumerate() {
            fs_err::create_dir(module(index))?;
            fs_err::write(module(index).join("pom.xml"), pom(index, request, repositories))?;
            modules += &format!("<module>graph{index}</module>");
        }
        let root = project.path().join("pom.xml");
        let all = format!("<artifactId>all</artifactId><modules>{modules}</modules></project>");
        fs_err::write(&root, format!("{PROJECT}{all}"))?;

        let mut arguments = vec!["--quiet", "--fail-at-end", "validate"];
        let pins_a_build = requests.iter().any(|it| !pinned_builds(it).is_empty());
        arguments.extend(pins_a_build.then_some(KEEP_BUILDS_APART));
        let errors = match self.command.run(&root, &arguments) {
            Ok(finished) => finished.errors(),
            Err(error) => {
                let message =
                    format!("{} has Maven coordinates to resolve, but {error}", self.label);
                return Ok(vec![
                    Resolution::Unavailable(Error { message, ..error });
                    requests.len()
                ]);
            }
        };
        let answer = |(index, request): (usize, &&Request)| match read(&module(index), request)? {
            Some(graph) => Ok(Resolution::Found(graph)),
            None => Ok(self.failure(request, errors_of(index, &errors))),
        };
        requests.iter().enumerate().map(answer).collect()
    }

    fn failure(&self, request: &Request, errors: &str) -> Resolution {
        let error = Error::new(
            format!("Maven could not resolve [{}] of {}:\n  {errors}", request.name, self.label),
            "check the coordinates, and that `mvn` runs and reaches the repositories in its settings.xml",
        );
        if says_not_found(errors) {
            Resolution::NotFound(error)
        } else {
            Resolution::Unavailable(error)
        }
    }
}

impl Resolver for MavenResolver<'_> {
    fn resolve(&self, requests: &[Request]) -> Result<Vec<Resolution>> {
        let known = requests.iter().map(|it| downloaded(it).map(Resolution::Found)).collect();
        fill_in(known, |open| self.ask(&Vec::from_iter(open.iter().map(|&at| &requests[at]))))
    }

    /// To resolve a range, Maven downloads each repository's list into the folder above the library's
    /// jar. No release is in this range, so it downloads nothing else.
    fn releases(&self, libraries: &[Coordinates]) -> Result<Vec<Releases>> {
        let beyond_all = libraries.iter().map(|it| it.with_version("[999999999999,)"));
        let mut present =
            self.look_up(&Vec::from_iter(libraries.iter().cloned().chain(beyond_all)))?;
        let ranges = present.split_off(libraries.len());
        let releases = |(present, range): (Resolution, Resolution)| {
            let graph = present.required()?;
            let jar = graph.nodes.first().and_then(|node| node.path.as_deref());
            let versions = jar.and_then(|it| it.ancestors().nth(2)).map(metadata::versions_in);
            match (versions.unwrap_or_default(), range) {
                (versions, Resolution::Unavailable(error))
                    if versions.is_empty() && !error.message.contains("No versions available") =>
                {
                    Err(error)
                }
                (versions, _) => Ok(versions),
            }
        };
        Ok(present.into_iter().zip(ranges).map(releases).collect())
    }
}

/// The answer to an empty request, or to a look-up of releases that are in the local repository.
fn downloaded(request: &Request) -> Option<DependencyGraph> {
    let is_lookup = request.name == GraphName::Lookup && request.is_for_files();
    let node = |artifact: &Coordinates| {
        let release = Some(artifact).filter(|it| is_lookup && !it.is_snapshot())?;
        let path = local_repository::find(release, &local_repository::candidates())?;
        Some(Node::shipped(artifact.clone(), Some(path)))
    };
    let nodes = request.dependencies.iter().map(node).collect::<Option<_>>()?;
    Some(DependencyGraph { nodes, edges: Vec::new() })
}

fn pinned_builds(request: &Request) -> Vec<&Coordinates> {
    let named = request.dependencies.iter().chain(&request.overrides);
    named.filter(|it| snapshot_of(&it.version).is_some()).collect()
}

fn needs_tree(request: &Request) -> bool {
    request.name.is_of_app() || request.name == GraphName::Outline
}

/// `None` if a goal has failed, and so has written nothing.
fn read(module: &Path, request: &Request) -> Result<Option<DependencyGraph>> {
    let text = |name: &str| fs_err::read_to_string(module.join(name)).ok();
    let tree = text(TREE).map(|text| tree::parse(&text)).transpose()?;
    if request.name == GraphName::Outline {
        return Ok(tree);
    }
    let Some(listing) = text(LISTING) else { return Ok(None) };
    let mut graph = tree.unwrap_or_default();
    // The listing has the files, in class path order. It leaves out what is only a POM.
    graph.nodes.retain(|node| node.coordinates.kind == "pom");
    graph.nodes.splice(0..0, listing::parse(&listing, &pinned_builds(request))?);
    Ok(Some(graph))
}

fn pom(index: usize, request: &Request, repositories: &str) -> String {
    let exclusion = |(group, artifact)| {
        format!(
            "<exclusion><groupId>{group}</groupId><artifactId>{artifact}</artifactId></exclusion>"
        )
    };
    let exclusions: String =
        request.exclude.iter().filter_map(|it| parse_exclusion(it)).map(exclusion).collect();
    let direct = String::from_iter(request.roots().map(|it| dependency(&it, &exclusions)));
    let managed = String::from_iter(request.overrides.iter().map(|it| dependency(it, "")));
    let mut executions = String::new();
    if needs_tree(request) {
        executions += &execution("tree", TREE, "<verbose>true</verbose>");
    }
    if request.name != GraphName::Outline {
        let settings = "<includeScope>runtime</includeScope>\
                        <outputAbsoluteArtifactFilename>true</outputAbsoluteArtifactFilename>";
        executions += &execution("list", LISTING, settings);
    }
    format!(
        "{PROJECT}<artifactId>graph{index}</artifactId>{repositories}\
         <dependencyManagement><dependencies>{managed}</dependencies></dependencyManagement>\
         <dependencies>{direct}</dependencies><build><plugins><plugin>\
         <artifactId>maven-dependency-plugin</artifactId><version>3.8.1</version>\
         <executions>{executions}</executions></plugin></plugins></build></project>"
    )
}

fn execution(goal: &str, file: &str, settings: &str) -> String {
    format!(
        "<execution><id>{goal}</id><phase>validate</phase><goals><goal>{goal}</goal></goals>\
         <configuration><outputFile>{file}</outputFile><outputEncoding>UTF-8</outputEncoding>\
         {settings}</configuration></execution>"
    )
}

fn dependency(coordinates: &Coordinates, exclusions: &str) -> String {
    let Coordinates { group, artifact, kind, classifier, version } = coordinates;
    format!(
        "<dependency><groupId>{group}</groupId><artifactId>{artifact}</artifactId>\
         <version>{version}</version><type>{kind}</type><classifier>{classifier}</classifier>\
         <exclusions>{exclusions}</exclusions></dependency>"
    )
}

/// The part of Maven's errors that is about one module, or all if none is.
fn errors_of(index: usize, errors: &str) -> &str {
    let mut failures = errors.split("Failed to execute goal");
    let own = failures.find_map(|it| it.split_once(&format!(" on project graph{index}:")));
    let own = own.map_or(errors, |(_, rest)| rest);
    own.split_once(":pom:1").map_or(own, |(_, rest)| rest).trim_matches([':', ' ', '\n'])
}

/// Maven 3 and 4 use these words. Any failure that they do not explain may be the network's.
fn says_not_found(errors: &str) -> bool {
    let has_any = |words: &[&str]| words.iter().any(|it| errors.contains(it));
    has_any(&["Could not find artifact", "was not found in", "Failure to find"])
        && !has_any(&["offline mode", "not transfer", "to transfer"])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_module_has_its_own_failure() {
        let errors = "Failed to execute goal on project graph1: Could not resolve dependencies for \
            project io.pandora.resolve:graph1:pom:1: Could not find artifact g:a:jar:1 in central\n  \
            Failed to execute goal on project graph10: Could not resolve dependencies for project \
            io.pandora.resolve:graph10:pom:1: Cannot access central in offline mode";
        assert_eq!(errors_of(1, errors), "Could not find artifact g:a:jar:1 in central");
        assert!(says_not_found(errors_of(1, errors)));
        assert!(!says_not_found(errors_of(10, errors)));
        assert!(!says_not_found(errors_of(2, errors)));
        assert!(!says_not_found("Connection reset"));
    }
}
