package plugin;

public final class Client {
  public static void log() {
    org.apache.logging.log4j.LogManager.getLogger("plugin").info("plugin");
  }
}
