package io.pandora.gradle;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.pandora.gradle.Resolved.Artifact;
import io.pandora.protocol.Json;
import java.io.File;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import org.gradle.api.artifacts.Configuration;
import org.gradle.api.artifacts.Dependency;
import org.gradle.api.artifacts.ExcludeRule;
import org.gradle.api.artifacts.ModuleDependency;
import org.gradle.api.artifacts.component.ModuleComponentSelector;
import org.gradle.api.artifacts.result.ResolvedComponentResult;
import org.gradle.api.artifacts.result.ResolvedDependencyResult;

/** Writes resolved configurations as one graph of facts, in which each artifact has a scope. */
final class GraphFacts {
  /** The scope of what only a developer's run has. {@link Facts} turns it into one of Maven's. */
  static final String DEVELOPMENT = "development";

  private final Function<Artifact, JsonArray> settingsOfProject;
  private final Predicate<String> isOptional;
  private final Map<String, JsonObject> nodes = new LinkedHashMap<>();
  private final Map<String, JsonObject> direct = new LinkedHashMap<>();

  /** All edges, the direct ones of each configuration first. */
  private final List<JsonObject> edges = new ArrayList<>();

  /** {@code isOptional} takes the group:artifact of a direct dependency. */
  GraphFacts(Function<Artifact, JsonArray> settingsOfProject, Predicate<String> isOptional) {
    this.settingsOfProject = settingsOfProject;
    this.isOptional = isOptional;
  }

  /** Adds the artifacts that are new. One for which {@code scopeOf} gives null is left out. */
  GraphFacts add(Resolved resolved, Function<Artifact, String> scopeOf) {
    Map<ResolvedComponentResult, List<Artifact>> byComponent = new HashMap<>();
    List<Artifact> added = new ArrayList<>();
    for (Artifact artifact : resolved.artifacts) {
      String scope = scopeOf.apply(artifact);
      if (scope != null && !nodes.containsKey(artifact.coordinates.toString())) {
        add(artifact, scope);
        added.add(artifact);
      }
      if (nodes.containsKey(artifact.coordinates.toString())) {
        byComponent.computeIfAbsent(artifact.component, unused -> new ArrayList<>()).add(artifact);
      }
    }
    for (JsonObject edge : edgesFrom(resolved.root, byComponent)) {
      String module = Coordinates.parse(Json.text(edge, "to")).module();
      edge.addProperty("optional", isOptional.test(module));
      edge.add("exclusions", Json.arrayOf(exclusionsOf(module, resolved.configuration)));
      if (direct.putIfAbsent(Json.text(edge, "to"), edge) == null) {
        edges.add(edge);
      }
    }
    for (Artifact artifact : added) {
      String name = artifact.coordinates.toString();
      if (artifact.component == null) {
        direct.put(name, edge(artifact, artifact.coordinates.version));
        direct.get(name).addProperty("optional", isOptional.test(artifact.coordinates.module()));
        edges.add(direct.get(name));
      } else if (!artifact.component.getId().equals(resolved.root.getId())) {
        List<JsonObject> below = edgesFrom(artifact.component, byComponent);
        below.forEach(nodes.get(name).getAsJsonArray("dependencies")::add);
        edges.addAll(below);
      }
    }
    return this;
  }

  /** Adds an artifact with no edges. */
  void add(Artifact artifact, String scope) {
    JsonObject node = node(artifact.coordinates, artifact.file, scope);
    if (artifact.isOfProject() && artifact.file != null) {
      JsonObject module = new JsonObject();
      // Gradle builds the jar before each launch, so there is no newer folder to follow.
      module.addProperty("classes", artifact.file.getPath());
      module.addProperty("jar", artifact.file.getPath());
      module.add("settings", settingsOfProject.apply(artifact));
      node.add("module", module);
    }
    nodes.putIfAbsent(artifact.coordinates.toString(), node);
  }

  static JsonObject node(Coordinates coordinates, File file, String scope) {
    JsonObject node = new JsonObject();
    node.addProperty("coordinates", coordinates.toString());
    node.addProperty("scope", scope);
    node.addProperty("path", file == null ? null : file.getPath());
    node.add("dependencies", new JsonArray());
    return node;
  }

  JsonObject answer(JsonObject request) {
    markChosen();
    return graph(request, direct.values(), nodes.values());
  }

  static JsonObject graph(
      JsonObject request, Iterable<JsonObject> direct, Iterable<JsonObject> nodes) {
    JsonObject graph = new JsonObject();
    graph.add("request", request);
    graph.add("dependencies", new JsonArray());
    direct.forEach(graph.getAsJsonArray("dependencies")::add);
    graph.add("artifacts", new JsonArray());
    nodes.forEach(graph.getAsJsonArray("artifacts")::add);
    return graph;
  }

  /** The first edge that asked for the version that won, or else the first edge. */
  private void markChosen() {
    Set<String> settled = new HashSet<>();
    for (JsonObject edge : edges) {
      String to = Json.text(edge, "to");
      edge.addProperty("chosen", to.endsWith(":" + Json.text(edge, "asked")) && settled.add(to));
    }
    for (JsonObject edge : edges) {
      if (settled.add(Json.text(edge, "to"))) {
        edge.addProperty("chosen", true);
      }
    }
  }

  private static List<JsonObject> edgesFrom(
      ResolvedComponentResult from, Map<ResolvedComponentResult, List<Artifact>> byComponent) {
    Map<String, JsonObject> found = new LinkedHashMap<>();
    for (ResolvedDependencyResult each : Resolved.edgesFrom(from)) {
      String asked =
          each.getRequested() instanceof ModuleComponentSelector
              ? ((ModuleComponentSelector) each.getRequested()).getVersion()
              : "";
      for (Artifact to : byComponent.getOrDefault(each.getSelected(), new ArrayList<>())) {
        String version = asked.isEmpty() ? to.coordinates.version : asked;
        found.putIfAbsent(to.coordinates.toString(), edge(to, version));
      }
    }
    return new ArrayList<>(found.values());
  }

  private static JsonObject edge(Artifact to, String asked) {
    JsonObject edge = new JsonObject();
    edge.addProperty("to", to.coordinates.toString());
    edge.addProperty("asked", asked);
    edge.addProperty("optional", false);
    edge.add("exclusions", new JsonArray());
    return edge;
  }

  /** What the build file excludes below a direct dependency. */
  private static Set<String> exclusionsOf(String module, Configuration configuration) {
    List<ExcludeRule> rules = new ArrayList<>();
    configuration.getHierarchy().forEach(each -> rules.addAll(each.getExcludeRules()));
    for (Dependency each : configuration.getAllDependencies()) {
      if (each instanceof ModuleDependency
          && Coordinates.module(each.getGroup(), each.getName()).equals(module)) {
        rules.addAll(((ModuleDependency) each).getExcludeRules());
      }
    }
    Set<String> exclusions = new TreeSet<>();
    rules.forEach(rule -> exclusions.add(orAny(rule.getGroup()) + ":" + orAny(rule.getModule())));
    return exclusions;
  }

  private static String orAny(String part) {
    return part == null ? "*" : part;
  }
}
