//! `pandora train`: a trained launch behaves as any other, and never runs old code.

use crate::support::compiler;
use crate::support::jars::{self, text};
use crate::support::jdks::{self, Jdk};
use crate::support::net::free_port;
use crate::support::process::{Outcome, Run};
use crate::support::sandbox::Sandbox;
use crate::support::{class_path, files_under, training};

const CONFIG: &str =
    "[app]\nmain-class = 'app.Main'\njars = ['main.jar']\n[plugins.p]\njars = ['word.jar']\n";

/// Every version of either class has the same length.
fn build(sandbox: &Sandbox, app: char, plugin: char) {
    let word = format!(
        "package p; public class Word {{ public static char get() {{ return '{plugin}'; }} }}"
    );
    let main = format!(
        "package app; public class Main {{ public static void main(String[] args) {{
            System.out.print('{app}'); System.out.println(p.Word.get()); System.exit(args.length); }} }}"
    );
    for (name, file, source) in [("word", "p/Word.java", word), ("main", "app/Main.java", main)] {
        sandbox.write(&format!("{name}/{file}"), source);
        compiler::compile_unlinted(
            &sandbox.path(format!("{name}/{file}")),
            &class_path(&[sandbox.path("word")]),
        );
        sandbox.jar(&format!("{name}.jar"), &jars::from_folder(&sandbox.path(name)));
    }
    sandbox.pandora_on(CONFIG, "build").ok();
}

/// Returns the `@file` that it names.
#[track_caller]
fn train(sandbox: &Sandbox, jdk: &Jdk, words: &str) -> String {
    let trained = sandbox.pandora_with(jdk, &format!("train {words}"));
    assert!(trained.status == 0 && trained.stderr.contains("kept the hot classes"), "{trained:?}");
    training::named_file(&trained).unwrap_or_default()
}

fn plugin_class_is_archived(sandbox: &Sandbox, jdk: &Jdk, app: &str) -> bool {
    let log = sandbox.pandora_with(jdk, &format!("run {app} -J-verbose:class")).ok();
    log.contains("p.Word source: shared objects file")
}

#[test]
fn stale_training_never_runs_old_code() {
    let sandbox = Sandbox::new();
    for jdk in jdks::all() {
        let context = format!("on JDK {}", jdk.version);
        let prints = |outcome: Outcome, expected: &str| {
            assert_eq!(
                (outcome.status, &*outcome.stdout, &*outcome.stderr),
                (0, expected, ""),
                "{context}"
            );
        };
        build(&sandbox, 'a', 'x');
        sandbox.pandora("sar -o x.sar").ok();
        assert!(!plugin_class_is_archived(&sandbox, jdk, "app.jar"), "{context}");
        let file = train(&sandbox, jdk, "app.jar");
        let by_file = |jdk: &Jdk, option: &str| {
            sandbox.command(jdk.tool("java")).args(option.split_whitespace()).arg(&file).run()
        };
        prints(sandbox.pandora_with(jdk, "run app.jar"), "ax\n");
        assert_eq!(sandbox.pandora_with(jdk, "run app.jar -- one two").status, 2);
        // Before 13 only the JDK's classes are archived. conda-forge's 21 has no base archive.
        if [17, 25].contains(&jdk.version) {
            assert!(plugin_class_is_archived(&sandbox, jdk, "app.jar"), "{context}");
        }
        if jdk.version > 8 {
            jdks::all()
                .iter()
                .filter(|it| it.version > 8)
                .for_each(|any| prints(by_file(any, ""), "ax\n"));
        }

        let by_aot_file = |option: &str| {
            let file = file.replace(".args", "-aot.args");
            sandbox.command(jdk.tool("java")).args(option.split_whitespace()).arg(file).run()
        };
        if jdk.version >= 25 {
            prints(by_aot_file(""), "ax\n");
            let flags = "-XX:+UnlockDiagnosticVMOptions -XX:+PrintFlagsFinal";
            let run =
                sandbox.pandora_with(jdk, &format!("run app.jar -J{}", flags.replace(' ', " -J")));
            for flags in [run.ok(), by_aot_file(flags).ok()] {
                let replays = flags.lines().find(|it| it.contains("AOTReplayTraining")).unwrap();
                assert!(
                    replays.contains("= true"),
                    "the JIT lacks the cache's profiles: {replays}"
                );
            }
        }

        build(&sandbox, 'b', 'y');
        prints(sandbox.pandora_with(jdk, "run app.jar"), "by\n");
        prints(sandbox.pandora_with(jdk, "run app.jar --location x.sar"), "bx\n");
        if jdk.version > 8 {
            prints(by_file(jdk, ""), "by\n");
            prints(by_aot_file(""), "by\n");
            prints(by_aot_file("-XX:+UseSerialGC -XX:-UseCompressedOops"), "by\n");
            prints(by_file(jdk, "-Dpandora.location=x.sar -XX:+UseSerialGC"), "bx\n");
        }
    }
}

