package io.pandora.launcher;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Collections;
import java.util.function.BiFunction;

/**
 * A start from a training's start jar, where the JVM's own loader may define the app's classes.
 * Either way, the system loader shows only what it shows in any other start. docs/startup.md has
 * the design.
 */
final class TrainedStart {
  private static final String SETTING = "pandora.jvm-loader";
  private static final String VARIABLE = "PANDORA_JVM_LOADER";
  private static final String TOO_OLD = "the sar's container is too old";

  /** Null if this JVM cannot have taken the class archive, so that there is nothing to hide. */
  private final BiFunction<String, Object[], Object> jvmLoader;

  private final boolean isOfThisJava;

  /** {@code trainedOn} is the Java release of the training. No other's internals are touched. */
  TrainedStart(URL launcher, String trainedOn) throws Refusal {
    isOfThisJava = trainedOn.equals(Integer.toString(MainMethod.javaVersion()));
    boolean isJvms = ClassLoader.getSystemClassLoader() == TrainedStart.class.getClassLoader();
    jvmLoader = isOfThisJava && isJvms ? takeJvmLoader(launcher) : null;
  }

  boolean hasJvmLoader() {
    return jvmLoader != null;
  }

  /** For a start with no JVM loader. It hides the start jar, and returns why. */
  String stepBack(ContainerCall call) throws Refusal {
    File startJar = new File(System.getProperty("java.class.path"));
    try {
      call.hide(Collections.singletonList(ClassPathUrls.of(startJar.getCanonicalFile())));
    } catch (IOException e) {
      throw new Refusal("cannot read " + startJar + ": " + e.getMessage());
    }
    return report(
        isOfThisJava ? "the JVM has another system loader" : "the training is of another JDK");
  }

  @SuppressWarnings("unchecked") // The protocol fixes the type.
  private static BiFunction<String, Object[], Object> takeJvmLoader(URL launcher) throws Refusal {
    try {
      return (BiFunction<String, Object[], Object>)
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
    return report(send(installed, call));
  }

  private static String report(String objection) {
    if (!System.getProperty("pandora.verbose", "false").equals("false")) {
      String verdict =
          objection == null ? "defines the app's classes" : "is not used: " + objection;
      System.err.println("pandora: the JVM's own loader " + verdict);
    }
    return objection;
  }

  private String send(Installation installed, ContainerCall call) throws Refusal {
    String objection = objection(installed);
    objection = objection != null ? objection : (String) jvmLoader.apply("objection", null);
    if (objection == null) {
      call.offerJvmLoader(jvmLoader);
    }
    call.send(ClassLoader.getSystemClassLoader());
    objection = objection != null ? objection : call.objectionToJvmLoader();
    call.makeAppCurrent(
        objection == null ? (ClassLoader) jvmLoader.apply("loader", null) : call.appLoader());
    return objection;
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
