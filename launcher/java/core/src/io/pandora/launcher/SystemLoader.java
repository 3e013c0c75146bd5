package io.pandora.launcher;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;

/**
 * Named in {@code -Djava.system.class.loader}, it is both the system loader and the app's. The JVM
 * makes it long before the container exists, so it only defines the app's own classes, and leaves
 * each lookup to the container's loader. Not API, but for its name.
 *
 * <p>In a packaged app the launcher starts the container. A build tool's JVM, as for tests, has a
 * main class that is not ours, so there this loader starts it when the JVM asks for that class.
 */
public final class SystemLoader extends URLClassLoader {
  /** Names the jar that a build tool has put on the boot class path. */
  static final String BUILD_LAUNCH = "io.pandora.launch";

  static {
    registerAsParallelCapable();
  }

  private volatile boolean awaitsMainClass = System.getProperty(BUILD_LAUNCH) != null;

  /** The container's loader for the app, which decides each lookup. Null until there is one. */
  private volatile URLClassLoader finder;

  /** Called by the JVM. */
  public SystemLoader(ClassLoader parent) {
    super(new URL[0], new Agents(parent));
  }

  /** Sends the call, and from then on answers as the app's loader. */
  void becomeAppLoader(ContainerCall call) throws Refusal {
    call.showAppLoaderAs(this);
    call.defineAppClassesWith(this::defineOwnClass);
    call.send(getParent());
    System.setProperty("java.class.path", call.appClassPath());
    addClassPath(call.appClassPath());
    finder = (URLClassLoader) call.appLoader();
  }

  /** Defines a class that the container has found to be the app's own. */
  private Class<?> defineOwnClass(String name) {
    synchronized (getClassLoadingLock(name)) {
      try {
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : findClass(name);
      } catch (ClassNotFoundException e) {
        return null;
      }
    }
  }

  private void addClassPath(String classPath) throws Refusal {
    for (String entry : classPath.split(File.pathSeparator, -1)) {
      try {
        if (!entry.isEmpty()) {
          addURL(new File(entry).toURI().toURL());
        }
      } catch (MalformedURLException e) {
        throw new Refusal("cannot put " + entry + " on the class path: " + e.getMessage());
      }
    }
  }

  private ClassLoader delegate() {
    return finder != null ? finder : getParent();
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    // Agents come before the main class, and must be in place to see the app's classes.
    if (awaitsMainClass && isCalledByJavaCommand()) {
      awaitsMainClass = false;
      ((Agents) getParent()).hidesClassPath = true;
      startContainer();
    }
    Class<?> loaded = findLoadedClass(name);
    return loaded != null ? loaded : delegate().loadClass(name);
  }

  private static boolean isCalledByJavaCommand() {
    for (StackTraceElement frame : new Throwable().getStackTrace()) {
      if (frame.getClassName().equals("sun.launcher.LauncherHelper")) {
        return true;
      }
    }
    return false;
  }

  /** By name, since only the jar for plain class paths has that class. */
  private void startContainer() {
    try {
      Class.forName("io.pandora.launcher.BuildLaunch")
          .getDeclaredMethod("start", SystemLoader.class)
          .invoke(null, this);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot start Pandora's container", e);
    }
  }

  @Override
  public URL getResource(String name) {
    return delegate().getResource(name);
  }

  @Override
  public Enumeration<URL> getResources(String name) throws IOException {
    return delegate().getResources(name);
  }

  @Override
  public InputStream getResourceAsStream(String name) {
    return delegate().getResourceAsStream(name);
  }

  @Override
  public URL[] getURLs() {
    return finder != null ? finder.getURLs() : super.getURLs();
  }

  /** Does nothing: shutdown hooks still load classes. */
  @Override
  public void close() {}

  /** The JVM calls this by name for each agent. */
  void appendToClassPathForInstrumentation(String path) throws MalformedURLException {
    ((Agents) getParent()).add(new File(path).toURI().toURL());
  }

  /** Holds the jars of Java agents. To the container, this is the system loader. */
  private static final class Agents extends URLClassLoader {
    static {
      registerAsParallelCapable();
    }

    /** Gradle and others take the system loader's parent for the JDK's, and ask it first. */
    volatile boolean hidesClassPath;

    Agents(ClassLoader parent) {
      super(new URL[0], parent);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      if (!hidesClassPath) {
        return super.loadClass(name, resolve);
      }
      synchronized (getClassLoadingLock(name)) {
        Class<?> loaded = findLoadedClass(name);
        try {
          return loaded != null ? loaded : getParent().getParent().loadClass(name);
        } catch (ClassNotFoundException notOfTheJdk) {
          return findClass(name);
        }
      }
    }

    @Override
    public URL getResource(String name) {
      if (!hidesClassPath) {
        return super.getResource(name);
      }
      URL jdks = getParent().getParent().getResource(name);
      return jdks != null ? jdks : findResource(name);
    }

    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
      if (!hidesClassPath) {
        return super.getResources(name);
      }
      List<URL> urls = Collections.list(getParent().getParent().getResources(name));
      urls.addAll(Collections.list(findResources(name)));
      return Collections.enumeration(urls);
    }

    void add(URL url) {
      addURL(url);
    }
  }
}
