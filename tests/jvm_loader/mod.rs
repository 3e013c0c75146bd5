//! A trained start on the JVM's own loader: when it is taken, and that it never runs old code.

mod as_untrained;

use crate::support::jars::{self, text};
use crate::support::jdks::{self, Jdk};
use crate::support::process::{Outcome, Run};
use crate::support::sandbox::{PANDORA, Sandbox};
use crate::support::training::{self, ON_JVM_LOADER};
use crate::support::{class_path, compiler, files_under};

const CONFIG: &str = "[app]\nmain-class = 'app.Main'\nclasses = ['app']\njars = ['own.jar']
    [plugins.p]\njars = ['plugin.jar']\n";

/// It prints its library's word, directly and through the system loader, then what the plugin has.
const MAIN: &str = r#"package app;
public class Main {
  public static void main(String[] args) throws Exception {
    ClassLoader system = ClassLoader.getSystemClassLoader();
    String seen;
    try {
      seen = system.loadClass("own.Word").getMethod("get").invoke(null).toString();
    } catch (ClassNotFoundException e) {
      seen = "-";
    }
    Runnable print = () -> System.out.print(own.Word.get());
    print.run();
    System.out.println(seen + Caller.call());
    if (args.length > 0) ((java.net.URLClassLoader) Main.class.getClassLoader()).getURLs();
  }
}
class Caller {
  static String call() {
    p.Api api = new Subclass();
    return api.seesApp();
  }
}
class Subclass extends p.Api {}"#;

const API: &str = r#"package p;
public class Api {
  public String seesApp() {
    return ClassLoader.getSystemClassLoader().getResource("own/Word.class") == null ? "." : "!";
  }
}"#;

fn compile(sandbox: &Sandbox, folder: &str, file: &str, source: &str) {
    let path = format!("{folder}/{file}");
    sandbox.write(&path, source);
    let visible = class_path(&["own", "plugin"].map(|it| sandbox.path(it)));
    compiler::compile_unlinted(&sandbox.path(path), &visible);
    sandbox.jar(&format!("{folder}.jar"), &jars::from_folder(&sandbox.path(folder)));
}

/// Every version has the same length.
fn compile_word(sandbox: &Sandbox, folder: &str, word: char) {
    let source = format!(
        "package own; public class Word {{ public static char get() {{ return '{word}'; }} }}"
    );
    compile(sandbox, folder, "own/Word.java", &source);
}

fn built() -> Sandbox {
    let sandbox = Sandbox::new();
    compile_word(&sandbox, "own", 'a');
    compile(&sandbox, "plugin", "p/Api.java", API);
    compile(&sandbox, "app", "app/Main.java", MAIN);
    sandbox.pandora_on(CONFIG, "build").ok();
    sandbox
}

fn trained_jdks() -> impl Iterator<Item = &'static Jdk> {
    jdks::all().iter().filter(|it| it.version == 25 || training::is_wanted_on(it))
}

fn run(sandbox: &Sandbox, jdk: &Jdk, words: &str) -> Outcome {
    sandbox.pandora_with(jdk, &format!("run {words}"))
}

#[track_caller]
fn assert_falls_back(outcome: &Outcome, stdout: &str, reason: &str) {
    assert_eq!((outcome.status, &*outcome.stdout), (0, stdout), "{outcome:?}");
    let line = outcome.stderr.lines().find(|it| it.contains("own loader is not used: "));
    assert!(line.is_some_and(|it| it.contains(reason)), "{outcome:?}");
}

