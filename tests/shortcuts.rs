//! What is remembered or done ahead, to save time, never changes a result.

use crate::faults::fixtures::compile;
use crate::support::process::Run;
use crate::support::sandbox::Sandbox;
use crate::support::{assert_has, files_under, jars, jdks};

const CONFIG: &str = "[app]\nmain-class = 'Main'\nclasses = ['app']\njars = ['lib.jar']\n";

/// Enough that their list is worth a thread.
const CLASSES: usize = 600;
const CLASS: &str = "lib.Many$AClassWithANameOfTheUsualLength";

fn pack(sandbox: &Sandbox, folder: &str) {
    sandbox.jar(&format!("{folder}.jar"), &jars::from_folder(&sandbox.path(folder)));
}

/// Its first launch has loaded every class of the library. A later one waits for any preloading, and
/// then runs `later`.
fn launched_once(later: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let short = CLASS.split('$').next_back().unwrap();
    let classes = (0..CLASSES).map(|n| {
        format!("public static class {short}{n} {{ static {{ System.out.print('.'); }} }}")
    });
    let library = format!("package lib; public class Many {{ {} }}", String::from_iter(classes));
    compile(&sandbox, "lib", "lib.Many", &library, &[]);
    pack(&sandbox, "lib");
    let main = format!(
        r#"public class Main {{ public static void main(String[] args) throws Exception {{
          ClassLoader loader = Main.class.getClassLoader();
          if (args.length > 0 && args[0].equals("first")) {{
            for (int n = 0; n < {CLASSES}; n++) loader.loadClass("{CLASS}" + n);
            return;
          }}
          for (Thread thread : Thread.getAllStackTraces().keySet())
            if (thread.getName().equals("pandora-preload")) thread.join();
          {later}
        }} }}"#
    );
    compile(&sandbox, "app", "Main", &main, &["lib"]);
    sandbox.pandora_on(CONFIG, "build").ok();
    sandbox.java("-jar app.jar first").ok();
    sandbox
}

fn write_agent(sandbox: &Sandbox) {
    let agent = r#"import java.lang.instrument.*;
    public class Agent implements ClassFileTransformer {
      public static void premain(String options, Instrumentation jvm) {}
      public static void agentmain(String options, Instrumentation jvm) { jvm.addTransformer(new Agent()); }
      public byte[] transform(ClassLoader l, String name, Class<?> c, java.security.ProtectionDomain d, byte[] b) {
        if (name != null && name.startsWith("lib/")) System.out.print("seen");
        return null;
      }
    }"#;
    sandbox.write("agent/META-INF/MANIFEST.MF", "Premain-Class: Agent\nAgent-Class: Agent\n");
    compile(sandbox, "agent", "Agent", agent, &[]);
    pack(sandbox, "agent");
}

#[test]
fn the_last_launchs_classes_load_ahead_only_on_an_idle_core_and_with_no_agent() {
    let sandbox = launched_once("");
    write_agent(&sandbox);
    for jdk in jdks::all() {
        let loaded = |options: &str| {
            let words = format!("-verbose:class -XX:ActiveProcessorCount={options} -jar app.jar");
            sandbox.java_command(jdk, &words).run().ok().matches(CLASS).count()
        };
        assert_eq!(loaded("2"), CLASSES, "{}", jdk.version);
        for options in ["1", "2 -Dpandora.preload=false", "2 -javaagent:agent.jar"] {
            assert_eq!(loaded(options), 0, "{options} on {}", jdk.version);
        }
    }
    // None of them was initialized.
    assert_eq!(sandbox.java("-XX:ActiveProcessorCount=2 -jar app.jar").ok(), "");
}

#[test]
fn a_trained_start_may_race_the_loading_ahead() {
    let sandbox = launched_once("");
    for jdk in jdks::all().iter().filter(|it| [17, 21].contains(&it.version)) {
        let options = "app.jar -J-XX:ActiveProcessorCount=2 -- first";
        let trained = sandbox.pandora_with(jdk, &format!("train {options}"));
        assert_has(&trained.stderr, &["the JVM's own loader defines"]);
        for _ in 0..15 {
            let ended = sandbox.pandora_with(jdk, &format!("run {options}"));
            assert_eq!((ended.status, &*ended.stderr), (0, ""));
        }
    }
}

#[test]
fn an_agent_that_main_attaches_sees_a_class_of_the_last_launch() {
    let load = format!("loader.loadClass(\"{CLASS}7\");");
    let id = r#"java.lang.management.ManagementFactory.getRuntimeMXBean().getName().split("@")[0]"#;
    // Only the JVM's option tells of the first way. The build finds the second in the class.
    let by_itself = format!(
        r#"Class<?> type = Class.forName("com.sun.tools.attach.VirtualMachine");
        type.getMethod("load".concat("Agent"), String.class).invoke(type.getMethod("attach", String.class).invoke(null, {id}), args[0]);"#
    );
    let by_jcmd = format!(
        r#"new ProcessBuilder(System.getProperty("java.home") + "/bin/jcmd", {id}, "JVMTI.agent_load", args[0]).start().waitFor();"#
    );
    for (attach, option) in [(by_itself, "-Djdk.attach.allowAttachSelf"), (by_jcmd, "")] {
        let sandbox = launched_once(&format!("{attach} {load}"));
        write_agent(&sandbox);
        let agent = sandbox.path("agent.jar");
        let words = format!("-XX:ActiveProcessorCount=2 {option} -jar app.jar {}", agent.display());
        assert_eq!(sandbox.java(&words).ok(), "seen");
    }
}

