package plugin;

public final class Api {
  public static ClassLoader contextLoader() {
    return Thread.currentThread().getContextClassLoader();
  }
}
