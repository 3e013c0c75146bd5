package app;

public final class Main {
  public static void main(String[] args) {
    System.out.println(
        "app: "
            + com.fasterxml.jackson.databind.ObjectMapper.findModules().size()
            + ", plugin: "
            + plugin.Json.modules());
  }
}
