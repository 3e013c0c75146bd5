package library;

import java.io.IOException;
import java.io.InputStream;
import java.sql.DriverManager;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.concurrent.Callable;

/** The lookups to time. The app gets a copy of this class, in its own package. */
public final class Rows {
  private Rows() {}

  /** The other side knows it only by its name, as a deserializer does. */
  public static final class Payload {}

  /** {@code foreign} is the payload class of the other side. */
  public static Map<String, Callable<Object>> all(String foreign) {
    Map<String, Callable<Object>> rows = new LinkedHashMap<>();
    rows.put("loadClass across the boundary", () -> context().loadClass(foreign));
    rows.put("getResource of an app's file", () -> context().getResource("page.txt"));
    rows.put(
        "getResources over 120 jars",
        () -> Collections.list(context().getResources("META-INF/module.properties")).get(119));
    rows.put("first byte of a plugin's 200 KB", () -> firstByte("/library/large.txt"));
    rows.put("a small resource's stream", () -> firstByte("small.txt"));
    rows.put("ServiceLoader.load", Rows::lastProvider);
    rows.put("DriverManager", () -> DriverManager.getDriver("jdbc:h2:mem:"));
    return rows;
  }

  private static ClassLoader context() {
    return Thread.currentThread().getContextClassLoader();
  }

  private static int firstByte(String name) throws IOException {
    try (InputStream in = Rows.class.getResourceAsStream(name)) {
      return in.read();
    }
  }

  private static Object lastProvider() {
    Object last = null;
    for (Object provider : ServiceLoader.load(library.Service.class)) {
      last = provider;
    }
    return last;
  }
}
