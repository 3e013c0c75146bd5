package io.pandora.launcher;

import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationTargetException;

/**
 * Stands in for the app's {@code Launcher-Agent-Class}, which the JVM would look for before the app
 * has a loader. Not API, but for its name.
 */
public final class LauncherAgent {
  private static final String METHOD = "agentmain";

  /** Null where the JVM starts no such agent: on Java 8, and without {@code -jar}. */
  private static Instrumentation instrumentation;

  private LauncherAgent() {}

  /** Called by the JVM, on the main thread. */
  public static void agentmain(String unusedOptions, Instrumentation given) {
    instrumentation = given;
  }

  /** Calls the app's agent as the JVM would. What it throws is thrown on. */
  static void start(String className, ClassLoader app) throws Throwable {
    if (instrumentation == null) {
      return;
    }
    try {
      call(Class.forName(className, false, app));
    } catch (ClassNotFoundException | NoSuchMethodException | IllegalAccessException e) {
      throw new Refusal(
          "the Launcher-Agent-Class "
              + className
              + " is no public class of the app with a method agentmain.\n"
              + "Correct the manifest, and build again.");
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }

  private static void call(Class<?> agent)
      throws NoSuchMethodException, IllegalAccessException, InvocationTargetException {
    try {
      agent
          .getMethod(METHOD, String.class, Instrumentation.class)
          .invoke(null, "", instrumentation);
    } catch (NoSuchMethodException takesOptionsAlone) {
      agent.getMethod(METHOD, String.class).invoke(null, "");
    }
  }
}
