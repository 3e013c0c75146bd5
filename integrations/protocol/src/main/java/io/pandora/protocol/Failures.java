package io.pandora.protocol;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.util.ArrayList;
import java.util.List;

/** The two answers to a request that gives no graph. */
public final class Failures {
  private Failures() {}

  /** The repositories were asked, and lack something in the graph. */
  public static JsonObject notFound(JsonObject request, String reason) {
    return answer(request, "not-found", reason);
  }

  /** Any other failure, as when offline. It is no evidence that an artifact does not exist. */
  public static JsonObject unavailable(JsonObject request, String reason) {
    return answer(request, "unavailable", reason);
  }

  /** The failure and its causes, outermost first. */
  public static List<Throwable> chainOf(Throwable failure) {
    List<Throwable> chain = new ArrayList<>();
    for (Throwable each = failure; each != null && !chain.contains(each); each = each.getCause()) {
      chain.add(each);
    }
    return chain;
  }

  private static JsonObject answer(JsonObject request, String outcome, String reason) {
    JsonObject answer = new JsonObject();
    answer.add("request", request);
    answer.addProperty(outcome, String.valueOf(reason));
    answer.add("dependencies", new JsonArray());
    answer.add("artifacts", new JsonArray());
    return answer;
  }
}
