//! Defaults that would otherwise run old code, lose data or ignore a setting.

use crate::server::{app, sar};
use crate::support::jars::{self, text};
use crate::support::process::Run;
use crate::support::sandbox::{PANDORA, Sandbox};
use crate::support::{class_path, compiler, jdks};

const APP: &str = "[app]\nmain-class = 'Main'\nclasses = ['app']\n";

/// Into `FOLDER` and `FOLDER.jar`.
fn compile(sandbox: &Sandbox, folder: &str, file: &str, source: &str) {
    let path = format!("{folder}/{file}");
    sandbox.write(&path, source);
    let visible = class_path(&[sandbox.api_jar(), sandbox.path("client")]);
    compiler::compile_unlinted(&sandbox.path(path), &visible);
    sandbox.jar(&format!("{folder}.jar"), &jars::from_folder(&sandbox.path(folder)));
}

/// The app's hook and the plugin's stop each take as many milliseconds as a property says.
fn with_hooks() -> Sandbox {
    let sandbox = Sandbox::new();
    let client = r#"package mq; import io.pandora.api.*;
    public class Client implements PluginActivator {
      static volatile boolean isOpen;
      public static void send() { System.out.println(isOpen ? "sent" : "lost"); }
      public void start(PluginContext context) { isOpen = true; }
      public void stop(PluginContext context) throws Exception {
        isOpen = false;
        Thread.sleep(Long.getLong("stop", 0));
        System.out.println("closed");
      }
    }"#;
    compile(&sandbox, "client", "mq/Client.java", client);
    let main = r#"public class Main {
      public static void main(String[] args) {
        for (int i = 0; i < 3; i++) Runtime.getRuntime().addShutdownHook(new Thread(() -> {
          try { Thread.sleep(Long.getLong("hook", 300)); } catch (InterruptedException e) {}
          mq.Client.send();
        }, "flush"));
        if (args.length > 0) System.exit(3);
      }
    }"#;
    compile(&sandbox, "app", "Main.java", main);
    let plugin = "[plugins.mq]\njars = ['client.jar']\nactivator = 'mq.Client'";
    sandbox.pandora_on(&format!("{APP}{plugin}"), "build").ok();
    sandbox
}

#[test]
fn plugins_stop_after_the_apps_shutdown_hooks() {
    let sandbox = with_hooks();
    for jdk in jdks::all() {
        for (words, status) in [("-jar app.jar", 0), ("-jar app.jar exit", 3)] {
            let ended = sandbox.java_command(jdk, words).run();
            let seen = (ended.status, &*ended.stdout, &*ended.stderr);
            assert_eq!(seen, (status, "sent\nsent\nsent\nclosed\n", ""), "{}", jdk.version);
        }
    }
}

#[test]
fn a_slow_hook_or_a_slow_plugin_is_waited_for_only_so_long() {
    let sandbox = with_hooks();
    let late = sandbox.java("-Dpandora.stop-timeout=1 -Dhook=4000 -jar app.jar");
    assert_eq!(late.stdout, "closed\nlost\nlost\nlost\n");
    assert!(late.stderr.contains("the hook flush still runs"), "{late:?}");
    let mut stuck = sandbox.java_command(jdks::default(), "-Dhook=0 -Dstop=900000 -jar app.jar");
    let stuck = stuck.env("PANDORA_STOP_TIMEOUT", "1").run();
    assert!(stuck.stderr.contains("a plugin is still stopping"), "{stuck:?}");
    sandbox.java("-Dpandora.stop-timeout=soon -jar app.jar").refused(&["number of seconds"]);
}

#[test]
fn main_chooses_the_ip_stack_as_on_a_flat_class_path() {
    let sandbox = Sandbox::new();
    let main = r#"import java.net.*; import java.nio.channels.*;
    public class Main {
      public static void main(String[] args) throws Exception {
        System.setProperty("java.net.preferIPv4Stack", CHOICE);
        try (ServerSocketChannel server = ServerSocketChannel.open()) {
          server.bind(new InetSocketAddress("127.0.0.1", 0));
          new Socket("127.0.0.1", server.socket().getLocalPort()).close();
          DatagramChannel.open(StandardProtocolFamily.INET6).close();
          System.out.print("both");
        } catch (UnsupportedOperationException e) {
          System.out.print("IPv4");
        }
      }
    }"#;
    // Java 8 takes only a choice that the build can see.
    for (choice, oldest) in [("\"true\"", 8), ("\"false\"", 8), ("args[0]", 9)] {
        compile(&sandbox, "app", "Main.java", &main.replace("CHOICE", choice));
        sandbox.pandora_on(APP, "build -o fat.jar").ok();
        let pin = format!("-Dpandora.digest={}", sandbox.pandora("verify fat.jar").ok().trim());
        for jdk in jdks::all().iter().filter(|it| it.version >= oldest) {
            let flat = sandbox.java_command(jdk, "-cp app.jar Main true").run().ok();
            assert!(choice.contains("false") || flat == "IPv4");
            for options in ["", &pin] {
                let ours = sandbox.java_command(jdk, &format!("{options} -jar fat.jar true")).run();
                assert_eq!((&*ours.stdout, &*ours.stderr), (&*flat, ""), "{}", jdk.version);
            }
        }
    }
}

