package app;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Supplier;
import java.util.stream.IntStream;

public final class Main {
  private static final ThreadLocal<String> LEFT = new ThreadLocal<>();

  public static void main(String[] args) throws Exception {
    System.out.println(IntStream.range(0, 5000).parallel().allMatch(i -> seesApp()));
    System.out.println(onWorker(Main::seesApp));
    onWorker(
        () -> {
          LEFT.set("left");
          Thread.currentThread().setContextClassLoader(null);
          return true;
        });
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      while (thread instanceof ForkJoinWorkerThread && thread.getState() == Thread.State.RUNNABLE) {
        Thread.sleep(10);
      }
    }
    // Before Java 24 it depends on which worker runs the task.
    if (Double.parseDouble(System.getProperty("java.specification.version")) >= 24) {
      System.out.println(onWorker(() -> seesApp() && LEFT.get() == null));
    }
  }

  private static boolean onWorker(Supplier<Boolean> task) throws InterruptedException {
    BlockingQueue<Boolean> result = new LinkedBlockingQueue<>();
    CompletableFuture<Void> unused = CompletableFuture.runAsync(() -> result.add(task.get()));
    return result.take();
  }

  private static boolean seesApp() {
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    return loader != null && loader.getResource("app/Main.class") != null;
  }
}
