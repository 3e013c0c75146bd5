package io.pandora.launcher;

import java.lang.invoke.MethodHandles.Lookup;
import java.lang.reflect.Constructor;

/**
 * Reads a private field of the JDK on Java 9 or later. It opens no package to the app, and the JDK
 * prints no warning. The container's {@code Java9} has the same.
 */
final class JdkFields {
  private JdkFields() {}

  /** {@code instance} is null for a static field. */
  static Object read(Class<?> owner, String name, Class<?> type, Object instance)
      throws ReflectiveOperationException {
    Class<?> factory = Class.forName("sun.reflect.ReflectionFactory");
    Object opened =
        factory
            .getMethod("newConstructorForSerialization", Class.class, Constructor.class)
            .invoke(
                factory.getMethod("getReflectionFactory").invoke(null),
                Lookup.class,
                Lookup.class.getDeclaredConstructor(Class.class));
    Lookup lookup = (Lookup) ((Constructor<?>) opened).newInstance(owner);
    if (instance == null) {
      return lookup.findStaticVarHandle(owner, name, type).get();
    }
    return lookup.findVarHandle(owner, name, type).get(instance);
  }
}
