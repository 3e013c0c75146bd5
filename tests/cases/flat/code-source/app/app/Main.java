package app;

import java.io.File;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.jar.JarFile;

public final class Main {
  public static void main(String[] args) throws Exception {
    List<String> path = new ArrayList<>();
    for (URL url : ((URLClassLoader) Main.class.getClassLoader()).getURLs()) {
      path.add(new File(url.toURI()).getPath());
    }
    String source =
        "@javax.inject.Named class Made { app.Main a; com.google.common.base.Joiner b; }";
    Files.write(Paths.get("Made.java"), Collections.singleton(source));
    int status =
        javax.tools.ToolProvider.getSystemJavaCompiler()
            .run(null, null, null, "-cp", String.join(File.pathSeparator, path), "Made.java");
    try (JarFile jar = new JarFile(fileOf(javax.inject.Named.class))) {
      System.out.println(
          "folder: "
              + fileOf(Main.class).isDirectory()
              + ", entries: "
              + jar.size()
              + ", javac: "
              + status);
    }
  }

  private static File fileOf(Class<?> type) throws URISyntaxException {
    return new File(type.getProtectionDomain().getCodeSource().getLocation().toURI());
  }
}
