//! Which of the jars that only the plugin has are shown to the app.

use PluginPlace::{Exported, Private};

use super::*;

/// The place of `extra`, after a change to an app that has no need of it.
fn place(extra: &[&str], change: impl Fn(&mut Case)) -> PluginPlace {
    let mut case = Case { plugin: vec![library(""), jar("extra-1", extra)], ..Case::default() };
    change(&mut case);
    case.places()[0]
}

const EXTRA: &[&str] = &["extra.Thing; method run()"];

#[test]
fn a_jar_that_nothing_needs_is_hidden() {
    assert_eq!(place(EXTRA, |_| {}), Private);
}

#[test]
fn the_app_or_its_tests_may_name_it_in_code_or_in_a_string() {
    for class in ["app.Main; name extra.Thing", "app.Main; text driver=extra.Thing"] {
        assert_eq!(place(EXTRA, |case| case.own.push(class)), Exported);
        assert_eq!(place(EXTRA, |case| case.tests.push(class)), Exported);
    }
}

#[test]
fn a_proxy_of_a_class_in_use_names_its_members_types() {
    let place = place(EXTRA, |case| {
        case.own.push("app.Main; name lib.Api");
        case.plugin[0] = library("; method take(extra.Thing)");
    });
    assert_eq!(place, Exported);
}

#[test]
fn a_library_of_the_app_finds_it_unless_that_would_break() {
    let with = |call: &str| {
        place(EXTRA, |case| case.app.push(jar("user-1", &[&format!("user.User; call {call}")])))
    };
    assert_eq!((with("extra.Thing.run()"), with("extra.Thing.newer()")), (Exported, Private));
}

#[test]
fn a_shared_library_may_load_it_by_name() {
    let place = place(&["extra.Thing; name util.Text"], |case| {
        case.app.push(fitting("1.2"));
        case.plugin.push(fitting("1.2"));
    });
    assert_eq!(place, Exported);
}

#[test]
fn providers_generators_and_plain_files_are_exported() {
    let jars: [&[&str]; 3] = [
        &["extra.Driver", "META-INF/services/javax.sql.Source"],
        &["extra.Maker; text defineClass"],
        &["data/words.txt"],
    ];
    for extra in jars {
        assert_eq!(place(extra, |_| {}), Exported, "{extra:?}");
    }
}

#[test]
fn another_plugin_may_import_it() {
    assert_eq!(
        place(EXTRA, |case| case.settings.imported_by_others.push("extra".to_owned())),
        Exported
    );
}

#[test]
fn a_family_is_exported_together() {
    let place = place(EXTRA, |case| {
        case.own.push("app.Main; name extra.more.More");
        case.plugin.push(jar("extra-more-1", &["extra.more.More; name extra.Thing"]));
    });
    assert_eq!(place, Exported);
}

#[test]
fn an_xml_provider_displaces_the_jdks_only_on_request() {
    let provider = &["extra.Parser", "META-INF/services/javax.xml.Factory"];
    assert_eq!(place(provider, |_| {}), Private);
    assert_eq!(place(provider, |case| case.own.push("app.Main; name javax.xml.Factory")), Exported);
}

#[test]
fn the_app_keeps_its_logging_backend() {
    let backend =
        |class| [class, "org.slf4j.spi.Provider", "META-INF/services/org.slf4j.spi.Provider"];
    let place = place(&[backend("extra.Thing")[0], backend("")[2]], |case| {
        case.app.push(jar("logback-1", &backend("back.Back; name extra.Thing")));
    });
    assert_eq!(place, Private);
}
