package io.pandora.gradle;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.pandora.protocol.Events;
import io.pandora.protocol.Json;
import java.io.File;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.gradle.api.GradleException;
import org.gradle.api.Project;
import org.gradle.api.plugins.JavaPluginExtension;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.SourceSet;
import org.gradle.api.tasks.SourceSetContainer;
import org.gradle.jvm.toolchain.JavaInstallationMetadata;
import org.gradle.jvm.toolchain.JavaLauncher;
import org.gradle.jvm.toolchain.JavaToolchainService;

/**
 * Has the binary ask for the graphs that the project's tasks will need. It does so once, when the
 * first of those tasks is scheduled, and so a build that runs none of them resolves nothing.
 */
final class Planner {
  final Graphs graphs;
  final OwnArtifacts own;

  private final Project project;
  private final PandoraExtension extension;
  private Facts facts;
  private Events events;
  private boolean isPlanning;

  Planner(Project project, PandoraExtension extension) {
    this.project = project;
    this.extension = extension;
    this.graphs = new Graphs(project, extension);
    this.own = new OwnArtifacts(project);
  }

  /** A copy, with every graph that was asked for. */
  Facts facts() {
    plan();
    return new Facts(facts.toString());
  }

  /** The same, with the sar and the JDK of the server. */
  Facts factsWithServer() {
    Facts more = facts();
    CommonSettings.addIfSet(more.given(), "jdk", extension.getJdk());
    if (extension.getLocation().isPresent()) {
      CommonSettings.addIfSet(more.given(), "location", extension.getLocation());
      complete(more);
    }
    return more;
  }

  /** The plan's events of one kind. */
  List<JsonObject> events(String kind) {
    plan();
    return events.of(kind);
  }

  /** False while the plan is made, since a configuration may hold a source set's class path. */
  boolean isolates() {
    return !isPlanning && !events("class-path").isEmpty();
  }

  /** Isolated libraries, or ready plugins. */
  boolean hasPlugins() {
    return isolation().get("has-plugins").getAsBoolean();
  }

  /** Each as group:artifact. */
  List<String> namesOfIsolated() {
    return Json.texts(isolation(), "libraries");
  }

  List<File> jarsOfIsolated() {
    return graphs.configurations.flat(Configurations.RUNTIME).artifacts.stream()
        .filter(it -> it.file != null && namesOfIsolated().contains(it.coordinates.module()))
        .map(it -> it.file)
        .collect(Collectors.toList());
  }

  /** The JVM options that open packages to the app. */
  List<String> opens() {
    return Json.texts(isolation(), "jvm-options");
  }

  private JsonObject isolation() {
    return events("isolation").get(0).getAsJsonObject("isolation");
  }

  /** What the app's own graph is resolved without. */
  List<Coordinates> isolated() {
    List<Coordinates> last = Collections.emptyList();
    for (JsonObject graph : Json.objects(facts().json, "graphs")) {
      JsonObject request = graph.getAsJsonObject("request");
      last = request.has("without") ? Graphs.coordinates(request, "without") : last;
    }
    return last;
  }

  Provider<JavaInstallationMetadata> jdk() {
    JavaPluginExtension java = project.getExtensions().getByType(JavaPluginExtension.class);
    return project
        .getExtensions()
        .getByType(JavaToolchainService.class)
        .launcherFor(java.getToolchain())
        .map(JavaLauncher::getMetadata);
  }

  SourceSet main() {
    return project
        .getExtensions()
        .getByType(SourceSetContainer.class)
        .getByName(SourceSet.MAIN_SOURCE_SET_NAME);
  }

  private void plan() {
    if (events != null) {
      return;
    }
    isPlanning = true;
    try {
      JsonObject flat = graphs.answer(Json.parse("{\"kind\": \"project\"}"));
      boolean isPlugin = extension.makesPlugin();
      JsonArray given = isPlugin ? extension.pluginSettings().toJson() : graphs.ownSettings();
      facts = new Facts(describeProject(), given);
      facts.graphs().add(flat);
      facts.setFolders("classes", Collections.emptyList());
      facts.setFolders("test-classes", Collections.emptyList());
      events = isPlugin ? new Events("") : complete(facts);
      fetchOverrides(Json.objects(facts.json.getAsJsonObject("settings"), "given"));
    } finally {
      isPlanning = false;
    }
  }

  private Events complete(Facts growing) {
    while (true) {
      String text = growing.forGoal("plan").toString();
      Provider<String> run =
          project
              .getProviders()
              .of(
                  PlanRun.class,
                  spec -> {
                    spec.getParameters().getBinary().set(own.binary());
                    spec.getParameters().getFacts().set(text);
                  });
      Events round = new Events(run.get());
      if (round.of("resolve").isEmpty()) {
        if (!round.errors().isEmpty()) {
          throw new GradleException(round.errors());
        }
        return round;
      }
      for (JsonObject event : round.of("resolve")) {
        Json.objects(event, "requests").forEach(it -> growing.graphs().add(graphs.answer(it)));
      }
    }
  }

  /** Which overrides reach a plugin that this build makes is known only once it is made. */
  private void fetchOverrides(List<JsonObject> settings) {
    for (JsonObject setting : settings) {
      fetchOverrides(Json.objects(setting, "children"));
      if (Json.text(setting, "name").equals("override")) {
        for (String word : Json.text(setting, "text").trim().split("[,\\s]+", -1)) {
          if (!word.isEmpty()) {
            JsonObject request = new JsonObject();
            request.addProperty("kind", "file");
            request.addProperty("artifact", word);
            facts.graphs().add(graphs.answer(request));
          }
        }
      }
    }
  }

  private JsonObject describeProject() {
    File work = project.getLayout().getBuildDirectory().dir("pandora").get().getAsFile();
    JsonObject described = new JsonObject();
    described.addProperty("file", project.getBuildFile().getPath());
    described.addProperty("folder", project.getProjectDir().getPath());
    described.addProperty("root", project.getRootDir().getPath());
    described.addProperty("web-sources", project.file("src/main/webapp").getPath());
    described.addProperty("packaging", "jar");
    described.addProperty("test-sources", project.file("src/test").getPath());
    described.addProperty("work", work.getPath());
    described.addProperty("jdk", jdk().get().getInstallationPath().getAsFile().getPath());
    return described;
  }
}
