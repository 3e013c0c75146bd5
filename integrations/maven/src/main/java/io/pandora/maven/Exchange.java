package io.pandora.maven;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.pandora.protocol.Binary;
import io.pandora.protocol.Events;
import java.io.File;
import java.io.IOException;
import java.util.List;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugin.logging.Log;

/**
 * One goal's talk with the binary: facts go in, and events come out. The binary keeps no state, so
 * each graph that it asks for is added to the facts, and it is run again.
 */
final class Exchange {
  final Graphs graphs;

  private final Binary binary;
  private final Log log;
  private Events events;

  Exchange(Binary binary, Graphs graphs, Log log) {
    this.binary = binary;
    this.graphs = graphs;
    this.log = log;
  }

  /** Logs the diagnostics, and fails if there is an error among them. */
  void run(JsonObject facts, File file)
      throws IOException, InterruptedException, MojoFailureException {
    JsonArray answers = new JsonArray();
    facts.add("graphs", answers);
    do {
      events = binary.eventsFor(facts, file);
      for (JsonObject event : events("resolve")) {
        answers.add(graphs.answer(event.getAsJsonObject("request")));
      }
    } while (!events("resolve").isEmpty());
    String errors = events.report(PomLines::of, log::warn, log::info);
    if (!errors.isEmpty()) {
      throw new MojoFailureException(errors);
    }
  }

  /** The last run's events of one kind. */
  List<JsonObject> events(String kind) {
    return events.of(kind);
  }
}
