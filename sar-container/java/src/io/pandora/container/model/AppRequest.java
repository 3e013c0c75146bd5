package io.pandora.container.model;

import java.io.File;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * What the launcher says of one app, in its first request or in a host's step. docs/formats.md has
 * the keys.
 */
public final class AppRequest {
  /** Its name among a host's guests. Null for a lone app, and for the host itself. */
  public final String guestName;

  public final String mainClass;

  /** The app's files. Null for a web app. */
  public final Tree tree;

  /** Its conf/app.properties, or a web app's WEB-INF/pandora.properties. Null if it has neither. */
  public final Descriptor descriptor;

  /** The jars and folders of a plain class path. Null if the classes lie in {@link #tree}. */
  public final List<File> classPath;

  /** Jars and folders that come before those in {@link #tree}. */
  public final List<File> ahead;

  /** Whether a build tool runs the app from the compiler's folder. */
  public final boolean isInDevelopment;

  /** The sar in the app's jar or WAR. Null for a web app that carries no plugins. */
  public final Tree bundledSar;

  /** The sar at {@code pandora.location}, or null. */
  public final Tree locatedSar;

  /** The plugins to activate in place of those that the build recorded, or null. */
  public final List<String> pluginNames;

  /** The loader that the app's code meets in place of the container's, or null. */
  public final ClassLoader visibleLoader;

  /** Defines the app's classes in another loader. Null if the container's loader defines them. */
  public final Function<String, Class<?>> definer;

  /** The steps of a {@link JvmLoader}, if a training's start jar offers one. Otherwise null. */
  public final BiFunction<String, Object[], Object> jvmLoaderSteps;

  /** Whether {@code pandora train} asks what the JVM's own loader could take. */
  public final boolean asksForPlan;

  @SuppressWarnings("unchecked") // The protocol fixes the types.
  public AppRequest(Map<String, Object> request) {
    guestName = (String) request.get("name");
    mainClass = (String) request.get("mainClass");
    tree = Tree.fromWire(request.get("app"));
    byte[] ofWar = (byte[]) request.get("descriptor");
    if (ofWar != null) {
      descriptor = Descriptor.parse(guestName + ": WEB-INF/pandora.properties", ofWar);
    } else {
      descriptor = tree == null ? null : Descriptor.read(tree, "conf/app.properties");
    }
    classPath = (List<File>) request.get("classPath");
    ahead = (List<File>) request.getOrDefault("ahead", Collections.emptyList());
    isInDevelopment = request.containsKey("development");
    bundledSar = Tree.fromWire(request.get("bundled"));
    locatedSar = Tree.fromWire(request.get("location"));
    pluginNames = (List<String>) request.get("plugins");
    visibleLoader = (ClassLoader) request.get("face");
    definer = (Function<String, Class<?>>) request.get("definer");
    jvmLoaderSteps = (BiFunction<String, Object[], Object>) request.get("jvmLoader");
    asksForPlan = request.containsKey("plan");
  }

  /** A web app's own plugins and those that it has of a server's, in starting order. */
  public List<Plugin> choosePlugins(List<Plugin> shared) {
    Map<String, Plugin> available = new TreeMap<>();
    if (bundledSar != null) {
      available.putAll(Plugin.readBundled(bundledSar));
    }
    List<String> chosen = new ArrayList<>(available.keySet());
    for (Plugin plugin : shared) {
      Plugin own = available.get(plugin.name());
      available.put(plugin.name(), own != null && own.isPrivate ? own : plugin);
    }
    for (String name : descriptor.list("plugins")) {
      if (!available.containsKey(name)) {
        throw descriptor.refuse(
            "names the plugin " + name + ", but the sar has only " + available.keySet());
      }
      chosen.add(name);
    }
    if (descriptor.has("plugins")) {
      descriptor.set("plugins", String.join(",", chosen));
    }
    return new Selection(descriptor, new ArrayList<>(available.values())).activePlugins();
  }

  /** The plugins that run, in starting order. */
  public List<Plugin> selectPlugins() {
    if (pluginNames != null) {
      descriptor.set("plugins", String.join(",", pluginNames));
    }
    return new Selection(descriptor, bundledSar, locatedSar).activePlugins();
  }
}
