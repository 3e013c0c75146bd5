package io.pandora.protocol;

import com.google.gson.JsonObject;
import java.io.BufferedReader;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/** What one run of the binary has said. */
public final class Events {
  private final String text;
  private final List<JsonObject> all;

  /** The text has one event on each line. */
  public Events(String text) {
    this.text = text;
    this.all = linesOf(text).stream().map(Json::parse).collect(Collectors.toList());
  }

  public String text() {
    return text;
  }

  public List<JsonObject> of(String kind) {
    return all.stream()
        .filter(event -> kind.equals(Json.text(event, "event")))
        .collect(Collectors.toList());
  }

  /**
   * Logs the warnings and notes, and returns the text of the errors, which is empty if none.
   *
   * @param wording gives the changes of a fix as lines of the build file
   */
  public String report(
      Function<List<JsonObject>, List<String>> wording,
      Consumer<String> warning,
      Consumer<String> note) {
    List<String> errors = new ArrayList<>();
    for (JsonObject diagnostic : of("diagnostic")) {
      List<String> lines = linesOf(diagnostic, wording);
      switch (Json.text(diagnostic, "severity")) {
        case "error":
          errors.addAll(lines);
          break;
        case "warning":
          lines.forEach(warning);
          break;
        default:
          lines.forEach(note);
      }
    }
    if (errors.isEmpty()) {
      of("written").forEach(event -> note.accept("wrote " + Json.text(event, "path")));
    }
    return String.join("\n", errors);
  }

  private static List<String> linesOf(
      JsonObject diagnostic, Function<List<JsonObject>, List<String>> wording) {
    List<String> lines = new ArrayList<>();
    lines.add(Json.text(diagnostic, "message"));
    lines.addAll(Json.texts(diagnostic, "details"));
    boolean isConflict = Json.text(diagnostic, "code").equals("conflict");
    String label = isConflict ? "  cure   " : "  fix   ";
    for (JsonObject fix : Json.objects(diagnostic, "fixes")) {
      lines.add(label + Json.text(fix, "advice"));
      wording.apply(Json.objects(fix, "changes")).forEach(line -> lines.add("          " + line));
      label = isConflict ? "  or     " : "  or    ";
    }
    return lines;
  }

  static List<String> linesOf(String text) {
    return new BufferedReader(new StringReader(text)).lines().collect(Collectors.toList());
  }
}