#[test]
fn the_archive_is_used_until_a_jar_an_export_or_the_jdk_changes() {
    for jdk in trained_jdks() {
        let sandbox = built();
        let file = training::argument_file(&sandbox.train_command(jdk, "app.jar").run());
        let by_file = |jdk: &Jdk, options: &str| {
            sandbox.java_command(jdk, &format!("-Dpandora.verbose {options} {file}")).run()
        };
        let started = by_file(jdk, "");
        assert!(started.stdout == "a-.\n" && started.stderr.contains(ON_JVM_LOADER), "{started:?}");
        let log = run(&sandbox, jdk, "app.jar -J-XX:+UseSerialGC -J-verbose:class").ok();
        for class in ["app.Main", "own.Word"] {
            assert!(log.contains(&format!(" {class} source: shared objects file")), "{log}");
        }
        let lambda = log.lines().find(|it| it.contains(" app.Main$$Lambda")).unwrap();
        assert!(lambda.contains("shared objects file"), "{lambda}");

        assert_falls_back(&by_file(jdk, "-Dpandora.jvm-loader=false"), "a-.\n", "is false");
        assert_eq!(run(&sandbox, jdk, "app.jar -J-Dpandora.jvm-loader=false").ok(), "a-.\n");
        for other in jdks::all().iter().filter(|it| it.version > 8 && it.version != jdk.version) {
            assert_falls_back(&by_file(other, ""), "a-.\n", "another JDK");
        }

        // A later sar exports a class that the app has too, and the JVM has archived.
        compile_word(&sandbox, "plugin", 'x');
        sandbox.pandora("sar -o later.sar").ok();
        assert_falls_back(
            &by_file(jdk, "-Dpandora.location=later.sar"),
            "x-.\n",
            "since the training",
        );

        fs_err::remove_dir_all(sandbox.path("plugin/own")).unwrap();
        compile(&sandbox, "plugin", "p/Api.java", &API.replace("\".\"", "\",\""));
        sandbox.pandora("build").ok();
        let started = by_file(jdk, "");
        assert_eq!(started.stdout, "a-,\n");
        // A changed plugin may attach an agent, which would miss what Java 25 loads ahead.
        assert!(jdk.version >= 25 || started.stderr.contains(ON_JVM_LOADER), "{started:?}");

        compile_word(&sandbox, "own", 'b');
        sandbox.pandora("build").ok();
        assert_falls_back(&by_file(jdk, ""), "b-,\n", "changed");
    }
}

#[test]
fn an_unpacked_file_that_keeps_its_size_and_time_is_seen_to_change() {
    let (sandbox, jdk) = (built(), jdks::default());
    sandbox.pandora("unpack app.jar -o out").ok();
    let file = training::argument_file(&sandbox.train_command(jdk, "out").run());
    let start = || sandbox.java(&format!("-Dpandora.verbose {file}"));
    assert_eq!(start().stdout, "a-.\n");

    let class = sandbox.path("out/classes/app/Main.class");
    let time = class.metadata().unwrap().modified().unwrap();
    let mut bytes = fs_err::read(&class).unwrap();
    let dash = bytes.windows(4).position(|it| it == b"\x01\0\x01-").unwrap() + 3;
    bytes[dash] = b'+';
    fs_err::write(&class, bytes).unwrap();
    std::fs::File::open(&class).unwrap().set_modified(time).unwrap();
    assert_falls_back(&start(), "a+.\n", "classes has changed");
    assert_eq!(run(&sandbox, jdk, "out").ok(), "a+.\n");
}

#[test]
fn a_training_that_cannot_take_the_path_keeps_the_other_and_says_why() {
    let (sandbox, jdk) = (built(), jdks::default());
    let train = |words: &str| sandbox.train_command(jdk, "app.jar").args(words.split(' ')).run();
    assert_falls_back(&train("-J-Dpandora.jvm-loader=false"), "a-.\n", "is false");
    let failed = train("-- cast");
    assert_eq!((failed.status, &*failed.stdout), (1, "a-.\n"), "the app must run only once");
    assert!(failed.stderr.contains("train with -J-Dpandora.jvm-loader=false"), "{failed:?}");
    assert_eq!(run(&sandbox, jdk, "app.jar -- cast").ok(), "a-.\n");

    let restarter = jars::class("org.springframework.boot.devtools.restart.Restarter");
    sandbox.jar("tools.jar", &[restarter, text("unused", "")]);
    sandbox.pandora_on(&CONFIG.replace("'own.jar'", "'own.jar', 'tools.jar'"), "build").ok();
    assert_falls_back(&train("--timeout 60"), "a-.\n", "DevTools");
}

