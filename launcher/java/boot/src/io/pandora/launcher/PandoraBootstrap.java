package io.pandora.launcher;

import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.concurrent.CountDownLatch;

/**
 * Gives an app that starts from a plain class path, as in an IDE, the isolation of its fat jar.
 *
 * <pre>{@code
 * public static void main(String[] args) {
 *   PandoraBootstrap.run(args);
 *   SpringApplication.run(Main.class, args);
 *   PandoraBootstrap.markStartupAndWait();
 * }
 * }</pre>
 */
public final class PandoraBootstrap {
  /** A property, because this class exists once outside the container and once inside. */
  static final String UNDER_TEST = "io.pandora.launcher.underTest";

  private PandoraBootstrap() {}

  /**
   * Call it first in {@code main}. Inside a container, as in a packaged app, it does nothing. On a
   * plain class path, it starts the container and runs {@code main} again inside; it then never
   * returns, and the JVM ends when and as it would have after that {@code main}.
   */
  public static void run(String[] args) {
    if (!isInContainer()) {
      RelaunchedMain.relaunch(args);
    }
  }

  /**
   * Says on stderr that the app has started, and blocks until the JVM begins to shut down or this
   * thread is interrupted. Under Pandora's JUnit integration it does not block.
   */
  public static void markStartupAndWait() {
    CountDownLatch shutdown = new CountDownLatch(1);
    try {
      Runtime.getRuntime()
          .addShutdownHook(
              new Thread("pandora-wait") {
                @Override
                public void run() {
                  shutdown.countDown();
                }
              });
    } catch (IllegalStateException shuttingDownAlready) {
      return;
    }
    System.err.println("pandora: started" + uptime() + plugins());
    try {
      if (!Boolean.getBoolean(UNDER_TEST)) {
        shutdown.await();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  static boolean isInContainer() {
    ClassLoader loader = PandoraBootstrap.class.getClassLoader();
    // Only a build tool's launch has this class on the boot class path.
    return loader == null || isOurs(loader) || seesContainer();
  }

  private static boolean isOurs(ClassLoader loader) {
    return loader.getClass().getName().startsWith("io.pandora.");
  }

  /** In a trained start and under Tomcat, another loader than ours defines the app's classes. */
  private static boolean seesContainer() {
    try {
      return isOurs(Class.forName("io.pandora.api.Pandora").getClassLoader());
    } catch (ClassNotFoundException e) {
      return false;
    }
  }

  private static String uptime() {
    try {
      return " in " + ManagementFactory.getRuntimeMXBean().getUptime() + " ms";
    } catch (NoClassDefFoundError linkedWithoutManagement) {
      return "";
    }
  }

  /** By reflection, since the launcher is compiled without the container. */
  private static String plugins() {
    try {
      Object plugins = Class.forName("io.pandora.api.Pandora").getMethod("plugins").invoke(null);
      return ((List<?>) plugins).isEmpty() ? "" : " with the plugins " + plugins;
    } catch (ReflectiveOperationException outsideAnyContainer) {
      return "";
    }
  }
}
