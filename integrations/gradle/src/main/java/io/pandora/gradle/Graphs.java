package io.pandora.gradle;

import static io.pandora.gradle.Configurations.COMPILE;
import static io.pandora.gradle.Configurations.RUNTIME;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.pandora.gradle.Resolved.Artifact;
import io.pandora.protocol.Failures;
import io.pandora.protocol.Json;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.gradle.api.GradleException;
import org.gradle.api.Project;
import org.gradle.api.artifacts.Configuration;
import org.gradle.api.artifacts.Dependency;
import org.gradle.api.artifacts.FileCollectionDependency;
import org.gradle.api.artifacts.ModuleDependency;
import org.gradle.api.artifacts.ResolveException;
import org.gradle.api.artifacts.result.ResolvedComponentResult;
import org.gradle.api.artifacts.result.ResolvedDependencyResult;
import org.gradle.api.plugins.ExtraPropertiesExtension;
import org.gradle.api.tasks.SourceSet;
import org.gradle.api.tasks.SourceSetContainer;

/** Answers the binary's requests in the running Gradle, with the project's repositories. */
final class Graphs {
  /** The configuration of the dependencies that a plugin packs. */
  static final String IN_PLUGIN = "inPlugin";

  /** Spring Boot's class path without the dependencies that are for development only. */
  private static final String PRODUCTION = "productionRuntimeClasspath";

  /** An extra property of JDK types, since each project may have a class loader of its own. */
  private static final String SETTINGS = "io.pandora.settings";

  /** Gradle's own exceptions for what no repository has. Offline, it throws others. */
  private static final List<String> NOT_FOUND =
      Arrays.asList("ModuleVersionNotFoundException", "ArtifactNotFoundException");

  final Configurations configurations;

  private final Project project;
  private final PandoraExtension extension;

  Graphs(Project project, PandoraExtension extension) {
    this.project = project;
    this.extension = extension;
    this.configurations = new Configurations(project);
    Function<UnaryOperator<String>, String> settings =
        holderOf -> extension.toJson(holderOf).toString();
    project.getExtensions().getExtraProperties().set(SETTINGS, settings);
  }

  /** The source sets of tests: those with "test" in their name. */
  static List<SourceSet> testsOf(Project project) {
    return project.getExtensions().getByType(SourceSetContainer.class).stream()
        .filter(each -> each.getName().toLowerCase(Locale.ROOT).contains("test"))
        .collect(Collectors.toList());
  }

  /** What the project asks to have isolated. */
  JsonArray ownSettings() {
    return extension.toJson(configurations.flat(RUNTIME)::holderOf);
  }

  JsonObject answer(JsonObject request) {
    if (Json.text(request, "kind").equals("releases")) {
      return Releases.answer(request, project);
    } else if (Json.text(request, "kind").equals("sources")) {
      return Json.answer(
          request, "sources", VersionSources.of(configurations.flat(RUNTIME), project));
    }
    try {
      JsonObject answer = resolve(request).answer(request);
      if (Json.text(request, "kind").equals("project")) {
        answer.add("versions", new VersionRules(configurations.flat(RUNTIME)).toFacts());
      }
      return answer;
    } catch (ResolveException e) {
      List<String> reasons = new ArrayList<>();
      boolean isNotFound = !e.getCauses().isEmpty();
      for (Throwable cause : e.getCauses()) {
        Failures.chainOf(cause).forEach(each -> reasons.add(each.getMessage()));
        isNotFound &= isNotFound(cause);
      }
      String reason = subjectOf(request) + String.join("\n", reasons);
      return isNotFound
          ? Failures.notFound(request, reason)
          : Failures.unavailable(request, reason);
    }
  }

  static boolean isNotFound(Throwable failure) {
    return Failures.chainOf(failure).stream()
        .anyMatch(it -> NOT_FOUND.contains(it.getClass().getSimpleName()));
  }

  private static String subjectOf(JsonObject request) {
    List<JsonObject> roots = Json.objects(request, "roots");
    if (roots.isEmpty()) {
      return "";
    }
    List<String> overrides = Json.texts(request, "overrides");
    String patched = overrides.isEmpty() ? "" : ", under pandora.override " + overrides;
    return "cannot resolve what "
        + Json.text(roots.get(0), "coordinates")
        + " itself asks for"
        + patched
        + ":\n";
  }

  private GraphFacts resolve(JsonObject request) {
    switch (Json.text(request, "kind")) {
      case "project":
      case "apart":
        return ofProject(coordinates(request, "without"));
      case "changed":
        return changed(request);
      case "alone":
        return alone(request);
      case "file":
        GraphFacts file = empty();
        addFile(Coordinates.parse(Json.text(request, "artifact")), file);
        return file;
      default:
        throw new GradleException("this plugin cannot resolve " + request);
    }
  }

  static List<Coordinates> coordinates(JsonObject request, String name) {
    return Json.texts(request, name).stream().map(Coordinates::parse).collect(Collectors.toList());
  }

  /** Gradle resolves each class path by itself. The one that the app runs on comes first. */
  private GraphFacts ofProject(List<Coordinates> without) {
    GraphFacts facts = ofMainCode(name -> configurations.apart(name, without));
    for (SourceSet tests : testsOf(project)) {
      String running = tests.getRuntimeClasspathConfigurationName();
      Resolved run = configurations.apart(running, without);
      facts.add(run, each -> "test");
      configurations.otherClassifiers(running, without).forEach(each -> facts.add(each, "test"));
      facts.add(
          configurations.apart(tests.getCompileClasspathConfigurationName(), without),
          each -> hasAnyVersion(run, each) ? null : "test");
    }
    return facts;
  }

