//! Which libraries have one copy although no type is seen to cross.

use PluginPlace::{Dropped, Private};

use super::*;

fn alike() -> Case {
    Case { app: vec![fitting("1.2")], plugin: vec![library(""), fitting("1.2")], ..Case::default() }
}

#[test]
fn the_same_version_has_one_copy() {
    assert_eq!((alike().places(), alike().app_places()), (vec![Dropped], vec![AppPlace::Open]));
}

#[test]
fn another_version_stays_apart() {
    let case = Case { app: vec![fitting("2.0")], ..alike() };
    assert_eq!((case.places(), case.app_places()), (vec![Private], vec![AppPlace::Hidden]));
}

#[test]
fn keep_prevents_it() {
    for settings in [
        Settings { kept_jars: vec![1], ..Settings::default() },
        Settings { keeps_all: true, ..Settings::default() },
    ] {
        assert_eq!(Case { settings, ..alike() }.places(), [Private]);
    }
}

#[test]
fn a_package_private_call_cannot_cross_loaders() {
    let util = || jar("util-1.2", &["util.Text; package-private own()"]);
    assert_eq!(
        Case { app: vec![util()], plugin: vec![library(""), util()], ..Case::default() }.places(),
        [Private]
    );
}

#[test]
fn a_library_that_is_broken_in_the_app_is_not_shared() {
    let mid = || jar("mid-1", &["mid.Mid; call util.Text.own()"]);
    let with = |util| Case {
        app: vec![mid(), util],
        plugin: vec![jar("lib-1", &["lib.Api; name mid.Mid"]), mid(), fitting("1.2")],
        ..Case::default()
    };
    assert_eq!(with(lacking("2.0")).places(), [Private, Private]);
    assert_eq!(with(fitting("2.0")).places(), [Dropped, Private]);
}

#[test]
fn a_shared_library_passes_the_plugin_no_private_type() {
    let with = |mid: &str, call: &str, util| Case {
        app: vec![jar("mid-1", &[mid]), util],
        plugin: vec![library(call), jar("mid-1", &[mid]), fitting("1.2")],
        ..Case::default()
    };
    let (takes, call) = ("mid.Mid; method take(util.Text)", "; call mid.Mid.take(util.Text)");
    assert_eq!(with(takes, call, lacking("2.0")).places(), [Private, Private]);
    assert_eq!(with(takes, call, fitting("2.0")).places(), [Dropped, Dropped]);
    assert_eq!(
        with("mid.Mid extends util.Text", "; name mid.Mid", lacking("2.0")).places(),
        [Private, Private]
    );
}

#[test]
fn there_is_one_log_in_any_version() {
    let api = |version| jar(&format!("slf4j-api-{version}"), &["org.slf4j.Logger"]);
    let case =
        Case { app: vec![api("2.0")], plugin: vec![library(""), api("1.7")], ..Case::default() };
    assert_eq!(
        (case.places(), case.plan().imported_packages),
        (vec![Dropped], vec!["org.slf4j.**".to_owned()])
    );
}

#[test]
fn a_second_spring_fails_the_build() {
    let case = Case {
        app: vec![jar("spring-core-6", &["org.springframework.Core"])],
        plugin: vec![
            jar("lib-1", &["lib.Api; call org.springframework.Core.old()"]),
            jar("spring-core-4", &["org.springframework.Core; method old()"]),
        ],
        reached: vec!["lib.Api"],
        ..Case::default()
    };
    assert_eq!(case.problems(), [ProblemKind::NoCommonVersion]);
    assert_eq!(Case { reached: Vec::new(), ..case }.places(), [Dropped]);
}

#[test]
fn an_add_on_makes_one_copy_or_is_hidden() {
    let with = |util| Case {
        app: vec![
            util,
            jar("extra-1", &["extra.Module extends util.Text", "META-INF/util/util.Extension"]),
        ],
        ..alike()
    };
    assert_eq!(with(fitting("2.0")).app_places(), [AppPlace::Open; 2]);
    assert_eq!(with(lacking("2.0")).app_places(), [AppPlace::Hidden; 2]);
    assert_eq!(with(lacking("2.0")).problems(), [ProblemKind::MayBeIgnored]);
}
