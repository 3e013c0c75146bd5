//! A release's app that uses `isolate`, whose plugin has descriptors of format 2.

use super::beside_todays_build;
use crate::support::boundary;
use crate::support::sandbox::Sandbox;

const OUTPUT: &str = "the app has words 2\nthe printer has words 1, and sees Main\n";

/// The first release had no such app.
fn with_each_isolated_app(test: impl Fn(&Sandbox)) {
    let count = std::cell::Cell::new(0);
    beside_todays_build(|sandbox| {
        if sandbox.path("isolated.jar").exists() {
            count.set(count.get() + 1);
            test(sandbox);
        }
    });
    assert!(count.get() > 0, "no release has an isolated.jar");
}

#[test]
fn it_runs_alone_and_on_todays_container() {
    with_each_isolated_app(|sandbox| {
        assert_eq!(sandbox.java("-jar isolated.jar").ok(), OUTPUT);
        assert_eq!(sandbox.pandora("run isolated.jar").ok(), OUTPUT);
        let on_sar = sandbox.java("-Dpandora.location=today/plugins.sar -jar isolated.jar").ok();
        assert!(on_sar.contains(OUTPUT), "{on_sar}");
    });
}

#[test]
fn todays_commands_judge_and_explain_it() {
    with_each_isolated_app(|sandbox| {
        assert!(sandbox.pandora("check isolated.jar").ok().contains("0 errors, 0 warnings"));
        assert!(sandbox.pandora("doctor isolated.jar").ok().contains("no conflict"));
        let told = sandbox.pandora("explain isolated.jar test.pandora:words").ok();
        assert!(told.contains("words-1.jar") && told.contains("words-2.jar"), "{told}");
    });
}

#[test]
fn its_config_builds_the_same_boundary() {
    with_each_isolated_app(|sandbox| {
        sandbox.pandora("build -f isolating/pandora.toml -o new.jar").ok();
        assert_eq!(sandbox.java("-jar new.jar").ok(), OUTPUT);
        let places = |jar: &str| {
            let text = boundary::describe(&sandbox.read(jar));
            Vec::from_iter(text.lines().map(|it| it.split(':').next().unwrap().to_owned()))
        };
        assert_eq!(places("new.jar"), places("isolated.jar"));
    });
}
