package io.pandora.container;

/**
 * Loads on a second core what a launch is about to need. In a cold JVM, loading classes is most of
 * the container's time. No class here may have an initializer that depends on the launch.
 */
final class WarmUp implements Runnable {
  /** In the order of their first use, from beyond where the main thread is by then. */
  static final String[] CLASSES = {
    "model.Selection",
    "model.Plugin",
    "model.Platform",
    "model.Memo",
    "loader.PackagedLoader",
    "source.HotClasses",
    "source.ClassPath",
    "source.FolderSource",
    "source.JarIndex",
    "loader.ModuleClassLoader",
    "source.JarSource",
    "source.Exports",
    "model.Names",
    "loader.ExportTable",
    "context.Lifecycle",
    "source.Pinning",
  };

  private static final long MAX_WAIT_MILLIS = 1000;

  private final Thread thread = new Thread(this, "pandora-warm-up");

  /** Does nothing on one core. */
  void start() {
    if (Runtime.getRuntime().availableProcessors() > 1) {
      thread.start();
    }
  }

  /** So that the app meets no thread of ours. */
  void await() {
    try {
      thread.join(MAX_WAIT_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void run() {
    try {
      for (String name : CLASSES) {
        Class.forName("io.pandora.container.".concat(name));
      }
    } catch (ClassNotFoundException | LinkageError e) {
      // The main thread meets it too, if it needs that class.
    }
  }
}
