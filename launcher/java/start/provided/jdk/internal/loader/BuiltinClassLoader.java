package jdk.internal.loader;

/** What the start jar uses of the JDK's class, which is the same from JDK 11 to 25. */
public class BuiltinClassLoader extends ClassLoader {
  BuiltinClassLoader(String name, BuiltinClassLoader parent, URLClassPath classPath) {}

  protected Class<?> loadClassOrNull(String name, boolean resolve) {
    return null;
  }
}
