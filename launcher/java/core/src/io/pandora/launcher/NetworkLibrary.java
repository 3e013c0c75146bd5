package io.pandora.launcher;

import java.io.File;
import java.io.IOException;
import java.util.Map;

/**
 * Keeps {@code java.net.preferIPv4Stack} open for the app to set.
 *
 * <p>The JDK reads that property once, when it loads its native network library. Locking the cache
 * takes a file channel, and the JDK loads that library with the first channel, though a file needs
 * none of it. So for that moment, the JDK's list of loaded libraries has a placeholder for it. The
 * app's first use of the network then loads it, as on a flat class path.
 *
 * <p>On Java 8 a socket channel would never load it. There the launcher sets the property itself,
 * if the build has seen that the app sets it first thing.
 */
final class NetworkLibrary {
  private static final String CHANNEL_SUPPORT = "sun.nio.ch.IOUtil";
  private static final int FIRST_JAVA_WITH_OWN_CLASS = 15;

  private NetworkLibrary() {}

  /** Call it before the first file channel is opened. */
  static void prepareChannelsWithoutIt() {
    if (MainMethod.javaVersion() == 8 || !isAlone()) {
      return;
    }
    try {
      String folder = System.getProperty("sun.boot.library.path");
      String path = new File(folder, System.mapLibraryName("net")).getCanonicalPath();
      Map<String, Object> byPath = librariesByPath();
      // Any library will do, since the JDK only looks whether the path is taken.
      if (byPath.putIfAbsent(path, byPath.values().iterator().next()) == null) {
        try {
          Class.forName(CHANNEL_SUPPORT);
        } finally {
          byPath.remove(path);
        }
      }
    } catch (ReflectiveOperationException | IOException | RuntimeException otherJdk) {
      // The first channel then loads the library, and only a -D option sets the property.
    }
  }

  /** An agent's thread could start to use the network meanwhile, and must get the real library. */
  private static boolean isAlone() {
    Thread[] threads = new Thread[3];
    for (int i = Thread.enumerate(threads) - 1; i >= 0; i--) {
      if (threads[i] != Thread.currentThread() && !threads[i].getName().startsWith("pandora-")) {
        return false;
      }
    }
    return true;
  }

  @SuppressWarnings("unchecked") // So the JDK declares it.
  private static Map<String, Object> librariesByPath() throws ReflectiveOperationException {
    if (MainMethod.javaVersion() < FIRST_JAVA_WITH_OWN_CLASS) {
      return (Map<String, Object>)
          JdkFields.read(ClassLoader.class, "systemNativeLibraries", Map.class, null);
    }
    Class<?> type = Class.forName("jdk.internal.loader.NativeLibraries");
    Class<?> boot = Class.forName("jdk.internal.loader.BootLoader");
    Object ofJdk = JdkFields.read(boot, "NATIVE_LIBS", type, null);
    return (Map<String, Object>) JdkFields.read(type, "libraries", Map.class, ofJdk);
  }
}
