package app;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

public final class Main {
  public static void main(String[] args) throws Exception {
    ExecutorService executor = Executors.newSingleThreadExecutor();
    if (args[0].equals("app")) {
      executor.execute(() -> {});
    } else {
      one.One.useFirst(
          executor, args[0].endsWith("loader") ? one.One.class.getClassLoader() : null);
    }
    try {
      System.out.println("app: " + executor.submit(Main::look).get());
      System.out.println("one: " + executor.submit(one.One::look).get());
      System.out.println("two: " + executor.submit(two.Two::look).get());
    } finally {
      executor.shutdown();
    }
  }

  private static String look() throws Exception {
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    return loader.loadClass("app.Main").getName()
        + ", "
        + one.One.firstLine(loader.getResourceAsStream("application.properties"));
  }
}
