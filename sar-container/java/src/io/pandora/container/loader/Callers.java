package io.pandora.container.loader;

import io.pandora.container.model.Java9;
import io.pandora.container.model.Platform;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;

/** Who is asking. The JVM remembers a loader's answers for classes, so no loader may vary those. */
public final class Callers {
  private Callers() {}

  /** The loader of the nearest caller outside the JDK and the container, or null. */
  public static ClassLoader nearest() {
    Class<?> caller = nearest(/* takesLoaders= */ true);
    return caller == null ? null : caller.getClassLoader();
  }

  /** The nearest caller outside the JDK and the container that is no class loader, or null. */
  public static Class<?> nearestOutsideLoaders() {
    return nearest(/* takesLoaders= */ false);
  }

  private static Class<?> nearest(boolean takesLoaders) {
    Predicate<Class<?>> isOutside =
        caller ->
            !Platform.isJdkOrContainer(caller.getClassLoader())
                && (takesLoaders || !ClassLoader.class.isAssignableFrom(caller));
    return Platform.JAVA > 8
        ? Java9.nearestCaller(isOutside)
        : stack().stream().filter(isOutside).findFirst().orElse(null);
  }

  /** The classes on this thread's stack, innermost first. */
  public static List<Class<?>> stack() {
    return Platform.JAVA > 8 ? Java9.stack() : new Java8Stack().classes();
  }

  private static final class Java8Stack extends SecurityManager {
    List<Class<?>> classes() {
      Class<?>[] classes = getClassContext();
      return Arrays.asList(classes);
    }
  }
}
