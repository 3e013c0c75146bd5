package app;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.LinkedBlockingQueue;

public final class Main implements ForkJoinPool.ForkJoinWorkerThreadFactory {
  public static void main(String[] args) throws Exception {
    BlockingQueue<String> name = new LinkedBlockingQueue<>();
    ForkJoinPool.commonPool().execute(() -> name.add(Thread.currentThread().getName()));
    System.out.println(
        name.take()
            + ", "
            + System.getProperty("java.util.concurrent.ForkJoinPool.common.threadFactory"));
  }

  @Override
  public ForkJoinWorkerThread newThread(ForkJoinPool pool) {
    ForkJoinWorkerThread thread = new ForkJoinWorkerThread(pool) {};
    thread.setName("own worker");
    return thread;
  }
}
