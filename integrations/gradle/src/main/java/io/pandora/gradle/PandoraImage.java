package io.pandora.gradle;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.pandora.protocol.Json;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.codehaus.groovy.runtime.InvokerHelper;
import org.gradle.api.Action;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.Optional;
import org.gradle.api.tasks.TaskAction;
import org.gradle.api.tasks.UntrackedTask;

/**
 * Writes the layers of an isolated image, and points Jib at them. Jib's classes are not ours to
 * link to.
 */
@UntrackedTask(because = "It changes Jib's settings")
public abstract class PandoraImage extends GoalTask {
  static final String JIB = "com.google.cloud.tools.jib";

  /** An empty configuration, from which Jib then takes the dependencies. */
  static final String NO_DEPENDENCIES = "pandoraImageClasspath";

  /** Jib's extension. */
  transient Object jib;

  @Input
  @Optional
  protected abstract Property<String> getMainClass();

  @TaskAction
  @SuppressWarnings("unchecked") // Jib's documented types.
  void layOut() throws IOException, InterruptedException {
    Object container = InvokerHelper.getProperty(jib, "container");
    Facts facts = facts();
    CommonSettings.addIfSet(facts.given(), "mainClass", getMainClass());
    facts.json.add("step", describe(container));
    for (JsonObject image : call("before", facts).of("image")) {
      InvokerHelper.setProperty(container, "mainClass", Json.text(image, "main-class"));
      append(container, "extraClasspath", Json.texts(image, "class-path"));
      append(container, "jvmFlags", Json.texts(image, "jvm-flags"));
      ((Property<String>) InvokerHelper.getProperty(jib, "configurationName")).set(NO_DEPENDENCIES);
      // Jib takes this folder only while no other is named.
      File usual = new File(facts.file("folder"), "src/main/jib");
      Object folders = InvokerHelper.getProperty(jib, "extraDirectories");
      Object first = ((List<?>) InvokerHelper.getProperty(folders, "paths")).get(0);
      if (usual.isDirectory() && usual.toPath().equals(InvokerHelper.getProperty(first, "from"))) {
        addFolder(folders, usual.getPath(), "/");
      }
      Json.texts(image, "layers").forEach(it -> addFolder(folders, it, Json.text(image, "into")));
    }
  }

  /** As the step of a Maven build would be. */
  private JsonObject describe(Object container) {
    JsonArray inContainer = new JsonArray();
    for (String name : Arrays.asList("mainClass", "appRoot", "entrypoint")) {
      inContainer.add(settingOf(container, name));
    }
    JsonArray settings = new JsonArray();
    settings.add(CommonSettings.group("container", inContainer));
    settings.add(settingOf(jib, "containerizingMode"));
    JsonObject step =
        Json.parse(
            "{plugin: jib, execution: {id: default, goals: [build]},"
                + " isolation: {libraries: [], has-plugins: true, jvm-options: []}}");
    step.getAsJsonObject("execution").add("settings", settings);
    Set<String> properties = new TreeSet<>(System.getProperties().stringPropertyNames());
    properties.removeIf(it -> !it.startsWith("jib."));
    step.add("properties", Json.arrayOf(properties));
    return step;
  }

  private static JsonObject settingOf(Object owner, String name) {
    Object value = InvokerHelper.getProperty(owner, name);
    boolean isUnset = value == null || value.equals(Collections.emptyList());
    return CommonSettings.setting(name, isUnset ? null : value.toString());
  }

  private static void append(Object owner, String name, List<String> more) {
    List<Object> all = new ArrayList<>((List<?>) InvokerHelper.getProperty(owner, name));
    all.addAll(more);
    InvokerHelper.setProperty(owner, name, all);
  }

  private static void addFolder(Object folders, String from, String into) {
    Action<Object> path =
        it -> {
          InvokerHelper.setProperty(it, "from", from);
          InvokerHelper.setProperty(it, "into", into);
        };
    Action<Object> paths = it -> InvokerHelper.invokeMethod(it, "path", path);
    InvokerHelper.invokeMethod(folders, "paths", paths);
  }
}
