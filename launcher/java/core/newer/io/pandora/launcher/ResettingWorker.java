package io.pandora.launcher;

import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.function.Supplier;

/**
 * A common pool worker that, like the JDK's own, drops its thread locals and any context loader
 * that a task left behind when it goes idle. The JDK's own would go back to the system loader.
 */
final class ResettingWorker extends ForkJoinWorkerThread {
  /** No public hook runs on idling, but the pool clears this along with all thread locals. */
  private static final ThreadLocal<Boolean> SET_BY_TASK = new ThreadLocal<>();

  private final Supplier<ClassLoader> appLoader;

  ResettingWorker(ForkJoinPool pool, Supplier<ClassLoader> appLoader) {
    super(null, pool, /* preserveThreadLocals= */ false);
    this.appLoader = appLoader;
  }

  @Override
  public ClassLoader getContextClassLoader() {
    if (currentThread() == this && SET_BY_TASK.get() == null) {
      super.setContextClassLoader(appLoader.get());
    }
    return super.getContextClassLoader();
  }

  @Override
  public void setContextClassLoader(ClassLoader loader) {
    if (currentThread() == this) {
      SET_BY_TASK.set(true);
    }
    super.setContextClassLoader(loader);
  }
}
