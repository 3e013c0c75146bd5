package plugin;

public final class Work {
  public static Class<?> find(String name) throws ClassNotFoundException {
    return Thread.currentThread().getContextClassLoader().loadClass(name);
  }
}
