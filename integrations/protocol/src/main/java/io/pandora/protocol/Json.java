package io.pandora.protocol;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.util.ArrayList;
import java.util.List;

/** Reads the members of what the binary writes. A list that is absent is empty. */
public final class Json {
  private Json() {}

  /** Null if it is absent. */
  public static String text(JsonObject object, String name) {
    JsonElement value = object.get(name);
    return value == null || value.isJsonNull() ? null : value.getAsString();
  }

  public static List<String> texts(JsonObject object, String name) {
    List<String> texts = new ArrayList<>();
    items(object, name).forEach(item -> texts.add(item.getAsString()));
    return texts;
  }

  public static List<JsonObject> objects(JsonObject object, String name) {
    List<JsonObject> objects = new ArrayList<>();
    items(object, name).forEach(item -> objects.add(item.getAsJsonObject()));
    return objects;
  }

  public static JsonArray arrayOf(Iterable<String> texts) {
    JsonArray array = new JsonArray();
    texts.forEach(array::add);
    return array;
  }

  /** The answer to a request that is for no graph. */
  public static JsonObject answer(JsonObject request, String name, JsonElement value) {
    JsonObject answer = new JsonObject();
    answer.add("request", request);
    answer.add(name, value);
    answer.add("dependencies", new JsonArray());
    answer.add("artifacts", new JsonArray());
    return answer;
  }

  public static JsonObject parse(String text) {
    return JsonParser.parseString(text).getAsJsonObject();
  }

  private static JsonArray items(JsonObject object, String name) {
    return object.has(name) ? object.getAsJsonArray(name) : new JsonArray();
  }
}
