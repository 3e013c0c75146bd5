//! The JVM is the oracle: for each generated API change, the check must predict what it throws.

mod cases;
#[path = "../support/mod.rs"]
mod support;
#[path = "../support/world.rs"]
mod world;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use cases::{Case, Layout, Side};
use pandora_linkage::jimage::JImage;
use pandora_linkage::{Kind, Reason, Root, RootKind, Severity, check};
use support::{MODULES, run, tool};
use world::{APP, PLUGIN, World, compile, read_classes};

/// The container passes over a provider that does not fit. The oracle's loader offers it to the JDK.
const PROVIDER_REFUSED: &str = "java.util.ServiceConfigurationError";

#[test]
fn predicts_what_the_jvm_throws() {
    let jdk = JImage::parse(&MODULES).unwrap();
    let cases = cases::generate(0x5eed, jdk.java_release());
    assert!(cases.len() >= 300);
    let folder = tempfile::tempdir().unwrap();
    let (app, plugin) = build(folder.path(), &cases);
    let outcomes = ask_the_jvm(&app, &plugin, &cases);
    let (app, plugin) = (read_classes(&app), read_classes(&plugin));

    let mut mistakes = Vec::new();
    let mut tally = BTreeMap::<_, usize>::new();
    for (case, outcomes) in cases.iter().zip(outcomes.lines()) {
        let thrown = expected_throwable(case, outcomes);
        *tally.entry(thrown).or_default() += 1;
        let root = |class: &String, kind| Root { loader: APP, class: class.clone(), kind };
        let prefix = format!("{}/app/", case.package);
        let mut roots = vec![root(&format!("{prefix}Main"), RootKind::Main)];
        let own = app.keys().filter(|class| class.starts_with(&prefix));
        roots.extend(own.map(|class| root(class, RootKind::OwnClass)));
        let plugin_loader = if case.layout == Layout::Flat { APP } else { PLUGIN };
        for provider in &case.providers {
            let loader = if provider.is_in_app { APP } else { plugin_loader };
            let kind =
                RootKind::ServiceProvider { interface: provider.interface.replace('.', "/") };
            roots.push(Root { loader, class: provider.class.replace('.', "/"), kind });
        }
        let world = World { jdk: &jdk, app: &app, plugin: &plugin, plugin_loader, roots };

        let mut findings = check(&world).findings;
        findings.retain(|finding| finding.reason != Reason::CaughtByCaller);
        let predicted: BTreeSet<_> =
            findings.iter().map(|it| it.kind.throwable().unwrap_or(PROVIDER_REFUSED)).collect();
        let is_right = predicted.into_iter().eq(Some(thrown).filter(|&it| it != "none"))
            && findings.iter().all(|it| it.severity == expected_severity(case, it.kind));
        if !is_right {
            let said: Vec<_> = findings.iter().map(|it| (it.reason, &it.key)).collect();
            let Case { title, layout, setting, .. } = case;
            mistakes.push(format!("{title}, {layout:?}, `{setting}`: {thrown}, but {said:?}"));
        }
    }
    println!("{} cases: {tally:#?}", cases.len());
    assert!(mistakes.is_empty(), "{}", mistakes.join("\n"));
    assert!(tally.len() >= 14, "every kind of error occurs: {tally:?}");
}

/// What `main` throws. What it swallows counts too, if isolation is the cause.
fn expected_throwable<'a>(case: &Case, outcomes: &'a str) -> &'a str {
    let (flat, isolated) = outcomes.split_once(' ').unwrap();
    let outcome = if case.layout == Layout::Flat { flat } else { isolated };
    match outcome.strip_prefix("swallowed:") {
        Some(hidden) if flat == "none" && !case.title.ends_with("[warning]") => hidden,
        Some(_) => "none",
        None => outcome,
    }
}

fn expected_severity(case: &Case, kind: Kind) -> Severity {
    let is_error = match case.layout {
        Layout::Isolated => !case.title.ends_with("[warning]"),
        Layout::Flat => matches!(kind, Kind::NoClassDefFound | Kind::UnsupportedClassVersion),
    };
    if is_error { Severity::Error } else { Severity::Warning }
}

/// Compiles the app against the old plugin, takes that away, and compiles the new plugin.
fn build(folder: &Path, cases: &[Case]) -> (PathBuf, PathBuf) {
    let sources = |side| cases.iter().flat_map(move |case| case.sources(side)).collect::<Vec<_>>();
    let (old, new) = (sources(Side::Old), sources(Side::New));

    let driver = [("oracle/Driver", include_str!("oracle/Driver.java"))];
    let texts = old.iter().map(|it| (it.class.as_str(), it.text.as_str()));
    let app = compile(&folder.join("old"), &[], texts.chain(driver));
    let removed: BTreeSet<_> =
        old.iter().filter(|it| !it.stays_in_app).map(|it| &*it.class).collect();
    for class in read_classes(&app).keys() {
        if removed.contains(class.split('$').next().unwrap()) {
            std::fs::remove_file(app.join(format!("{class}.class"))).unwrap();
        }
    }

    let texts = new.iter().map(|it| (it.class.as_str(), it.text.as_str()));
    let plugin = compile(&folder.join("new"), &["-cp", app.to_str().unwrap()], texts);
    for source in new.iter().filter(|it| it.class.ends_with("/Future")) {
        let file = plugin.join(format!("{}.class", source.class));
        let mut bytes = std::fs::read(&file).unwrap();
        bytes[6] = 1;
        std::fs::write(file, bytes).unwrap();
    }
    for provider in cases.iter().flat_map(|case| &case.providers) {
        let folder = if provider.is_in_app { &app } else { &plugin }.join("META-INF/services");
        std::fs::create_dir_all(&folder).unwrap();
        std::fs::write(folder.join(&provider.interface), &provider.class).unwrap();
    }
    (app, plugin)
}

/// One line for each case: its outcome on a flat class path, then with two loaders.
fn ask_the_jvm(app: &Path, plugin: &Path, cases: &[Case]) -> String {
    let mut java = tool("java");
    java.arg("-cp").arg(app).arg("oracle.Driver").args([app, plugin]);
    java.args(cases.iter().map(|case| format!("{}.app.Main", case.package)));
    let outcomes = run(&mut java);
    assert_eq!(outcomes.lines().count(), cases.len(), "{outcomes}");
    outcomes
}
