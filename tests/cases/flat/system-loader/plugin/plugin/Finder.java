package plugin;

public final class Finder {
  private Finder() {}

  public static Class<?> find(String name) throws ClassNotFoundException {
    return Thread.currentThread().getContextClassLoader().loadClass(name);
  }
}