#[test]
fn an_app_may_define_a_class_of_the_last_launch_itself() {
    let sandbox = launched_once(&format!(
        r#"byte[] bytes = java.nio.file.Files.readAllBytes(java.nio.file.Paths.get("lib/{}7.class"));
        java.lang.reflect.Method define = ClassLoader.class.getDeclaredMethod("defineClass", byte[].class, int.class, int.class);
        define.setAccessible(true);
        System.out.print(define.invoke(loader, bytes, 0, bytes.length));"#,
        CLASS.replace('.', "/")
    ));
    let words =
        "-XX:ActiveProcessorCount=2 --add-opens=java.base/java.lang=ALL-UNNAMED -jar app.jar";
    assert_eq!(sandbox.java(words).ok(), format!("class {CLASS}7"));
}

#[test]
fn a_file_that_comes_or_goes_in_the_class_folder_is_found_as_on_a_flat_class_path() {
    let sandbox = Sandbox::new();
    let main = r#"import java.nio.file.*; import java.util.*;
    public class Main {
      static void show() throws Exception {
        ClassLoader loader = Main.class.getClassLoader();
        for (int i = 0; i < 2; i++) try (java.io.InputStream in = loader.getResourceAsStream("note")) {
          System.out.print("" + (char) in.read() + Collections.list(loader.getResources("note")).size());
        }
      }
      public static void main(String[] args) throws Exception {
        Path note = Paths.get("out/classes/note");
        show();
        Files.write(note, "b".getBytes()); show();
        Files.write(note, "c".getBytes()); show();
        Files.delete(note); show();
      }
    }"#;
    compile(&sandbox, "app", "Main", main, &[]);
    sandbox.write("lib/note", "a");
    pack(&sandbox, "lib");
    sandbox.pandora_on(CONFIG, "build").ok();
    sandbox.pandora("unpack app.jar -o out").ok();
    assert_eq!(sandbox.java("-cp out/classes:lib.jar Main").ok(), "a1a1b2b2c2c2a1a1");
    assert_eq!(sandbox.java("-jar out/app.jar").ok(), "a1a1b2b2c2c2a1a1");
}

#[test]
fn lookups_of_ever_new_names_keep_little_memory() {
    let sandbox = Sandbox::new();
    let main = r#"public class Main {
      static long used() { System.gc(); return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory(); }
      public static void main(String[] args) {
        ClassLoader loader = Main.class.getClassLoader();
        loader.getResource("r/0");
        long before = used();
        for (int n = 0; n < 20000; n++)
          if (loader.getResource("r/" + n) == null || loader.getResource("r/no" + n) != null) throw new Error();
        System.out.print(used() - before);
      }
    }"#;
    compile(&sandbox, "app", "Main", main, &[]);
    sandbox.jar("lib.jar", &Vec::from_iter((0..20_000).map(|n| (format!("r/{n}"), Vec::new()))));
    sandbox.pandora_on(CONFIG, "build").ok();
    let kept: i64 =
        sandbox.java("-XX:+UseSerialGC -XX:-UseTLAB -jar app.jar").ok().parse().unwrap();
    assert!(kept < 1 << 20, "{kept}");
}

#[test]
fn a_second_check_says_the_same_and_notices_any_change() {
    let sandbox = Sandbox::new();
    compile(&sandbox, "lib", "Lib", "public class Lib { public static void run() {} }", &[]);
    pack(&sandbox, "lib");
    let main = "public class Main { public static void main(String[] args) { Lib.run(); } }";
    compile(&sandbox, "app", "Main", main, &["lib"]);
    sandbox.pandora_on(CONFIG, "build").ok();
    sandbox.pandora("unpack app.jar -o out").ok();
    let check = |jar: &str| sandbox.pandora(&format!("check {jar}")).ok();
    for jar in ["app.jar", "out/app.jar"] {
        assert_eq!(check(jar), check(jar));
    }
    let results = sandbox.path("cache/v1/results");
    assert_eq!(files_under(&results).len(), 1);

    compile(&sandbox, "lib", "Lib", "public class Lib { public static void ran() {} }", &[]);
    pack(&sandbox, "lib");
    sandbox.pandora("build --no-check").ok();
    sandbox.write("out/lib/lib.jar", sandbox.read("lib.jar"));
    for jar in ["app.jar", "app.jar", "out/app.jar"] {
        assert_has(&sandbox.pandora(&format!("check {jar}")).stdout, &["NoSuchMethodError"]);
    }
    sandbox.pandora("cache prune").ok();
    assert!(!results.exists());
}
