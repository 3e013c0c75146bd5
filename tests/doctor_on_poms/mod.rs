//! `pandora doctor` on each kind of Maven project. Maven's own `package` and the JVM say whether a
//! fix has worked.

mod fixes;
mod mavens;
mod pins;
mod reactors;
mod refusals;
mod verdicts;

use std::process::Command;

use crate::support::assert_has;
use crate::support::maven::{self, mvn};
use crate::support::menu::{self, MENDED, SUMMARY, USER};
use crate::support::process::{Outcome, Run};
use crate::support::sandbox::{PANDORA, Sandbox};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const GOAL: &str =
    concat!("io.pandora:pandora-maven-plugin:", env!("CARGO_PKG_VERSION"), ":doctor");
const GOALS: &str = "<goals><goal>prepare</goal><goal>repackage</goal></goals>";
const PARENT: &str =
    "<parent><groupId>example</groupId><artifactId>all</artifactId><version>1</version></parent>";

/// The menu app, with these elements added to its POM.
fn project(more: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    write_menu(&sandbox, ".", more);
    sandbox
}

fn write_menu(sandbox: &Sandbox, folder: &str, more: &str) {
    sandbox.write(&format!("{folder}/pom.xml"), menu::pom(more));
    sandbox.write_all(&format!("{folder}/src"), &menu::sources());
}

fn parent_pom(more: &str) -> String {
    let coordinates = PARENT.replace("<parent>", "").replace("</parent>", "");
    format!(
        "<project><modelVersion>4.0.0</modelVersion>{coordinates}<packaging>pom</packaging>\
         {more}</project>"
    )
}

/// Pandora's `<plugin>` element.
fn plugin(more: &str) -> String {
    format!(
        "<plugin><groupId>io.pandora</groupId><artifactId>pandora-maven-plugin</artifactId>\
         <version>{VERSION}</version>{more}</plugin>"
    )
}

fn execution(content: &str) -> String {
    format!("<executions><execution>{content}</execution></executions>")
}

fn build(plugins: &str) -> String {
    format!("<build><plugins>{plugins}</plugins></build>")
}

fn command(sandbox: &Sandbox, words: &str) -> Command {
    let mut command = sandbox.command(PANDORA);
    command.env("MAVEN_OPTS", maven::options()).args(words.split(' '));
    command
}

fn pandora(sandbox: &Sandbox, words: &str) -> Outcome {
    command(sandbox, words).run()
}

/// Both streams of a run that has ended with this status.
#[track_caller]
fn said(outcome: Outcome, status: i32) -> String {
    let both = outcome.stdout + &outcome.stderr;
    assert_eq!(outcome.status, status, "{both}");
    both
}

#[track_caller]
fn assert_packages_the_cured_app(sandbox: &Sandbox, folder: &str, jar: &str) {
    mvn(sandbox, folder, &["package"]).ok();
    assert_eq!(sandbox.java(&format!("-jar {jar}")).ok(), MENDED);
}
