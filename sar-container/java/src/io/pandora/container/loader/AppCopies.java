package io.pandora.container.loader;

import io.pandora.container.model.Names;
import io.pandora.container.source.ClassPath;
import io.pandora.container.source.Hit;
import io.pandora.container.source.JarSource;
import io.pandora.container.source.Source;
import java.util.Collections;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Finds, in what the app sees, the other copies of the libraries that one plugin holds. The
 * plugin's views hide them, and so does an open plugin's own loader.
 */
public final class AppCopies {
  private final ModuleClassLoader plugin;
  private final AppClassLoader app;
  private final Map<JarSource, Set<String>> copiedPackages = new ConcurrentHashMap<>();

  AppCopies(ModuleClassLoader plugin, AppClassLoader app) {
    this.app = app;
    this.plugin = plugin;
  }

  /** In a jar that merges the app with its libraries, only the libraries' packages are copies. */
  public boolean hides(Hit hit) {
    if (!mayBeCopy(hit.source)) {
      return false;
    }
    Set<String> copied = copiedPackages((JarSource) hit.source);
    if (copied.isEmpty()) {
      return isHiddenByBuild(hit.source);
    }
    String folder = Names.folderOf(hit.name);
    return hidesWhole(hit.source) || (!folder.isEmpty() && copied.contains(folder));
  }

  private boolean isHiddenByBuild(Source source) {
    return plugin.isOpen() && plugin.open.hiddenJars.contains(source.fileName());
  }

  /** A jar is a copy as a whole if the build said so, or the plugin holds most of its packages. */
  boolean hidesWhole(Source source) {
    if (!mayBeCopy(source)) {
      return false;
    }
    if (isHiddenByBuild(source)) {
      return true;
    }
    JarSource jar = (JarSource) source;
    return 2 * copiedPackages(jar).size() > jar.index.packages().size()
        && jar.find(Names.classFile(app.mainClass)) == null;
  }

  /** Another plugin's jar counts only if one of the two is open, since then more of it shows. */
  private boolean mayBeCopy(Source source) {
    if (source.owner() == app) {
      return plugin.isOpen() ? !ClassPath.isClassFolder(source) : source instanceof JarSource;
    }
    return source.owner() != plugin
        && source.owner() instanceof ModuleClassLoader
        && (plugin.isOpen() || ((ModuleClassLoader) source.owner()).isOpen());
  }

  private Set<String> copiedPackages(JarSource jar) {
    Set<String> copied = copiedPackages.get(jar);
    if (copied == null) {
      copied = findCopiedPackages(jar);
      copiedPackages.put(jar, copied);
    }
    return copied;
  }

  /** Sharing a package is not enough: the two sides must share a class in it. */
  private Set<String> findCopiedPackages(JarSource jar) {
    Set<String> copied = new HashSet<>();
    if (Collections.disjoint(plugin.classPath.packages(), jar.index.packages())) {
      return copied;
    }
    for (String entry : jar.entryNames()) {
      String folder = Names.folderOf(entry);
      if (Names.isPlainClass(entry) && !copied.contains(folder)) {
        Hit seen = plugin.locateStrictly(entry);
        if (seen != null && seen.source.owner() == plugin) {
          copied.add(folder);
        }
      }
    }
    return copied;
  }
}