  private GraphFacts changed(JsonObject request) {
    boolean needsFiles = request.get("files").getAsBoolean();
    return ofMainCode(
        name -> {
          Configuration changed =
              configurations.changed(
                  name,
                  coordinates(request, "versions"),
                  coordinates(request, "without"),
                  coordinates(request, "added"));
          return needsFiles ? configurations.resolve(changed) : Resolved.outline(changed);
        });
  }

  /** {@code resolve} takes the name of a configuration. */
  private GraphFacts ofMainCode(Function<String, Resolved> resolve) {
    Resolved runtime = resolve.apply(RUNTIME);
    Resolved compile = resolve.apply(COMPILE);
    Resolved production =
        project.getConfigurations().findByName(PRODUCTION) == null
            ? runtime
            : resolve.apply(PRODUCTION);
    Set<String> optional = extension.makesPlugin() ? inPlugin() : Collections.emptySet();
    GraphFacts facts = new GraphFacts(this::settingsOf, optional::contains);
    facts.add(
        runtime,
        each -> {
          if (!hasAnyVersion(production, each)) {
            return GraphFacts.DEVELOPMENT;
          }
          return hasAnyVersion(compile, each) ? "compile" : "runtime";
        });
    facts.add(compile, each -> hasAnyVersion(runtime, each) ? null : "provided");
    return facts;
  }

  private static boolean hasAnyVersion(Resolved resolved, Artifact artifact) {
    return !resolved.versionsOf(artifact.coordinates, version -> true).isEmpty();
  }

  private Set<String> inPlugin() {
    Set<String> modules = new HashSet<>();
    for (Dependency each : project.getConfigurations().getByName(IN_PLUGIN).getAllDependencies()) {
      if (each instanceof FileCollectionDependency) {
        ((FileCollectionDependency) each)
            .getFiles()
            .forEach(file -> modules.add(Resolved.ofFile(file, taken -> false).module()));
      } else {
        modules.add(Coordinates.module(each.getGroup(), each.getName()));
      }
    }
    return modules;
  }

  private GraphFacts alone(JsonObject request) {
    List<Dependency> roots = new ArrayList<>();
    for (JsonObject root : Json.objects(request, "roots")) {
      for (Dependency dependency :
          configurations.variantsOf(Coordinates.parse(Json.text(root, "coordinates")))) {
        if (dependency instanceof ModuleDependency) {
          Json.texts(root, "exclusions").forEach(it -> exclude(it, (ModuleDependency) dependency));
        }
        roots.add(dependency);
      }
    }
    List<Coordinates> overrides = coordinates(request, "overrides");
    Resolved runtime = configurations.resolve(configurations.alone(RUNTIME, roots, overrides));
    Set<String> api = new HashSet<>();
    configurations
        .alone(COMPILE, roots, overrides)
        .getIncoming()
        .getResolutionResult()
        .getAllComponents()
        .forEach(each -> api.add(Coordinates.module(each.getModuleVersion())));
    return empty()
        .add(runtime, each -> api.contains(each.coordinates.module()) ? "compile" : "runtime");
  }

  private static void exclude(String exclusion, ModuleDependency dependency) {
    String[] parts = exclusion.split(":", -1);
    if (exclusion.equals("*:*")) {
      dependency.setTransitive(false);
    } else {
      dependency.exclude(Coordinates.exclusion(parts[0], parts[1]));
    }
  }

  private void addFile(Coordinates coordinates, GraphFacts facts) {
    Dependency dependency = configurations.dependencyOn(coordinates);
    if (dependency instanceof ModuleDependency) {
      ((ModuleDependency) dependency).setTransitive(false);
    }
    Configuration alone = configurations.detached(RUNTIME, Collections.singletonList(dependency));
    List<Artifact> artifacts = configurations.resolve(alone).artifacts;
    boolean lacksFile = artifacts.stream().allMatch(each -> each.file == null);
    Coordinates moved = lacksFile ? relocationOf(coordinates) : null;
    if (moved == null) {
      artifacts.forEach(each -> facts.add(each, "runtime"));
    } else {
      addFile(moved, facts);
    }
  }

  /** To Gradle, a relocated module has no file and one dependency. Null for any other. */
  private Coordinates relocationOf(Coordinates old) {
    List<Dependency> roots = Collections.singletonList(configurations.dependencyOn(old));
    ResolvedComponentResult root =
        configurations.detached(RUNTIME, roots).getIncoming().getResolutionResult().getRoot();
    List<ResolvedDependencyResult> below =
        Resolved.edgesFrom(root).stream()
            .flatMap(edge -> Resolved.edgesFrom(edge.getSelected()).stream())
            .collect(Collectors.toList());
    return below.size() == 1 && old.extension.equals("jar")
        ? Coordinates.of(below.get(0).getSelected().getModuleVersion(), "jar", old.classifier)
        : null;
  }

  private GraphFacts empty() {
    return new GraphFacts(this::settingsOf, module -> false);
  }

  @SuppressWarnings("unchecked") // The constructor has put it there.
  private JsonArray settingsOf(Artifact artifact) {
    Project other = configurations.projectOf(artifact);
    ExtraPropertiesExtension extra =
        other == null ? null : other.getExtensions().getExtraProperties();
    if (extra == null || !extra.has(SETTINGS) || !artifact.coordinates.classifier.isEmpty()) {
      return new JsonArray();
    }
    Function<UnaryOperator<String>, String> settings =
        (Function<UnaryOperator<String>, String>) extra.get(SETTINGS);
    String text = settings.apply(configurations.flat(RUNTIME)::holderOf);
    return JsonParser.parseString(text).getAsJsonArray();
  }
}
