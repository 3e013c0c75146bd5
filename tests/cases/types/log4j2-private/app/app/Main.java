package app;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;

public final class Main {
  public static void main(String[] args) throws IOException {
    for (String who : args) {
      if (who.equals("plugin")) {
        plugin.Client.log();
      } else if (who.equals("bare")) {
        bare.Client.log();
      } else {
        org.apache.logging.log4j.LogManager.getLogger("app").info("app");
      }
    }
    System.out.println("app.log: " + Files.readAllLines(Paths.get("app.log")));
  }
}
