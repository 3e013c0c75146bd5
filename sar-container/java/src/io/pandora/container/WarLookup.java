package io.pandora.container;

import java.net.URL;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * What the plugins show a web app. A class's name gives its {@code Class} or null. A resource's
 * name, after a slash, gives a list of URLs.
 */
final class WarLookup implements Function<String, Object> {
  private final AppClassLoader app;

  WarLookup(AppClassLoader app) {
    this.app = app;
  }

  @Override
  public Object apply(String name) {
    return name.startsWith("/") ? resources(name.substring(1)) : exported(name);
  }

  private Class<?> exported(String name) {
    String classFile = Names.classFile(name);
    Hit hit = app.locateAnyhow(classFile);
    boolean ours =
        hit != null ? hit.source.loader != app : Host.isApi(classFile) || name.contains("$$");
    try {
      return ours ? app.lookUp(name) : null;
    } catch (ClassNotFoundException unreadable) {
      // A failed export never falls back to another copy.
      throw new LinkageError(unreadable.getMessage(), unreadable);
    }
  }

  private List<URL> resources(String name) {
    List<URL> urls =
        new ArrayList<>(Host.isApi(name) ? app.host.resources(name).jdk : new ArrayList<>());
    for (Hit hit : app.resources(name, Hits.all()).list) {
      if (hit.source.loader != app) {
        urls.add(hit.url());
      }
    }
    return urls;
  }
}