#[test]
fn an_empty_pin_is_refused() {
    let sandbox = app();
    sar(&sandbox, "new.sar", &[("rpc", "2.1", "")]);
    for words in ["run app.jar", "host --location new.sar"] {
        let mut pandora = sandbox.command(PANDORA);
        pandora.env("PANDORA_DIGEST", "").args(words.split(' ')).run().refused(&["is empty"]);
    }
    let mut java = sandbox.java_command(jdks::default(), "-jar app.jar");
    java.env("PANDORA_DIGEST", "").run().refused(&["is empty", "pandora verify"]);
    sandbox.java("-Dpandora.digest -jar app.jar").refused(&["is empty"]);
}

#[test]
fn a_patched_jar_beside_the_old_one_is_refused_until_that_is_gone() {
    let sandbox = Sandbox::new();
    for (folder, word) in [("client", "old"), ("patched", "new")] {
        let source = format!(
            "package mq; public class Client {{ public static String word = \"{word}\"; }}"
        );
        compile(&sandbox, folder, "mq/Client.java", &source);
    }
    let main = "public class Main { public static void main(String[] a) { System.out.print(mq.Client.word); } }";
    compile(&sandbox, "app", "Main.java", main);
    for (config, lib) in [
        ("jars = ['client.jar']", "out/lib"),
        ("[plugins.mq]\njars = ['client.jar']", "out/sar/plugins/mq/lib"),
    ] {
        sandbox.pandora_on(&format!("{APP}{config}"), "build -o fat.jar").ok();
        sandbox.pandora("unpack fat.jar -o out").ok();
        sandbox.write(&format!("{lib}/again.jar"), sandbox.read("client.jar"));
        sandbox.jar(&format!("{lib}/other.jar"), &[jars::class("mq.Other"), text("a", "")]);
        assert_eq!(sandbox.java("-jar out/app.jar").ok(), "old");
        fs_err::remove_file(sandbox.path(format!("{lib}/again.jar"))).unwrap();

        sandbox.write(&format!("{lib}/patched.jar"), sandbox.read("patched.jar"));
        let words = ["patched.jar would not run", "client.jar comes first", "mq.Client"];
        sandbox.java("-jar out/app.jar").refused(&words);
        sandbox.pandora("unpack out -o copy").refused(&words);
        let checked = sandbox.pandora("check out");
        assert!(checked.status == 1 && checked.stdout.contains(words[0]), "{checked:?}");
        fs_err::remove_file(sandbox.path(format!("{lib}/client.jar"))).unwrap();
        assert_eq!(sandbox.java("-jar out/app.jar").ok(), "new");
    }
}

#[test]
fn a_plugin_file_runs_under_either_name_and_no_other_jar_is_passed_over() {
    let sandbox = app();
    sar(&sandbox, "new.sar", &[("mq", "1.0", "")]);
    sandbox.write_all("folder", &jars::unzip(&sandbox.read("new.sar")));
    sandbox.pandora_on(&crate::server::plugin(&sandbox, "rpc", "2.2", ""), "plugin rpc").ok();
    let start = "-Dpandora.location=folder -jar thin.jar text:rpc/version";
    for name in ["rpc.plugin.jar", "rpc.jar.plugin", "rpc-2.2.jar"] {
        let file = format!("folder/plugins/{name}");
        sandbox.write(&file, sandbox.read("rpc.plugin.jar"));
        if name.contains("plugin") {
            assert_eq!(sandbox.java(start).ok(), "2.2\n");
            assert!(sandbox.pandora("inspect folder").ok().contains("plugin rpc 2.2"));
        } else {
            sandbox.java(start).refused(&["rpc-2.2.jar would be ignored"]);
            sandbox.pandora("inspect folder").refused(&["rpc-2.2.jar would be ignored"]);
        }
        fs_err::remove_file(sandbox.path(file)).unwrap();
    }
}
