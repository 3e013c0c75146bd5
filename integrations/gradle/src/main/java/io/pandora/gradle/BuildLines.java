package io.pandora.gradle;

import com.google.gson.JsonObject;
import io.pandora.protocol.Json;
import java.util.List;
import java.util.stream.Collectors;

/** Words the changes of a fix as lines to add to a build file. Kotlin and Groovy both take them. */
final class BuildLines {
  private BuildLines() {}

  static List<String> of(List<JsonObject> changes) {
    return changes.stream().map(BuildLines::of).collect(Collectors.toList());
  }

  private static String of(JsonObject change) {
    String artifact = Json.text(change, "artifact");
    String version = Json.text(change, "version");
    switch (Json.text(change, "kind")) {
      case "setting":
        return block("pandora", setting(change));
      case "isolated-setting":
        return block("pandora", block(call("isolate", artifact), setting(change)));
      case "plugin-setting":
        return block("pandora", block("plugin", setting(change)))
            + "  // where the plugin "
            + Json.text(change, "plugin")
            + " is built";
      case "version":
        // Without the marks, a higher version anywhere in the graph would still win.
        return dependency("implementation", artifact + ":" + version + "!!");
      case "optional-dependency":
        return dependency(Graphs.IN_PLUGIN, artifact + ":VERSION") + "  // in place of its line";
      case "provided-dependency":
        return dependency("compileOnly", artifact + ":VERSION") + "  // in place of its line";
      case "test-dependency":
        return dependency("testImplementation", artifact + ":" + version);
      default:
        throw new IllegalArgumentException("this plugin cannot word " + change);
    }
  }

  private static String dependency(String configuration, String notation) {
    return block("dependencies", call(configuration, notation));
  }

  private static String setting(JsonObject change) {
    return call(Json.text(change, "name"), Json.text(change, "value"));
  }

  private static String block(String head, String body) {
    return head + " { " + body + " }";
  }

  private static String call(String name, String text) {
    return name + "(\"" + text.replaceAll("[\\\\\"$]", "\\\\$0") + "\")";
  }
}
