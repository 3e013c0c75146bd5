package io.pandora.war;

import java.util.Set;
import java.util.function.BooleanSupplier;

/** Fails the start of an isolated WAR on a server that has not loaded its plugins. */
public final class WarGuard {
  private WarGuard() {}

  private static void check() {
    ClassLoader loader = WarGuard.class.getClassLoader();
    if (!(loader instanceof BooleanSupplier && ((BooleanSupplier) loader).getAsBoolean())) {
      throw new IllegalStateException(
          "This WAR has isolated libraries, and this server has not loaded them.\n"
              + "It needs Tomcat with a current pandora-tomcat.jar in lib/, which `pandora tomcat`"
              + " writes, and this line in conf/server.xml:\n"
              + "  <Listener className=\"io.pandora.launcher.TomcatListener\"/>");
    }
  }

  /** For Tomcat 9. */
  public static final class Javax implements javax.servlet.ServletContainerInitializer {
    @Override
    public void onStartup(Set<Class<?>> classes, javax.servlet.ServletContext context) {
      check();
    }
  }

  /** For Tomcat 10 and later. */
  public static final class Jakarta implements jakarta.servlet.ServletContainerInitializer {
    @Override
    public void onStartup(Set<Class<?>> classes, jakarta.servlet.ServletContext context) {
      check();
    }
  }
}
