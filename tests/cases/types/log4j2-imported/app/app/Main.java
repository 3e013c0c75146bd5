package app;

public final class Main {
  public static void main(String[] args) {
    plugin.Client.log(args[0], 1);
    org.apache.logging.log4j.core.config.Configurator.setRootLevel(
        org.apache.logging.log4j.Level.DEBUG);
    plugin.Client.log(args[0], 2);
  }
}
