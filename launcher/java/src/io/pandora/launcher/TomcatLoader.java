package io.pandora.launcher;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.loader.ParallelWebappClassLoader;

/** A web app's loader: the exports, then all that Tomcat's own would give. Not API. */
public final class TomcatLoader extends ParallelWebappClassLoader {
  private static final AtomicInteger COUNT = new AtomicInteger();

  static {
    registerAsParallelCapable();
  }

  private final String id = "war-" + COUNT.incrementAndGet();

  /** Null unless started. */
  private volatile Function<String, Object> exports;

  /** Called by Tomcat. */
  public TomcatLoader(ClassLoader parent) {
    super(parent);
  }

  @Override
  @SuppressWarnings("unchecked") // The protocol fixes the type.
  public void start() throws LifecycleException {
    super.start();
    Map<String, Object> request = new HashMap<>();
    request.put("name", getContextName());
    request.put("mainClass", "");
    request.put("face", this);
    request.put("classPath", TomcatListener.files(getURLs()));
    exports = (Function<String, Object>) TomcatListener.sar.step("load-war", id, request);
  }

  /** Ours goes first, or Tomcat would take the plugins' threads for leaks of this app. */
  @Override
  public void stop() throws LifecycleException {
    exports = null;
    TomcatListener.sar.step("stop", id);
    super.stop();
  }

  @Override
  public Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    Function<String, Object> lookup = exports;
    // Tomcat's filter has the servlet API and its own classes.
    boolean asks = lookup != null && name.indexOf('/') < 0 && !filter(name, true);
    Object exported = asks ? lookup.apply(name) : null;
    return exported != null ? (Class<?>) exported : super.loadClass(name, resolve);
  }

  @SuppressWarnings("unchecked") // The protocol fixes the type.
  private List<URL> exported(String name) {
    Function<String, Object> lookup = exports;
    return lookup == null || filter(name, false)
        ? Collections.emptyList()
        : (List<URL>) lookup.apply("/" + name);
  }

  /** Where the first provider wins, it is the app's. */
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
