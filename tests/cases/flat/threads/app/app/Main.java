package app;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

public final class Main {
  public static class Bottom {}

  public static class Upper extends plugin.Middle {}

  public static void main(String[] args) throws Exception {
    ClassLoader own = Main.class.getClassLoader();
    ClassLoader plugins = Class.forName("plugin.Marker").getClassLoader();
    List<String> names =
        new ArrayList<>(Arrays.asList("plugin.Middle$Top", "app.Main$Upper", "plugin.Middle"));
    for (String kind :
        Arrays.asList("Array", "Object", "Text", "Int", "Long", "Null", "Binary", "Short")) {
      names.add("com.fasterxml.jackson.databind.node." + kind + "Node");
    }
    for (String kind :
        Arrays.asList("List", "Set", "Map", "BiMap", "Table", "Multiset", "SortedSet")) {
      names.add("com.google.common.collect.Immutable" + kind);
    }
    CountDownLatch gate = new CountDownLatch(500);
    List<Callable<Boolean>> tasks = new ArrayList<>();
    for (int i = 0; i < 500; i++) {
      ClassLoader loader = i % 2 == 0 ? own : plugins;
      List<String> order = new ArrayList<>(names);
      Collections.shuffle(order, new Random(i));
      tasks.add(
          () -> {
            gate.countDown();
            gate.await();
            Thread.currentThread().interrupt();
            for (String name : order) {
              Class.forName(name, false, loader);
              loader.getResourceAsStream(name.replace('.', '/') + ".class").close();
            }
            return Thread.interrupted();
          });
    }
    ExecutorService executor = executor();
    int kept = 0;
    for (Future<Boolean> result : executor.invokeAll(tasks)) {
      kept += result.get() ? 1 : 0;
    }
    executor.shutdown();
    System.out.println(kept + " threads loaded all and kept their interrupt");
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> System.out.println("hook: " + plugin.Middle.Late.class.getSimpleName())));
  }

  private static ExecutorService executor() throws ReflectiveOperationException {
    try {
      return (ExecutorService)
          Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
    } catch (NoSuchMethodException e) {
      return Executors.newCachedThreadPool();
    }
  }
}
