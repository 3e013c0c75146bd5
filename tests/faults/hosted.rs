//! An app and a plugin that misbehave on demand, and a host for them. They tell what they do in the
//! file `log`, and wait for the file `go`.

use std::process::Command;
use std::sync::LazyLock;

use super::fixtures::{compile, stored_jar};
use crate::support::jars::{self, Entries};
use crate::support::net::eventually;
use crate::support::process::{Outcome, Run, Running};
use crate::support::sandbox::{PANDORA, Sandbox};

const PLUGIN: &str = r#"
package mw;

import java.lang.ref.WeakReference;
import java.nio.file.*;

public class Mw implements io.pandora.api.PluginActivator {
  public static class Late { public static String version = "LATE-VERSION"; }

  public static String version() { return "VERSION"; }

  public static void note(String line) {
    try {
      byte[] bytes = (line + "\n").getBytes("UTF-8");
      try (java.io.OutputStream out = new java.io.FileOutputStream("log", true)) { out.write(bytes); }
    } catch (java.io.IOException e) { throw new IllegalStateException(e); }
  }

  public static void awaitGo() {
    while (!Files.exists(Paths.get("go"))) {
      try { Thread.sleep(20); } catch (InterruptedException ignored) {}
    }
  }

  public static void addHook() { Runtime.getRuntime().addShutdownHook(new Thread()); }

  public static boolean viewSurvivesACollection() {
    WeakReference<Object> view = new WeakReference<>(Thread.currentThread().getContextClassLoader());
    System.gc();
    return view.get() == Thread.currentThread().getContextClassLoader();
  }

  public void start(io.pandora.api.PluginContext context) {
    if (version().equals("slow")) { awaitGo(); }
  }

  public void stop(io.pandora.api.PluginContext context) { note("stop " + version()); }
}"#;

/// It has no link to `mw`, so no reload of that restarts it.
const BYSTANDER: &str = r#"
package by;

import java.nio.file.*;

public class Stander implements io.pandora.api.PluginActivator {
  public void start(io.pandora.api.PluginContext context) throws Exception {
    Thread starter = new Thread(Stander::restore);
    starter.start();
    starter.join();
    restore();
  }

  static void restore() {
    Thread thread = Thread.currentThread();
    ClassLoader saved = thread.getContextClassLoader();
    thread.setContextClassLoader(null);
    thread.setContextClassLoader(saved);
    try {
      // As the JDK sees it, whose calls are not redirected.
      Object real = Thread.class.getMethod("getContextClassLoader").invoke(thread);
      System.out.println("view kept: " + (real == saved));
    } catch (Exception e) { throw new IllegalStateException(e); }
  }

  static final java.util.concurrent.ExecutorService OWN = java.util.concurrent.Executors.newSingleThreadExecutor(task -> {
    Thread thread = new Thread(task);
    thread.setDaemon(true);
    return thread;
  });
  static { OWN.execute(() -> {}); }

  public static Object ask() throws Exception {
    return OWN.submit(() -> Class.forName("mw.Mw", true, Thread.currentThread().getContextClassLoader())
        .getMethod("version").invoke(null)).get();
  }

  public void stop(io.pandora.api.PluginContext context) { OWN.shutdown(); }
}"#;

const APP: &str = r#"
import java.util.*;
import java.util.concurrent.*;
import mw.Mw;

public class Main {
  static final List<long[]> HOARD = new LinkedList<>();

  public static void main(String[] args) throws Exception {
    String mode = args.length == 0 ? "late" : args[0];
    Mw.note("up " + String.join(" ", args));
    switch (mode) {
      case "late":
        new Thread(() -> { Mw.awaitGo(); Mw.note(Mw.Late.version); }).start();
        break;
      case "busy":
        Runtime.getRuntime().addShutdownHook(new Thread(() -> Mw.note("drained")));
        while (true) {
          Thread.sleep(300);
          Thread.sleep(300);
        }
      case "hog":
        while (true) { HOARD.add(new long[2]); }
      case "drain":
        Runnable drain = () -> { Mw.note("draining"); Mw.awaitGo(); };
        Runtime.getRuntime().addShutdownHook(new Thread(drain, "flush"));
        break;
      case "hook":
        Mw.addHook();
        break;
      case "view":
        Mw.note("guest's view: " + Mw.viewSurvivesACollection());
        Thread.currentThread().setContextClassLoader(
            new java.net.URLClassLoader(new java.net.URL[0], Main.class.getClassLoader()));
        Mw.note("child's view: " + Mw.viewSurvivesACollection());
        break;
      case "names":
        FutureTask<Object> task = new FutureTask<>(() ->
            Class.forName("mw.Mw", true, Thread.currentThread().getContextClassLoader())
                .getMethod("version").invoke(null));
        ForkJoinPool.commonPool().execute(task);
        Mw.note("pool " + task.get() + ", bystander " + by.Stander.ask());
        break;
      default:
    }
  }
}"#;

