//! Two tests for each folder of `tests/libraries`: `isolated::NAME` compares the app with one
//! `isolate` line to the same app on a flat class path, and `doctor::NAME` shows it to the doctor.

mod case;
mod doctor;
mod flat;
mod isolated;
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
    names.retain(|name| name != case::COMMON);
    names.sort();
    let isolating = names.iter().map(|name| trial("isolated", name, isolated::judge));
    let doctoring = names.iter().map(|name| trial("doctor", name, doctor::judge));
    libtest_mimic::run(&Arguments::from_args(), isolating.chain(doctoring).collect()).exit_code()
}

fn trial(group: &str, name: &str, judge: fn(&Case, &Flat)) -> Trial {
    let name = name.to_owned();
    Trial::test(format!("{group}::{name}"), move || {
        let case = Case::read(&name);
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
