package one;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.Executor;

public final class One {
  public static void useFirst(Executor executor, ClassLoader loader) {
    ClassLoader saved = Thread.currentThread().getContextClassLoader();
    Thread.currentThread().setContextClassLoader(loader != null ? loader : saved);
    executor.execute(() -> {});
    Thread.currentThread().setContextClassLoader(saved);
  }

  public static String look() throws Exception {
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    String classes =
        loader.loadClass("onehidden.Impl").getName() + " " + loader.loadClass("app.Main").getName();
    return classes + ", " + firstLine(loader.getResourceAsStream("application.properties"));
  }

  public static String firstLine(InputStream in) throws IOException {
    return new BufferedReader(new InputStreamReader(in, StandardCharsets.UTF_8)).readLine();
  }
}
