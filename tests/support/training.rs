//! Trained starts, on which the JVM's own loader defines the app's classes.

use super::jdks::{self, Jdk};
use super::process::Outcome;

/// What `pandora train` says when it has proved that path.
pub const ON_JVM_LOADER: &str = "the JVM's own loader defines the app's classes";

const FIRST_JAVA: u32 = 17;

/// Whether to train all that can be trained, on every JDK. That takes too long for each run.
pub fn is_thorough() -> bool {
    std::env::var_os("PANDORA_TEST_TRAINED").is_some()
}

/// Whether a test that always trains does so on this JDK.
pub fn is_wanted_on(jdk: &Jdk) -> bool {
    jdk.version >= FIRST_JAVA && (is_thorough() || jdk.version == jdks::default().version)
}

/// The `@file` of a training that took that path.
#[track_caller]
pub fn argument_file(trained: &Outcome) -> String {
    assert!(trained.status == 0 && trained.stderr.contains(ON_JVM_LOADER), "{trained:?}");
    named_file(trained).unwrap()
}

/// The `@file` of the command that a training prints, as the user's shell would read it.
pub fn named_file(trained: &Outcome) -> Option<String> {
    let (_, rest) = trained.stderr.split_once("java [OPTION]... ")?;
    let (word, _) = rest.split_once(" [ARGS]").unwrap();
    if cfg!(windows) {
        return Some(word.trim_matches('"').to_owned());
    }
    let [file] = shlex::split(word).unwrap().try_into().expect("the file must be one word");
    Some(file)
}
