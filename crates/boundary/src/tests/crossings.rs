//! What happens when a type is seen to cross between two versions.

use PluginPlace::{Dropped, Exported, Private};
use ProblemKind::{MayBeIgnored, NoCommonVersion, UnreachedBreak, VersionRaised};

use super::*;

/// The app's own code passes a `util.Text` to the library, which has `util` 1.2.
fn passing(util: Jar) -> Case {
    Case {
        own: vec!["app.Main; call lib.Api.take(util.Text)"],
        app: vec![util],
        plugin: vec![library("; method take(util.Text)"), fitting("1.2")],
        reached: vec!["lib.Api"],
        ..Case::default()
    }
}

#[test]
fn the_apps_copy_serves_both_if_the_plugin_links() {
    for version in ["1.1", "2.0"] {
        let case = passing(fitting(version));
        assert_eq!((case.places(), case.problems()), (vec![Dropped], vec![]));
    }
}

#[test]
fn a_version_rises_within_its_major_version() {
    let case = passing(lacking("1.1"));
    assert_eq!((case.places(), case.app_places()), (vec![Exported], vec![AppPlace::Replaced]));
    assert_eq!(case.problems(), [VersionRaised]);
}

#[test]
fn any_other_change_is_left_to_the_user() {
    let declared = Settings { declared_jars: vec![0], ..Settings::default() };
    for (case, words) in [
        (passing(lacking("1.3")), "never lowers"),
        (passing(lacking("0.9")), "major version"),
        (Case { settings: declared, ..passing(lacking("1.1")) }, "declares util-1.1.jar"),
        (passing(jar("renamed-1.0", &["util.Text"])), "another artifact"),
    ] {
        let problem = case.plan().problems.remove(0);
        assert!(problem.message.contains(words), "{}", problem.message);
        assert_eq!((problem.kind, problem.to_declare), (NoCommonVersion, vec![1]));
    }
}

#[test]
fn a_version_does_not_rise_if_the_app_would_break() {
    let mut case = passing(jar("util-1.1", &["util.Text; method gone()"]));
    case.own.push("app.Other; call util.Text.gone()");
    let problem = case.plan().problems.remove(0);
    assert!(problem.kind == NoCommonVersion && problem.to_declare.is_empty());
}

#[test]
fn a_break_that_nothing_reaches_is_a_warning() {
    let case = Case { reached: Vec::new(), ..passing(lacking("2.0")) };
    assert_eq!((case.places(), case.problems()), (vec![Dropped], vec![UnreachedBreak]));
}

#[test]
fn an_older_copy_that_lacks_something_is_not_trusted() {
    let case = Case { reached: Vec::new(), ..passing(lacking("0.9")) };
    assert_eq!(case.problems(), [NoCommonVersion]);
}

#[test]
fn a_version_check_keeps_the_apps_copy_from_serving() {
    let util =
        |version| jar(&format!("util-{version}"), &["util.Text; method own()", "util.Runtime"]);
    let mut case = passing(util("2.0"));
    case.plugin[1] = util("1.2");
    assert_eq!(case.problems(), [NoCommonVersion]);
}

#[test]
fn keep_has_the_last_word() {
    let case = Case {
        settings: Settings { kept_jars: vec![1], ..Settings::default() },
        ..passing(fitting("2.0"))
    };
    assert_eq!((case.places(), case.problems()), (vec![Private], vec![]));
}

#[test]
fn a_crossing_in_a_library_of_the_app_only_warns() {
    let mut case = Case { own: Vec::new(), ..passing(lacking("2.0")) };
    case.app.push(jar("user-1", &["user.User; call lib.Api.take(util.Text)"]));
    assert_eq!(case.problems(), [MayBeIgnored]);
}

#[test]
fn tests_change_no_version() {
    let case = passing(fitting("2.0"));
    assert_eq!(Case { tests: case.own, own: Vec::new(), ..case }.places(), [Private]);
}

#[test]
fn each_way_of_crossing_makes_one_copy() {
    let ways: [(&[&'static str], &str); 5] = [
        (&["app.Main extends lib.Api; method take(util.Text)"], "lib.Api; method take(util.Text)"),
        (&["app.Main; name lib.Api"], "lib.Api extends util.Text"),
        (&["app.Main; field util.Text"], "lib.Api; name util.Text"),
        (&["app.Main; call util.Text.get()"], "lib.Api; call util.Text.get()"),
        (&["app.Main", "META-INF/services/util.Text"], "lib.Api"),
    ];
    for (own, api) in ways {
        let plugin = vec![jar("lib-1", &[api]), fitting("1.2")];
        let case = Case { own: own.to_vec(), app: vec![fitting("2.0")], plugin, ..Case::default() };
        assert_eq!(case.places(), [Dropped], "{own:?}");
    }
}

#[test]
fn a_provider_that_the_library_would_ignore_fails_the_build() {
    let own = vec!["app.Provider extends util.Text", "META-INF/services/util.Text"];
    assert_eq!(Case { own, ..passing(lacking("2.0")) }.problems(), [NoCommonVersion]);
}

/// The library reads the annotations with a `util` that the app's version cannot stand in for.
fn annotated(main: &'static str, apps_annotations: Jar) -> Case {
    let reader =
        jar("util-1.2", &["util.Text; method own(); name util.notes.Name; name util.notes.New"]);
    let annotations = jar("util-notes-1.2", &["util.notes.Name", "util.notes.New"]);
    Case {
        own: vec!["app.Order; annotation util.notes.Name", main, "app.Other; call util.Text.get()"],
        app: vec![
            jar("util-2.0", &["util.Text; static get(); name util.notes.Name"]),
            apps_annotations,
        ],
        plugin: vec![library("; method send(java.lang.Object)"), reader, annotations],
        settings: Settings { declared_jars: vec![0, 1], ..Settings::default() },
        reached: vec!["lib.Api"],
        ..Case::default()
    }
}

const SENDS: &str = "app.Main; name app.Order; call lib.Api.send(java.lang.Object)";

#[test]
fn the_jar_of_annotations_is_shared_alone() {
    let mut case = annotated(SENDS, jar("util-notes-2.0", &["util.notes.Name", "util.notes.New"]));
    assert_eq!((case.places(), case.problems()), (vec![Private, Dropped], vec![]));
    case.own.push("META-INF/services/util.Text");
    assert_eq!(case.places(), [Private, Dropped]);
}

#[test]
fn annotations_that_are_sure_to_be_ignored_fail_the_build() {
    let older = || jar("util-notes-1.1", &["util.notes.Name"]);
    assert_eq!(annotated(SENDS, older()).problems(), [NoCommonVersion]);
    assert_eq!(annotated("app.Main; name lib.Api", older()).problems(), [MayBeIgnored]);
}
