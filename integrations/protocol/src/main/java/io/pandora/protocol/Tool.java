package io.pandora.protocol;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;

/** The build tool, as the running binary needs it. */
public interface Tool {
  void note(String line);

  void warn(String line);

  /** False if an earlier goal of this build has shown the same warning. */
  default boolean isNew(String warning) {
    return true;
  }

  /** A JSON null is no answer, and fails the goal. */
  JsonElement reply(JsonObject question) throws IOException, InterruptedException;
}