#[test]
fn an_unpacked_app_keeps_its_training_and_writes_nothing() {
    let (sandbox, jdk) = (Sandbox::new(), jdks::default());
    build(&sandbox, 'a', 'x');
    let folder = "an#odd\"place\\中";
    sandbox.pandora(&format!("unpack app.jar -o {folder}")).ok();
    let file = train(&sandbox, jdk, folder);
    assert!(file.ends_with("/training/java.args"), "{file}");
    let times = || {
        Vec::from_iter(
            files_under(&sandbox.path(""))
                .into_iter()
                .map(|it| it.metadata().unwrap().modified().unwrap()),
        )
    };
    let before = times();
    assert!(plugin_class_is_archived(&sandbox, jdk, folder));
    assert_eq!(sandbox.command(jdk.tool("java")).arg(&file).run().ok(), "ax\n");
    assert_eq!(times(), before);
    assert!(!sandbox.path("cache").exists());

    build(&sandbox, 'a', 'y');
    sandbox.write(&format!("{folder}/sar/plugins/p/lib/word.jar"), sandbox.read("word.jar"));
    assert_eq!(sandbox.command(jdk.tool("java")).arg(&file).run().ok(), "ay\n");
    fs_err::rename(sandbox.path(folder), sandbox.path("moved")).unwrap();
    assert_eq!(sandbox.pandora("run moved").ok(), "ay\n");
}

#[test]
fn an_argument_file_starts_the_app_and_the_sar_that_are_named_now() {
    let (sandbox, jdk) = (Sandbox::new(), jdks::default());
    build(&sandbox, 'a', 'x');
    sandbox.pandora("sar -o x.sar").ok();
    sandbox.pandora("unpack app.jar -o blue").ok();
    sandbox.write("a.jar", sandbox.read("app.jar"));
    build(&sandbox, 'b', 'y');
    sandbox.pandora("sar -o y.sar").ok();
    let link = sandbox.path("current.jar");
    std::os::unix::fs::symlink("a.jar", &link).unwrap();
    let file = train(&sandbox, jdk, "current.jar --location y.sar");
    assert_eq!(sandbox.java(&file).ok(), "ay\n");
    fs_err::remove_file(&link).unwrap();
    std::os::unix::fs::symlink("app.jar", &link).unwrap();
    assert_eq!(sandbox.java(&format!("-Dpandora.location=x.sar {file}")).ok(), "bx\n");

    let file = train(&sandbox, jdk, "blue");
    sandbox.command("cp").args(["-a", "blue", "green"]).run().ok();
    for folder in ["blue", "green"] {
        sandbox.pandora(&format!("unpack app.jar -o {folder}")).ok();
    }
    assert_eq!(sandbox.java(&file).ok(), "by\n");
    assert!(!sandbox.path("green/training").exists());
}

#[test]
fn damaged_or_pruned_training_only_costs_time() {
    let (sandbox, jdk) = (Sandbox::new(), jdks::default());
    build(&sandbox, 'a', 'x');
    sandbox.java("-jar app.jar").ok();
    let file = train(&sandbox, jdk, "app.jar");
    let stored = Vec::from_iter(
        files_under(&sandbox.path("cache")).into_iter().filter(|it| it.ends_with("classes-1")),
    );
    assert_eq!(stored.len(), 2, "the first launch and the training each keep classes");
    for path in stored {
        fs_err::write(
            &path,
            Vec::from_iter(fs_err::read(&path).unwrap().iter().map(|byte| byte ^ 1)),
        )
        .unwrap();
    }
    assert_eq!(sandbox.pandora("run app.jar").ok(), "ax\n");
    assert_eq!(sandbox.java("-jar app.jar").ok(), "ax\n");
    sandbox.pandora("cache prune").ok();
    assert!(!plugin_class_is_archived(&sandbox, jdk, "app.jar"));
    assert_eq!(sandbox.java(&file).ok(), "ax\n");

    sandbox
        .pandora_on(
            &CONFIG.replace("[plugins", "add-opens = ['java.base/java.nio']\n[plugins"),
            "build",
        )
        .ok();
    sandbox.java(&file).refused(&["java.base/java.nio", "Train again"]);
}

