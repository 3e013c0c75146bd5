package plugin;

public final class Client {
  public static void log(String api, int round) {
    ClassLoader saved = Thread.currentThread().getContextClassLoader();
    Thread.currentThread().setContextClassLoader(Client.class.getClassLoader());
    if (api.equals("slf4j")) {
      org.slf4j.LoggerFactory.getLogger("plugin").debug("debug {}", round);
      org.slf4j.LoggerFactory.getLogger("plugin").info("info {}", round);
    } else {
      org.apache.logging.log4j.LogManager.getLogger("plugin").debug("debug {}", round);
      org.apache.logging.log4j.LogManager.getLogger("plugin").info("info {}", round);
    }
    Thread.currentThread().setContextClassLoader(saved);
  }
}
