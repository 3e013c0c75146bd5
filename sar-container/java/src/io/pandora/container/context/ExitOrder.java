package io.pandora.container.context;

import io.pandora.container.model.Java9;
import io.pandora.container.model.Platform;
import io.pandora.container.model.Refusal;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * Stops the plugins once every other shutdown hook has ended. The JVM runs all hooks side by side,
 * and one of the app's may still flush to a plugin's client.
 */
final class ExitOrder implements Runnable {
  private static final String PROPERTY = "pandora.stop-timeout";
  private static final String VARIABLE = "PANDORA_STOP_TIMEOUT";
  private static final long DEFAULT_SECONDS = 60;

  private final long seconds = limit();
  private final Thread stopping;

  /** The JDK's own map, which no longer changes once the hooks run. */
  private final Map<?, ?> hooks = hooksOfJvm();

  ExitOrder(Runnable stopPlugins) {
    stopping = new Thread(stopPlugins, "pandora-shutdown");
    Runtime.getRuntime().addShutdownHook(new Thread(this, "pandora-exit"));
  }

  private static long limit() {
    String text = System.getProperty(PROPERTY, System.getenv(VARIABLE));
    if (text == null || text.isEmpty()) {
      return DEFAULT_SECONDS;
    }
    try {
      int seconds = Integer.parseInt(text.trim());
      if (seconds > 0) {
        return seconds;
      }
    } catch (NumberFormatException refusedBelow) {
      // Zero and below get the same message.
    }
    throw new Refusal(
        "-D"
            + PROPERTY
            + " or "
            + VARIABLE
            + " is "
            + text
            + ". Write a number of seconds from 1.");
  }

  private static Map<?, ?> hooksOfJvm() {
    try {
      Class<?> holder = Class.forName("java.lang.ApplicationShutdownHooks");
      if (Platform.JAVA > 8) {
        return (Map<?, ?>) Java9.readStatic(holder, "hooks", IdentityHashMap.class);
      }
      Field field = holder.getDeclaredField("hooks");
      field.setAccessible(true);
      return (Map<?, ?>) field.get(null);
    } catch (ReflectiveOperationException e) {
      warn(
          "this JVM does not show its shutdown hooks, so plugins will stop while those still run."
              + "\nAdd the module jdk.unsupported to the runtime.");
      return Collections.emptyMap();
    }
  }

  @Override
  public void run() {
    try {
      List<Object> others = new ArrayList<>(hooks.keySet());
      others.remove(Thread.currentThread());
      long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(seconds);
      for (Object hook : others) {
        if (!awaitEnd((Thread) hook, deadline)) {
          warnOfLimit(
              "stopping the plugins, though the hook " + ((Thread) hook).getName() + " still runs");
        }
      }
      stopping.start();
      if (!awaitEnd(stopping, System.nanoTime() + TimeUnit.SECONDS.toNanos(seconds))) {
        warnOfLimit("ending the JVM, though a plugin is still stopping");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static boolean awaitEnd(Thread thread, long deadline) throws InterruptedException {
    // A hook that the JVM has yet to start is not alive either.
    while (thread.getState() != Thread.State.TERMINATED && deadline - System.nanoTime() > 0) {
      thread.join(10);
    }
    return thread.getState() == Thread.State.TERMINATED;
  }

  private void warnOfLimit(String what) {
    warn(what + " after " + seconds + " s.\nTo wait longer, raise -D" + PROPERTY + ".");
  }

  private static void warn(String text) {
    System.err.println("pandora: warning: " + text);
  }
}
