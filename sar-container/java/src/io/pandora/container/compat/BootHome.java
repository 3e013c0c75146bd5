package io.pandora.container.compat;

import io.pandora.container.loader.AppClassLoader;
import io.pandora.container.loader.Callers;
import io.pandora.container.loader.ModuleClassLoader;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;

/**
 * Spring Boot's {@code ApplicationHome} is the folder of a class's code source, which would be in
 * the cache, and apps keep data there. It opens the code source to see if that is within a jar, and
 * is then shown the app's jar. For all other code the URL is a plain {@code file:} one.
 */
final class BootHome extends URLStreamHandler {
  static final String PACKAGE = "org/springframework/boot/system";

  private static final String READER = "org.springframework.boot.system.ApplicationHome";

  private final File jar;

  private BootHome(File jar) {
    this.jar = jar;
  }

  static void show(AppClassLoader app, File jar) {
    URLStreamHandler handler = new BootHome(jar);
    app.classPath.openCodeSourcesWith(handler);
    for (ModuleClassLoader plugin : app.ownPlugins()) {
      plugin.classPath.openCodeSourcesWith(handler);
    }
  }

  @Override
  protected URLConnection openConnection(URL url) throws IOException {
    Class<?> caller = Callers.nearestOutsideLoaders();
    if (caller == null || !caller.getName().equals(READER)) {
      return new URL(url.toString()).openConnection();
    }
    // In a jar: URL, the first "!/" ends the file's path.
    String path = jar.toURI().toString().replace("!/", "%21/");
    return URI.create("jar:" + path + "!/").toURL().openConnection();
  }
}
