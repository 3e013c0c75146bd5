//! Which version of a library the plugin gets.

use super::*;
use crate::versions::{Question, choose, needed_by};

/// For each jar of which the build has another version, why the plugin does not take that.
fn obstacles(plugin: &[Jar], build: &[Jar], fixed: &[usize]) -> Vec<String> {
    let (plugin, build) = (&Vec::from_iter(plugin), &Vec::from_iter(build));
    let choices = choose(&Question { plugin, fixed, build, version_tests: &TESTS, jdk: &NoJdk });
    choices.into_iter().map(|it| it.obstacle.unwrap_or_default()).collect()
}

#[test]
fn a_newer_version_is_taken_only_within_the_major_version() {
    let with = |version| obstacles(&[library(""), fitting("1.2")], &[fitting(version)], &[0]);
    assert!(with("1.2").is_empty());
    assert_eq!(with("1.10"), [""]);
    assert_eq!(with("1.1"), ["util-1.1.jar is older than util-1.2.jar"]);
    assert_eq!(with("2.0"), ["util-2.0.jar is another major version than util-1.2.jar"]);
}

#[test]
fn a_missing_method_is_named_in_any_major_version() {
    for version in ["1.3", "2.0"] {
        assert_eq!(
            obstacles(&[library(""), fitting("1.2")], &[lacking(version)], &[0]),
            ["lib.Api of lib-1.jar cannot link to void util.Text.own()"]
        );
    }
}

#[test]
fn a_version_that_the_user_chose_stays() {
    let found = obstacles(&[library(""), fitting("1.2")], &[fitting("1.3")], &[0, 1]);
    assert_eq!(found, ["the build file chooses util-1.2.jar for the plugin"]);
}

#[test]
fn a_family_changes_as_a_whole() {
    let more = |version| jar(&format!("util-more-{version}"), &["util.more.More; name util.Text"]);
    let plugin = [library(""), fitting("1.2"), more("1.2")];
    let found = obstacles(&plugin, &[lacking("1.3"), more("1.3")], &[0]);
    assert!(found.len() == 2 && found.iter().all(|it| it.contains("util.Text.own")), "{found:?}");
}

#[test]
fn a_newer_jar_must_run_on_the_versions_that_stay() {
    let plugin = [library(""), fitting("1.2"), jar("mid-1.0", &["mid.Mid"])];
    let util = jar("util-2.0", &["util.Text; method added()"]);
    let found =
        obstacles(&plugin, &[util, jar("mid-1.1", &["mid.Mid; call util.Text.added()"])], &[0]);
    assert_eq!(found[1], "mid.Mid of mid-1.1.jar cannot link to void util.Text.added()");
}

#[test]
fn a_newer_jar_is_not_taken_if_no_version_has_what_it_needs() {
    let plugin = [library(""), fitting("1.2"), jar("mid-1.0", &["mid.Mid"])];
    let found = obstacles(&plugin, &[jar("mid-1.1", &["mid.Mid; call util.Text.added()"])], &[0]);
    assert_eq!(found, ["mid.Mid of mid-1.1.jar cannot link to util.Text"]);
}

#[test]
fn a_version_check_at_run_time_objects() {
    let util =
        |version| jar(&format!("util-{version}"), &["util.Text; method own()", "util.Runtime"]);
    let found = obstacles(&[library(""), util("1.2")], &[util("1.3")], &[0]);
    assert_eq!(found, ["util-1.2.jar checks its version at run time"]);
}

#[test]
fn a_check_within_a_family_objects_only_to_a_mix() {
    let core = |version| jar(&format!("actor-core-{version}"), &["actor.System"]);
    let stream =
        |version| jar(&format!("actor-stream-{version}"), &["actor.s.S; name actor.System"]);
    let plugin = [jar("lib-1", &["lib.Api"]), core("1.2"), stream("1.2")];
    assert_eq!(obstacles(&plugin, &[core("1.3"), stream("1.3")], &[0]), ["", ""]);
    assert!(obstacles(&plugin, &[core("1.3")], &[0])[0].contains("at run time"));
}

#[test]
fn a_newer_jar_brings_its_new_dependencies() {
    let user = jar("util-1.3", &["util.Text; name one.One"]);
    let spare = [
        jar("two-1", &["two.Two"]),
        jar("idle-1", &["idle.Idle"]),
        jar("one-1", &["one.One; name two.Two"]),
    ];
    assert_eq!(needed_by(&[&user], &Vec::from_iter(&spare)), [0, 2]);
}
