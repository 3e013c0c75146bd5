package app;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;

public final class Main {
  public static void main(String[] args) throws Exception {
    List<String> files = classFilesBeside(com.fasterxml.jackson.databind.JsonNode.class);
    files.addAll(classFilesBeside(com.google.common.base.Joiner.class));
    Random random = new Random(Long.parseLong(args[0]));
    CountDownLatch gate = new CountDownLatch(1);
    ExecutorService executor = Executors.newVirtualThreadPerTaskExecutor();
    List<Future<?>> tasks = new ArrayList<>();
    for (int i = 0; i < 1000; i++) {
      List<String> own = random.ints(4, 0, files.size()).mapToObj(files::get).toList();
      boolean byHand = i % 4 == 0;
      tasks.add(
          executor.submit(
              () -> {
                gate.await();
                for (String file : own) {
                  String name = nameOf(file);
                  ClassLoader loader = Main.class.getClassLoader();
                  Class<?> type =
                      byHand ? loader.loadClass(name) : Class.forName(name, false, loader);
                  try (InputStream in = type.getResourceAsStream("/" + file)) {
                    in.readAllBytes();
                  }
                }
                return null;
              }));
    }
    gate.countDown();
    if (args.length > 1) {
      for (String file : files) {
        Class.forName(nameOf(file), false, Main.class.getClassLoader());
      }
    }
    for (Future<?> task : tasks) {
      task.get(90, TimeUnit.SECONDS);
    }
    System.out.println("done");
  }

  private static String nameOf(String file) {
    return file.replace(".class", "").replace('/', '.');
  }

  private static List<String> classFilesBeside(Class<?> type)
      throws IOException, URISyntaxException {
    File file = new File(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    try (JarFile jar = new JarFile(file)) {
      return new ArrayList<>(
          jar.stream()
              .map(JarEntry::getName)
              .filter(name -> name.matches("com/.*[.]class"))
              .toList());
    }
  }
}
