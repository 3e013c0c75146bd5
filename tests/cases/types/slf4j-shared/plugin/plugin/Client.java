package plugin;

import io.pandora.api.PluginActivator;
import io.pandora.api.PluginContext;

public final class Client implements PluginActivator {
  @Override
  public void start(PluginContext context) {
    org.slf4j.LoggerFactory.getLogger("plugin").info("started");
  }

  public static void logTo(org.slf4j.Logger logger) {
    logger.info("from the app");
  }
}
