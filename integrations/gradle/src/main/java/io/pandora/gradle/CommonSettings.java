package io.pandora.gradle;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import org.gradle.api.provider.Provider;

/** The lists that every block of settings has. Each call adds to its list. */
public abstract class CommonSettings {
  private final JsonArray lists = new JsonArray();

  /** Packages to export: a.b, or a.b.** with its subpackages. */
  public void exportPackages(String... packages) {
    add("exportPackages", packages);
  }

  /** Packages to take from the app. */
  public void importPackages(String... packages) {
    add("importPackages", packages);
  }

  /** What to open, as module/package. */
  public void addOpens(String... packages) {
    add("addOpens", packages);
  }

  final void add(String name, String... words) {
    for (String word : words) {
      lists.add(setting(name, word));
    }
  }

  /** A copy, in the form of the facts. */
  final JsonArray lists() {
    return lists.deepCopy();
  }

  static JsonObject setting(String name, String text) {
    JsonObject setting = new JsonObject();
    setting.addProperty("name", name);
    setting.addProperty("text", text);
    return setting;
  }

  static JsonObject group(String name, JsonArray children) {
    JsonObject setting = setting(name, null);
    setting.add("children", children);
    return setting;
  }

  static void addIfSet(JsonArray settings, String name, Provider<?> value) {
    if (value.isPresent()) {
      settings.add(setting(name, value.get().toString()));
    }
  }
}
