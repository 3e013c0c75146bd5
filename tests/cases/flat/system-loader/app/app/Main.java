package app;

import java.io.InputStream;
import java.util.concurrent.CompletableFuture;
import java.util.logging.LogManager;
import java.util.logging.Logger;
import plugin.Finder;

public final class Main {
  private Main() {}

  public static void main(String[] args) throws Exception {
    ClassLoader system = ClassLoader.getSystemClassLoader();
    ClassLoader pools =
        CompletableFuture.supplyAsync(() -> Thread.currentThread().getContextClassLoader()).get();
    System.out.printf(
        "system: %s %s %s%n",
        Main.class.getClassLoader() == system,
        pools == system,
        system.loadClass("plugin.Finder") == Finder.class);
    try (InputStream in = ClassLoader.getSystemResourceAsStream("logging.properties")) {
      LogManager.getLogManager().readConfiguration(in);
    }
    Logger.getLogger("app").info("hello");
    System.out.printf(
        "%s: private %s, app's %s%n",
        Finder.class.getClassLoader(),
        Finder.find("javax.inject.Named").getClassLoader() == Finder.class.getClassLoader(),
        Finder.find("app.Main") == Main.class);
    System.out.printf(
        "hidden: %s %s%n",
        ClassLoader.getSystemResource("javax/inject/Named.class") == null,
        ClassLoader.getSystemResource("BOOT-INF/classes/logging.properties") == null);
  }
}
