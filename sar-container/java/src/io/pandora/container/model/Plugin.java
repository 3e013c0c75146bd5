package io.pandora.container.model;

import io.pandora.api.PluginInfo;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/** A plugin's folder and what its conf/plugin.properties says. */
public final class Plugin implements PluginInfo, Comparable<Plugin> {
  private static final int DEFAULT_PRIORITY = 100;

  public final Tree tree;
  public final Descriptor descriptor;
  public final int priority;

  /** Only a bundled plugin can be private. */
  boolean isPrivate;

  private final String name;

  private Plugin(Tree tree, String folder) {
    this.tree = tree;
    this.descriptor = Descriptor.read(tree, "conf/plugin.properties");
    boolean wasFile = folder.endsWith(".plugin.jar") || folder.endsWith(".jar.plugin");
    int end = folder.length() - (wasFile ? ".plugin.jar".length() : 0);
    this.name = descriptor.text("name", folder.substring(0, end));
    this.priority = descriptor.number("priority", DEFAULT_PRIORITY);
  }

  public static Map<String, Plugin> readAll(Tree sar) {
    Descriptor.read(sar, "lib/sar.properties");
    Tree folders = sar.folder("plugins");
    Map<String, Plugin> plugins = new HashMap<>();
    for (String file : folders.files.keySet()) {
      if (file.endsWith(".jar") && !file.startsWith(".")) {
        String fix =
            file.endsWith(".plugin.jar")
                ? "This app's launcher predates that name. Name the file NAME.jar.plugin."
                : "Name a plugin NAME.plugin.jar, and remove any other jar.";
        throw new Refusal(folders.label(file) + " would be ignored.\n" + fix);
      }
    }
    for (String folder : new TreeSet<>(folders.folders.keySet())) {
      if (!folder.startsWith(".")) {
        Plugin plugin = new Plugin(folders.folder(folder), folder);
        Plugin twin = plugins.put(plugin.name, plugin);
        if (twin != null) {
          throw new Refusal(
              String.format(
                  "%s and plugins/%s are both the plugin %s. Remove one.",
                  twin.tree.label(""), folder, plugin.name));
        }
      }
    }
    return plugins;
  }

  public static Map<String, Plugin> readBundled(Tree sar) {
    Map<String, Plugin> plugins = readAll(sar);
    for (Plugin plugin : plugins.values()) {
      plugin.isPrivate = plugin.descriptor.isOn("private");
    }
    return plugins;
  }

  public long rank() {
    return 2L * priority + (isPrivate ? 0 : 1);
  }

  /** The first wins an export: the lower priority, then a private plugin. Names keep it stable. */
  @Override
  public int compareTo(Plugin other) {
    int order = Long.compare(rank(), other.rank());
    return order != 0 ? order : name.compareTo(other.name);
  }

  public List<String> requires() {
    return descriptor.list("requires");
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public String version() {
    return descriptor.text("version", "0");
  }

  @Override
  public String toString() {
    return name + " " + version();
  }
}
