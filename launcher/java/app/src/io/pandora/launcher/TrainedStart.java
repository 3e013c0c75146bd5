package io.pandora.launcher;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.function.BiFunction;

/**
 * A start from a training's start jar, where the JVM's own loader may define the app's classes. If
 * it must not, the JVM is made to look as in any other start. docs/startup.md has the design.
 */
final class TrainedStart {
  private static final String SETTING = "pandora.jvm-loader";
  private static final String VARIABLE = "PANDORA_JVM_LOADER";
  private static final String TOO_OLD = "the sar's container is too old";

  private final BiFunction<String, Object[], Object> jvmLoader;

  /** Hides the jars that the start jar has put on the JVM's class path. */
  @SuppressWarnings("unchecked") // The protocol fixes the type.
  TrainedStart(URL launcher) throws Refusal {
    try {
      jvmLoader =
          (BiFunction<String, Object[], Object>)
              Class.forName("io.pandora.start.JvmLoader")
                  .asSubclass(BiFunction.class)
                  .getConstructor(URL.class)
                  .newInstance(launcher);
    } catch (ReflectiveOperationException | LinkageError e) {
      Throwable cause = e instanceof InvocationTargetException ? e.getCause() : e;
      throw new Refusal(
          "this JDK cannot start from the training ("
              + cause
              + ").\nTrain again, or start the app without the argument file.");
    }
  }

  /** Sends the call. Returns null if the JVM's own loader is now the app's, or else why not. */
  String makeLoaders(Installation installed, ContainerCall call) throws Refusal {
    String objection = send(installed, call);
    if (!System.getProperty("pandora.verbose", "false").equals("false")) {
      String verdict =
          objection == null ? "defines the app's classes" : "is not used: " + objection;
      System.err.println("pandora: the JVM's own loader " + verdict);
    }
    return objection;
  }

  private String send(Installation installed, ContainerCall call) throws Refusal {
    String objection = objection(installed);
    if (objection == null) {
      call.offerJvmLoader(jvmLoader);
    } else {
      // Before the call, since an older container asks the JVM for the system loader.
      standAside();
    }
    call.send((ClassLoader) jvmLoader.apply("view", null));
    if (objection == null) {
      objection = call.objectionToJvmLoader();
      if (objection == null) {
        System.setProperty("java.class.path", call.appClassPath());
        return null;
      }
      standAside();
    }
    call.makeAppCurrent();
    return objection;
  }

  /** Leaves the JVM's own loader out of the app's sight. */
  private void standAside() {
    Object unused = jvmLoader.apply("stand-aside", null);
  }

  private static String objection(Installation installed) throws Refusal {
    String setting = Installation.setting(SETTING, VARIABLE);
    if (setting != null && setting.trim().equalsIgnoreCase("false")) {
      return SETTING + " is false";
    }
    if (setting != null && !setting.trim().equalsIgnoreCase("true")) {
      throw new Refusal(
          "-D" + SETTING + " or " + VARIABLE + " is " + setting + ". Write true or false.");
    }
    if (installed.manifest.getValue("Pandora-Launcher-Agent") != null) {
      return "its Launcher-Agent-Class would miss the classes that the JVM loads ahead";
    }
    if (installed.manifest.getValue("Class-Path") != null) {
      return "its manifest has a Class-Path";
    }
    return ContainerLoader.takesJvmLoader(installed) ? null : TOO_OLD;
  }

  /**
   * Answers {@code pandora train}, and ends the JVM before any code of the app has run.
   *
   * @param objection why a start jar's offer was turned down, or null
   */
  static void answerProbe(File file, Installation installed, ContainerCall call, String objection)
      throws Refusal, IOException {
    String refused = objection != null ? objection : objection(installed);
    refused = refused != null ? refused : call.objectionToJvmLoader();
    String answer = refused != null ? "no\n" + refused : "yes\n" + call.plan();
    Files.write(file.toPath(), answer.getBytes(StandardCharsets.UTF_8));
    Runtime.getRuntime().halt(0);
  }
}
