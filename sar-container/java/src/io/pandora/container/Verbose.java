package io.pandora.container;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLongArray;

/** What {@code -Dpandora.verbose} prints: each phase before main, and each loader at exit. */
final class Verbose {
  private static final int CLASSES = 0;
  private static final int NANOS = 1;
  private static final double NANOS_PER_MILLI = 1e6;

  /** By the loader's name, so as to keep no loader alive. */
  private static final Map<String, AtomicLongArray> TOTALS = new ConcurrentHashMap<>();

  /** Time that this thread has charged to some loader, so that a supertype counts once. */
  private static final ThreadLocal<Long> CHARGED = new ThreadLocal<>();

  private static final List<String> PHASES = new ArrayList<>();
  private static long launched;
  private static long phaseStart;
  private static long classesBefore;

  private Verbose() {}

  /** Takes the launcher's times. */
  static synchronized void begin(long[] startedAndUnpacked) {
    launched = startedAndUnpacked[0];
    phaseStart = launched;
    phase("unpack", startedAndUnpacked[1]);
  }

  static synchronized void phase(String name, long end) {
    long classes = 0;
    for (AtomicLongArray total : TOTALS.values()) {
      classes += total.get(CLASSES);
    }
    PHASES.add(line(name, end - phaseStart, classes - classesBefore));
    phaseStart = end;
    classesBefore = classes;
  }

  static synchronized void beforeMain(AppClassLoader app) {
    List<String> names = new ArrayList<>();
    names.add(app.toString());
    for (IsolatedLoader loader : app.exports.plugins) {
      names.add(loader.toString());
    }
    long sinceLaunch = System.nanoTime() - launched;
    long uptime = ManagementFactory.getRuntimeMXBean().getUptime();
    PHASES.add(0, line("JVM", (long) (uptime * NANOS_PER_MILLI) - sinceLaunch, 0));
    flush();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> atExit(names)));
  }

  private static synchronized void atExit(List<String> loaders) {
    phase("main, until exit", System.nanoTime());
    for (String name : loaders) {
      AtomicLongArray total = totalOf(name);
      PHASES.add(line("loading for " + name, total.get(NANOS), total.get(CLASSES)));
    }
    flush();
  }

  private static void flush() {
    System.err.print(String.join("", PHASES));
    PHASES.clear();
  }

  private static String line(String what, long nanos, long classes) {
    return String.format(
        Locale.ROOT, "pandora: %9.1f ms %6d classes  %s%n", nanos / NANOS_PER_MILLI, classes, what);
  }

  private static AtomicLongArray totalOf(String loader) {
    TOTALS.putIfAbsent(loader, new AtomicLongArray(2));
    return TOTALS.get(loader);
  }

  static Class<?> timeDefining(IsolatedLoader loader, String name, Hit hit) throws IOException {
    long before = CHARGED.get() == null ? 0 : CHARGED.get();
    CHARGED.set(before);
    long start = System.nanoTime();
    Class<?> defined = loader.defineNew(name, hit);
    long spent = System.nanoTime() - start;
    AtomicLongArray total = totalOf(loader.toString());
    total.incrementAndGet(CLASSES);
    total.addAndGet(NANOS, spent - (CHARGED.get() - before));
    CHARGED.set(before + spent);
    return defined;
  }
}
