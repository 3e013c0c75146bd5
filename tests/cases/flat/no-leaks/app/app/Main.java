package app;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;

public final class Main {
  public static void main(String[] args) throws IOException {
    work(0, 1000);
    long heap = heap();
    int descriptors = descriptors();
    work(1000, 101_000);
    System.out.println(
        "heap level: "
            + (heap() - heap < 1_000_000)
            + ", descriptors level: "
            + (descriptors() <= descriptors));
  }

  private static void work(int from, int to) throws IOException {
    List<ClassLoader> loaders =
        Arrays.asList(
            Main.class.getClassLoader(),
            plugin.Api.class.getClassLoader(),
            plugin.Api.contextLoader());
    for (int i = from; i < to; i++) {
      ClassLoader loader = loaders.get(i % 3);
      try (InputStream in = loader.getResourceAsStream("plugin/data.txt")) {
        if (in.read() != 'd' || loader.getResource("plugin/absent" + i) != null) {
          throw new IllegalStateException();
        }
      }
      try {
        throw new IllegalStateException("found " + loader.loadClass("plugin.Absent" + i));
      } catch (ClassNotFoundException expected) {
        // Nothing may be kept for it.
      }
    }
  }

  private static long heap() {
    System.gc();
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }

  private static int descriptors() {
    return new File("/dev/fd").list().length;
  }
}
