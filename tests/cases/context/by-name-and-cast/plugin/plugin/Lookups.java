package plugin;

import com.google.common.eventbus.EventBus;
import java.net.URL;
import java.util.Arrays;
import java.util.Collections;
import java.util.Enumeration;

public final class Lookups {
  public static void run() throws Exception {
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    Object made =
        loader.loadClass("com.google.common.eventbus.EventBus").getConstructor().newInstance();
    System.out.println("own copy: " + (made instanceof EventBus));
    for (String name :
        Arrays.asList(
            "com.google.common.collect.Streams", "com.google.common.graph.Graph", "app.Main")) {
      try {
        System.out.println(loader.loadClass(name).getName() + ": found");
      } catch (ClassNotFoundException e) {
        System.out.println(name + ": hidden");
      }
    }
    Enumeration<URL> files = loader.getResources("com/google/common/eventbus/EventBus.class");
    System.out.println("class files: " + Collections.list(files).size());
  }
}
