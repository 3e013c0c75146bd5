package io.pandora.protocol;

import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.util.ArrayList;
import java.util.List;

/** The two answers to a request that gives no graph. */
public final class Failures {
  private Failures() {}

  /** The repositories were asked, and lack something in the graph. */
  public static JsonObject notFound(JsonObject request, String reason) {
    return Json.answer(request, "not-found", new JsonPrimitive(String.valueOf(reason)));
  }

  /** Any other failure, as when offline. It is no evidence that an artifact does not exist. */
  public static JsonObject unavailable(JsonObject request, String reason) {
    return Json.answer(request, "unavailable", new JsonPrimitive(String.valueOf(reason)));
  }

  /** The failure and its causes, outermost first. */
  public static List<Throwable> chainOf(Throwable failure) {
    List<Throwable> chain = new ArrayList<>();
    for (Throwable each = failure; each != null && !chain.contains(each); each = each.getCause()) {
      chain.add(each);
    }
    return chain;
  }
}
