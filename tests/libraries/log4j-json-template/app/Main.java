package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.start;

import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import org.apache.logging.log4j.ThreadContext;
import org.apache.logging.log4j.core.config.Configurator;

/** An audit log, whose XML names a layout from another jar and a template of the app. */
public class Main {

  public static void main(String[] args) throws Exception {
    start();
    Logger audit = LogManager.getLogger("audit");
    ThreadContext.put("user", "ann");
    audit.info("placed {}", new Order(2, "tea"));
    audit.debug("hidden");
    Configurator.setLevel("audit", Level.DEBUG);
    audit.debug("checked {}", () -> new Order(3, "rice"));
    audit.error("failed", new IllegalStateException("out of stock"));
    LogManager.shutdown();
    for (String line :
        Files.readAllLines(Path.of(System.getProperty("java.io.tmpdir"), "audit.log"))) {
      say("line", line);
    }
    end();
  }
}