#[test]
fn a_server_is_trained_until_it_is_ready() {
    let (sandbox, jdk, port) = (Sandbox::new(), jdks::default(), free_port());
    sandbox.jar("rpc.jar", &sandbox.fixture("rpc"));
    sandbox.jar(
        "guest.jar",
        &[sandbox.fixture_on("guest", &[sandbox.path("rpc.jar")]), vec![text("version", "1")]]
            .concat(),
    );
    let config = "[app]\nmain-class = 'guest.Main'\njars = ['guest.jar']
        [plugins.rpc]\nversion = '1'\njars = ['rpc.jar']\nactivator = 'rpc.hidden.Start'";
    sandbox.pandora_on(config, "build").ok();
    for (words, why) in [("--timeout 1 -- 0 block", "--until-port"), ("-- 0 throw", "status 1")] {
        let failed = sandbox.pandora_with(jdk, &format!("train app.jar {words}"));
        assert!(failed.status == 1 && failed.stderr.contains(why), "{failed:?}");
        assert_eq!(fs_err::read_dir(sandbox.path("cache/v1/training")).unwrap().count(), 1);
    }
    let asked = sandbox
        .pandora_with(jdk, &format!("train app.jar --until-port {port} --request / -- {port}"));
    assert!(asked.status == 0 && asked.stderr.contains("GET /: HTTP/1.1 200"), "{asked:?}");
    assert_eq!(asked.stdout, "start rpc 1\nstop rpc 1\n");
    train(&sandbox, jdk, "app.jar --until-log start -- 0 block");
}

#[test]
fn verbose_tells_each_phase_and_loader() {
    let sandbox = Sandbox::new();
    build(&sandbox, 'a', 'x');
    let run = sandbox.java("-Dpandora.verbose -jar app.jar");
    let told =
        Vec::from_iter(run.stderr.lines().map(|line| line.split_once(" ms ").unwrap().1.trim()));
    let expected = [
        "0 classes  JVM",
        "0 classes  unpack",
        "1 classes  container, loaders and the main class",
        "1 classes  main, until exit",
        "1 classes  loading for the app",
        "1 classes  loading for plugin p",
    ];
    assert_eq!((&told[..], &*run.stdout), (&expected[..], "ax\n"));
}

/// It is compressed, and has no class archive of its own for a training to add to.
#[test]
fn a_jlink_runtime_trains_and_hosts() {
    let sandbox = Sandbox::new();
    build(&sandbox, 'a', 'x');
    let mut jlink = sandbox.command(jdks::default().tool("jlink"));
    jlink.args(["--add-modules", "java.base", "--compress=2", "--output", "runtime"]).run().ok();
    let runtime = Jdk { version: jdks::default().version, home: sandbox.path("runtime") };
    train(&sandbox, &runtime, "app.jar");
    let loaded = sandbox.pandora_with(&runtime, "run app.jar -J-verbose:class").ok();
    assert!(loaded.contains("java.lang.Object source: shared objects file"), "{loaded}");

    sandbox.pandora("sar").ok();
    let host = crate::host::start_host(&sandbox, &runtime, "plugins.sar");
    sandbox.pandora("deploy app.jar").ok();
    host.signal(libc::SIGTERM);
    assert_eq!(host.outcome().stdout, "ax\n");
}

/// The JVM reads the manifest of a copy, which lies in the cache.
#[test]
fn a_manifests_relative_class_path_is_not_lost_in_silence() {
    let sandbox = Sandbox::new();
    build(&sandbox, 'a', 'x');
    sandbox.rezip("app.jar", "app.jar", |entries| {
        let manifest = entries.iter_mut().find(|(name, _)| name == "META-INF/MANIFEST.MF").unwrap();
        manifest.1.splice(..0, *b"Class-Path: word.jar\r\n");
    });
    let trained = sandbox.pandora("train app.jar");
    assert!(trained.status != 0 && trained.stderr.contains("would lack word.jar"), "{trained:?}");
}
