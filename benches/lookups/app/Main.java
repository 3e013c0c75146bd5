package app;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Prints a line for each lookup, side and number of threads, with the nanoseconds of one call. */
public final class Main implements library.Service {
  private static final long NANOS_A_PASS = 40_000_000;
  private static final int PASSES = 4;
  private static final int CALLS_A_STEP = 10;

  public static void main(String[] args) throws Exception {
    // A driver that a plugin exports registers itself when it is loaded.
    Class.forName("org.h2.Driver");
    ExecutorService pool = Executors.newFixedThreadPool(8);
    // The first sweep lets the JIT compile every row, and its lines are overruled.
    for (int threads : new int[] {1, 1, 8}) {
      time("app", ownRows(), threads, pool);
      time("plugin", library.Rows.all("app.Rows$Payload"), threads, pool);
    }
    pool.shutdown();
  }

  @SuppressWarnings("unchecked") // The class is a copy of library.Rows.
  private static Map<String, Callable<Object>> ownRows() throws ReflectiveOperationException {
    return (Map<String, Callable<Object>>)
        Class.forName("app.Rows")
            .getMethod("all", String.class)
            .invoke(null, "library.Rows$Payload");
  }

  private static void time(
      String side, Map<String, Callable<Object>> rows, int threads, ExecutorService pool)
      throws Exception {
    for (Map.Entry<String, Callable<Object>> row : rows.entrySet()) {
      List<Double> passes = new ArrayList<>();
      for (int pass = 0; pass < PASSES; pass++) {
        long start = System.nanoTime();
        Callable<Long> work = () -> callsUntil(start + NANOS_A_PASS, row.getValue());
        long calls = 0;
        for (Future<Long> each : pool.invokeAll(Collections.nCopies(threads, work))) {
          calls += each.get();
        }
        passes.add((double) (System.nanoTime() - start) / (double) calls);
      }
      System.out.println(
          row.getKey() + "\t" + side + ", " + threads + "\t" + Collections.min(passes));
    }
  }

  private static long callsUntil(long end, Callable<Object> lookup) throws Exception {
    long calls = 0;
    do {
      for (int i = 0; i < CALLS_A_STEP; i++, calls++) {
        Objects.requireNonNull(lookup.call());
      }
    } while (System.nanoTime() < end);
    return calls;
  }
}
