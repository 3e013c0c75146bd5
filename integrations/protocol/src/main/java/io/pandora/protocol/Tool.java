package io.pandora.protocol;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;

/** The build tool, as the running binary needs it. */
public interface Tool {
  void note(String line);

  void warn(String line);

  /** A JSON null is no answer, and fails the goal. */
  JsonElement reply(JsonObject question) throws IOException, InterruptedException;
}
