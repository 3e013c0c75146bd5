package io.pandora.container.model;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.jar.JarFile;

/**
 * What every loader sees besides apps and plugins: the JDK, the container's API, and Java agents.
 * The class path that the JVM was started with is never shown. Safe for any thread.
 */
public final class Platform {
  private static final int CLASS_VERSION_OFFSET = 44;

  /** Where a class file has its major version. */
  private static final int MAJOR_VERSION = 6;

  /** 8, 11, 17 and so on. */
  public static final int JAVA = javaVersion();

  /** Whether the system's usual disks take two names that differ only in case for one. */
  public static final boolean IGNORES_CASE =
      File.separatorChar != '/' || System.getProperty("os.name").startsWith("Mac");

  public static final ClassLoader SYSTEM = systemLoader();
  public static final ClassLoader CONTAINER = Platform.class.getClassLoader();
  private static final ClassLoader JDK_LOADER = jdkLoader();
  private static final String API = "io/pandora/api/";

  private static final int MAX_REMEMBERED = 128;

  private static final BootProbe BOOT = new BootProbe();
  private static final Set<String> ABOVE_BOOT = JAVA > 8 ? Java9.packagesAboveBoot() : null;

  /** The class path that the JVM was started with, which no loader of ours may show. */
  private final Set<String> origin = new HashSet<>();

  private final Memo<Boolean> notInJdk = new Memo<>(MAX_REMEMBERED);
  private URLClassLoader java8Agents;
  private volatile Set<String> allJdkPackages;
  private volatile boolean bootPathExtended;

  public Platform(List<URL> hiddenClassPath) {
    for (URL url : hiddenClassPath) {
      origin.add(url.toString());
    }
  }

  /** The Java release that a class file was compiled for. */
  public static int javaNeededBy(byte[] classFile) {
    int major = (classFile[MAJOR_VERSION] & 0xff) << 8 | (classFile[MAJOR_VERSION + 1] & 0xff);
    return major - CLASS_VERSION_OFFSET;
  }

  private static int javaVersion() {
    String version = System.getProperty("java.class.version");
    return Integer.parseInt(version.substring(0, version.indexOf('.'))) - CLASS_VERSION_OFFSET;
  }

  /**
   * The loader that holds the launcher and the agents. Where the system loader is the app's, that
   * is its parent.
   */
  private static ClassLoader systemLoader() {
    // An earlier launcher makes its view the system loader only after this has run.
    ClassLoader above = Platform.class.getClassLoader().getParent();
    if (above != null && above.getClass().getName().equals("io.pandora.start.LauncherView")) {
      return above;
    }
    ClassLoader loader = ClassLoader.getSystemClassLoader();
    boolean isApps = loader.getClass().getName().equals("io.pandora.launcher.SystemLoader");
    return isApps ? loader.getParent() : loader;
  }

  /** The class file of one of the container's own classes. */
  public static byte[] bytesOf(String className) throws IOException {
    URL source = ((URLClassLoader) CONTAINER).findResource(Names.classFile(className));
    return Streams.read(source.openStream(), 0);
  }

  public static String apiPackage() {
    return Names.withoutSlash(API);
  }

  public static boolean isApi(String name) {
    return name.startsWith(API);
  }

  private static ClassLoader jdkLoader() {
    ClassLoader loader = SYSTEM;
    while (loader.getParent() != null) {
      loader = loader.getParent();
    }
    return loader;
  }

  public static boolean isJdkOrContainer(ClassLoader loader) {
    return loader == null || loader == JDK_LOADER || loader == CONTAINER;
  }

  /** What every lookup tries first. Null on a miss. */
  public Class<?> jdkOrApiClass(String name, String classFile) {
    Class<?> found = BOOT.probe(name);
    if (found != null) {
      return found;
    }
    // Asking only where it can succeed spares an exception, and a lock that is kept for ever.
    boolean inJdkLoader =
        JAVA > 8
            ? ABOVE_BOOT.contains(name.substring(0, Math.max(0, name.lastIndexOf('.'))))
            : ((URLClassLoader) JDK_LOADER).findResource(classFile) != null;
    if (inJdkLoader) {
      return loadOrNull(JDK_LOADER, name);
    }
    return classFile.startsWith(API) ? loadOrNull(CONTAINER, name) : null;
  }

