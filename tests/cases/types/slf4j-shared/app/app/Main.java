package app;

public final class Main {
  public static void main(String[] args) {
    plugin.Client.logTo(org.slf4j.LoggerFactory.getLogger("app"));
  }
}
