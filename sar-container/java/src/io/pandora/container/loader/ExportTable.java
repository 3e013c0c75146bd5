package io.pandora.container.loader;

import io.pandora.container.model.Names;
import io.pandora.container.model.Refusal;
import io.pandora.container.source.JarSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The exports of several plugins, by package, best claim first. It never changes. */
public final class ExportTable {
  public final List<ModuleClassLoader> plugins;
  final List<ModuleClassLoader> openPlugins = new ArrayList<>(0);
  private final Map<String, List<ModuleClassLoader>> byPackage = new HashMap<>();

  ExportTable(AppClassLoader app, Collection<ModuleClassLoader> all) {
    // A sorted set, since the JDK's sort in natural order is not in its class archive.
    plugins = new ArrayList<>(new TreeSet<>(all));
    for (ModuleClassLoader plugin : plugins) {
      if (plugin.isOpen()) {
        openPlugins.add(plugin);
      }
      for (String folder : plugin.exports.packages) {
        if (!plugin.yieldsTo(app, folder)) {
          if (!byPackage.containsKey(folder)) {
            byPackage.put(folder, new ArrayList<ModuleClassLoader>(1));
          }
          byPackage.get(folder).add(plugin);
        }
      }
    }
  }

  /** The packages in which some plugin may claim a class. */
  public Set<String> packages() {
    return byPackage.keySet();
  }

  List<ModuleClassLoader> exportersOf(String folder) {
    List<ModuleClassLoader> exporters = byPackage.get(folder);
    return exporters != null ? exporters : Collections.<ModuleClassLoader>emptyList();
  }

  /** Null if no plugin claims the class. */
  ModuleClassLoader winner(String classFile) {
    for (ModuleClassLoader plugin : exportersOf(Names.folderOf(classFile))) {
      if (plugin.exports.claims(classFile)) {
        return plugin;
      }
    }
    return null;
  }

  /** Opens jars only where two plugins of one rank export from one package. */
  public void refuseTies() {
    for (Map.Entry<String, List<ModuleClassLoader>> entry : byPackage.entrySet()) {
      List<ModuleClassLoader> exporters = entry.getValue();
      for (int i = 1; i < exporters.size(); i++) {
        if (exporters.get(i).plugin.rank() == exporters.get(i - 1).plugin.rank()) {
          refuseTies(exporters.get(i), entry.getKey());
        }
      }
    }
  }

  private void refuseTies(ModuleClassLoader later, String folder) {
    for (JarSource jar : later.classPath.jarsWithKey(folder)) {
      for (String classFile : jar.classesIn(folder)) {
        ModuleClassLoader winner = later.exports.covers(jar, classFile) ? winner(classFile) : later;
        if (winner != later && winner.plugin.rank() == later.plugin.rank()) {
          throw new Refusal(
              String.format(
                  "the plugins %s (%s) and %s (%s) both export %s at priority %d.\n"
                      + "Give one a lower `priority`, or narrow its `export`.",
                  winner.plugin.name(),
                  winner.plugin.tree.origin,
                  later.plugin.name(),
                  later.plugin.tree.origin,
                  Names.className(classFile),
                  later.plugin.priority));
        }
      }
    }
  }
}
