//! The flat class paths of cases, as Maven resolves them. Each is kept in its case's work folder.

use std::collections::BTreeMap;
use std::env;
use std::path::PathBuf;

use super::case::Case;
use crate::support::maven::SIDE_BY_SIDE;
use crate::support::process::Run;
use crate::support::sandbox::Sandbox;

const BUILD_CLASSPATH: &str =
    "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath";

/// Few enough that a run with an empty local repository ends within its time limit.
const MODULES_PER_RUN: usize = 20;

/// Resolves what these cases need and lack. Maven starts slowly, so each run takes many class paths.
pub fn resolve(cases: &[Case]) {
    let mut wanted = BTreeMap::new();
    for case in cases {
        let mut lists = vec![case.app_dependencies()];
        if case.conflict.as_ref().is_none_or(|conflict| conflict.stdout.is_none()) {
            lists.push(case.dependencies.clone());
        }
        wanted.extend(lists.into_iter().map(|list| (record_of(case, &list), list)));
    }
    wanted.retain(|record, _| {
        !fs_err::read_to_string(record)
            .is_ok_and(|it| env::split_paths(&it).all(|jar| jar.exists()))
    });
    Vec::from_iter(wanted).chunks(MODULES_PER_RUN).for_each(ask_maven);
}

/// The runtime class path of a project with these dependencies, once `resolve` has had the case.
pub fn of(case: &Case, dependencies: &[String]) -> Vec<PathBuf> {
    env::split_paths(&fs_err::read_to_string(record_of(case, dependencies)).unwrap()).collect()
}

fn record_of(case: &Case, dependencies: &[String]) -> PathBuf {
    let checksum = crc32fast::hash(dependencies.join("\n").as_bytes());
    case.work_folder().join(format!("class-path-{checksum:08x}"))
}

/// Writes each record from a module of its own, in one reactor.
fn ask_maven(wanted: &[(PathBuf, Vec<String>)]) {
    let sandbox = Sandbox::new();
    let mut modules = String::new();
    for (at, (_, dependencies)) in wanted.iter().enumerate() {
        let items: String = dependencies.iter().map(|it| dependency(it)).collect();
        let pom = pom(&format!("m{at}"), &format!("<dependencies>{items}</dependencies>"));
        sandbox.write(&format!("m{at}/pom.xml"), pom);
        modules += &format!("<module>m{at}</module>");
    }
    let root = format!("<packaging>pom</packaging><modules>{modules}</modules>");
    sandbox.write("pom.xml", pom("root", &root));
    let mut maven = sandbox.command("mvn");
    // Threads, since most of the time goes in waiting for downloads.
    maven.env("MAVEN_OPTS", SIDE_BY_SIDE).args(["-B", "-q", "-T4", BUILD_CLASSPATH]);
    maven.args(["-DincludeScope=runtime", "-Dmdep.outputFile=path"]).run().ok();
    for (at, (record, _)) in wanted.iter().enumerate() {
        fs_err::write(record, sandbox.read(&format!("m{at}/path"))).unwrap();
    }
}

fn dependency(coordinates: &str) -> String {
    let tags = ["groupId", "artifactId", "version"].iter().zip(coordinates.split(':'));
    let fields: String = tags.map(|(tag, value)| format!("<{tag}>{value}</{tag}>")).collect();
    format!("<dependency>{fields}</dependency>")
}

fn pom(artifact: &str, body: &str) -> String {
    format!(
        "<project><modelVersion>4.0.0</modelVersion><groupId>t</groupId>\
         <artifactId>{artifact}</artifactId><version>1</version>{body}</project>"
    )
}
