package app;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.Collectors;

public final class Main {
  public static void main(String[] args) throws Exception {
    report("main");
    runOn(Main.class.getClassLoader(), "new thread");
    CountDownLatch done = new CountDownLatch(1);
    ForkJoinPool.commonPool()
        .execute(
            () -> {
              try {
                report("common pool");
              } finally {
                done.countDown();
              }
            });
    done.await();
    runOn(ClassLoader.getSystemClassLoader(), "system loader's thread");
  }

  private static void runOn(ClassLoader loader, String name) throws InterruptedException {
    Thread thread = new Thread(() -> report(name));
    thread.setContextClassLoader(loader);
    thread.start();
    thread.join();
  }

  private static void report(String place) {
    System.out.println(
        place
            + ": "
            + plugin.Codec.copies(new Order()).stream()
                .map(copy -> copy instanceof Order ? "Order" : copy)
                .collect(Collectors.toList()));
  }
}
