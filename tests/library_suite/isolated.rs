//! Builds a case's app with the one line, and judges where its jars went and what it prints.

use std::io::BufReader;
use std::path::Path;

use super::case::Case;
use super::flat::Flat;
use super::loading;
use crate::support::process::{Outcome, Run};
use crate::support::sandbox::{PANDORA, Sandbox};
use crate::support::{boundary, maven, training};

/// How `app.Support` names, on stderr, the jar that the app got a class from.
const OWN_JAR: &str = "own jar: ";

pub fn judge(case: &Case, flat: &Flat) {
    let work = case.work_folder();
    let app = work.join("app.jar");
    let built = build(case, flat);
    let fail = |faults: &[String], run_stderr: &str| -> ! {
        let faults = faults.join("\n");
        let log = format!("{}{}", built.stdout, built.stderr);
        panic!("{faults}\n--- build\n{log}--- stderr\n{run_stderr}--- work: {}", work.display())
    };
    if let Some(words) = &case.refusal {
        let is_refused = built.status == 1 && built.stderr.contains(words);
        return assert!(is_refused, "NOT REFUSED with {words:?}\n{}", built.stderr);
    }
    if built.status != 0 {
        fail(&["REFUSED by the build".to_owned()], "");
    }

    let log = work.join("loaded.log");
    let outcome = case.java(&[loading::option(&log), "-jar".to_owned(), app.display().to_string()]);
    let mut faults = misplaced_jars(case, &app);
    if let Some(words) = &case.known_crash {
        let is_as_known = outcome.status != 0 && outcome.stderr.contains(words);
        faults
            .extend((!is_as_known).then(|| "it no longer fails as `known-crash` says".to_owned()));
    } else if outcome.status == 0 {
        faults.extend(differences(&flat.stdout, &outcome.stdout));
        faults.extend(foreign_versions(case, flat, &outcome.stderr));
        faults.extend(loading::disagreements(&app, &log));
        if training::is_thorough() {
            let trained = case.java_trained(&app);
            let differs = differences(&flat.stdout, &trained.stdout);
            faults.extend(differs.map(|it| format!("TRAINED, it {it}\n{}", trained.stderr)));
            faults.extend(foreign_versions(case, flat, &trained.stderr));
        }
    } else {
        faults.push(format!("CRASH with status {} after:\n{}", outcome.status, outcome.stdout));
    }
    if !faults.is_empty() {
        fail(&faults, &outcome.stderr);
    }
    assert_boundary_is_recorded(case, &app, &built);
    fs_err::remove_file(app).unwrap();
}

/// `INSTA_UPDATE=always` records it anew.
fn assert_boundary_is_recorded(case: &Case, app: &Path, built: &Outcome) {
    let mut text = boundary::describe(&fs_err::read(app).unwrap());
    let starts = ["warning: ", "  because ", "  although ", "  but "];
    let warnings = built.stderr.lines().filter(|line| starts.iter().any(|it| line.starts_with(it)));
    text.extend(warnings.map(|line| format!("{line}\n")));
    insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(case.id(), text);
    });
}

/// The lock stays for as long as the config is the same, so that a later build starts no Maven.
fn build(case: &Case, flat: &Flat) -> Outcome {
    let work = case.work_folder();
    let (config_file, lock) = (work.join("pandora.toml"), work.join("pandora.lock"));
    let config = config(case, flat);
    if lock.exists() && !fs_err::read_to_string(&config_file).is_ok_and(|kept| kept == config) {
        fs_err::remove_file(&lock).unwrap();
    }
    fs_err::write(config_file, config).unwrap();

    let sandbox = Sandbox::new();
    let mut pandora = sandbox.command(PANDORA);
    pandora.current_dir(work).env("MAVEN_OPTS", maven::SIDE_BY_SIDE);
    pandora.args(["build", "-o", "app.jar"]).run()
}

fn config(case: &Case, flat: &Flat) -> String {
    let classes = flat.classes.strip_prefix(case.work_folder()).unwrap().to_str().unwrap();
    let dependencies = case.app_dependencies();
    let opens = case.add_opens.clone();
    let libraries = [std::slice::from_ref(&case.isolate), &case.also].concat();
    let config = toml::toml! {
        [app]
        main-class = "app.Main"
        classes = [classes]
        dependencies = dependencies
        add-opens = opens
        isolate = libraries
    };
    toml::to_string_pretty(&config).unwrap()
}

fn misplaced_jars(case: &Case, app: &Path) -> Vec<String> {
    let archive = zip::ZipArchive::new(BufReader::new(fs_err::File::open(app).unwrap())).unwrap();
    let entries: Vec<String> = archive.file_names().map(|name| name.unwrap().into()).collect();
    let holds = |folder: &str, jar: &str| {
        entries.iter().any(|it| it.starts_with(folder) && it.rsplit('/').next() == Some(jar))
    };
    let in_app = |jar: &str| holds("BOOT-INF/lib/", jar);
    let in_plugin = |jar: &str| holds("PANDORA-INF/sar/plugins/", jar);

    let library = case.library_jar();
    let mut for_plugin = vec![&library];
    let mut for_app = Vec::new();
    if let Some(conflict) = &case.conflict {
        for_plugin.push(&conflict.plugin_keeps);
        for_app.push(&conflict.app_keeps);
    }
    let mut faults = Vec::new();
    for jar in for_plugin {
        if !in_plugin(jar) {
            faults.push(format!("MISPLACED: the plugin lacks {jar}"));
        }
        if in_app(jar) {
            faults.push(format!("MISPLACED: the app has {jar}"));
        }
    }
    for jar in for_app.into_iter().filter(|jar| !in_app(jar)) {
        faults.push(format!("MISPLACED: the app lacks {jar}"));
    }
    faults
}

/// A jar in `BOOT-INF/lib` proves little if an export of the plugin hides it.
fn foreign_versions(case: &Case, flat: &Flat, stderr: &str) -> Vec<String> {
    let used: Vec<&str> = stderr.lines().filter_map(|line| line.strip_prefix(OWN_JAR)).collect();
    let foreign = used.iter().filter(|name| !flat.jars.iter().any(|jar| jar.ends_with(name)));
    let mut faults = Vec::from_iter(foreign.map(|name| format!("VERSION: the app runs on {name}")));
    if let Some(conflict) = &case.conflict
        && !used.contains(&conflict.app_keeps.as_str())
    {
        faults.push(format!("VERSION: the app does not run on {}", conflict.app_keeps));
    }
    faults
}

fn differences(expected: &str, actual: &str) -> Option<String> {
    let only_in = |text: &str, other: &str, label: &str| -> String {
        let lines = text.lines().filter(|line| !other.lines().any(|it| it == *line));
        lines.map(|line| format!("\n{label} {line}")).collect()
    };
    let lines = only_in(expected, actual, "expected:") + &only_in(actual, expected, "isolated:");
    if expected == actual {
        None
    } else if lines.is_empty() {
        Some(format!("DIFFERS in order or count\nexpected:\n{expected}isolated:\n{actual}"))
    } else {
        Some(format!("DIFFERS{lines}"))
    }
}
