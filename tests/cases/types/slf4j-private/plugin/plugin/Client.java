package plugin;

public final class Client {
  public static void log() {
    org.slf4j.LoggerFactory.getLogger("plugin").info("its own log");
  }
}
