package io.pandora.container.startup;

import io.pandora.container.loader.AppClassLoader;
import io.pandora.container.loader.IsolatedLoader;
import io.pandora.container.loader.ModuleClassLoader;
import io.pandora.container.model.Streams;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.jar.JarFile;

/**
 * Loads, on an idle core, the libraries' classes that an earlier launch loaded. It initializes
 * none, so no code of the app runs. The launcher asks for it only where nothing can tell the
 * difference; docs/startup.md says when that is.
 */
public final class Preloader implements Runnable {
  /**
   * A line for each class, in the order of loading: its plugin's name or nothing, a tab, its name.
   */
  public static final String FILE = "order-1";

  /** About 500 classes. A smaller app has started before a thread could help. */
  public static final long MIN_BYTES = 25_000;

  private final File order;
  private final Map<String, IsolatedLoader> loaders = new HashMap<>();

  private Preloader(File order, AppClassLoader app) {
    this.order = order;
    loaders.put("", app);
    for (ModuleClassLoader plugin : app.ownPlugins()) {
      loaders.put(plugin.plugin.name(), plugin);
    }
  }

  public static void start(File order, AppClassLoader app) {
    Thread thread = new Thread(new Preloader(order, app), "pandora-preload");
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void run() {
    // An agent may add its transformer late, and would then miss these classes.
    if (!loaders.get("").platform.resources(JarFile.MANIFEST_NAME).agents.isEmpty()) {
      return;
    }
    String lines;
    try {
      lines = new String(Streams.read(order), StandardCharsets.UTF_8);
    } catch (IOException pruned) {
      return;
    }
    for (int start = 0, end; (end = lines.indexOf('\n', start)) >= 0; start = end + 1) {
      int tab = lines.indexOf('\t', start);
      IsolatedLoader loader =
          tab < 0 || tab > end ? null : loaders.get(lines.substring(start, tab));
      if (loader != null) {
        load(loader, lines.substring(tab + 1, end));
      }
    }
  }

  private static void load(IsolatedLoader loader, String name) {
    try {
      Class<?> type = loader.defineIfOwn(name);
      if (type != null && loader.options.linksAhead) {
        // Reflection links a class, and does not initialize it.
        Objects.requireNonNull(type.getConstructors());
      }
    } catch (IOException | RuntimeException | LinkageError e) {
      // The app meets it too, if it needs that class.
    }
  }
}
