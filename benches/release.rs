//! This binary and the apps that it builds, against an earlier release and the same apps.

use std::env;
use std::net::TcpListener;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use crate::measure::{self, Contender, Goal, Then};
use crate::{PANDORA, apps, repository};

/// Names the earlier release's binary.
pub const VARIABLE: &str = "BENCH_RELEASE";

/// A difference of 5% is a few milliseconds, so it takes many rounds to see.
const ROUNDS: usize = 101;

/// Single starts of the service vary by far more than the 3% that its checks may cost.
const SERVICE_ROUNDS: usize = 31;

const CHECK_ROUNDS: usize = 21;

const EARLIER: &str = "earlier release";
const THIS: &str = "this release";

fn earlier_binary() -> PathBuf {
    let earlier = env::var_os(VARIABLE)
        .unwrap_or_else(|| panic!("name the binary of an earlier release in {VARIABLE}"));
    path::absolute(earlier).unwrap()
}

pub fn hello(jdk: &Path) {
    let earlier = earlier_binary();
    let mut build_hello = Command::new(repository().join("tests/apps/build"));
    measure::quietly(build_hello.arg("hello").env("PANDORA", PANDORA));

    let hello = apps().join("hello");
    let folder = tempfile::tempdir_in(apps()).unwrap();
    let jar = |name: &str| folder.path().join(format!("{name}.jar"));
    let cache = |name: &str| folder.path().join(name);
    let launch = |name: &str| {
        let mut java = Command::new(jdk.join("bin/java"));
        java.arg("-jar").arg(jar(name)).env("PANDORA_CACHE", cache(name));
        java
    };
    for (name, binary) in [(EARLIER, earlier.as_path()), (THIS, Path::new(PANDORA))] {
        let mut build = Command::new(binary);
        measure::quietly(build.args(["build", "-o"]).arg(jar(name)).current_dir(&hello));
        // The first launch fills the cache, and runs to its end to keep all of its hot classes.
        measure::time(&mut launch(name), Goal::Exit, Then::Kill).expect("the app must work");
    }

    let warm = |name: &str| measure::time(&mut launch(name), Goal::Line("answer"), Then::Kill);
    let cold = |name: &str| {
        fs_err::remove_dir_all(cache(name)).unwrap();
        warm(name)
    };
    let title = format!("hello on JDK {}", measure::version_of(jdk));
    let contenders: [Contender; 2] =
        [(EARLIER, Box::new(|| warm(EARLIER))), (THIS, Box::new(|| warm(THIS)))];
    measure::race(title.clone(), ROUNDS, &contenders);
    let contenders: [Contender; 2] =
        [(EARLIER, Box::new(|| cold(EARLIER))), (THIS, Box::new(|| cold(THIS)))];
    measure::race(format!("{title}, empty cache"), ROUNDS, &contenders);
}

/// A warm start with no digest pinned, to the first answer.
pub fn service(jdk: &Path) {
    let mut build_service = Command::new(repository().join("tests/apps/build"));
    measure::quietly(build_service.arg("service").env("PANDORA", PANDORA));

    let folder = tempfile::tempdir_in(apps()).unwrap();
    let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    let jar = |name: &str| folder.path().join(format!("{name}.jar"));
    let cache = |name: &str| folder.path().join(name);
    let start = |name: &str| {
        let mut java = Command::new(jdk.join("bin/java"));
        java.arg(format!("-Dserver.port={port}")).arg("-jar").arg(jar(name));
        java.env("PANDORA_CACHE", cache(name)).env_remove("PANDORA_DIGEST");
        measure::warm([cache(name), jdk.join("lib/modules")]);
        measure::time(&mut java, Goal::Answer(port), Then::Kill)
    };
    for (name, binary) in [(EARLIER, earlier_binary()), (THIS, PANDORA.into())] {
        let mut isolate = Command::new(binary);
        isolate.args(["isolate", "target/boot.jar", "com.h2database:h2", "-o"]).arg(jar(name));
        measure::quietly(isolate.current_dir(apps().join("service")));
        start(name).expect("the first launch must work");
    }
    let contenders: [Contender; 2] =
        [(EARLIER, Box::new(|| start(EARLIER))), (THIS, Box::new(|| start(THIS)))];
    let title = format!("service on JDK {}, warm", measure::version_of(jdk));
    measure::race(title, SERVICE_ROUNDS, &contenders);
}

/// The other binary may also be a static one of this release.
pub fn check() {
    let kept = tempfile::tempdir_in(apps()).unwrap();
    let check = |binary: &Path, is_first: bool| {
        let empty = tempfile::tempdir_in(apps()).unwrap();
        let mut command = Command::new(binary);
        command.env("PANDORA_CACHE", if is_first { empty.path() } else { kept.path() });
        command.args(["check", "app.jar"]).current_dir(apps().join("spark"));
        measure::warm([apps().join("spark/app.jar")]);
        measure::time(&mut command, Goal::Exit, Then::Kill)
    };
    check(Path::new(PANDORA), false);
    let contenders: [Contender; 3] = [
        (VARIABLE, Box::new(|| check(&earlier_binary(), true))),
        ("this binary", Box::new(|| check(Path::new(PANDORA), true))),
        ("this binary again", Box::new(|| check(Path::new(PANDORA), false))),
    ];
    measure::race("checking Spark".to_owned(), CHECK_ROUNDS, &contenders);
}
