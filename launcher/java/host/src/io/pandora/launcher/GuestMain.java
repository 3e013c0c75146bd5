package io.pandora.launcher;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

/** The {@code main} of a guest, one of the host's apps, on a thread of its own. */
final class GuestMain {
  static final int MAX_CAUSES = 20;

  private final MainMethod main;
  private final ClassLoader loader;
  private final String name;

  GuestMain(MainMethod main, ClassLoader loader, String name) {
    this.main = main;
    this.loader = loader;
    this.name = name;
  }

  /**
   * Returns once {@code main} has returned, or {@link MainWatch} says that it has started.
   *
   * @param fail ends the guest, if {@code main} throws after that
   */
  void start(String[] args, Supplier<Integer> exitStatus, Runnable fail)
      throws Refusal, InterruptedException {
    AtomicReference<Throwable> failure = new AtomicReference<>();
    AtomicBoolean isStarted = new AtomicBoolean();
    Runnable body =
        () -> {
          try {
            main.invoke(args);
          } catch (Throwable thrown) {
            if (thrown instanceof OutOfMemoryError) {
              HeapReserve.release();
            }
            failure.set(thrown);
            Thread self = Thread.currentThread();
            self.getUncaughtExceptionHandler().uncaughtException(self, thrown);
            if (isStarted.get() && outlivesOtherThreads()) {
              fail.run();
            }
          }
        };
    Thread thread = new Thread(body, name + "-main");
    thread.setContextClassLoader(loader);
    MainWatch watch = new MainWatch();
    thread.start();
    awaitStart(thread, watch);
    isStarted.set(true);
    Integer status = exitStatus.get();
    if (status != null && status != 0) {
      throw new Refusal("it exited with status " + status);
    }
    if (status == null && failure.get() != null) {
      Refusal refusal = new Refusal("its main method threw " + describe(failure.get()));
      refusal.initCause(failure.get());
      throw refusal;
    }
  }

  /** The innermost cause names what is wrong, such as a port that is taken. */
  private static String describe(Throwable failure) {
    Throwable root = failure;
    for (int i = 0; i < MAX_CAUSES && root.getCause() != null; i++) {
      root = root.getCause();
    }
    return root == failure ? failure.toString() : failure + ", caused by " + root;
  }

  /** A JVM whose {@code main} has thrown ends with its last thread that is no daemon. */
  private boolean outlivesOtherThreads() {
    try {
      for (Thread other : Thread.getAllStackTraces().keySet()) {
        if (other != Thread.currentThread()
            && !other.isDaemon()
            && other.getContextClassLoader() == loader) {
          other.join();
        }
      }
      return true;
    } catch (InterruptedException undeployed) {
      return false;
    }
  }

  private static void awaitStart(Thread main, MainWatch watch) throws InterruptedException {
    while (main.isAlive() && !watch.hasStarted()) {
      main.join(MainWatch.SAMPLE_MILLIS);
      try {
        watch.add(main.getStackTrace());
      } catch (OutOfMemoryError e) {
        // If the guest is filling the heap, its own failure comes next.
      }
    }
  }
}
