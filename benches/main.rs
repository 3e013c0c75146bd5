//! Every speed figure, as a ratio to a peer in one interleaved run. docs/performance.md has the
//! method. `cargo bench -- NAME...` runs only the named parts.

mod boundary;
mod builds;
mod chart;
mod cold;
mod lookups;
mod measure;
mod release;
mod scale;
mod startup;
mod tools;

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use startup::Length;

const PANDORA: &str = env!("CARGO_BIN_EXE_pandora");

fn main() {
    let mut named = Vec::from_iter(env::args().skip(1).filter(|word| !word.starts_with('-')));
    let length = if named.iter().any(|it| it == "short") { Length::Short } else { Length::Whole };
    if length == Length::Short {
        named.extend(["hello", "service", "scale"].map(str::to_owned));
    }
    let wanted = |name: &str| named.is_empty() || named.iter().any(|it| it == name);
    let jdks: Vec<PathBuf> = match env::var_os("BENCH_JDKS") {
        Some(homes) => env::split_paths(&homes).collect(),
        None => vec![measure::default_jdk()],
    };
    let needs = [
        ("hello", &["calls", "cold", "scale"][..]),
        ("service", &["boundary", "cold", "diff", "doctor"]),
        ("plugged", &[]),
        ("shop", &[]),
        ("spark", &["build", "check", "release-check"]),
    ];
    let is_needed =
        |(app, parts): &&(&str, &[&str])| wanted(app) || parts.iter().any(|it| wanted(it));
    let needed = Vec::from_iter(needs.iter().filter(is_needed).map(|(app, _)| app));
    if !needed.is_empty() && env::var_os("BENCH_PREPARED").is_none() {
        let mut prepare = Command::new(repository().join("benches/prepare"));
        measure::quietly(prepare.args(needed).env("PANDORA", PANDORA));
    }
    // The whole run leaves these parts out, unless it has a release to compare with.
    let may_compare = !named.is_empty() || env::var_os(release::VARIABLE).is_some();

    let mut tables = Vec::new();
    for jdk in &jdks {
        for workload in startup::WORKLOADS.iter().filter(|it| wanted(it.name)) {
            tables.push(startup::compare(workload, jdk, length));
        }
        wanted("cold").then(|| cold::compare(jdk));
        (may_compare && wanted("release")).then(|| release::hello(jdk));
        (may_compare && wanted("release-service")).then(|| release::service(jdk));
        wanted("scale").then(|| scale::untouched_plugins(jdk));
        wanted("calls").then(|| scale::calls(jdk));
        wanted("lookups").then(|| lookups::compare(jdk));
    }
    wanted("maven").then(builds::maven);
    wanted("reactor").then(builds::reactor);
    wanted("gradle").then(builds::gradle);
    wanted("build").then(tools::build);
    wanted("check").then(tools::check);
    (may_compare && wanted("release-check")).then(release::check);
    wanted("boundary").then(boundary::derive);
    wanted("doctor").then(boundary::doctor);
    wanted("diff").then(tools::diff);
    if !tables.is_empty() {
        fs_err::write(apps().join("startup.svg"), chart::draw(&tables)).unwrap();
    }
}

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn apps() -> PathBuf {
    repository().join("target/apps")
}
