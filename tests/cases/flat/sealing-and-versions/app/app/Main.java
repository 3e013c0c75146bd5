package app;

public final class Main {
  public static void main(String[] args) throws ClassNotFoundException {
    for (String name : args) {
      try {
        Class.forName(name);
        System.out.println("loaded");
      } catch (SecurityException e) {
        System.out.println(e.getMessage().split(":", -1)[0]);
      }
    }
    System.out.println(
        com.fasterxml.jackson.core.JsonFactory.class.getPackage().getImplementationVersion()
            + " "
            + plugin.Json.version());
  }
}
