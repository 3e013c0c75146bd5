package io.pandora.gradle;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.codehaus.groovy.runtime.InvokerHelper;
import org.gradle.api.Project;
import org.gradle.api.plugins.JavaApplication;
import org.gradle.api.plugins.JavaPlugin;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.SourceSet;
import org.gradle.jvm.tasks.Jar;

/** What the plugins java, application and Spring Boot say about the app's jar. */
final class OtherPlugins {
  private static final String SPRING_BOOT = "org.springframework.boot";

  private final Project project;

  OtherPlugins(Project project) {
    this.project = project;
  }

  boolean makeAnApp() {
    return hasSpringBoot() || project.getPluginManager().hasPlugin("application");
  }

  boolean makeAWar() {
    return project.getPluginManager().hasPlugin("war");
  }

  boolean hasSpringBoot() {
    return project.getPluginManager().hasPlugin(SPRING_BOOT);
  }

  /** Tells the doctor if the project ships something that no isolate line reaches. */
  Facts withDeployables(Facts facts, PandoraExtension extension) {
    JsonArray flat = new JsonArray();
    for (String id : Arrays.asList("com.gradleup.shadow", "com.github.johnrengelman.shadow")) {
      if (project.getPluginManager().hasPlugin(id) && !extension.allowsFlat("shadowJar")) {
        JsonObject plugin = new JsonObject();
        plugin.addProperty("key", id);
        flat.add(plugin);
      }
    }
    facts.project().add("plugins", flat);
    facts.project().addProperty("packaging", makeAWar() ? "war" : "jar");
    return facts;
  }

  /** The task whose jar ours takes the place of. */
  Jar model() {
    return (Jar)
        project.getTasks().getByName(hasSpringBoot() ? "bootJar" : JavaPlugin.JAR_TASK_NAME);
  }

  Provider<String> mainClass() {
    if (hasSpringBoot()) {
      return ((Provider<?>) model().property("mainClass")).map(Object::toString);
    }
    JavaApplication application = project.getExtensions().findByType(JavaApplication.class);
    return application == null ? project.provider(() -> null) : application.getMainClass();
  }

  /** The app's classes and resources, without those that its jar leaves out. */
  Object contents(SourceSet main) {
    Jar model = model();
    if (model.getEnabled()) {
      return project.files(project.zipTree(model.getArchiveFile())).builtBy(model);
    }
    return main.getOutput().getAsFileTree().matching(files -> files.exclude(model.getExcludes()));
  }

  /** Empty if the contents have the manifest. */
  Map<String, String> manifestEntries() {
    return model().getEnabled() ? Collections.emptyMap() : writtenEntries();
  }

  private Map<String, String> writtenEntries() {
    Map<String, String> entries = new TreeMap<>();
    model()
        .getManifest()
        .getEffectiveManifest()
        .getAttributes()
        .forEach(
            (name, value) -> {
              Object known = value instanceof Provider ? ((Provider<?>) value).getOrNull() : value;
              if (known != null) {
                entries.put(name, known.toString());
              }
            });
    return entries;
  }

  /** The settings of bootJar, by the names that they have in Spring Boot's Maven plugin. */
  JsonArray springBootSettings() {
    JsonArray settings = new JsonArray();
    if (hasSpringBoot()) {
      if (writtenEntries().getOrDefault("Main-Class", "").endsWith(".PropertiesLauncher")) {
        settings.add(CommonSettings.setting("layout", "ZIP"));
      }
      if (hasOwnLayers()) {
        settings.add(CommonSettings.setting("layered", "true"));
      }
    }
    return settings;
  }

  /** Spring Boot demands an order of those who define layers. */
  private boolean hasOwnLayers() {
    Object order = InvokerHelper.getProperty(model().property("layered"), "layerOrder");
    List<?> layers =
        (List<?>) (order instanceof Provider ? ((Provider<?>) order).getOrNull() : order);
    return layers != null && !layers.isEmpty();
  }
}
