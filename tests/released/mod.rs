//! What earlier releases wrote must keep working. Each folder here is one release, as `add` froze
//! it, and every test runs on all of them.

mod commands;
mod isolated;
mod launches;
mod many_apps;
mod surface;

use std::path::PathBuf;

use crate::support::jars;
use crate::support::repository;
use crate::support::sandbox::Sandbox;

/// The folders of a released launcher and today's container, and the other way round.
const MIXED: [(&str, &str); 2] = [(".", "today"), ("today", ".")];

fn releases() -> Vec<PathBuf> {
    let entries = fs_err::read_dir(repository().join("tests/released")).unwrap();
    let paths = entries.map(|entry| entry.unwrap().path());
    let folders: Vec<PathBuf> = paths.filter(|path| path.is_dir()).collect();
    assert!(!folders.is_empty(), "tests/released holds no release");
    folders
}

/// Runs a test in a copy of each release. As in a checkout, the files have lost their times.
fn in_each_release(test: impl Fn(&Sandbox)) {
    for release in releases() {
        println!("with {}", release.display());
        let sandbox = Sandbox::new();
        sandbox.write_all(".", &jars::from_folder(&release));
        test(&sandbox);
    }
}

/// The same, with the release's project built again into `today/`.
fn beside_todays_build(test: impl Fn(&Sandbox)) {
    in_each_release(|sandbox| {
        sandbox.pandora("build -f project/pandora.toml -o today/app.jar --no-check").ok();
        sandbox.pandora("build -f project/pandora.toml -o today/thin.jar --no-check --thin").ok();
        sandbox.pandora("sar -f project/sar.toml -o today/plugins.sar").ok();
        test(sandbox);
    });
}

/// The version of the plugin `store`, which tells where a launch took it from.
#[derive(Clone, Copy)]
enum Store {
    Bundled = 1,
    FromSar = 2,
}

/// What `tests/fixtures/release/app` says of its plugins.
fn report(plugins: &str) -> String {
    format!(
        "plugins: [{plugins}]
the app has the copy of app
store makes the app's class: true
store finds [AppCodec, PlainCodec], its own resource true, the copy of store
sees store.txt: true
sees secret.txt: false
"
    )
}

/// All that the app and its activators print, when its argument is `own`.
fn whole_run(store: Store) -> String {
    let version = store as u8;
    let report = report(&format!("own 1, store {version}, audit 1"));
    format!(
        "start store {version}\nstart audit, stores: 1\n{report}own has the copy of own\nstop store\n"
    )
}
