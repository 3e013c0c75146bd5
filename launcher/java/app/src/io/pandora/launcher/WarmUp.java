package io.pandora.launcher;

/**
 * Loads on a second core what the launch is about to need. In a cold JVM, loading classes is most
 * of the launcher's time. The container has a class of this name for its own.
 */
final class WarmUp implements Runnable {
  /** In the order of their first use, from beyond where the main thread is by then. */
  static final String[] CLASSES = {
    "io.pandora.launcher.Archive",
    "io.pandora.launcher.PrivateFolder",
    "io.pandora.launcher.NetworkLibrary",
    "io.pandora.launcher.CacheLock",
    "java.nio.channels.FileChannel",
    "java.nio.channels.FileLock",
    "io.pandora.launcher.ContainerCall",
    "io.pandora.launcher.ContainerLoader",
    "java.util.TreeMap",
    "java.io.StringReader",
    "java.util.TreeSet",
    "java.util.LinkedHashSet",
    "java.io.DataInputStream",
    "io.pandora.launcher.CommonPoolThreads",
    "io.pandora.launcher.MainMethod",
  };

  private static final long MAX_WAIT_MILLIS = 1000;

  private final Thread thread = new Thread(this, "pandora-warm-up");

  /** Does nothing on one core, or in a trained start, whose classes are archived. */
  void start() {
    boolean isTrained = System.getProperty(SarLauncher.TRAINED_APP) != null;
    if (!isTrained && Runtime.getRuntime().availableProcessors() > 1) {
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
        Class.forName(name);
      }
      MainMethod.prepareReflection();
    } catch (ReflectiveOperationException | LinkageError e) {
      // The main thread meets it too, if it needs that class.
    }
  }
}