  /** Whether the JVM's class path or an agent's jar has this file. */
  public static boolean jvmHolds(String name) {
    return JAVA > 8
        ? Java9.classPathHolds(SYSTEM, name)
        : ClassLoader.getSystemResource(name) != null;
  }

  public Class<?> agentClass(String name, String classFile) {
    if (JAVA > 8 && !Java9.classPathHolds(SYSTEM, classFile)) {
      return null;
    }
    return resources(classFile).agents.isEmpty() ? null : loadOrNull(SYSTEM, name);
  }

  public static Class<?> loadOrNull(ClassLoader loader, String name) {
    try {
      return loader.loadClass(name);
    } catch (ClassNotFoundException e) {
      return null;
    }
  }

  public Resources resources(String name) {
    Resources found = new Resources();
    try {
      if (JAVA == 8 && SYSTEM instanceof URLClassLoader) {
        found.jdk.addAll(Collections.list(JDK_LOADER.getResources(name)));
        found.agents.addAll(Collections.list(java8Agents().findResources(name)));
      } else if (JAVA == 8 || jdkMayHold(name) || Java9.classPathHolds(SYSTEM, name)) {
        for (URL url : Collections.list(SYSTEM.getResources(name))) {
          if (url.getProtocol().equals("jrt") || isOnBootPath(url, name)) {
            found.jdk.add(url);
          } else if (!isOrigin(url.toString())) {
            found.agents.add(url);
          }
        }
        if (found.jdk.isEmpty()) {
          notInJdk.put(name, true);
        }
      }
      if (name.startsWith(API)) {
        found.jdk.addAll(Collections.list(((URLClassLoader) CONTAINER).findResources(name)));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return found;
  }

  /**
   * From Java 9, a miss searches every module and is then remembered, so needless ones are spared.
   */
  private boolean jdkMayHold(String name) {
    if (notInJdk.get(name) != null) {
      return false;
    }
    Set<String> packages = allJdkPackages;
    if (packages == null) {
      // What -Xbootclasspath/a adds shows only by a folder's root or a jar's manifest.
      bootPathExtended =
          JDK_LOADER.getResource("") != null
              || JDK_LOADER.getResource(JarFile.MANIFEST_NAME) != null;
      packages = Java9.allPackages();
      allJdkPackages = packages;
    }
    for (String at = Names.folderOf(name); !at.isEmpty(); at = Names.folderOf(at)) {
      if (at.equals("META-INF") || packages.contains(at.replace('/', '.'))) {
        return true;
      }
    }
    return bootPathExtended || name.equals("module-info.class");
  }

  private static boolean isOnBootPath(URL url, String name) throws IOException {
    for (URL other : Collections.list(JDK_LOADER.getResources(name))) {
      if (other.toString().equals(url.toString())) {
        return true;
      }
    }
    return false;
  }

  private boolean isOrigin(String url) {
    for (String entry : origin) {
      if (url.startsWith(entry.endsWith("/") ? entry : "jar:" + entry + "!/")) {
        return true;
      }
    }
    return false;
  }

  /** Java 8 maps the app's jar into memory, and crashes if it is read after being overwritten. */
  private synchronized URLClassLoader java8Agents() {
    List<URL> agents = new ArrayList<>();
    for (URL url : ((URLClassLoader) SYSTEM).getURLs()) {
      if (!origin.contains(url.toString())) {
        agents.add(url);
      }
    }
    if (java8Agents == null || java8Agents.getURLs().length != agents.size()) {
      java8Agents = new URLClassLoader(agents.toArray(new URL[0]), null);
    }
    return java8Agents;
  }

  /** What comes before a loader's own resources, and what after. */
  public static final class Resources {
    public final List<URL> jdk = new ArrayList<>(0);
    public final List<URL> agents = new ArrayList<>(0);
  }

  /** Asks the boot loader, with null for a miss and no lock kept per name. */
  private static final class BootProbe extends ClassLoader {
    BootProbe() {
      super(null);
    }

    Class<?> probe(String name) {
      return loadOrNull(this, name);
    }

    @Override
    protected Object getClassLoadingLock(String name) {
      return new Object();
    }

    @Override
    protected Class<?> findClass(String name) {
      return null;
    }
  }
}
