package core;

import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;

public abstract class Spi {
  public static final class Task implements Cloneable {}

  public static void report() {
    System.out.println("plugin, context loader: " + names(ServiceLoader.load(Spi.class)));
    System.out.println(
        "plugin, own loader: " + names(ServiceLoader.load(Spi.class, Spi.class.getClassLoader())));
  }

  public static List<String> names(ServiceLoader<?> providers) {
    List<String> names = new ArrayList<>();
    providers.forEach(provider -> names.add(provider.getClass().getName()));
    return names;
  }
}
