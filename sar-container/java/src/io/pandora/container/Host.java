package io.pandora.container;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.jar.JarFile;

/** What lies outside the container: the JDK, the container's API, and Java agents. */
final class Host {
  private static final int CLASS_VERSION_OFFSET = 44;

  /** 8, 11, 17 and so on. */
  static final int JAVA = javaVersion();

  static final ClassLoader SYSTEM = systemLoader();
  static final ClassLoader CONTAINER = Host.class.getClassLoader();
  private static final ClassLoader PLATFORM = platformLoader();
  private static final String API = "io/pandora/api/";

  /** Null unless an earlier launch has left some. */
  final HotClasses hotClasses;

  /** Null unless this launch is the one to leave them. */
  final Recorder recorder;

  /** Null unless this is a run of {@code pandora train}. */
  final TrainingLinker linker;

  final boolean isVerbose;

  /** Whether a {@link Server} decides when plugins stop. */
  final boolean isServer;

  /** Whether the app is on a plain class path, as in an IDE or a test. */
  final boolean isPlain;

  /** Whether {@link GuestRedirects} apply. */
  final boolean confinesGuests;

  private final BootProbe boot = new BootProbe();
  private final Set<String> packagesAboveBoot = JAVA > 8 ? Java9.packagesAboveBoot() : null;

  /** The class path that the JVM was started with, which no loader of ours may show. */
  private final Set<String> origin = new HashSet<>();

  private URLClassLoader java8Agents;
  private volatile Set<String> allJdkPackages;
  private volatile boolean bootPathExtended;

  @SuppressWarnings("unchecked") // The protocol fixes the types.
  Host(Map<String, Object> request, boolean isServer) {
    for (URL url : (List<URL>) request.get("origin")) {
      origin.add(url.toString());
    }
    File hot = (File) request.get("hotClasses");
    File record = (File) request.get("record");
    File train = (File) request.get("train");
    hotClasses = hot == null ? null : HotClasses.open(hot);
    recorder =
        record == null && train == null ? null : new Recorder(train != null ? train : record);
    linker = train == null ? null : new TrainingLinker();
    this.isServer = isServer;
    isPlain = !isServer && request.containsKey("classPath");
    confinesGuests = request.containsKey("guests");
    isVerbose = request.containsKey("verbose");
    if (isVerbose) {
      Verbose.begin((long[]) request.get("verbose"));
    }
  }

  private static int javaVersion() {
    String version = System.getProperty("java.class.version");
    return Integer.parseInt(version.substring(0, version.indexOf('.'))) - CLASS_VERSION_OFFSET;
  }

  /** Where the app's loader poses as the system loader, its parent holds the agents. */
  private static ClassLoader systemLoader() {
    ClassLoader loader = ClassLoader.getSystemClassLoader();
    boolean isApps = loader.getClass().getName().equals("io.pandora.launcher.SystemLoader");
    return isApps ? loader.getParent() : loader;
  }

  /** The class file of one of the container's own classes. */
  static byte[] bytesOf(String className) throws IOException {
    URL source = ((URLClassLoader) CONTAINER).findResource(Names.classFile(className));
    return Streams.read(source.openStream(), 0);
  }

  static boolean isApi(String name) {
    return name.startsWith(API);
  }

  private static ClassLoader platformLoader() {
    ClassLoader loader = SYSTEM;
    while (loader.getParent() != null) {
      loader = loader.getParent();
    }
    return loader;
  }

  static boolean isJdkOrContainer(ClassLoader loader) {
    return loader == null || loader == PLATFORM || loader == CONTAINER;
  }

  /** Steps 1 and 2 of every lookup. Null on a miss. */
  Class<?> jdkOrApiClass(String name, String classFile) {
    Class<?> found = boot.probe(name);
    if (found != null) {
      return found;
    }
    // Asking only where it can succeed spares an exception, and a lock that is kept for ever.
    boolean inPlatform =
        JAVA > 8
            ? packagesAboveBoot.contains(name.substring(0, Math.max(0, name.lastIndexOf('.'))))
            : ((URLClassLoader) PLATFORM).findResource(classFile) != null;
    if (inPlatform) {
      return loadOrNull(PLATFORM, name);
    }
    return classFile.startsWith(API) ? loadOrNull(CONTAINER, name) : null;
  }

  Class<?> agentClass(String name, String classFile) {
    if (JAVA > 8 && !Java9.classPathHolds(SYSTEM, classFile)) {
      return null;
    }
    return resources(classFile).agents.isEmpty() ? null : loadOrNull(SYSTEM, name);
  }

  static Class<?> loadOrNull(ClassLoader loader, String name) {
    try {
      return loader.loadClass(name);
    } catch (ClassNotFoundException e) {
      return null;
    }
  }

  Resources resources(String name) {
    Resources found = new Resources();
    try {
      if (JAVA == 8 && SYSTEM instanceof URLClassLoader) {
        found.jdk.addAll(Collections.list(PLATFORM.getResources(name)));
        found.agents.addAll(Collections.list(java8Agents().findResources(name)));
      } else if (JAVA == 8 || jdkMayHold(name) || Java9.classPathHolds(SYSTEM, name)) {
        for (URL url : Collections.list(SYSTEM.getResources(name))) {
          if (url.getProtocol().equals("jrt") || isOnBootPath(url, name)) {
            found.jdk.add(url);
          } else if (!isOrigin(url.toString())) {
            found.agents.add(url);
          }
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
    Set<String> packages = allJdkPackages;
    if (packages == null) {
      // What -Xbootclasspath/a adds shows only by a folder's root or a jar's manifest.
      bootPathExtended =
          PLATFORM.getResource("") != null || PLATFORM.getResource(JarFile.MANIFEST_NAME) != null;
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
    for (URL other : Collections.list(PLATFORM.getResources(name))) {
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
  static final class Resources {
    final List<URL> jdk = new ArrayList<>(0);
    final List<URL> agents = new ArrayList<>(0);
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
