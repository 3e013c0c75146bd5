package app;

import java.io.BufferedReader;
import java.io.File;
import java.io.InputStreamReader;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

public final class Main {
  public static void main(String[] args) throws Exception {
    ClassLoader loader = Main.class.getClassLoader();
    for (String name :
        Arrays.asList(
            "dir/same.txt",
            "odd/a b#c%d+e;f.txt",
            "absent",
            "/dir/same.txt",
            "../conf/app.properties",
            "BOOT-INF/classes/dir/same.txt",
            "META-INF/MANIFEST.MF",
            "io/pandora/launcher/SarLauncher.class")) {
      List<String> texts = new ArrayList<>();
      for (URL url : Collections.list(loader.getResources(name))) {
        // Java 8 has jars of its own, each with a manifest.
        if (!url.toString().contains(System.getProperty("java.home"))) {
          texts.add(
              new BufferedReader(new InputStreamReader(url.openStream(), StandardCharsets.UTF_8))
                  .readLine());
        }
      }
      System.out.println(name + " " + texts);
    }
    for (String name : Arrays.asList("odd", "odd/", "app/Main.class", "java/lang/Object.class")) {
      for (URL url : Collections.list(loader.getResources(name))) {
        System.out.println(name + " " + url.getProtocol() + " " + url.toString().endsWith("/"));
      }
    }
    System.out.println(new File(loader.getResource("").toURI()).isDirectory());
  }
}
