//! The oracle: a case's app on the flat class paths that Maven resolves. Nothing here depends on
//! Pandora, so each result is kept under a checksum of what it was made from.

use std::env;
use std::path::{Path, PathBuf};

use super::case::{Case, Conflict};
use super::class_paths;
use crate::support::compiler::Module;
use crate::support::process::Outcome;
use crate::support::{class_path, files_under, jdks};

pub struct Flat {
    pub classes: PathBuf,
    /// The app's jars without isolation, with the conflict if there is one.
    pub jars: Vec<PathBuf>,
    /// What the isolating app must print.
    pub stdout: String,
}

impl Flat {
    /// Fails if the case itself is unsound: its app does not work, or its conflict is not real.
    pub fn prepare(case: &Case) -> Self {
        let jars = class_paths::of(case, &case.app_dependencies());
        let checksum = checksum(case, &jars);
        let classes = case.work_folder().join("classes");
        let record = case.work_folder().join("flat-stdout");
        let kept = fs_err::read_to_string(&record).unwrap_or_default();
        if let Some(stdout) = kept.strip_prefix(&checksum) {
            return Self { classes, jars, stdout: stdout.to_owned() };
        }

        // The record vouches for the classes too, which are about to change.
        fs_err::write(&record, "").unwrap();
        compile(case, &jars, &classes);
        let stated = case.conflict.as_ref().and_then(|conflict| conflict.stdout.clone());
        let stdout = stated.unwrap_or_else(|| run_without_conflict(case, &classes));
        if let Some(conflict) = &case.conflict {
            assert_real(conflict, &run(case, &classes, &jars), &stdout);
        }
        fs_err::write(&record, checksum + &stdout).unwrap();
        Self { classes, jars, stdout }
    }
}

fn run_without_conflict(case: &Case, classes: &Path) -> String {
    let jars = class_paths::of(case, &case.dependencies);
    let Outcome { status, stdout, stderr } = run(case, classes, &jars);
    assert!(status == 0, "bad case: it fails on a flat class path\n{stdout}{stderr}");
    stdout
}

fn assert_real(conflict: &Conflict, outcome: &Outcome, right_stdout: &str) {
    let Outcome { status, stdout, stderr } = outcome;
    assert!(*status != 0 || stdout != right_stdout, "bad case: its conflict breaks nothing");
    let shown = stdout.contains(&conflict.symptom) || stderr.contains(&conflict.symptom);
    assert!(shown, "bad case: its conflict has another symptom\n{stdout}{stderr}");
}

fn run(case: &Case, classes: &Path, jars: &[PathBuf]) -> Outcome {
    let opens = case.add_opens.iter().map(|package| format!("--add-opens={package}=ALL-UNNAMED"));
    let path = class_path(&[&[classes.to_owned()], jars].concat());
    let launch = ["-cp".to_owned(), path, "app.Main".to_owned()];
    case.java(&Vec::from_iter(opens.chain(launch)))
}

fn compile(case: &Case, jars: &[PathBuf], classes: &Path) {
    if classes.exists() {
        fs_err::remove_dir_all(classes).unwrap();
    }
    let libraries = &[&[classes.to_owned()], jars].concat();
    for folder in &case.source_folders() {
        Module { folder, neighbours: &[], libraries, release: 17 }.build(classes);
    }
    for description in ["case.toml", "dependencies.toml"] {
        fs_err::remove_file(classes.join(description)).unwrap();
    }
}

/// One line that covers the case's files, its jars, the JVM and the linter.
fn checksum(case: &Case, jars: &[PathBuf]) -> String {
    let mut sum = crc32fast::Hasher::new();
    for folder in case.source_folders() {
        for file in files_under(&folder) {
            sum.update(file.strip_prefix(&folder).unwrap().as_os_str().as_encoded_bytes());
            sum.update(&fs_err::read(file).unwrap());
        }
    }
    let linter = env::var_os("PANDORA_TEST_JAVAC_ARGS").is_some();
    let setting = (jars, case.jvm_options(), jdks::default().version, linter);
    sum.update(format!("{setting:?}").as_bytes());
    format!("{:08x}\n", sum.finalize())
}
