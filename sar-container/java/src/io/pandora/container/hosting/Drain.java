package io.pandora.container.hosting;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The time that one stop may take, and what had not finished by then. For one thread. */
final class Drain {
  /** What begins when the time is up still gets this long. */
  private static final long GRACE_NANOS = TimeUnit.SECONDS.toNanos(1);

  /** A line for each, which is on stderr already. */
  final List<String> cutOff = new ArrayList<>();

  private final long seconds;
  private final long deadline;

  Drain(long seconds) {
    this.seconds = seconds;
    this.deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(seconds);
  }

  /** Runs the hooks that this loader's code has added, side by side. */
  void runHooksOf(ClassLoader loader) {
    for (Thread late : runSideBySide(GuestRedirects.takeHooksOf(loader))) {
      report("the shutdown hook " + late.getName() + " of " + loader);
    }
  }

  /** Returns those that are still at work when the time is up. */
  List<Thread> runSideBySide(Collection<Thread> threads) {
    threads.forEach(Thread::start);
    return join(threads, Math.max(deadline - System.nanoTime(), GRACE_NANOS));
  }

  void report(String what) {
    String line = what + " was cut off after " + seconds + " s; --stop-timeout sets the limit";
    System.err.println("pandora: warning: " + line);
    cutOff.add(line);
  }

  /** Returns those that have not ended in that time. */
  static List<Thread> join(Collection<Thread> threads, long nanos) {
    long end = System.nanoTime() + nanos;
    try {
      for (Thread thread : threads) {
        TimeUnit.NANOSECONDS.timedJoin(thread, end - System.nanoTime());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    List<Thread> alive = new ArrayList<>(threads);
    alive.removeIf(thread -> !thread.isAlive());
    return alive;
  }
}
