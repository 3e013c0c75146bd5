package io.pandora.gradle;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.pandora.protocol.Binary;
import io.pandora.protocol.Json;
import java.io.File;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The facts of a project, as they grow from the plan to a task's goal. */
final class Facts {
  final JsonObject json;

  Facts(String text) {
    this.json = Json.parse(text);
  }

  Facts(JsonObject project, JsonArray given) {
    JsonObject settings = new JsonObject();
    settings.add("given", given);
    json = new JsonObject();
    json.addProperty("format", Binary.FACTS_FORMAT);
    json.addProperty("syntax", "gradle");
    json.add("project", project);
    json.add("settings", settings);
    json.add("graphs", new JsonArray());
  }

  JsonObject project() {
    return json.getAsJsonObject("project");
  }

  File file(String name) {
    return new File(Json.text(project(), name));
  }

  JsonArray given() {
    return json.getAsJsonObject("settings").getAsJsonArray("given");
  }

  JsonArray graphs() {
    return json.getAsJsonArray("graphs");
  }

  /** Sets "classes" or "test-classes". The first folder need not exist, but must be named. */
  void setFolders(String name, Iterable<File> folders) {
    List<String> paths = new ArrayList<>();
    folders.forEach(each -> paths.add(each.getPath()));
    project().addProperty(name, paths.isEmpty() ? "" : paths.remove(0));
    project().add("more-" + name, Json.arrayOf(paths));
  }

  List<JsonObject> nodes() {
    return Json.objects(json, "graphs").stream()
        .flatMap(graph -> Json.objects(graph, "artifacts").stream())
        .collect(Collectors.toList());
  }

  /** The files that come from a repository, and so from no task. */
  List<File> downloads() {
    return nodes().stream()
        .filter(node -> Json.text(node, "path") != null && !node.has("module") && !isFile(node))
        .map(node -> new File(Json.text(node, "path")))
        .collect(Collectors.toList());
  }

  private static boolean isFile(JsonObject node) {
    return Json.text(node, "coordinates").startsWith(Resolved.FILES + ":");
  }

  /** A file tree that a task fills was empty when the plan was made. Its files go to the app. */
  void matchFiles(Set<File> runtimeClassPath) {
    Set<String> paths = new HashSet<>();
    Set<String> names = new HashSet<>();
    for (JsonObject node : nodes()) {
      String path = Json.text(node, "path");
      paths.add(path);
      names.add(Json.text(node, "coordinates"));
      if (isFile(node) && path != null && !new File(path).exists()) {
        node.remove("path");
      }
    }
    for (File file : runtimeClassPath) {
      if (!paths.contains(file.getPath()) && file.exists()) {
        Coordinates name = Resolved.ofFile(file, each -> !names.add(each.toString()));
        for (JsonObject graph : Json.objects(json, "graphs")) {
          String kind = Json.text(graph.getAsJsonObject("request"), "kind");
          if (kind.equals("project") || kind.equals("apart")) {
            graph.getAsJsonArray("artifacts").add(GraphFacts.node(name, file, "runtime"));
          }
        }
      }
    }
  }

  /** As the binary takes them for a goal. Only a developer's run has what is for development. */
  JsonArray forGoal(String goal) {
    Facts copy = new Facts(toString());
    copy.json.addProperty("goal", goal);
    Json.objects(copy.json, "graphs").forEach(graph -> withScopesFor(goal, graph));
    JsonArray modules = new JsonArray();
    modules.add(copy.json);
    return modules;
  }

  static JsonObject withScopesFor(String goal, JsonObject graph) {
    for (JsonObject node : Json.objects(graph, "artifacts")) {
      if (Json.text(node, "scope").equals(GraphFacts.DEVELOPMENT)) {
        node.addProperty("scope", goal.equals("run") ? "runtime" : "provided");
      }
    }
    return graph;
  }

  /** Without what differs between two checkouts of one project, for the build cache. */
  String withoutPaths() {
    Facts copy = new Facts(toString());
    copy.json.remove("project");
    for (JsonObject node : copy.nodes()) {
      node.remove("path");
      node.addProperty("module", node.has("module"));
    }
    return copy.toString();
  }

  @Override
  public String toString() {
    return json.toString();
  }
}
