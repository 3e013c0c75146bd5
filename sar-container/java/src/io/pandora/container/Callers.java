package io.pandora.container;

import java.util.Arrays;
import java.util.List;

/** Who is asking. The JVM remembers a loader's answers for classes, so no loader may vary those. */
final class Callers {
  private Callers() {}

  /** The loader of the nearest caller outside the JDK and the container, or null. */
  static ClassLoader nearest() {
    for (Class<?> caller : stack()) {
      if (!Host.isJdkOrContainer(caller.getClassLoader())) {
        return caller.getClassLoader();
      }
    }
    return null;
  }

  /**
   * The guest that this thread works for: by its context loader, or else by its stack, since the
   * JDK's own pools belong to none. Null if there is none.
   */
  static AppClassLoader guest() {
    AppClassLoader app = ContextViews.appOf(Thread.currentThread().getContextClassLoader());
    if (app != null && app.guest != null) {
      return app;
    }
    for (Class<?> caller : stack()) {
      app = ContextViews.appOf(caller.getClassLoader());
      if (app != null && app.guest != null) {
        return app;
      }
    }
    return null;
  }

  private static List<Class<?>> stack() {
    return Host.JAVA > 8 ? Java9.stack() : new Java8Stack().classes();
  }

  private static final class Java8Stack extends SecurityManager {
    List<Class<?>> classes() {
      Class<?>[] classes = getClassContext();
      return Arrays.asList(classes);
    }
  }
}
