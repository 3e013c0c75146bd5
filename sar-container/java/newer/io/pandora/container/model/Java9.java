package io.pandora.container.model;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.zip.ZipFile;

/** The calls that Java 8 lacks, behind Java 8 types. Load it only on Java 9 or later. */
public final class Java9 {
  private Java9() {}

  static Set<String> allPackages() {
    Set<String> packages = new HashSet<>(2048);
    for (Module module : ModuleLayer.boot().modules()) {
      packages.addAll(module.getPackages());
    }
    return packages;
  }

  /** The JDK's packages in the platform and application loaders. */
  static Set<String> packagesAboveBoot() {
    Set<String> packages = new HashSet<>(2048);
    for (Module module : ModuleLayer.boot().modules()) {

      if (module.getClassLoader() != null) {
        packages.addAll(module.getPackages());
      }
    }
    return packages;
  }

  /** Looks at the system class path alone, which spares a search of every JDK module. */
  static boolean classPathHolds(ClassLoader system, String name) {
    Module unnamed = system.getUnnamedModule();
    try (InputStream in = unnamed.getResourceAsStream(name)) {
      return in != null;
    } catch (IOException | IllegalArgumentException e) {
      return false;
    }
  }

  /** A package that this JDK lacks needs no opening. */
  static boolean isOpen(String moduleName, String packageName) {
    Module module = ModuleLayer.boot().findModule(moduleName).orElse(null);
    return module == null
        || !module.getPackages().contains(packageName)
        || module.isOpen(packageName, Java9.class.getModule());
  }

  public static JarFile openMultiRelease(File file) throws IOException {
    return new JarFile(file, true, ZipFile.OPEN_READ, JarFile.runtimeVersion());
  }

  public static boolean isMultiRelease(JarFile jar) {
    return jar.isMultiRelease();
  }

  /** The name under META-INF/versions, if that is where the entry is. Java 9 itself gives it. */
  public static String realName(JarEntry entry, int java) {
    return java == 9 ? entry.getName() : entry.getRealName();
  }

  /** The JVM calls a stack walker's function from native code, which pins a virtual thread. */
  public static <T> T underNativeFrame(Supplier<T> work) {
    return StackWalker.getInstance().walk(unused -> work.get());
  }

  /** Reads a private field of the JDK, as the launcher's {@code JdkFields} does. */
  public static Object readStatic(Class<?> owner, String name, Class<?> type)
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
    return lookup.findStaticVarHandle(owner, name, type).get();
  }

  /** It reads no further up the stack than it must. Null if there is none. */
  public static Class<?> nearestCaller(Predicate<Class<?>> isWanted) {
    return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
        .walk(frames -> frames.filter(it -> isWanted.test(it.getDeclaringClass())).findFirst())
        .map(StackWalker.StackFrame::getDeclaringClass)
        .orElse(null);
  }

  public static List<Class<?>> stack() {
    List<Class<?>> classes = new ArrayList<>();
    StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
        .forEach(frame -> classes.add(frame.getDeclaringClass()));
    return classes;
  }
}
