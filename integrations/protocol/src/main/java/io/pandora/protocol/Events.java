package io.pandora.protocol;

import com.google.gson.JsonObject;
import java.io.BufferedReader;
import java.io.StringReader;
import java.util.List;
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

  /** Why the goal has failed. Empty if it has not. */
  public String errors() {
    return of("error").stream().map(it -> Json.text(it, "text")).collect(Collectors.joining("\n"));
  }

  static List<String> linesOf(String text) {
    return new BufferedReader(new StringReader(text)).lines().collect(Collectors.toList());
  }
}
