//! The tests of each folder of `tests/libraries`. `isolated::NAME` compares the app with its `isolate`
//! lines to the same app on a flat class path, and `doctor::NAME` shows it to the doctor. If the case
//! allows it, `plain::NAME` compares them again with no Jackson annotation in the app.

mod case;
mod class_paths;
mod doctor;
mod flat;
mod isolated;
mod loading;
#[expect(unused, reason = "the other tests use the rest")]
#[path = "../support/mod.rs"]
mod support;

use std::process::ExitCode;

use case::Case;
use flat::Flat;
use libtest_mimic::{Arguments, Trial};

fn main() -> ExitCode {
    let folders = fs_err::read_dir(case::home()).unwrap();
    let mut names =
        Vec::from_iter(folders.map(|it| it.unwrap().file_name().into_string().unwrap()));
    names.retain(|name| !name.starts_with('_'));
    names.sort();
    let isolating = names.iter().map(|name| trial("isolated", name, isolated::judge));
    let doctoring = names.iter().map(|name| trial("doctor", name, doctor::judge));
    let plain = names.iter().filter(|name| Case::read(name).also_plain);
    let plain = plain.map(|name| trial("plain", name, isolated::judge));
    let (trials, cases): (Vec<_>, Vec<_>) = isolating.chain(plain).chain(doctoring).unzip();
    let arguments = Arguments::from_args();
    if !arguments.list {
        let chosen = trials.iter().zip(cases).filter(|(it, _)| !arguments.is_filtered_out(it));
        class_paths::resolve(&Vec::from_iter(chosen.map(|(_, case)| case)));
    }
    libtest_mimic::run(&arguments, trials).exit_code()
}

/// The test, and the case that it runs.
fn trial(group: &str, name: &str, judge: fn(&Case, &Flat)) -> (Trial, Case) {
    let read = || {
        let mut case = Case::read(name);
        case.is_plain = group == "plain";
        case
    };
    let case = read();
    let trial = Trial::test(format!("{group}::{name}"), move || {
        judge(&case, &prepare(&case));
        Ok(())
    });
    (trial, read())
}

/// Two tests share each case's folder, so only one may fill it.
fn prepare(case: &Case) -> Flat {
    let turn = fs_err::File::create(case.work_folder().join("turn")).unwrap();
    turn.file().lock().unwrap();
    Flat::prepare(case)
}
