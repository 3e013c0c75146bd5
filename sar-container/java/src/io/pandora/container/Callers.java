package io.pandora.container;

import java.util.Arrays;
import java.util.List;

/**
 * Who is asking. The JVM remembers a loader's answers for classes, so this serves only resources.
 */
final class Callers {
  private Callers() {}

  /** The loader of the nearest caller outside the JDK and the container, or null. */
  static ClassLoader nearest() {
    for (Class<?> caller : Host.JAVA > 8 ? Java9.stack() : new Java8Stack().classes()) {
      if (!Host.isJdkOrContainer(caller.getClassLoader())) {
        return caller.getClassLoader();
      }
    }
    return null;
  }

  private static final class Java8Stack extends SecurityManager {
    List<Class<?>> classes() {
      Class<?>[] classes = getClassContext();
      return Arrays.asList(classes);
    }
  }
}
