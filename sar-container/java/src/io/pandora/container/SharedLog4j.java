package io.pandora.container;

/**
 * Log4j 2 keeps a logger context per caller's loader, and reuses a parent's only if that exists
 * already. So before a plugin first logs through the app's Log4j 2, the app's context is made.
 */
final class SharedLog4j {
  private static final String MANAGER = "org.apache.logging.log4j.LogManager";
  private static final String CORE = "org/apache/logging/log4j/core/LoggerContext.class";
  private static final String SLF4J_BINDING = "org/apache/logging/slf4j/Log4jLoggerFactory.class";

  private SharedLog4j() {}

  static void beforePluginUses(String className, AppClassLoader app) {
    if (app.hasLog4jContext) {
      return;
    }
    boolean logs =
        className.equals(MANAGER)
            || (className.equals("org.slf4j.LoggerFactory") && app.locate(SLF4J_BINDING) != null);
    if (!logs || app.locate(CORE) == null) {
      return;
    }
    ClassLoader saved = Redirects.putOnThread(app.face);
    try {
      app.loadClass(MANAGER)
          .getMethod("getContext", ClassLoader.class, boolean.class)
          .invoke(null, app.face, false);
    } catch (ReflectiveOperationException ignored) {
      // The plugin's own call is about to meet the same failure, and report it in its place.
    } finally {
      Redirects.leave(saved);
    }
    app.hasLog4jContext = true;
  }
}
