package app;

import plugin.Json;

public final class Main {
  public String name;
  public String tags = "[new]";

  public static void main(String[] args) {
    System.out.println("the app's bean: " + Json.convert(Main.class).tags);
    System.out.println("the plugin's bean: " + Json.convert(Json.Bean.class).tags);
    report("a child of the context loader", Json.childOfContext());
    report("a stranger", new ClassLoader(null) {});
  }

  private static void report(String name, ClassLoader from) {
    System.out.printf(
        "from %s: %b %b%n",
        name, Json.isVisible(Json.class, from), Json.isVisible(Main.class, from));
  }
}
