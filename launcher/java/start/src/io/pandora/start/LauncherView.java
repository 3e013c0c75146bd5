package io.pandora.start;

import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.util.Enumeration;

/**
 * The JVM's own loader as an untrained start has it: the JDK, the launcher and the agents. This is
 * the system loader of a trained start. It shows none of the app's classes, not even those that the
 * JVM has in its archive, and defines none itself.
 */
final class LauncherView extends ClassLoader {
  static {
    registerAsParallelCapable();
  }

  private final Internals internals;
  private final Method lock;
  private final Method findLoaded;
  private final Method findOnClassPath;
  private final Method findResourceOnClassPath;
  private final Method findAnyResource;
  private final Method findAllResources;

  LauncherView(Internals internals) throws NoSuchMethodException {
    super(internals.loader.getParent());
    this.internals = internals;
    lock = internals.method(ClassLoader.class, "getClassLoadingLock", String.class);
    findLoaded = internals.method(ClassLoader.class, "findLoadedClass", String.class);
    findOnClassPath = internals.builtInMethod("findClassOnClassPathOrNull", String.class);
    findResourceOnClassPath = internals.builtInMethod("findResourceOnClassPath", String.class);
    findAnyResource = internals.builtInMethod("findResource", String.class);
    findAllResources = internals.builtInMethod("findResources", String.class);
  }

  /** The JVM's own loader holds this while it loads a class of that name. */
  Object lockOf(String name) {
    return JvmLoader.call(lock, internals.loader, name);
  }

  /** What the JVM's own loader has loaded or can take from the archive, or null. */
  Class<?> loaded(String name) {
    return (Class<?>) JvmLoader.call(findLoaded, internals.loader, name);
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    Class<?> found = null;
    if (findResource(null, name.replace('.', '/').concat(".class")) != null) {
      synchronized (lockOf(name)) {
        found = loaded(name);
        if (found == null) {
          found = (Class<?>) askForOwn(findOnClassPath, name);
        }
      }
    }
    if (found == null) {
      throw new ClassNotFoundException(name);
    }
    return found;
  }

  /** From Java 9, this is how the unnamed module is asked. It searches no other module. */
  @SuppressWarnings("ProtectedMembersInFinalClass") // It overrides a method that Java 8 lacks.
  protected URL findResource(String module, String name) {
    return module == null ? (URL) askForOwn(findResourceOnClassPath, name) : null;
  }

  @Override
  protected URL findResource(String name) {
    return (URL) askForOwn(findAnyResource, name);
  }

  @Override
  @SuppressWarnings("unchecked") // So the JDK declares it.
  protected Enumeration<URL> findResources(String name) throws IOException {
    return (Enumeration<URL>) askForOwn(findAllResources, name);
  }

  private Object askForOwn(Method method, String name) {
    Boolean outer = internals.asksForOwn.get();
    internals.asksForOwn.set(true);
    try {
      return JvmLoader.call(method, internals.loader, name);
    } finally {
      internals.asksForOwn.set(outer);
    }
  }
}
