package hidden;

import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import java.util.function.Function;

public final class Providers {
  public static final class One implements Spi {}

  public static final class Two implements Spi {}

  public static String list() {
    Function<Class<Spi>, ServiceLoader<Spi>> reference = ServiceLoader::load;
    return names(ServiceLoader.load(Spi.class))
        + " "
        + names(reference.apply(Spi.class))
        + " "
        + names(ServiceLoader.load(Spi.class, Spi.class.getClassLoader()));
  }

  private static List<String> names(ServiceLoader<Spi> providers) {
    List<String> names = new ArrayList<>();
    providers.forEach(provider -> names.add(provider.getClass().getSimpleName()));
    return names;
  }
}
