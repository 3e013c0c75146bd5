package io.pandora.launcher;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.WebResource;
import org.apache.catalina.loader.ParallelWebappClassLoader;

/** A web app's loader: the exports, then all that Tomcat's own would give. Not API. */
public final class TomcatLoader extends ParallelWebappClassLoader implements BooleanSupplier {
  private static final String CARRIED = "/WEB-INF/pandora";
  private static final AtomicInteger COUNT = new AtomicInteger();

  static {
    registerAsParallelCapable();
  }

  private final String id = "war-" + COUNT.incrementAndGet();

  /** Null unless started. */
  private volatile SharedSar.Exports exports;

  /** Called by Tomcat. */
  public TomcatLoader(ClassLoader parent) {
    super(parent);
  }

  @Override
  public void start() throws LifecycleException {
    super.start();
    List<File> classPath = TomcatListener.files(getURLs());
    byte[] descriptor = resources.getResource("/WEB-INF/pandora.properties").getContent();
    WebResource carried = resources.getResource(CARRIED);
    SharedSar sar = TomcatListener.sar;
    try {
      if (!carried.isDirectory()) {
        exports = sar.loadWar(id, getContextName(), this, classPath, descriptor);
        return;
      }
      classPath.addAll(TomcatListener.libraries);
      Tree plugins = pluginsIn(carried);
      exports =
          sar.loadCarryingWar(
              id, getContextName(), this, classPath, descriptor, plugins, this::unexported);
      sar.start(id);
    } catch (Refusal refusal) {
      exports = null;
      sar.stop(id);
      throw new LifecycleException(refusal.getMessage());
    }
  }

  private Tree pluginsIn(WebResource folder) throws Refusal {
    if (folder.getCanonicalPath() == null) {
      throw new Refusal(
          getContextName()
              + " carries plugins, which run only from an unpacked WAR.\n"
              + "Set unpackWARs=\"true\" on its <Host>, in server.xml.");
    }
    Tree plugins = new Tree(getContextName() + CARRIED);
    Installation.readSarFolder(plugins, new File(folder.getCanonicalPath()));
    return plugins;
  }

  private Class<?> unexported(String name) {
    try {
      return super.loadClass(name, /* resolve= */ false);
    } catch (ClassNotFoundException e) {
      return null;
    }
  }

  /** Tells the {@code WarGuard} of an isolated WAR that its plugins are loaded. */
  @Override
  public boolean getAsBoolean() {
    return exports != null;
  }

  /**
   * The container lets go of the app first, or Tomcat would take the plugins' threads for leaks of
   * this app.
   */
  @Override
  public void stop() throws LifecycleException {
    exports = null;
    TomcatListener.sar.stop(id);
    super.stop();
  }

  @Override
  public Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    SharedSar.Exports current = exports;
    // Tomcat's filter has the servlet API and its own classes.
    boolean mayBeExported = current != null && !filter(name, /* isClassName= */ true);
    Class<?> exported = mayBeExported ? current.findClass(name) : null;
    return exported != null ? exported : super.loadClass(name, resolve);
  }

  private List<URL> exported(String name) {
    SharedSar.Exports current = exports;
    boolean mayBeExported = current != null && !filter(name, /* isClassName= */ false);
    return mayBeExported ? current.findResources(name) : Collections.emptyList();
  }

  /** In lists of providers the first often wins, so the app's own comes before any export. */
  private static boolean ownFirst(String name) {
    return name.startsWith("META-INF/services/") || name.startsWith("META-INF/dubbo/");
  }

  /** The export that comes before the app's own copy, or null. */
  private URL winningExport(String name) {
    List<URL> exported = exported(name);
    boolean loses = exported.isEmpty() || (ownFirst(name) && super.getResource(name) != null);
    return loses ? null : exported.get(0);
  }

  @Override
  public URL getResource(String name) {
    URL exported = winningExport(name);
    return exported != null ? exported : super.getResource(name);
  }

  @Override
  public InputStream getResourceAsStream(String name) {
    URL exported = winningExport(name);
    try {
      return exported != null ? exported.openStream() : super.getResourceAsStream(name);
    } catch (IOException e) {
      return null;
    }
  }

  @Override
  public Enumeration<URL> getResources(String name) throws IOException {
    List<URL> urls = new ArrayList<>(exported(name));
    if (urls.isEmpty() || !name.endsWith(".class")) {
      urls.addAll(ownFirst(name) ? 0 : urls.size(), Collections.list(super.getResources(name)));
    }
    return Collections.enumeration(urls);
  }
}
