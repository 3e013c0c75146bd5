//! The tests of each folder of `tests/libraries`. `isolated::NAME` compares the app with its `isolate`
//! lines to the same app on a flat class path, and `doctor::NAME` shows it to the doctor. If the case
//! allows it, `plain::NAME` compares them again with no Jackson annotation in the app.

mod case;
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
    let trials = isolating.chain(plain).chain(doctoring).collect();
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn trial(group: &str, name: &str, judge: fn(&Case, &Flat)) -> Trial {
    let (name, is_plain) = (name.to_owned(), group == "plain");
    Trial::test(format!("{group}::{name}"), move || {
        let mut case = Case::read(&name);
        case.is_plain = is_plain;
        judge(&case, &prepare(&case));
        Ok(())
    })
}

/// Two tests share each case's folder, so only one may fill it.
fn prepare(case: &Case) -> Flat {
    let turn = fs_err::File::create(case.work_folder().join("turn")).unwrap();
    turn.file().lock().unwrap();
    Flat::prepare(case)
}