/// `app.jar`, and `1.sar`, `2.sar` and `slow.sar` with that version of `mw`. `slow.jar` is the app
/// with the slow one for its own.
pub fn project() -> Sandbox {
    static FILES: LazyLock<Entries> = LazyLock::new(|| {
        let sandbox = Sandbox::new();
        compile(&sandbox, "by", "by.Stander", BYSTANDER, &[]);
        let plugins = |version: &str| {
            format!(
                "[plugins.by]\nclasses = ['by']\nactivator = 'by.Stander'
                [plugins.mw]\nversion = '{}'\njars = ['{version}/mw.jar']\nactivator = 'mw.Mw'\n",
                version.replace("slow", "3")
            )
        };
        for version in ["1", "2", "slow"] {
            compile(&sandbox, version, "mw.Mw", &PLUGIN.replace("VERSION", version), &[]);
            let classes = jars::from_folder(&sandbox.path(version));
            stored_jar(&sandbox, &format!("{version}/mw.jar"), &classes);
            sandbox.pandora_on(&plugins(version), &format!("sar -o {version}.sar")).ok();
        }
        compile(&sandbox, "app", "Main", APP, &["1", "by"]);
        let app = "[app]\nmain-class = 'Main'\nclasses = ['app']\n";
        sandbox.pandora_on(&format!("{app}{}", plugins("1")), "build").ok();
        let slow = format!("{app}{}private = true", plugins("slow"));
        sandbox.pandora_on(&slow, "build -o slow.jar").ok();
        let names = ["app.jar", "slow.jar", "1.sar", "2.sar", "slow.sar"];
        names.map(|name| (name.to_owned(), sandbox.read(name))).into()
    });
    let sandbox = Sandbox::new();
    sandbox.write_all(".", &FILES);
    sandbox.write("log", "");
    sandbox
}

pub const HOST: &str = "host -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC";

pub fn command(sandbox: &Sandbox, words: &str) -> Command {
    let mut command = sandbox.command(PANDORA);
    command.args(words.split_whitespace());
    command
}

/// On `1.sar`.
pub fn host(sandbox: &Sandbox, options: &str) -> Running {
    ready(sandbox, command(sandbox, &format!("{HOST} --location 1.sar {options}")).start())
}

pub fn ready(sandbox: &Sandbox, host: Running) -> Running {
    // Each try waits a second for a host to appear.
    if !(0..20).any(|_| sandbox.pandora("undeploy none").stderr.contains("has no app")) {
        panic!("{:?}", host.outcome());
    }
    host
}

/// What a command that must succeed says.
#[track_caller]
pub fn said(sandbox: &Sandbox, words: &str) -> String {
    let outcome = sandbox.pandora(words);
    assert_eq!(outcome.status, 0, "{outcome:?}");
    outcome.stderr
}

#[track_caller]
pub fn assert_fails(outcome: &Outcome, words: &str) {
    assert!(outcome.status == 1 && outcome.stderr.contains(words), "{outcome:?}");
}

#[track_caller]
pub fn await_log(sandbox: &Sandbox, text: &str, times: usize) {
    eventually(|| (sandbox.read_text("log").matches(text).count() >= times).then_some(()));
}

/// The one child of a `pandora` that supervises a JVM.
pub fn jvm_of(supervisor: &Running) -> i32 {
    let id = supervisor.id();
    let children = fs_err::read_to_string(format!("/proc/{id}/task/{id}/children")).unwrap();
    children.trim().parse().unwrap()
}

#[track_caller]
pub fn await_end(pid: i32) {
    let stat = || fs_err::read_to_string(format!("/proc/{pid}/stat"));
    eventually(|| stat().map_or(true, |text| text.contains(") Z ")).then_some(()));
}
