package io.pandora.maven;

import com.google.gson.JsonObject;
import io.pandora.protocol.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Words the changes of a fix as lines of a POM. Each is to be added to what the POM has. */
final class PomLines {
  private final List<String> lines = new ArrayList<>();

  /** The new elements of each isolated dependency, and of each ready plugin. */
  private final Map<String, List<String>> ofIsolated = new LinkedHashMap<>();

  private final Map<String, List<String>> ofPlugins = new LinkedHashMap<>();

  private PomLines() {}

  static List<String> of(List<JsonObject> changes) {
    PomLines pom = new PomLines();
    changes.forEach(pom::add);
    pom.ofIsolated.forEach(pom::addIsolated);
    pom.ofPlugins.forEach(pom::addOfPlugin);
    return pom.lines;
  }

  private void add(JsonObject change) {
    String artifact = Json.text(change, "artifact");
    switch (Json.text(change, "kind")) {
      case "setting":
        lines.add(setting(change));
        break;
      case "isolated-setting":
        ofIsolated.computeIfAbsent(artifact, unused -> new ArrayList<>()).add(setting(change));
        break;
      case "plugin-setting":
        String plugin = Json.text(change, "plugin");
        ofPlugins.computeIfAbsent(plugin, unused -> new ArrayList<>()).add(setting(change));
        break;
      case "version":
        addVersion(change);
        break;
      case "optional-dependency":
        addDependency(artifact, element("optional", "true"));
        break;
      case "provided-dependency":
        addDependency(artifact, element("scope", "provided"));
        break;
      case "test-dependency":
        String version = element("version", Json.text(change, "version"));
        addDependency(artifact, version + element("scope", "test"));
        break;
      case "add-prepare":
        lines.add("<execution><id>prepare</id><goals><goal>prepare</goal></goals></execution>");
        break;
      case "remove-prepare-stage":
        lines.add(element("phase", Json.text(change, "stage")));
        break;
      default:
        throw new IllegalArgumentException("this plugin cannot word " + change);
    }
  }

  private void addDependency(String artifact, String more) {
    String[] parts = artifact.split(":", -1);
    lines.add("<dependency>");
    lines.add("  " + element("groupId", parts[0]) + element("artifactId", parts[1]));
    lines.add("  " + more);
    lines.add("</dependency>");
  }

  private void addVersion(JsonObject change) {
    boolean isManaged = !change.get("declared").getAsBoolean();
    lines.add(isManaged ? "in <dependencyManagement>:" : "in <dependencies>:");
    addDependency(Json.text(change, "artifact"), element("version", Json.text(change, "version")));
  }

  private void addIsolated(String artifact, List<String> elements) {
    lines.add("<isolate><dependency>");
    lines.add("  " + element("artifact", artifact));
    elements.forEach(element -> lines.add("  " + element));
    lines.add("</dependency></isolate>");
  }

  private void addOfPlugin(String plugin, List<String> elements) {
    lines.add("where the plugin " + plugin + " is built:");
    lines.addAll(elements);
  }

  private static String setting(JsonObject change) {
    return element(Json.text(change, "name"), Json.text(change, "value"));
  }

  private static String element(String name, String text) {
    String escaped = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    return "<" + name + ">" + escaped + "</" + name + ">";
  }
}
