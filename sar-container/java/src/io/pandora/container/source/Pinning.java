package io.pandora.container.source;

import io.pandora.container.model.Java9;
import io.pandora.container.model.Platform;
import java.io.IOException;

/**
 * Keeps a virtual thread on its carrier while it holds a lock that class loading needs.
 *
 * <p>From Java 24 a virtual thread leaves its carrier when it waits for a monitor, even while it
 * holds another. One that loads a class for the JVM cannot leave. So if a thread that has left
 * holds a jar or a class's name, and loading threads wait for that on every carrier, none ever runs
 * again. Nor may it wait for such a lock: the JVM wakes it and no other, and it finds no carrier.
 */
public final class Pinning {
  private static final int FIRST_JAVA_TO_UNMOUNT_IN_MONITORS = 24;

  private Pinning() {}

  /** Work that takes such locks. */
  public interface Task<T> {
    T run() throws IOException;
  }

  /** Callers ask first, so that other threads make no lambda on the way to {@code main}. */
  public static boolean isNeeded() {
    return Platform.JAVA >= FIRST_JAVA_TO_UNMOUNT_IN_MONITORS
        && Thread.currentThread().getClass().getName().equals("java.lang.VirtualThread");
  }

  public static <T> T run(Task<T> task) throws IOException {
    IOException[] failure = {null};
    T result =
        Java9.underNativeFrame(
            () -> {
              try {
                return task.run();
              } catch (IOException e) {
                failure[0] = e;
                return null;
              }
            });
    if (failure[0] != null) {
      throw failure[0];
    }
    return result;
  }
}
