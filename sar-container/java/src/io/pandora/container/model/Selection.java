package io.pandora.container.model;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Decides which plugins run, from the app's record, its bundled sar and the sar on the server. */
final class Selection {
  private static final int MAX_REQUIRES_DEPTH = 200;

  private final Descriptor app;
  private final Tree bundled;
  private final Tree location;
  private final Map<String, Plugin> available;
  private final Set<Plugin> active = new LinkedHashSet<>();

  Selection(Descriptor app, Tree bundled, Tree location) {
    this.app = app;
    this.bundled = bundled;
    this.location = location;
    this.available = Plugin.readBundled(bundled);
    if (location != null) {
      for (Plugin plugin : Plugin.readAll(location).values()) {
        Plugin replaced = available.get(plugin.name());
        if (replaced == null || !replaced.isPrivate) {
          available.put(plugin.name(), plugin);
        }
      }
    }
  }

  /** Among a server's plugins and a web app's own. */
  Selection(Descriptor app, List<Plugin> running) {
    this.app = app;
    this.bundled = null;
    this.location = null;
    this.available = new HashMap<>();
    for (Plugin plugin : running) {
      available.put(plugin.name(), plugin);
    }
  }

  /** The plugins in starting order. Warns once of any that are older than the app recorded. */
  List<Plugin> activePlugins() {
    Set<String> recorded = new LinkedHashSet<>(app.list("plugins"));
    for (String name : recorded) {
      find(name, "the app");
    }
    for (Plugin plugin : new TreeSet<>(available.values())) {
      if (!app.has("plugins")
          || recorded.contains(plugin.name())
          || plugin.descriptor.isOn("always")) {
        activate(plugin, new ArrayList<String>());
      }
    }
    List<String> older = new ArrayList<>();
    for (Plugin plugin : active) {
      checkMinimum(plugin);
      checkOpens(plugin);
      String builtWith = app.text("version." + plugin.name(), plugin.version());
      if (Versions.isOlder(plugin.version(), builtWith)) {
        older.add(plugin + " (built with " + builtWith + ")");
      }
    }
    if (!older.isEmpty()) {
      System.err.println(
          "pandora: warning: running older plugins than the app was built with: "
              + String.join(", ", older));
    }
    return new ArrayList<>(active);
  }

  private Plugin find(String name, String wantedBy) {
    Plugin plugin = available.get(name);
    if (plugin != null) {
      return plugin;
    }
    String where =
        location == null
            ? "not in " + bundled.origin + ".\n"
            : "in neither " + location.origin + " nor " + bundled.origin + ".\n";
    throw new Refusal(
        String.format(
            "%s needs the plugin %s, which is %s"
                + "Set -Dpandora.location or PANDORA_LOCATION to a sar that has it.",
            wantedBy, name, where));
  }

  private void activate(Plugin plugin, List<String> path) {
    if (active.contains(plugin)) {
      return;
    }
    int start = path.indexOf(plugin.name());
    path.add(plugin.name());
    if (start >= 0) {
      String cycle = String.join(" -> ", path.subList(start, path.size()));
      throw plugin.descriptor.refuse("is in a requires cycle: " + cycle + ". Remove one link");
    }
    if (path.size() > MAX_REQUIRES_DEPTH) {
      throw plugin.descriptor.refuse("is past the limit of 200 plugins in a requires chain");
    }
    for (String name : plugin.requires()) {
      Plugin required = find(name, "the plugin " + plugin.name());
      checkRange(plugin, required);
      activate(required, path);
    }
    path.remove(path.size() - 1);
    active.add(plugin);
  }

  private static void checkRange(Plugin plugin, Plugin required) {
    String key = "requires." + required.name();
    for (String bound : plugin.descriptor.list(key)) {
      Boolean holds = Versions.meets(required.version(), bound);
      if (holds == null) {
        throw plugin.descriptor.refuse(
            "has " + key + "=" + bound + ". Write bounds such as >=3.3,<4");
      }
      if (!holds) {
        throw new Refusal(
            String.format(
                "%s has the plugin %s, but the plugin %s requires %s.\n"
                    + "Use a sar with a version in that range, or widen `requires`.",
                required.tree.origin, required, plugin, plugin.descriptor.text(key, "")));
      }
    }
  }

  private void checkMinimum(Plugin plugin) {
    String minimum = app.text("minimum." + plugin.name(), plugin.version());
    if (Versions.isOlder(plugin.version(), minimum)) {
      throw new Refusal(
          String.format(
              "%s has the plugin %s, but the app needs %s or later.\n"
                  + "Point -Dpandora.location at a newer sar, or lower `uses` and build again.",
              plugin.tree.origin, plugin, minimum));
    }
  }

  private static void checkOpens(Plugin plugin) {
    StringBuilder flags = new StringBuilder();
    for (String opens : plugin.descriptor.list("add-opens")) {
      int slash = opens.indexOf('/');
      if (slash < 0) {
        throw plugin.descriptor.refuse("has add-opens=" + opens + ". Write module/package");
      }
      if (Platform.JAVA > 8
          && !Java9.isOpen(opens.substring(0, slash), opens.substring(slash + 1))) {
        flags.append(" --add-opens=").append(opens).append("=ALL-UNNAMED");
      }
    }
    if (flags.length() > 0) {
      throw new Refusal(
          String.format(
              "%s has the plugin %s, which needs an add-opens that this JVM lacks.\n"
                  + "Start java with%s, or build the app again with this sar.",
              plugin.tree.origin, plugin, flags));
    }
  }
}
