package io.pandora.gradle;

import com.google.gson.JsonArray;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.gradle.api.Action;
import org.gradle.api.InvalidUserDataException;
import org.gradle.api.Project;
import org.gradle.api.artifacts.Dependency;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.model.ObjectFactory;
import org.gradle.api.provider.Property;
import org.gradle.api.provider.Provider;
import org.gradle.api.provider.ProviderConvertible;

/** The block {@code pandora}. It only holds the settings, and the binary gives them meaning. */
public abstract class PandoraExtension extends CommonSettings {
  private final ObjectFactory objects;
  private final Map<IsolatedSettings, Object> isolated = new LinkedHashMap<>();
  private final JsonArray minimums = new JsonArray();
  private final Set<String> flatTasks = new HashSet<>();
  private final PluginSettings plugin;
  private boolean isPlugin;

  /** Gradle calls this. */
  public PandoraExtension(ObjectFactory objects) {
    this.objects = objects;
    this.plugin = objects.newInstance(PluginSettings.class);
  }

  /** The main class. By default that of Spring Boot or application, or the one that is found. */
  public abstract Property<String> getMainClass();

  /** Leaves out the shared plugins, which a sar on the server supplies. */
  public abstract Property<Boolean> getThin();

  /** Also fails on a version conflict, as pandoraDoctor finds them. */
  public abstract Property<Boolean> getStrict();

  /** Skips the link check. */
  public abstract Property<Boolean> getNoCheck();

  /** A file of link errors that are accepted. */
  public abstract RegularFileProperty getBaseline();

  /** The sar on the server: a path, or coordinates. */
  public abstract Property<String> getLocation();

  /** The home of the JDK to check against. By default, the toolchain's. */
  public abstract Property<String> getJdk();

  /** Whether the app uses JNI or the foreign function API. */
  public abstract Property<Boolean> getEnableNativeAccess();

  /** Gives a private plugin to group:artifact, a project, or an entry of a version catalog. */
  public void isolate(Object dependency) {
    isolate(dependency, unused -> {});
  }

  /** The same, with lists of its own. */
  public void isolate(Object dependency, Action<? super IsolatedSettings> lists) {
    IsolatedSettings settings = objects.newInstance(IsolatedSettings.class);
    lists.execute(settings);
    isolated.put(settings, dependency);
  }

  /** Coordinates whose version replaces any other of that artifact in every plugin. */
  public void override(String... coordinates) {
    add("override", coordinates);
  }

  /** What to leave out of every plugin, as group:artifact. */
  public void exclude(String... artifacts) {
    add("exclude", artifacts);
  }

  /** The names of tasks that may test, run or pack the app with no isolation. */
  public void allowFlat(String... tasks) {
    flatTasks.addAll(Arrays.asList(tasks));
  }

  final boolean allowsFlat(String task) {
    return flatTasks.contains(task);
  }

  /** A plugin that the app needs, and its minimum version: {@code uses("dubbo", ">=3.3")}. */
  public void uses(String name, String minimum) {
    minimums.add(setting(name, minimum));
  }

  /** Makes the project's artifact a plugin. */
  public void plugin(Action<? super PluginSettings> settings) {
    isPlugin = true;
    settings.execute(plugin);
  }

  final boolean makesPlugin() {
    return isPlugin;
  }

  final PluginSettings pluginSettings() {
    return plugin;
  }

  /**
   * The settings that decide which jar goes where.
   *
   * @param holderOf gives the group:artifact that holds the code of the one that the user named
   */
  final JsonArray toJson(UnaryOperator<String> holderOf) {
    JsonArray settings = lists();
    JsonArray entries = new JsonArray();
    isolated.forEach(
        (own, dependency) -> {
          JsonArray lists = own.lists();
          lists.add(setting("artifact", holderOf.apply(nameOf(dependency))));
          entries.add(group("dependency", lists));
        });
    settings.add(group("isolate", entries));
    if (minimums.size() > 0) {
      settings.add(group("uses", minimums));
    }
    addIfSet(settings, "enableNativeAccess", getEnableNativeAccess());
    return settings;
  }

  /** Asked late, since another project sets its group when it is evaluated. */
  private static String nameOf(Object dependency) {
    if (dependency instanceof CharSequence) {
      return dependency.toString();
    } else if (dependency instanceof Project) {
      Project project = (Project) dependency;
      return Coordinates.module(project.getGroup().toString(), project.getName());
    } else if (dependency instanceof Dependency) {
      Dependency declared = (Dependency) dependency;
      return Coordinates.module(declared.getGroup(), declared.getName());
    } else if (dependency instanceof Provider) {
      return nameOf(((Provider<?>) dependency).get());
    } else if (dependency instanceof ProviderConvertible) {
      return nameOf(((ProviderConvertible<?>) dependency).asProvider());
    }
    throw new InvalidUserDataException(
        "pandora.isolate cannot take "
            + dependency
            + ". Give it \"group:artifact\", a project, or one library of a version catalog.");
  }
}