#[test]
fn a_damaged_start_jar_is_not_run() {
    let (sandbox, jdk) = (built(), jdks::default());
    training::argument_file(&sandbox.train_command(jdk, "app.jar").run());
    let files = files_under(&sandbox.path("cache"));
    let jar = files.iter().find(|it| it.ends_with("start.jar")).unwrap();
    let mut bytes = fs_err::read(jar).unwrap();
    let middle = bytes.len() / 2;
    bytes[middle] ^= 1;
    fs_err::write(jar, bytes).unwrap();
    let started = run(&sandbox, jdk, "app.jar -J-Dpandora.verbose");
    assert!(started.stdout == "a-.\n" && started.stderr.contains("damaged"), "{started:?}");
}

#[test]
fn an_agent_sees_each_class_of_an_app_that_was_trained_for_one() {
    const AGENT: &str = r#"import java.lang.instrument.*;
    public class Agent implements ClassFileTransformer {
      public static void premain(String options, Instrumentation jvm) { jvm.addTransformer(new Agent()); }
      public byte[] transform(ClassLoader l, String name, Class<?> c, java.security.ProtectionDomain d, byte[] b) {
        if ("own/Word".equals(name)) System.out.print("seen ");
        return null;
      }
    }"#;
    for jdk in jdks::all().iter().filter(|it| it.version >= 25) {
        let sandbox = built();
        sandbox.write("agent/META-INF/MANIFEST.MF", "Premain-Class: Agent\n");
        compile(&sandbox, "agent", "Agent.java", AGENT);
        let options = "--add-modules=java.instrument -javaagent:agent.jar";
        let trained =
            sandbox.train_command(jdk, "app.jar").arg("-J--add-modules=java.instrument").run();
        assert_falls_back(&trained, "a-.\n", "have an agent, or expect one");
        let file = training::named_file(&trained).unwrap();
        assert_eq!(sandbox.java_command(jdk, options).arg(file).run().ok(), "seen a-.\n");
    }
}

/// The JVM finds an archived class's jar, domain and seal by a URL, which escapes these names.
#[test]
fn an_awkward_cache_path_changes_nothing() {
    const MAIN: &str = r#"package app;
public class Main {
  public static void main(String[] args) throws Exception {
    System.out.println(Main.class.getProtectionDomain().getCodeSource().getLocation());
    System.out.println(own.Word.class.getProtectionDomain().getCodeSource().getLocation());
    for (String name : args) System.out.println(Class.forName(name).getPackage().isSealed());
  }
}"#;
    let sandbox = Sandbox::new();
    compile(&sandbox, "own", "own/Late.java", "package own; class Late {}");
    sandbox.write("own/META-INF/MANIFEST.MF", "Manifest-Version: 1.0\nSealed: true\n");
    compile_word(&sandbox, "own", 'a');
    compile(&sandbox, "plugin", "p/Api.java", API);
    compile(&sandbox, "app", "app/Main.java", MAIN);
    sandbox.pandora_on(CONFIG, "build").ok();
    for jdk in trained_jdks() {
        let cache = sandbox.path(format!("José's cache=1 #{}", jdk.version));
        let pandora = |words: &str| {
            let mut command = sandbox.command(PANDORA);
            command.env("JAVA_HOME", &jdk.home).env("PANDORA_CACHE", &cache);
            command.args(words.split(' ')).run()
        };
        let untrained = pandora("run app.jar -- own.Late").ok();
        assert!(untrained.ends_with("\ntrue\n"), "{untrained}");
        let trained = pandora("train app.jar");
        assert!(trained.stderr.contains(ON_JVM_LOADER), "{trained:?}");
        assert_eq!(pandora("run app.jar -- own.Late").ok(), untrained);
        let log = pandora("run app.jar -J-verbose:class").ok();
        assert!(log.contains(" own.Word source: shared objects file"), "JDK {}", jdk.version);

        // The printed command works as it is pasted.
        let printed = trained.stderr.rsplit_once("[OPTION]... ").unwrap().1;
        let script = format!("exec \"$0\" {}", printed.replace("[ARGS]", "own.Late"));
        let mut shell = sandbox.command("sh");
        shell.env("PANDORA_CACHE", &cache).args(["-c", &script]).arg(jdk.home.join("bin/java"));
        assert_eq!(shell.run().ok(), untrained);
    }
}
