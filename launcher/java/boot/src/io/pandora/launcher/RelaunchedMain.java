package io.pandora.launcher;

import java.io.File;
import java.net.MalformedURLException;
import java.net.URL;
import java.util.Set;

/** The thread on which {@code main} runs a second time, inside the container. */
final class RelaunchedMain extends Thread {
  private final ContainerCall call;
  private final MainMethod main;
  private final String[] args;
  private boolean failed;

  private RelaunchedMain(String name, ContainerCall call, MainMethod main, String[] args) {
    super(name);
    this.call = call;
    this.main = main;
    this.args = args;
  }

  /**
   * The first {@code main} must not go on, and an exception thrown at it could be caught. So its
   * thread does what the {@code java} command does after {@code main}: it waits, and exits.
   */
  static void relaunch(String[] args) {
    Thread outer = Thread.currentThread();
    Set<Thread> earlier = Thread.getAllStackTraces().keySet();
    RelaunchedMain inner;
    try {
      Class<?> mainClass = caller();
      if (RelaunchedMain.class.getClassLoader() != ClassLoader.getSystemClassLoader()) {
        refuseIfAnyIsIsolated(mainClass);
        return;
      }
      PlainLaunch launch = PlainLaunch.ofApp(mainClass.getName(), placeOf(mainClass));
      ContainerCall call = launch.makeLoaders();
      MainMethod main = MainMethod.find(launch.installed, call.appLoader());
      call.startPlugins();
      inner = new RelaunchedMain(outer.getName(), call, main, args);
    } catch (Refusal refusal) {
      refusal.showAndExit();
      return;
    }
    outer.setName("pandora-bootstrap");
    inner.setDaemon(false);
    inner.start();
    awaitAllBut(earlier);
    System.exit(inner.failed ? 1 : 0);
  }

  @Override
  public void run() {
    try {
      main.invoke(args);
    } catch (Throwable thrown) {
      failed = true;
      Afterword.prepare(thrown, call);
      getUncaughtExceptionHandler().uncaughtException(this, thrown);
    }
  }

  /** The outermost {@code main}, so that one {@code main} may hand on to another. */
  private static Class<?> caller() throws Refusal {
    StackTraceElement[] frames = new Throwable().getStackTrace();
    String name = null;
    // A tool that calls main by reflection, as an IDE may, has a main of its own further out.
    for (int i = 0; i < frames.length && (name == null || !isJdk(frames[i])); i++) {
      name = frames[i].getMethodName().equals("main") ? frames[i].getClassName() : name;
    }
    if (name == null) {
      throw new Refusal("PandoraBootstrap.run was not called from main. Make it the first line.");
    }
    try {
      return Class.forName(name, false, ClassLoader.getSystemClassLoader());
    } catch (ClassNotFoundException e) {
      throw new Refusal(name + " is not on the class path. Compile it, and start it with -cp.");
    }
  }

  private static boolean isJdk(StackTraceElement frame) {
    String name = frame.getClassName();
    return name.startsWith("java.") || name.startsWith("jdk.") || name.startsWith("sun.");
  }

  /** For an app that another launcher has loaded, such as Maven's {@code exec:java}. */
  private static void refuseIfAnyIsIsolated(Class<?> mainClass) throws Refusal {
    URL source = mainClass.getProtectionDomain().getCodeSource().getLocation();
    boolean isBuilds =
        source.getProtocol().equals("file") && BuildNotes.of(placeOf(mainClass)).hasPlugins();
    if (isBuilds || Installation.setting("pandora.location", "PANDORA_LOCATION") != null) {
      throw new Refusal(
          "another launcher has loaded the app, so it would run with no isolation.\n"
              + "Start it with `java -cp` or `mvn pandora:run`, or package it with Pandora.");
    }
    System.err.println(
        "pandora: warning: running without isolation, because another launcher loaded the app."
            + " Start it with `java -cp`, or package it with Pandora.");
  }

  private static File placeOf(Class<?> type) throws Refusal {
    try {
      return PlainClassPath.fileOf(type.getProtectionDomain().getCodeSource().getLocation());
    } catch (MalformedURLException e) {
      throw new Refusal("cannot find where " + type.getName() + " lies: " + e.getMessage());
    }
  }

  @SuppressWarnings("ThreadJoinLoop") // The outer loop joins again.
  private static void awaitAllBut(Set<Thread> earlier) {
    for (boolean waited = true; waited; ) {
      waited = false;
      for (Thread thread : Thread.getAllStackTraces().keySet()) {
        if (!thread.isDaemon() && !earlier.contains(thread)) {
          waited = true;
          try {
            thread.join();
          } catch (InterruptedException e) {
            // The app's threads still run, so look again.
          }
        }
      }
    }
  }
}
