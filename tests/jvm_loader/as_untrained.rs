//! A trained start gives what `java -jar` gives: with agents, in a copy, and in a plugin's loaders.

use super::{CONFIG, assert_falls_back, built, compile, compile_word, run, trained_jdks};
use crate::support::jdks;
use crate::support::process::Run;
use crate::support::sandbox::Sandbox;
use crate::support::training;

/// It has a `p.Api` of its own, and says what it sees of the app and which class it could change.
fn write_agent(sandbox: &Sandbox) {
    const AGENT: &str = r#"import java.lang.instrument.*;
    public class Agent implements ClassFileTransformer {
      public static void premain(String options, Instrumentation jvm) throws Exception {
        System.out.print(new p.Api().seesApp());
        System.out.print(ClassLoader.getSystemResource("own/Word.class") == null ? "blind " : "sees ");
        agentmain(options, jvm);
      }
      public static void agentmain(String options, Instrumentation jvm) { jvm.addTransformer(new Agent()); }
      public byte[] transform(ClassLoader l, String name, Class<?> c, java.security.ProtectionDomain d, byte[] b) {
        if ("own/Word".equals(name)) System.out.print("seen ");
        return null;
      }
    }"#;
    let own = "package p; public class Api { public String seesApp() { return \"agent's \"; } }";
    sandbox.write("agent/META-INF/MANIFEST.MF", "Premain-Class: Agent\nAgent-Class: Agent\n");
    compile(sandbox, "agent", "p/Api.java", own);
    compile(sandbox, "agent", "Agent.java", AGENT);
}

#[test]
fn an_agent_that_is_added_later_changes_nothing() {
    for jdk in trained_jdks() {
        let sandbox = built();
        write_agent(&sandbox);
        let file = training::argument_file(&sandbox.train_command(jdk, "app.jar").run());
        for word in ['a', 'b'] {
            compile_word(&sandbox, "own", word);
            sandbox.pandora("build").ok();
            let java = |words: &str| sandbox.java_command(jdk, words);
            let expected = java("-javaagent:agent.jar -jar app.jar").run().ok();
            assert_eq!(expected, format!("agent's blind seen {word}-.\n"));
            assert_eq!(java(&format!("-javaagent:agent.jar {file}")).run().ok(), expected);
            let injected = java(&file).env("JAVA_TOOL_OPTIONS", "-javaagent:agent.jar").run();
            assert_eq!(injected.ok(), expected);
            assert_eq!(run(&sandbox, jdk, "app.jar -J-javaagent:agent.jar").ok(), expected);
        }
    }
}

#[test]
fn an_agent_in_the_environment_does_not_fail_the_training() {
    let sandbox = built();
    write_agent(&sandbox);
    let mut train = sandbox.train_command(jdks::default(), "app.jar");
    let trained = train.env("JAVA_TOOL_OPTIONS", "-javaagent:agent.jar").run();
    assert_falls_back(&trained, "agent's blind seen a-.\n", "have an agent");
}

#[test]
fn an_agent_that_main_attaches_sees_each_class() {
    const MAIN: &str = r#"package app;
    public class Main {
      public static void main(String[] args) throws Exception {
        if (args.length > 0) {
          Class<?> type = Class.forName("com.sun.tools.attach.VirtualMachine");
          String id = java.lang.management.ManagementFactory.getRuntimeMXBean().getName().split("@")[0];
          type.getMethod(METHOD, String.class).invoke(type.getMethod("attach", String.class).invoke(null, id), args[0]);
        }
        System.out.print(Class.forName("own.Word").getMethod("get").invoke(null));
      }
    }"#;
    // The training finds the first call in the class. Only the JVM's options tell of the second.
    for (method, is_found) in [("\"loadAgent\"", true), ("\"load\".concat(\"Agent\")", false)] {
        let sandbox = built();
        write_agent(&sandbox);
        compile(&sandbox, "app", "app/Main.java", &MAIN.replace("METHOD", method));
        sandbox.pandora("build").ok();
        for jdk in jdks::all().iter().filter(|it| it.version == 25) {
            let trained = sandbox.train_command(jdk, "app.jar").run();
            assert_eq!(trained.stderr.contains("app.Main can attach an agent"), is_found);
            let (file, agent) =
                (training::named_file(&trained).unwrap(), sandbox.path("agent.jar"));
            let words = format!("-Djdk.attach.allowAttachSelf {file} {}", agent.display());
            assert_eq!(sandbox.java_command(jdk, &words).run().ok(), "seen a");
        }
    }
}

#[test]
fn a_loader_that_a_plugin_makes_sees_nothing_of_the_app() {
    const API: &str = r#"package p;
    public class Api {
      public String seesApp() {
        try {
          java.net.URL[] urls = {new java.io.File("other.jar").toURI().toURL()};
          return "" + new java.net.URLClassLoader(urls).loadClass("own.Word").getMethod("get").invoke(null);
        } catch (Exception e) {
          return e.toString();
        }
      }
    }"#;
    let sandbox = built();
    compile_word(&sandbox, "other", 'x');
    compile(&sandbox, "plugin", "p/Api.java", API);
    sandbox.pandora("build").ok();
    for jdk in trained_jdks() {
        let file = training::argument_file(&sandbox.train_command(jdk, "app.jar").run());
        assert_eq!(sandbox.java_command(jdk, &file).run().ok(), "a-x\n");
    }
}

#[test]
fn a_copy_starts_its_own_app_and_a_moved_folder_or_cache_still_starts() {
    for jdk in trained_jdks() {
        let sandbox = built();
        sandbox.pandora("unpack app.jar -o out").ok();
        training::argument_file(&sandbox.train_command(jdk, "out").run());
        sandbox.command("cp").args(["-a", "out", "copy"]).run().ok();
        compile_word(&sandbox, "own", 'b');
        sandbox.write("copy/lib/own.jar", sandbox.read("own.jar"));
        for file in ["java.args", "java-aot.args"] {
            let java =
                |folder| sandbox.java_command(jdk, &format!("@{folder}/training/{file}")).run();
            assert_eq!([java("out").ok(), java("copy").ok()], ["a-.\n", "b-.\n"]);
        }
        fs_err::rename(sandbox.path("out"), sandbox.path("moved")).unwrap();
        assert_eq!(run(&sandbox, jdk, "moved -J-XX:+UseSerialGC").ok(), "a-.\n");

        let file = training::argument_file(&sandbox.train_command(jdk, "app.jar").run());
        fs_err::rename(sandbox.path("cache"), sandbox.path("disk")).unwrap();
        std::os::unix::fs::symlink("disk", sandbox.path("cache")).unwrap();
        assert_eq!(run(&sandbox, jdk, "app.jar -J-XX:+UseSerialGC").ok(), "a-.\n");
        assert_eq!(sandbox.java_command(jdk, &file).run().ok(), "a-.\n");
    }
}

#[test]
fn an_argument_file_is_refused_once_the_app_needs_native_access() {
    let sandbox = built();
    let file = training::argument_file(&sandbox.train_command(jdks::default(), "app.jar").run());
    sandbox.pandora_on(&format!("{CONFIG}enable-native-access = true"), "build").ok();
    sandbox.java(&file).refused(&["enable-native-access", "Train again"]);
}
